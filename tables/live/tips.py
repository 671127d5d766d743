"""Undoing a tip that was recorded by mistake.

A dealer can undo only their own tips, in the same down and gaming day, so a tip is never taken from
another dealer's figures or from a day that has been reported. No account is touched.
"""

from typing import NamedTuple

from audit import days
from audit.log import entries
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from payouts.books import Kind
from payouts.models import Leg, PostingKind

from ..problems import CANNOT_UNDO, HAND_IN_PLAY
from ..state.table_state import TableState


class Tip(NamedTuple):
    """A tip that stands. ``seat`` is ``None`` if it was not taken from a stack."""

    posting: int
    amount: int
    source: str
    seat: int | None


def last_tip(state: TableState) -> Tip | None:
    """Return the last tip that stands of this dealer's down, unless its giver has left."""
    standing = _standing_tips(state)
    if not standing:
        return None
    source = Leg.objects.select_related("account").get(posting=standing[-1], amount__lt=0)
    seats = {seat.account_id: number for number, seat in state.seats.items()}
    if source.account.kind == Kind.SEAT and source.account_id not in seats:
        return None
    return Tip(standing[-1], -source.amount, source.account_id, seats.get(source.account_id))


def _standing_tips(state: TableState) -> list[int]:
    """List the postings of this down's tips today that have not been undone, oldest first."""
    signings = entries.latest(state.journal.chain, EntryKind.DEALER_SIGNED_ON)
    if not signings:
        return []
    legs = Leg.objects.filter(
        account=state.account(Kind.TIPS),
        posting__day=days.day_of(state.now),
        posting__at__gte=signings[0].time,
        posting__dealer=state.table.dealer_id,
    )
    standing: list[int] = []
    for posting, kind in legs.order_by("pk").values_list("posting", "posting__kind"):
        if kind == PostingKind.TIP:
            standing.append(posting)
        elif kind == PostingKind.TIP_UNDONE and standing:
            standing.pop()
    return standing


def undo_tip(state: TableState, posting: int) -> None:
    """Reverse the dealer's last tip. Naming its posting makes a double tap act once."""
    require(state.actor, Permission.DEAL)
    state.require_dealer("Undoing a tip")
    state.require_running()
    if state.in_play:
        raise HAND_IN_PLAY("Undo the tip once this hand has been paid.")
    tip = last_tip(state)
    if tip is None or tip.posting != posting:
        raise CANNOT_UNDO(
            "Only the last tip of your down can be undone, while its giver is seated."
        )
    data = {"seat": tip.seat, "amount": tip.amount, "undoes": tip.posting}
    state.journal.write(EntryKind.SEAT_TIP_UNDONE, data)
    legs = {state.account(Kind.TIPS): -tip.amount, tip.source: tip.amount}
    state.post(PostingKind.TIP_UNDONE, legs)
