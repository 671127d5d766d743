"""The settings of a table that nobody typed, and that follow from its games and forced bets."""

from collections.abc import Mapping, Sequence
from math import lcm
from typing import Any

from payouts import books

from ..models import Table
from ..rules.chips import round_up
from ..rules.errors import Illegal
from ..rules.games import GAMES
from ..rules.stakes import complete_stakes

# The stakes that ``complete_stakes`` fills in.
IMPLIED_STAKES = ("min_bet", "small_bet", "big_bet", "jack_ante")
_BETS_TO_BUY_IN = 10


def setting_name(game: str, name: str) -> str:
    """Name a stake or an option of one of a table's games, as in ``NT-min_bet``."""
    return f"{game}-{name}"


def least_buy_in(table: Table) -> int:
    """Return the least buy-in that follows from a table's stakes."""
    game = GAMES[table.games[0]["game"]]
    if game.banked:
        antes = game.the_bank.antes_to_play(table.house)
        return 0 if table.is_live else antes * int(table.stakes["min_ante"])
    units = []
    for entry in table.games:
        units += entry["stakes"].values()
        units.append(entry["house"].get("point", 0))
    chip = lcm(*(entry["house"].get("chip") or 1 for entry in table.games))
    return min(round_up(_BETS_TO_BUY_IN * max(units), chip), books.MAX_AMOUNT)


def filled_in(table: Table, given: Sequence[Mapping[str, Any]]) -> list[str]:
    """Name the stakes of a table that were left out of ``given``, the set-up of each game."""
    return [
        setting_name(entry["game"], name)
        for entry, typed in zip(table.games, given, strict=True)
        for name in IMPLIED_STAKES
        if name in entry["stakes"] and not typed.get("stakes", {}).get(name)
    ]


def derived_of(table: Table) -> list[str]:
    """Name a table's derived settings.

    A table from an earlier release has no note of them. There, a setting counts as derived if it
    is just what the others imply.
    """
    if table.derived is not None:
        return list(table.derived)
    names = [
        setting_name(entry["game"], name) for entry in table.games for name in implied_stakes(entry)
    ]
    if table.min_buy_in == least_buy_in(table):
        names.append("min_buy_in")
    return names


def implied_stakes(entry: Mapping[str, Any]) -> list[str]:
    """Name those stakes of a game's set-up that are just what its others imply."""
    return [name for name in IMPLIED_STAKES if name in entry["stakes"] and _is_implied(entry, name)]


def _is_implied(entry: Mapping[str, Any], name: str) -> bool:
    """Say whether a game would get the same stake again if it were left out."""
    others = {other: amount for other, amount in entry["stakes"].items() if other != name}
    try:
        completed = complete_stakes(GAMES[entry["game"]], others, entry["house"])
    except Illegal:
        return False
    return bool(completed.get(name) == entry["stakes"][name])
