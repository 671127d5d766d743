"""The clock at a table whose hands are not followed. It counts down, and the dealer acts on it."""

from datetime import timedelta

from audit.log.journal import timestamp
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require

from ..problems import ILLEGAL_ACTION, NOT_IN_HAND
from ..state.table_state import TableState
from .levels import require_unfollowed
from .notes import Notes


def call(state: TableState, number: int) -> None:
    """Start the clock on a seat, in place of any other. Calling it twice gives no more time."""
    _require_dealer(state)
    if state.seat(number).sitting_out:
        raise NOT_IN_HAND(f"Seat {number} is sitting out.")
    table = state.table
    if table.called_clock and table.called_clock["seat"] == number:
        return
    deadline = state.now + timedelta(seconds=table.clock_seconds)
    table.called_clock = {"seat": number, "deadline": timestamp(deadline)}
    state.journal.write(EntryKind.CLOCK_CALLED, {"seat": number}, hand=_hand(state))


def stop(state: TableState) -> None:
    """Put the clock away, and log whether it had run out."""
    _require_dealer(state)
    clock = state.table.called_clock
    if clock is None:
        raise ILLEGAL_ACTION("The clock has not been called.")
    data = {"seat": clock["seat"], "ran_out": clock["deadline"] <= timestamp(state.now)}
    state.table.called_clock = None
    state.journal.write(EntryKind.CLOCK_STOPPED, data, hand=_hand(state))


def _require_dealer(state: TableState) -> None:
    require(state.actor, Permission.DEAL)
    state.require_dealer("The clock")
    require_unfollowed(state, "A clock on a seat")
    state.require_running()


def _hand(state: TableState) -> int | None:
    """Return the number under which the hand being dealt will be tallied, if hands are."""
    if state.table.is_rated:
        return None
    notes = Notes.of(state)
    number = notes.hand_number(state)
    notes.save(state)
    return number
