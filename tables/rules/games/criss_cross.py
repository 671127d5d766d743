"""Criss-Cross: a cross of five common cards, whose middle one is wild."""

from ..game import Game
from ..limits import NO_LIMIT, pot_options
from ..ranking import Ranked, by_value
from ..state import Hand
from ..steps.betting import Bet
from ..steps.dealing import Deal
from ..steps.forced import Ante
from ..steps.showdown import Showdown
from ..wild import best_wild

PLACES = ("top", "right", "bottom", "left", "middle")


def row_or_column(hand: Hand, who: int) -> Ranked:
    """Return a player's best hand with the row or the column. The middle card's rank is wild."""
    top, right, bottom, left, middle = hand.board.cards
    lines = ((left, middle, right), (top, middle, bottom))
    own = hand.players[who].cards
    return max((best_wild(own + line, wild_ranks=middle[0]) for line in lines), key=by_value)


def middle_rank(hand: Hand) -> str:
    """Return the rank of the middle card, once it has been turned."""
    return hand.board.up[-1][0] if len(hand.board.up) == len(PLACES) else ""


CRISS_CROSS = Game(
    code="criss-cross",
    name="Criss-Cross",
    rules="All ante and get four cards. Five in a cross are turned one at a time, the middle "
    "one last, with a round of betting after each. The middle card and the rest of its rank are "
    "wild. Each plays the best five of their own cards and either the row or the column.",
    seats=range(2, 11),
    steps=(
        Ante(),
        Deal(down=4),
        Deal(board=1),
        Bet(),
        Deal(board=1),
        Bet(),
        Deal(board=1),
        Bet(big=True),
        Deal(board=1),
        Bet(big=True),
        Deal(board=1),
        Bet(big=True),
        Showdown(always_show=True),
    ),
    options=pot_options(NO_LIMIT),
    rank=row_or_column,
    wild=middle_rank,
    board_places=PLACES,
)
