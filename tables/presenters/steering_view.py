"""What a tournament's table says of its tournament."""

from datetime import datetime

from audit.presenters.answers import Answer

from ..gameplay import steered
from ..state.steering import HOLDS
from ..state.table_state import TableState


class SteeringView(Answer):
    """A table's place in its tournament. `tournaments/{number}/` has the rest."""

    name: str
    """The tournament's."""
    table_number: int
    level: int
    """It applies from the next hand. In a break it is the level that follows."""
    level_ends: datetime | None
    """When the level or the break ends. Null while the clock is stopped."""
    hold: str | None
    """Why no further hand is dealt: `paused`, `break`, `deal`, `moving`, `hand_for_hand` or
    `knockout`."""
    hold_reason: str | None
    """The same, in words."""
    hand_for_hand: bool


def steering_view(state: TableState) -> SteeringView | None:
    steering = state.steering
    if steering is None:
        return None
    is_open = state.table.status == state.table.Status.OPEN
    hold = steered.hold_on(state) if is_open else None
    ends = steering.level_ends if is_open else None
    return SteeringView(
        name=steering.name,
        table_number=steering.number,
        level=steering.level,
        level_ends=datetime.fromisoformat(ends) if ends else None,
        hold=hold or None,
        hold_reason=HOLDS[hold] if hold else None,
        hand_for_hand=is_open and bool(steering.round),
    )
