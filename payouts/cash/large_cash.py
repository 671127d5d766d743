"""The watch on large cash, for players and guests alike. Nothing is filed with anybody.

Cash in and cash out are totalled apart, for each person and gaming day. A sum from
``CASH_NOTE_AMOUNT`` is noted, and a total above ``CASH_FLAG_AMOUNT`` takes an identity document.
"""

from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from audit import days
from audit.db import sql
from audit.log.journal import Journal
from audit.log.kinds import EntryKind
from audit.policy import controls

from ..currency import money_refusal
from ..identity.recognition import name_key, plain
from ..models import CashNote, CashTotal, IdentityCheck, PlayerDetails
from ..problems import IDENTITY_NEEDED

NOTED = ("table", "player", "identity", "cash_in", "cash_out", "flagged", "identified")
_GUESTS_LOCK = 0xCA54


class _Standing(NamedTuple):
    """Where a person's day stands, with the present sum counted."""

    total: int  # Of cash in or of cash out, whichever the present sum is.
    identified: bool


def count_cash(
    journal: Journal,
    player: int | None,
    *,
    cash_in: int = 0,
    cash_out: int = 0,
    identity: IdentityCheck | None = None,
    sitting: str = "",
    kiosk_drawer: int | None = None,
) -> None:
    """Count cash towards a person's gaming day, and note it if it is large.

    A guest is known by the ``identity`` that they gave or, at a table, by their ``sitting``.
    A negative amount takes back a sum that was entered by mistake.
    """
    amount = cash_in or cash_out
    if not amount:
        return
    side = "cash_in" if cash_in else "cash_out"
    if player:
        standing = _add_for_player(journal, player, side, amount)
    elif identity or sitting or abs(amount) >= settings.CASH_NOTE_AMOUNT:
        standing = _add_for_guest(identity, sitting, side, amount)
    else:
        return
    flagged = standing.total > settings.CASH_FLAG_AMOUNT
    identified = standing.identified or bool(identity and identity.document)
    if controls.are_strict(journal.actor) and amount > 0:
        _require_identity(
            flagged and not identified, is_nameless=not (player or identity or sitting)
        )
    is_named_guest = bool(identity) and not player
    if flagged or is_named_guest or abs(amount) >= settings.CASH_NOTE_AMOUNT:
        note = CashNote.objects.create(
            day=days.today(),
            at=timezone.now(),
            staff=journal.actor.staff,
            table=journal.place().get("table"),
            kiosk_drawer_id=kiosk_drawer,
            player_id=player,
            identity=identity,
            sitting="" if player else sitting,
            cash_in=cash_in,
            cash_out=cash_out,
            flagged=flagged,
            identified=identified,
        )
        logged = {name: note.serializable_value(name) for name in NOTED}
        if kiosk_drawer:
            logged["kiosk_drawer"] = kiosk_drawer
        journal.write(EntryKind.CASH_NOTED, {"note": note.pk, "day": str(note.day)} | logged)


def _require_identity(lacks_document: bool, *, is_nameless: bool) -> None:
    if lacks_document:
        raise money_refusal(
            IDENTITY_NEEDED,
            "That takes this person's cash for the day above {most}, so the cashier must take "
            "an identity document first.",
            most=settings.CASH_FLAG_AMOUNT,
        )
    if is_nameless:
        raise money_refusal(
            IDENTITY_NEEDED,
            "From {least}, give the guest's name, or describe them.",
            least=settings.CASH_NOTE_AMOUNT,
        )


def _add_for_player(journal: Journal, player: int, side: str, amount: int) -> _Standing:
    """Add to a player's total, and flag their day as it first passes the threshold."""
    totals = CashTotal.objects.select_for_update(no_key=True)
    total, _ = totals.get_or_create(player_id=player, day=days.today())
    setattr(total, side, max(0, getattr(total, side) + amount))
    is_large = max(total.cash_in, total.cash_out) > settings.CASH_FLAG_AMOUNT
    if is_large and not total.flagged:
        data = {"day": str(total.day), "cash_in": total.cash_in, "cash_out": total.cash_out}
        journal.write(EntryKind.PLAYER_CASH_FLAGGED, {"player": player} | data)
    total.flagged = is_large
    total.save()
    on_record = PlayerDetails.objects.filter(player=player).exclude(document="")
    shown_today = CashNote.objects.filter(player=player, day=total.day, identified=True)
    return _Standing(getattr(total, side), on_record.exists() or shown_today.exists())


def _add_for_guest(
    identity: IdentityCheck | None, sitting: str, side: str, amount: int
) -> _Standing:
    """Total the day's notes on one guest: those of a sitting, or with one name or document."""
    notes = CashNote.objects.filter(day=days.today(), player=None).select_related("identity")
    own = []
    if identity:
        sql.lock(_GUESTS_LOCK, 0)  # So that two windows cannot each pay just under the threshold.
        own = [note for note in notes if note.identity and _is_same(note.identity, identity)]
    elif sitting:
        own = list(notes.filter(sitting=sitting))
    total = amount + sum(getattr(note, side) for note in own)
    return _Standing(total, any(note.identified for note in own))


def _is_same(one: IdentityCheck, other: IdentityCheck) -> bool:
    if one.document and other.document:
        return plain(one.document) == plain(other.document)
    return bool(one.guest) and name_key(one.guest) == name_key(other.guest)


def combine_totals(journal: Journal, duplicate: int, survivor: int) -> None:
    """Count today's cash of a player's second record towards the one that is kept."""
    total = CashTotal.objects.filter(player=duplicate, day=days.today()).first()
    if total:
        _add_for_player(journal, survivor, "cash_in", total.cash_in)
        _add_for_player(journal, survivor, "cash_out", total.cash_out)
        total.delete()
