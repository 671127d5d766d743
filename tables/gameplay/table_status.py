"""Opening, pausing and closing a table, and freezing it for a floor call."""

from audit.actors import Actor
from audit.log.kinds import EntryKind
from audit.policy import bounds
from audit.policy.permissions import Permission, require
from payouts.problems import WRONG_STAGE

from ..models import Table
from ..problems import NOT_OPEN, OCCUPIED, ON_HOLD, WRONG_LEVEL
from ..state.steering import HOLDS
from ..state.table_state import TableState
from . import steered


def open_table(state: TableState) -> None:
    """Open a table for play."""
    require(state.actor, Permission.RUN_TABLE)
    state.require_in_charge("Opening")
    state.require_cash_game("Opening")
    set_status(state, Table.Status.OPEN)


def pause_table(state: TableState) -> None:
    """Pause a table. The hand in play goes on, and no other is dealt."""
    require(state.actor, Permission.RUN_TABLE)
    state.require_in_charge("Pausing")
    state.require_cash_game("Pausing one table")
    if state.table.status == Table.Status.CLOSED:
        raise NOT_OPEN("The table is closed.")
    set_status(state, Table.Status.PAUSED)


def close_table(state: TableState) -> None:
    """Start closing a table. It closes when the hand in play ends."""
    require(state.actor, Permission.RUN_TABLE)
    state.require_in_charge("Closing")
    state.require_cash_game("Closing")
    if state.table.is_live and state.seats:
        seats = ", ".join(map(str, state.seats))
        raise OCCUPIED(f"Cash out every seat before closing. Still seated: {seats}.")
    if state.table.shift:
        raise WRONG_STAGE("The table has a shift open. Count its closer first, as the last count.")
    if state.table.status != Table.Status.CLOSED:
        set_status(state, Table.Status.CLOSING)


def require_dealing(state: TableState) -> None:
    """Refuse to enter a hand in full, unless the table is open and follows its hands."""
    if state.table.is_rated:
        raise WRONG_LEVEL("A rated table records no hands.")
    if not state.table.is_followed:
        raise WRONG_LEVEL(f"This table tracks only {state.table.tracking}. Tally the hand instead.")
    require_open(state)
    if hold := steered.hold_on(state):
        raise ON_HOLD(f"{HOLDS[hold]}. Deal when this screen says so.")


def require_open(state: TableState) -> None:
    """Refuse a new hand at a table that is not open, or whose set-up has yet to be signed."""
    if state.table.status != Table.Status.OPEN:
        raise NOT_OPEN(f"The table is {state.table.status}.")
    if state.table.setup_request:
        raise NOT_OPEN("The table deals only once a second supervisor has signed for its set-up.")


def set_status(state: TableState, status: Table.Status, actor: Actor | None = None) -> None:
    """Set the table's status, and log it if it changed."""
    if state.table.status != status:
        data = {"from": str(state.table.status), "to": status.value}
        state.journal.write(EntryKind.TABLE_STATUS, data, actor=actor)
        state.table.status = status


def freeze(state: TableState, reason: str, actor: Actor | None = None) -> None:
    """Stop the table and its clocks until a supervisor comes."""
    state.table.floor_call = reason[: bounds.REASON_LENGTH]
    state.table.called_clock = None
    state.table.floor_caller = (actor or state.actor).staff
    state.journal.write(
        EntryKind.FLOOR_CALLED, {"reason": reason}, hand=state.table.hand, actor=actor
    )
