"""The progressive side bet: what it pays, and what it adds to the meter."""

from collections.abc import Mapping
from dataclasses import dataclass

from .cards import UNKNOWN
from .pots import divide
from .state import Hand

WHOLE = 10_000  # A share is in hundredths of a percent.
ROYAL, STRAIGHT_FLUSH = FROM_THE_METER = ("royal_flush", "straight_flush")
FIXED = ("four_of_a_kind", "full_house", "flush")


@dataclass(frozen=True, slots=True)
class Hit:
    seat: int
    hand_class: str
    amount: int


def paying_hands(hand: Hand, bettors: set[int]) -> dict[int, str]:
    """The seats whose side bet wins, from the dealer's left. It takes a call, and known cards."""
    if hand.result is None or hand.result.status != "settled":
        return {}
    classes = {
        hand.terms.seats[index]: hand.game.rank(hand, index).hand_class
        for index in hand.live
        if hand.terms.seats[index] in bettors and UNKNOWN not in hand.players[index].cards
    }
    return {seat: name for seat, name in classes.items() if name in (*FROM_THE_METER, *FIXED)}


def hits(classes: Mapping[int, str], meter: int, prizes: Mapping[str, int]) -> list[Hit]:
    """Straight flushes take a tenth each, as the meter then stands. Royals share all the rest."""
    found = [Hit(seat, name, prizes[name]) for seat, name in classes.items() if name in FIXED]
    for seat in (seat for seat, name in classes.items() if name == STRAIGHT_FLUSH):
        found.append(Hit(seat, STRAIGHT_FLUSH, meter // 10))
        meter -= meter // 10
    if royals := [seat for seat, name in classes.items() if name == ROYAL]:
        found += [Hit(seat, ROYAL, share) for seat, share in divide(meter, royals).items()]
    return found


def contribution(staked: int, share: int, fraction: int) -> tuple[int, int]:
    """What goes to the meter now, and the fraction of a chip that is carried to the next hand."""
    return divmod(staked * share + fraction, WHOLE)
