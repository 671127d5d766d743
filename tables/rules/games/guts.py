"""Guts: two cards, in or out."""

from ..chips import CHIP
from ..game import Game
from ..house import MATCH_CAP, ruling_options
from ..rake import RAKE_OPTIONS
from ..steps.dealing import Deal
from ..steps.forced import Ante
from ..steps.matching import LosersMatch
from ..steps.together import Declare

GUTS = Game(
    code="guts",
    name="Guts",
    rules="All ante into an empty pot and get two cards; a pair is best. All declare in or "
    "out at once. The best hand that is in takes the pot, and each loser who was in matches it to "
    "make the next. If nobody is in, the pot is carried.",
    seats=range(2, 11),
    steps=(
        Ante(),
        Deal(down=2),
        Declare(),
        LosersMatch(),
    ),
    # Guts has no betting, so it leaves out the last rake option, no_flop_no_drop.
    options=(*ruling_options("modern"), MATCH_CAP, *RAKE_OPTIONS[:2], CHIP),
    carries=True,
    antes_onto_carry=False,
)
