"""Seven-card stud: high, high-low and razz."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations

from ..cards import Cards, high_card_order, low_card_order
from ..game import Game, Step
from ..house import Flag
from ..limits import FIXED_LIMIT, pot_options
from ..lowball import best_ace_to_five, best_eight_or_better
from ..ranking import best_high
from ..state import Hand
from ..steps.betting import Bet
from ..steps.dealing import Deal
from ..steps.forced import Ante
from ..steps.showdown import Showdown
from ..steps.stud import BringIn, best_showing, by_up_card

_DEAL = (
    "All ante, and get two cards down and one up, then three more up and one down, "
    "with a round of betting after each of the five deals."
)


def _streets(bring_in: Callable[[Hand], int], leader: Callable[[Hand], int]) -> tuple[Step, ...]:
    """Return the steps of stud, given who brings in and who leads the later rounds."""
    return (
        Ante(),
        Deal(down=2, up=1),
        BringIn(bring_in),
        Deal(up=1, burn=True),
        Bet(leader, open_pair=True),
        Deal(up=1, burn=True),
        Bet(leader, big=True),
        Deal(up=1, burn=True),
        Bet(leader, big=True),
        Deal(down=1, burn=True),
        Bet(leader, big=True),
        Showdown(),
    )


def _any_five(hand: Hand, who: int) -> Iterator[Cards]:
    """Return every five of a player's cards, counting a community card if one was dealt."""
    return combinations(hand.players[who].cards + hand.board.cards, 5)


def _highest_card_first(hand: Hand, winners: list[int]) -> list[int]:
    """Order the winners for odd chips: by highest card, and then by suit."""

    def highest_card(index: int) -> tuple[int, str]:
        return max(map(high_card_order, hand.players[index].cards))

    return sorted(winners, key=highest_card)[::-1]


def _lowest_card_first(hand: Hand, winners: list[int]) -> list[int]:
    """Order the winners for odd chips in razz: by lowest card, and then by suit."""

    def lowest_card(index: int) -> tuple[int, str]:
        return min(map(low_card_order, hand.players[index].cards))

    return sorted(winners, key=lowest_card)


STUD = Game(
    code="F7S",
    name="Seven-card stud",
    rules=f"{_DEAL} The lowest card showing brings in, and after that the best hand showing leads. "
    "The best five of the seven cards win.",
    seats=range(2, 9),
    steps=_streets(by_up_card(high_card_order, highest=False), best_showing(best_high)),
    options=(
        *pot_options(FIXED_LIMIT),
        Flag("open_pair", "A pair showing on fourth street allows the big bet.", False),
    ),
    odd_chips=_highest_card_first,
    phh=True,
)

STUD_HIGH_LOW = replace(
    STUD,
    code="F7S/8",
    name="Seven-card stud high-low",
    rules=f"{STUD.rules} The best low hand, of five different ranks no higher than eight, takes "
    "half of the pot.",
    options=pot_options(FIXED_LIMIT),
    low=lambda hand, who: best_eight_or_better(_any_five(hand, who)),
)

RAZZ = replace(
    STUD,
    code="FR",
    name="Razz",
    rules=f"{_DEAL} The highest card showing brings in, and after that the lowest hand showing "
    "leads. The lowest five cards win: aces are low, and straights and flushes do not count.",
    steps=_streets(
        by_up_card(low_card_order, highest=True),
        best_showing(lambda up: best_ace_to_five([up[:5]])),
    ),
    options=pot_options(FIXED_LIMIT),
    rank=lambda hand, who: best_ace_to_five(_any_five(hand, who)),
    odd_chips=_lowest_card_first,
)
