"""The hand that a table's view shows between hands, and who of its players still sit there."""

from ..gameplay.hand_log import FinishedHand, find_playable
from ..models import Seat
from ..state.table_state import TableState


def last_hand(state: TableState) -> FinishedHand | None:
    """Return the table's last finished hand, reading it from the log only once."""
    last = state.table.last_hand
    if last and last not in state.remembered:
        state.remembered[last] = find_playable(last)
    finished: FinishedHand | None = state.remembered.get(last)
    return finished


def was_dealt_in(state: TableState, seat: Seat) -> bool:
    """Return whether a seat's occupant was dealt into the hand in play, or else the last one."""
    if state.in_play:
        return state.in_hand(seat)
    finished = last_hand(state)
    dealt = finished.started.data["seats"] if finished else []
    return any(each["account"] == seat.account_id for each in dealt)
