"""The usual games, from which a table's set-up can start."""

from collections.abc import Mapping
from typing import NamedTuple

from django.conf import settings

from payouts import currency

from ...rules.games import GAMES
from ...rules.stakes import complete_stakes
from ...templatetags.floor import headline

_LEAST_UNIT = 100  # In minor units, for a currency such as the yen that has no decimals.


class Preset(NamedTuple):
    """A game and its forced bets, in the room's units. All else follows from those."""

    game: str
    units: Mapping[str, int]

    @property
    def stakes(self) -> dict[str, int]:
        return {name: count * _unit() for name, count in self.units.items()}

    @property
    def label(self) -> str:
        game = GAMES[self.game]
        return f"{game.name} · {headline(complete_stakes(game, self.stakes, {}))}"


PRESETS = {
    "no-limit-1-2": Preset("NT", {"small_blind": 1, "big_blind": 2}),
    "no-limit-1-3": Preset("NT", {"small_blind": 1, "big_blind": 3}),
    "no-limit-2-5": Preset("NT", {"small_blind": 2, "big_blind": 5}),
    "no-limit-5-10": Preset("NT", {"small_blind": 5, "big_blind": 10}),
    "limit-4-8": Preset("FT", {"small_blind": 2, "big_blind": 4}),
    "omaha-1-2": Preset("PO", {"small_blind": 1, "big_blind": 2}),
    "omaha-2-5": Preset("PO", {"small_blind": 2, "big_blind": 5}),
    "omaha-high-low-4-8": Preset("FO/8", {"small_blind": 2, "big_blind": 4}),
    "stud-10-20": Preset("F7S", {"ante": 1, "bring_in": 5}),
    "caribbean-5-100": Preset("caribbean", {"min_ante": 5, "max_ante": 100}),
    "three-card-5-100": Preset("three-card", {"min_ante": 5, "max_ante": 100}),
}


def _unit() -> int:
    """Return the room's least chip that is worth a whole unit of its currency, such as $1."""
    whole: int = max(_LEAST_UNIT, 10 ** currency.decimals())
    return min((chip for chip in settings.CHIPS if chip >= whole), default=whole)
