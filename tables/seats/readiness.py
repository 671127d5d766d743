"""Which seats can be dealt into the next hand."""

from ..models import Seat
from ..state.table_state import TableState
from ..wagers import loss_limits


def is_ready(state: TableState, seat: Seat) -> bool:
    """Return whether the seat can be dealt into the next hand."""
    if state.table.tournament:  # Everybody is dealt in, present or not.
        return seat.account.balance > 0 and not seat.knockout
    if seat.sitting_out or seat.leaving:
        return False
    if not state.keeps_stacks:
        return loss_limits.seat_may_lose(state, seat) != 0
    return loss_limits.playable_stack(state, seat) >= least_stack(state)


def least_stack(state: TableState) -> int:
    """Return the fewest chips with which a seat is dealt in."""
    return state.antes_to_play * state.table.stakes["min_ante"] if state.game.banked else 1


def ready_seats(state: TableState) -> list[Seat]:
    """List the seats that can be dealt into the next hand."""
    return [seat for seat in state.seats.values() if is_ready(state, seat)]
