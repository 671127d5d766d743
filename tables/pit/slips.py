"""Fills and credits: chips between the cage and a live table, under three signatures."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db.models import Max, Q, QuerySet

from audit.actors import Actor, Role
from audit.db.lookups import find
from audit.log.journal import CAGE, Journal
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from audit.problems import FORBIDDEN, INVALID
from payouts import books
from payouts.books import Kind
from payouts.models import PostingKind, Slip
from payouts.problems import WRONG_STAGE

from ..gameplay.advance import at_table
from ..models import Table
from ..state.table_state import TableState

VAULT = books.account_name(Kind.TRAY, books.CAGE)


def worth(chips: Mapping[int, int]) -> int:
    """Return the value of chips given by denomination. Refuse more than the books can hold."""
    total = sum(denomination * number for denomination, number in chips.items())
    books.check_ceiling(total)
    return total


def as_logged(chips: Mapping[int, int]) -> dict[str, int]:
    """Return chips as they are logged: in order of denomination, without those that number 0."""
    return {str(denomination): number for denomination, number in sorted(chips.items()) if number}


def unfinished() -> QuerySet[Slip]:
    """Return the slips that still wait for a signature, oldest first."""
    return Slip.objects.filter(Q(cashier=None) | Q(dealer=None), void_reason="").order_by("pk")


def request(actor: Actor, table: int, kind: str, chips: Mapping[int, int]) -> Slip:
    """Ask for a fill or a credit. The supervisor's request is the first signature."""
    require(actor, Permission.REQUEST_SLIPS)
    if not worth(chips):
        raise INVALID("A slip needs some chips.")
    with at_table(table, actor) as state:
        state.require_kind(Table.Kind.LIVE, f"A {kind}")
        _require_shift(state)
        Journal(CAGE, actor).lock()  # So that the numbers have no gap.
        slip = Slip.objects.create(
            number=1 + Slip.objects.aggregate(last=Max("number", default=0))["last"],
            kind=kind,
            table=table,
            chips=as_logged(chips),
            amount=worth(chips),
            at=state.now,
            supervisor=actor.staff or 0,
        )
        data = {"slip": slip.number, "kind": kind, "chips": slip.chips, "amount": slip.amount}
        state.journal.write(EntryKind.SLIP_REQUESTED, data)
    return slip


def sign(actor: Actor, number: int) -> Slip:
    """Sign a slip, as its cashier or its dealer.

    The chips post as the dealer signs, which is when they enter or leave the tray.
    """
    require(actor, Permission.SIGN_SLIPS)
    with _at_its_table(actor, number) as (state, slip):
        if slip.awaits != actor.role:
            due = f"waits for the {slip.awaits}" if slip.awaits else "needs no more signatures"
            raise WRONG_STAGE(f"Slip {number} {due}.")
        setattr(slip, actor.role, actor.staff)
        state.journal.write(EntryKind.SLIP_SIGNED, {"slip": number})
        if actor.role == Role.DEALER:
            state.require_dealer("Signing for chips")
            slip.shift = _require_shift(state)
            _post(state, slip)
    return slip


def void(actor: Actor, number: int, reason: str) -> Slip:
    """Make a slip void.

    The number stays. Chips that have posted are reversed, within their own shift.
    """
    require(actor, Permission.REQUEST_SLIPS)
    with _at_its_table(actor, number) as (state, slip):
        if slip.void_reason or slip.shift not in (None, state.table.shift):
            raise WRONG_STAGE(f"Slip {number} is void already, or its shift has been counted.")
        if slip.shift and slip.supervisor == actor.staff:
            raise FORBIDDEN("You asked for these chips, so another supervisor must reverse them.")
        slip.void_reason = reason
        state.journal.write(EntryKind.SLIP_VOIDED, {"slip": number, "reason": reason})
        if slip.shift:
            _post(state, slip, reverse=True)
    return slip


@contextmanager
def _at_its_table(actor: Actor, number: int) -> Iterator[tuple[TableState, Slip]]:
    """Lock a slip's table, yield its state and the reloaded slip, and save both."""
    slip = find(Slip.objects.all(), number, "slip")
    with at_table(slip.table, actor) as state:
        slip.refresh_from_db()
        yield state, slip
        slip.save()


def _require_shift(state: TableState) -> int:
    """Return the open shift's number, or refuse if there is none."""
    if state.table.shift is None:
        raise WRONG_STAGE("The table has no shift open. Count its opener first.")
    return state.table.shift


def _post(state: TableState, slip: Slip, *, reverse: bool = False) -> None:
    """Post a slip's chips between the vault and the tray, or reverse that posting."""
    into_tray = slip.amount if slip.kind == Slip.Kind.FILL else -slip.amount
    if reverse:
        into_tray = -into_tray
    state.post(
        PostingKind(slip.kind),
        {state.account(Kind.TRAY): -into_tray, VAULT: into_tray},
        slip=slip.number,
    )
