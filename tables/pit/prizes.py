"""Refusing a jackpot prize that is held, which puts its money back where it came from."""

from audit.actors import Actor
from audit.db.lookups import find
from audit.log import entries
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from payouts import jackpots
from payouts.books import Kind, account_name
from payouts.models import Payout, PostingKind

from ..gameplay.advance import at_table
from ..rules import progressive
from ..state.table_state import TableState


def refuse(actor: Actor, number: int, reason: str) -> Payout:
    """Refuse a prize for good. The player can still dispute the hand."""
    require(actor, Permission.APPROVE_PRIZES)
    table = find(Payout.objects.all(), number, "payout").table
    with at_table(table, actor) as state:
        payout = jackpots.lock_payout(number)
        jackpots.find_jackpot(payout.jackpot_id, lock=True)
        payout.refused_by = actor.staff
        payout.refusal = reason
        payout.save()
        data = {"payout": number, "reason": reason}
        state.journal.write(EntryKind.JACKPOT_REFUSED, data, hand=payout.hand)
        about = {"hand": payout.hand, "seat": payout.seat, "prize": payout.amount}
        state.post(PostingKind.JACKPOT_REFUSED, _legs(state, payout), **about)
    return payout


def _legs(state: TableState, payout: Payout) -> dict[str, int]:
    """Return the prize to the house or the meter. With no royal flush left, the seed goes back."""
    house = state.account(Kind.HOUSE)
    meter = jackpots.meter_account(payout.jackpot_id)
    legs = {account_name(Kind.PAYOUT, payout.pk): -payout.amount, house: 0, meter: 0}
    legs[house if payout.hand_class in progressive.FIXED else meter] += payout.amount
    royals = Payout.objects.filter(hand=payout.hand, hand_class=progressive.ROYAL, refusal="")
    if payout.hand_class == progressive.ROYAL and not royals.exists():
        for entry in entries.of_hand(payout.hand, EntryKind.POSTING):
            if entry.data["kind"] == PostingKind.SEED:
                legs[meter] -= entry.data["legs"][meter]
                legs[house] += entry.data["legs"][meter]
    return legs
