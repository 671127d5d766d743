"""The free seats of a table that are held for somebody on a list."""

from datetime import datetime

from audit.actors import STAFF, Role
from audit.presenters.answers import Answer

from ..models import Wait
from ..pit.table_changes import present_seats
from ..state.table_state import TableState


class HoldView(Answer):
    """A free seat that is held."""

    seat: int
    name: str | None
    """Told to staff, and to the player."""
    until: datetime
    yours: bool = False
    """It is held for the player who is signed in at this kiosk."""
    must_move: bool = False
    """It is held for somebody at a must-move table, and the hold is renewed until they move."""
    wait: int | None = None
    """Told with `name`: the number of the place on the list, as `move_to_held_seat` takes it."""
    guest: bool = False
    sits_at: str | None = None
    """Told with `name`: the table and seat where they play meanwhile, if that is one known seat."""


def hold_views(state: TableState) -> list[HoldView]:
    """List a table's held seats for staff, and for a kiosk that could sit down.

    Whoever plays from a kiosk is told of none, so that an action costs no further query.
    """
    actor = state.actor
    if state.own_seat or actor.role == Role.SHOE or len(state.seats) >= state.table.seat_count:
        return []
    views = []
    holds = Wait.objects.filter(held_at=state.table.pk).select_related("player")
    for wait in holds.order_by("held_seat"):
        yours = actor.player is not None and wait.player_id == actor.player
        is_told = yours or actor.role in STAFF
        if wait.held_seat and wait.held_until:
            views.append(
                HoldView(
                    seat=wait.held_seat,
                    name=wait.name if is_told else None,
                    until=wait.held_until,
                    yours=yours,
                    must_move=wait.must_move,
                    wait=wait.pk if is_told else None,
                    guest=wait.player_id is None,
                    sits_at=_present_seat(wait) if is_told else None,
                )
            )
    return views


def _present_seat(wait: Wait) -> str | None:
    """Name the seat from which somebody would move, such as "Table 2, seat 4"."""
    seats = present_seats(wait)
    return f"{seats[0].table.name}, seat {seats[0].number}" if len(seats) == 1 else None
