"""Waiting lists and held seats, in templates."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django import template

from ..models import MustMove
from ..models.waits import Games
from ..seats import places
from .floor import game_name, headline

register = template.Library()


@register.simple_tag
def seats_held() -> dict[int | None, int]:
    """Count the held seats of each table, by its id."""
    return dict(Counter(places.standing().values_list("held_at", flat=True)))


@register.simple_tag
def main_games() -> dict[int, str]:
    """Name the main game of each must-move table, by the latter's id."""
    return dict(MustMove.objects.values_list("table", "main__name"))


@register.filter
def of(by_id: Mapping[int, Any], number: int) -> Any:
    """Look an id up, as in ``names|of:wait.table``."""
    return by_id.get(number)


def list_name(games: Games) -> str:
    """Name a list by its games, and the stakes of the first."""
    return f"{', '.join(game_name(code) for code, _ in games)} · {headline(games[0][1])}"
