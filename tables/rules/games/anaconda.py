"""Anaconda: pass the trash, then roll five cards."""

from ..game import Game
from ..limits import NO_LIMIT, pot_options
from ..ranking import best_high
from ..steps.betting import Bet
from ..steps.dealing import Deal
from ..steps.forced import Ante
from ..steps.showdown import Showdown
from ..steps.stud import best_showing
from ..steps.together import Pass, Set, TurnUp

ANACONDA = Game(
    code="anaconda",
    name="Anaconda",
    rules="All ante and get seven cards. They pass three, then two, then one to the left, betting "
    "before and after each pass. Each then sets five cards in order, and all turn them together, "
    "one at a time, with a bet after each of the first four. The best hand wins.",
    seats=range(2, 8),
    steps=(
        Ante(),
        Deal(down=7),
        Bet(),
        Pass(3),
        Bet(),
        Pass(2),
        Bet(),
        Pass(1),
        Bet(),
        Set(5),
        TurnUp(),
        Bet(best_showing(best_high), big=True),
        TurnUp(),
        Bet(best_showing(best_high), big=True),
        TurnUp(),
        Bet(best_showing(best_high), big=True),
        TurnUp(),
        Bet(best_showing(best_high), big=True),
        Showdown(always_show=True),
    ),
    options=pot_options(NO_LIMIT),
)
