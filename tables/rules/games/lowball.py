"""The card room's draw games, in which the lowest hand wins."""

from dataclasses import replace

from ..blinds import BLIND_OPTIONS
from ..game import Game, Step
from ..limits import FIXED_LIMIT, NO_LIMIT, pot_options
from ..lowball import best_badugi, deuce_to_seven
from ..ranking import Ranked
from ..state import Hand
from ..steps.betting import Bet, left_of_big_blind
from ..steps.dealing import Deal
from ..steps.drawing import Draw
from ..steps.forced import Ante, Blinds
from ..steps.showdown import Showdown

_SEVEN_LOW = (
    "The worst high hand wins, so the best is 7-5-4-3-2 of mixed suits. The ace is only high."
)


def _seven_low(hand: Hand, who: int) -> Ranked:
    ace_low_straight = hand.terms.rule_set.ace_low_straight
    return deuce_to_seven(hand.players[who].cards, ace_low_straight=ace_low_straight)


def _three_draws(down: int) -> tuple[Step, ...]:
    """Return the steps of a game with three draws, in which each player gets ``down`` cards."""
    return (
        Ante(),
        Blinds(),
        Deal(down=down),
        Bet(left_of_big_blind, blinds=True),
        Draw(burn=True),
        Bet(),
        Draw(burn=True),
        Bet(big=True),
        Draw(burn=True),
        Bet(big=True),
        Showdown(),
    )


SINGLE_DRAW = Game(
    code="N2L1D",
    name="Deuce-to-seven single draw",
    rules=f"Each player gets five cards. All bet, draw once, and bet again. {_SEVEN_LOW}",
    seats=range(2, 8),
    steps=(
        Ante(),
        Blinds(),
        Deal(down=5),
        Bet(left_of_big_blind, blinds=True),
        Draw(burn=True),
        Bet(big=True),
        Showdown(),
    ),
    options=(*pot_options(NO_LIMIT), *BLIND_OPTIONS),
    rank=_seven_low,
    phh=True,
)

TRIPLE_DRAW = replace(
    SINGLE_DRAW,
    code="F2L3D",
    name="Deuce-to-seven triple draw",
    rules=f"Each player gets five cards and three draws, with four rounds of betting. {_SEVEN_LOW}",
    seats=range(2, 7),
    steps=_three_draws(down=5),
    options=(*pot_options(FIXED_LIMIT), *BLIND_OPTIONS),
)

BADUGI = replace(
    TRIPLE_DRAW,
    code="FB",
    name="Badugi",
    rules="Each player gets four cards and three draws, with four rounds of betting. Only cards of "
    "different ranks and suits play. The most such cards win, and then the lowest, aces low.",
    seats=range(2, 9),
    steps=_three_draws(down=4),
    rank=lambda hand, who: best_badugi(hand.players[who].cards),
)
