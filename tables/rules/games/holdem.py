"""The games with a flop: hold'em, short deck and Omaha."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product

from ..cards import PACK, RANK, Cards
from ..game import Game, Step
from ..limits import FIXED_LIMIT, NO_LIMIT, POT_LIMIT, pot_options
from ..lowball import best_eight_or_better
from ..ranking import best_of, best_short_deck
from ..state import Hand
from ..steps.betting import Bet, left_of_big_blind
from ..steps.dealing import Deal
from ..steps.forced import Ante, Blinds
from ..steps.showdown import Showdown

_BOARD = (
    "Five more come face up for all: three, then one, then one. "
    "Each deal is followed by a round of betting."
)


def _with_a_flop(down: int) -> tuple[Step, ...]:
    """Return the steps of a flop game in which each player gets ``down`` cards."""
    return (
        Ante(),
        Blinds(),
        Deal(down=down),
        Bet(left_of_big_blind, blinds=True),
        Deal(board=3, burn=True),
        Bet(),
        Deal(board=1, burn=True),
        Bet(big=True),
        Deal(board=1, burn=True),
        Bet(big=True),
        Showdown(),
    )


def _two_and_three(hand: Hand, who: int) -> Iterator[Cards]:
    """Return every Omaha hand: two of the player's cards with three from the board."""
    own = combinations(hand.players[who].cards, 2)
    board = combinations(hand.board.cards, 3)
    return (two + three for two, three in product(own, board))


NO_LIMIT_HOLDEM = Game(
    code="NT",
    name="No-limit hold'em",
    rules=f"Each player gets two cards down. {_BOARD} The best five of the seven cards win.",
    seats=range(2, 11),
    steps=_with_a_flop(down=2),
    options=pot_options(NO_LIMIT),
    phh=True,
)

FIXED_LIMIT_HOLDEM = replace(
    NO_LIMIT_HOLDEM, code="FT", name="Fixed-limit hold'em", options=pot_options(FIXED_LIMIT)
)

SHORT_DECK = replace(
    NO_LIMIT_HOLDEM,
    code="NS",
    name="Short-deck hold'em",
    rules=f"{NO_LIMIT_HOLDEM.rules} The pack has no twos to fives. A flush beats a full house, "
    "and A-6-7-8-9 is the lowest straight.",
    pack=tuple(card for card in PACK if RANK[card] >= 6),
    rank=lambda hand, who: best_short_deck(hand.players[who].cards + hand.board.cards),
)

OMAHA = replace(
    NO_LIMIT_HOLDEM,
    code="PO",
    name="Pot-limit Omaha",
    rules=f"Each player gets four cards down. {_BOARD} A hand is exactly two of the player's own "
    "cards and three from the board.",
    steps=_with_a_flop(down=4),
    options=pot_options(POT_LIMIT),
    rank=lambda hand, who: best_of(_two_and_three(hand, who)),
)

OMAHA_HIGH_LOW = replace(
    OMAHA,
    code="FO/8",
    name="Omaha high-low",
    rules=f"{OMAHA.rules} The best low hand, of five different ranks no higher than eight, takes "
    "half of the pot.",
    options=pot_options(FIXED_LIMIT),
    low=lambda hand, who: best_eight_or_better(_two_and_three(hand, who)),
)
