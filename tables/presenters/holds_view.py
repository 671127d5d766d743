"""The free seats of a table that are held for somebody on a list."""

from datetime import datetime

from audit.actors import STAFF, Role
from audit.presenters.answers import Answer

from ..models import Wait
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
        if wait.held_seat and wait.held_until:
            views.append(
                HoldView(
                    seat=wait.held_seat,
                    name=wait.name if yours or actor.role in STAFF else None,
                    until=wait.held_until,
                    yours=yours,
                    must_move=wait.must_move,
                )
            )
    return views
