"""Telling our underscore fields from another program's. PHH lets anyone use any such name."""

from collections.abc import Mapping
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from ..game import Game
from ..games import GAMES

_FIELDS = ("_house", "_rules", "_carried", "_carry", "_refused", "_status", "_next")
_STATUSES = ("settled", "void", "refused", "unfinished")
# One wrong letter in five is a misspelling.
_LIKENESS = 0.8
# Comparing spellings is slow, and no table of ours is nearly this long.
_MOST_KEYS_COMPARED = 100


def foreign_fields(fields: Mapping[str, Any], game: Game | None) -> tuple[str, ...]:
    """Return the fields that have a name of ours, but hold nothing that we would write there.

    A hand in one of our own variants, or with a version of our rules, has none.
    """
    if (game and not game.phh) or type(fields.get("_rules")) is int:
        return ()
    return tuple(key for key in _FIELDS if key in fields and not _is_ours(key, fields[key], game))


def _is_ours(key: str, value: object, game: Game | None) -> bool:
    match key:
        case "_house":
            return isinstance(value, dict) and _names_an_option(value, game)
        case "_status":
            return isinstance(value, str) and value.lower() in _STATUSES
        case "_next":
            return isinstance(value, str) and value.lower() in GAMES
        case "_carried" | "_carry":
            return type(value) in (int, Decimal)
        case _:
            return type(value) is int


def _names_an_option(house: Mapping[str, object], game: Game | None) -> bool:
    """Return whether any key is an option of some game, or is spelt nearly as one of this game."""
    keys = [key.lower() for key in house]
    every_option = {option.name for each in GAMES.values() for option in each.options}
    if not keys or not every_option.isdisjoint(keys):
        return True
    options = [option.name for option in game.options] if game else []
    compared = keys[:_MOST_KEYS_COMPARED]
    return any(get_close_matches(name, compared, cutoff=_LIKENESS) for name in options)
