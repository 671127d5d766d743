"""The promotional drop: what a pot pays in, and how the pools share it."""

from ..chips import round_down
from ..pots import Layer, take_from
from ..rake import is_spared
from ..state import Hand
from .least_hands import LEAST_HANDS
from .terms import WHOLE, Drop, FundTerms


def drop_due(drop: Drop, pot: int | None, players: int, chip: int) -> int:
    """Return the drop of a hand, in whole chips. A ``pot`` that nobody entered is taken to do."""
    if players < drop.least_players or (pot is not None and pot < drop.least_pot):
        return 0
    return round_down(drop.amount, chip)


def take_drop(hand: Hand, rake: int, pots: list[Layer]) -> tuple[int, list[Layer]]:
    """Return the drop, and what it leaves of each pot. ``pots`` are what the ``rake`` has left."""
    drop = hand.terms.promotional_drop
    if drop is None or is_spared(hand):
        return 0, pots
    left = sum(pot.amount for pot in pots)
    amount = drop_due(drop, left + rake, len(hand.players), hand.terms.chip)
    if not 0 < amount <= left:
        return 0, pots
    hand.announce("promotional_drop", amount=amount)
    return amount, take_from(pots, amount)


def may_be_a_bad_beat(hand: Hand, index: int) -> bool:
    """Say whether a beaten hand is so strong that the croupier shows it, and does not muck it."""
    drop = hand.terms.promotional_drop
    if drop is None or drop.shown_from is None:
        return False
    return hand.game.rank(hand.on_each_board()[0], index).value >= LEAST_HANDS[drop.shown_from]


def split_drop(terms: FundTerms, amount: int) -> dict[int, int]:
    """Return what each pool gets of a drop. The reserve has the rest, odd units included."""
    parts = {each.pool: amount * each.share // WHOLE for each in terms.promotions}
    parts[terms.reserve] = amount - sum(parts.values())
    return {pool: part for pool, part in parts.items() if part}
