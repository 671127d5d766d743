"""The free seats of a table that are held for somebody on a list."""

from datetime import datetime

from audit.presenters.answers import Answer

from ..state.table_state import TableState


class HoldView(Answer):
    """A free seat that is held."""

    seat: int
    name: str | None
    """Told to staff."""
    until: datetime


def hold_views(state: TableState) -> list[HoldView]:
    return []
