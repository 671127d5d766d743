"""The progressive side bet: what it pays, and what it adds to the meter."""

from collections.abc import Mapping
from dataclasses import dataclass

from .cards import UNKNOWN
from .chips import round_down
from .pots import divide
from .state import Hand

WHOLE = 10_000  # A share is in hundredths of a percent.
ROYAL = "royal_flush"
STRAIGHT_FLUSH = "straight_flush"
FROM_THE_METER = (ROYAL, STRAIGHT_FLUSH)
FIXED = ("four_of_a_kind", "full_house", "flush")


@dataclass(frozen=True, slots=True)
class Hit:
    """One seat's prize."""

    seat: int
    hand_class: str
    amount: int


def paying_hands(hand: Hand, bettors: set[int]) -> dict[int, str]:
    """Return the class of each hand whose side bet wins, by seat, from the dealer's left.

    A side bet wins only after a call, and with known cards.
    """
    if hand.result is None or hand.result.status != "settled":
        return {}
    classes = {
        hand.terms.seats[index]: hand.game.rank(hand, index).hand_class
        for index in hand.live
        if hand.terms.seats[index] in bettors and UNKNOWN not in hand.players[index].cards
    }
    return {seat: name for seat, name in classes.items() if name in (*FROM_THE_METER, *FIXED)}


def hits(
    classes: Mapping[int, str], meter: int, prizes: Mapping[str, int], chip: int = 1
) -> list[Hit]:
    """Work out each winning seat's prize, rounded down to the smallest chip.

    Straight flushes take a tenth each, as the meter then stands. Royals share all the rest.
    """
    found = [
        Hit(seat, name, round_down(prizes[name], chip))
        for seat, name in classes.items()
        if name in FIXED
    ]
    for seat, name in classes.items():
        if name == STRAIGHT_FLUSH:
            tenth = round_down(meter // 10, chip)
            found.append(Hit(seat, STRAIGHT_FLUSH, tenth))
            meter -= tenth
    royals = [seat for seat, name in classes.items() if name == ROYAL]
    if royals:
        shares = divide(round_down(meter, chip), royals, chip)
        found += [Hit(seat, ROYAL, share) for seat, share in shares.items()]
    return found


def contribution(staked: int, share: int, fraction: int) -> tuple[int, int]:
    """Return what goes to the meter now, and the fraction of a unit left for the next hand."""
    return divmod(staked * share + fraction, WHOLE)
