"""How long a hand may grow.

Only moves that could be repeated without end are ever refused, so a hand can always be finished.
The engine knows nothing of this, and replays a recorded hand of any length.
"""

from ..problems import ILLEGAL_ACTION
from ..rules.moves import Verb
from ..state.hand_in_play import HandInPlay

MOST_MOVES = 750
# Each seat has its own allowance, so that no player can use up the moves of the others.
MOST_BORROWINGS = 20
MOST_RECOUNTS = 100
TOO_LONG = (
    f"This hand has had {MOST_MOVES} moves. Finish it with checks, calls and folds, "
    "or call the floor to have it made void."
)
_REPEATABLE = (Verb.BET_OR_RAISE, Verb.BORROW, Verb.RECOUNT, Verb.RULE)


def is_full(in_play: HandInPlay) -> bool:
    """Return whether a hand takes only the moves that bring it to an end."""
    return len(in_play.moves) >= MOST_MOVES


def why_refused(in_play: HandInPlay, verb: Verb, player: int) -> str | None:
    """Return why the hand has no room for such a move, if it has none."""
    if verb in _REPEATABLE and is_full(in_play):
        return TOO_LONG
    if verb == Verb.BORROW:
        events = in_play.hand.events
        loans = [event for event in events if event.kind == "borrow" and event.player == player]
        if len(loans) >= MOST_BORROWINGS:
            return f"A seat can borrow {MOST_BORROWINGS} times in a hand, and no more."
    return None


def require_room(in_play: HandInPlay, verb: Verb, player: int) -> None:
    """Refuse a move for which the hand has no room."""
    if reason := why_refused(in_play, verb, player):
        raise ILLEGAL_ACTION(reason)
