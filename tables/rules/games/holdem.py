"""Texas hold'em."""

from dataclasses import replace

from ..game import Game
from ..house import rulebook
from ..limits import FIXED_LIMIT, NO_LIMIT, betting_options
from ..steps.betting import Bet, left_of_big_blind
from ..steps.dealing import Deal
from ..steps.forced import Ante, Blinds
from ..steps.showdown import Showdown

NO_LIMIT_HOLDEM = Game(
    code="NT",
    name="No-limit hold'em",
    rules=(
        "Each player gets two cards down. Five more come face up for all: three, then one, then "
        "one. Each deal is followed by a round of betting. The best five of the seven cards win."
    ),
    seats=range(2, 11),
    steps=(
        *(Ante(), Blinds()),
        *(Deal(down=2), Bet(left_of_big_blind, blinds=True)),
        *(Deal(board=3, burn=True), Bet()),
        *(Deal(board=1, burn=True), Bet(big=True)) * 2,
        Showdown(),
    ),
    options=(rulebook("modern"), *betting_options(NO_LIMIT)),
    phh=True,
)

FIXED_LIMIT_HOLDEM = replace(
    NO_LIMIT_HOLDEM,
    code="FT",
    name="Fixed-limit hold'em",
    options=(rulebook("modern"), *betting_options(FIXED_LIMIT)),
)
