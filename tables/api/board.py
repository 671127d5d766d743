"""The lobby board."""

from audit.api.endpoint import Call, Endpoint, operation
from audit.policy.permissions import Permission

from ..presenters.board_view import BoardView, board_view
from ..state.table_state import snapshot


class Board(Endpoint):
    @operation("get_board", permission=Permission.SEE_BOARD, gives=BoardView)
    def get(self, call: Call) -> BoardView:
        """See the games, free seats, lists by initials, who is called, jackpots and promotions.

        It is all that the token of a device of the kind `board` can read.
        """
        with snapshot():
            return board_view()
