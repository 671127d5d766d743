"""Pay tables. One is never edited: a change is its next version."""

from collections.abc import Sequence

from audit.actors import Actor
from audit.db.lookups import find
from audit.identity.independence import require_independent
from audit.log.journal import SETUP, journal_of
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from audit.problems import FORBIDDEN, NAME_TAKEN

from .models import FIRST_GAME, PayTable, PayTableApproval, PayTableRefusal
from .problems import WRONG_STAGE


def add_version(actor: Actor, name: str, pays: Sequence[int], game: str = FIRST_GAME) -> PayTable:
    """Propose a new pay table, or the next version of the one with this name.

    It needs a second person's approval. Tables keep their version until their set-up changes.
    """
    require(actor, Permission.SET_UP_PAY_TABLES)
    with journal_of(SETUP, actor) as journal:
        journal.lock()
        last = PayTable.objects.filter(name=name).order_by("version").last()
        if last and last.game != game:
            raise NAME_TAKEN(f"{name!r} is the name of another game's pay table.")
        added = PayTable.objects.create(
            name=name,
            game=game,
            version=last.version + 1 if last else 1,
            pays=pays,
            proposed_by=actor.staff,
        )
        change = {"before": last.pays if last else None, "after": list(pays)}
        data = {"pay_table": added.pk, "name": name, "game": game, "version": added.version}
        journal.write(EntryKind.PAY_TABLE_ADDED, data | change)
    return added


def find_pay_table(number: int) -> PayTable:
    return find(PayTable.objects.all(), number, "pay table")


def is_approved(pay_table: PayTable) -> bool:
    return hasattr(pay_table, "approval")


def approve(actor: Actor, number: int, house_edge: str | None) -> PayTable:
    """Approve a pay table that somebody else proposed, and log its house edge."""
    require(actor, Permission.SET_UP_PAY_TABLES)
    with journal_of(SETUP, actor) as journal:
        journal.lock()
        pay_table = find_pay_table(number)
        _require_undecided(pay_table)
        if pay_table.proposed_by == actor.staff:
            raise FORBIDDEN("You proposed this pay table, so another supervisor must approve it.")
        require_independent(actor, pay_table.proposed_by)
        PayTableApproval.objects.create(pay_table=pay_table, staff=actor.staff)
        journal.write(EntryKind.PAY_TABLE_APPROVED, {"pay_table": number, "house_edge": house_edge})
    return pay_table


def refuse(actor: Actor, number: int, reason: str) -> PayTable:
    """Refuse a proposed pay table for good. Its proposer may do so, to withdraw it."""
    require(actor, Permission.SET_UP_PAY_TABLES)
    with journal_of(SETUP, actor) as journal:
        journal.lock()
        pay_table = find_pay_table(number)
        _require_undecided(pay_table)
        PayTableRefusal.objects.create(pay_table=pay_table, staff=actor.staff, reason=reason)
        journal.write(EntryKind.PAY_TABLE_REFUSED, {"pay_table": number, "reason": reason})
    return pay_table


def _require_undecided(pay_table: PayTable) -> None:
    if is_approved(pay_table):
        raise WRONG_STAGE(f"{pay_table} is approved already.")
    if hasattr(pay_table, "refusal"):
        raise WRONG_STAGE(f"{pay_table} has been refused. Propose its next version.")
