"""Changing some of a table's settings, and keeping the rest."""

from collections.abc import Mapping
from typing import Any

from audit.policy.permissions import Permission, require
from audit.problems import INVALID

from ..models import Table
from ..state.table_state import TableState
from . import table_setup
from .derived_settings import derived_of, setting_name

_NOT_GIVEN = ("kind", "game", "stakes", "house")  # The last three are those of one of ``games``.


def edit_table(
    state: TableState, edits: Mapping[str, Any], stacks: Mapping[int, int] | None = None
) -> None:
    """Change the settings that ``edits`` names. ``None`` takes one away.

    What was derived, and is not among the edits, is derived again. ``stakes`` and ``house`` are
    those of a table's only game.
    """
    require(state.actor, Permission.SET_UP_TABLES)
    table = state.table
    derived = [] if table.is_rated else derived_of(table)
    setup = _as_given(table, derived) | dict(edits)
    games = setup.pop("games")
    of_the_game = {name: setup.pop(name) for name in ("stakes", "house") if name in setup}
    if of_the_game and (len(games) > 1 or "games" in edits):
        raise INVALID("stakes and house are for a table of one game. Put them in games.")
    if len(games) == 1:
        del setup["mix"]
        setup["hands_per_game"] = edits.get("hands_per_game")
    keeps_options = not edits.keys() & {"games", "house"}
    proposed = [name for name in derived if name.endswith("-chip") and keeps_options]
    given = {name: value for name, value in setup.items() if value is not None}
    first = games[0] | of_the_game
    table_setup.change_table(
        state, stacks, **given, **first, more_games=games[1:], proposed=proposed
    )


def _as_given(table: Table, derived: list[str]) -> dict[str, Any]:
    """Return a table's set-up, less the settings that follow from the others."""
    setup = {
        name: value
        for name, value in table_setup.setup_of(table).items()
        if name not in (*_NOT_GIVEN, *derived)
    }
    setup["games"] = [entry | {"stakes": _given_stakes(entry, derived)} for entry in setup["games"]]
    return setup


def _given_stakes(entry: Mapping[str, Any], derived: list[str]) -> dict[str, int]:
    return {
        name: amount
        for name, amount in entry["stakes"].items()
        if setting_name(entry["game"], name) not in derived
    }
