"""What is fixed before anybody enters a tournament. Money is in minor units, and chips are not."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from ..games import GAMES as ALL_GAMES

# The pot games with blinds or antes, but for those that carry a pot from hand to hand: a player
# who was moved, or put out, would leave chips behind in it.
GAMES = tuple(
    game.code
    for game in ALL_GAMES.values()
    if "ante" in game.stakes and not (game.banked or game.carries or game.next_deal)
)
WHOLE = 10_000  # Shares are in hundredths of a percent.


@dataclass(frozen=True, slots=True)
class Level:
    """A spell of play at some stakes or, if it has none, a break.

    In stud, ``small`` is the bring-in and ``big`` the small bet. In a game of antes alone, ``big``
    is the least bet.
    """

    seconds: int
    small: int = 0
    big: int = 0
    ante: int = 0

    @property
    def is_break(self) -> bool:
        return not self.big


@dataclass(frozen=True, slots=True)
class MoreChips:
    """A rebuy or an add-on. All of its ``cost`` goes to the prize pool."""

    cost: int
    chips: int
    until: int


@dataclass(frozen=True, slots=True)
class Band:
    """The shares of the pool for each place, in a field of this many ``entries`` or more."""

    entries: int
    shares: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class TournamentTerms:
    """A tournament's terms. Each ``until`` is a level, and takes in any break that follows it."""

    game: str
    kind: str
    chips: int
    levels: tuple[Level, ...]
    most_players: int  # At one time. Any more are alternates.
    seats: int  # At each table.
    entry: int = 0  # The part of the price that goes to the prize pool.
    fee: int = 0
    bounty: int = 0
    guarantee: int = 0
    least_players: int = 2
    tracking: str = "full"
    late_entry_until: int = 0
    re_entry_until: int = 0
    re_entries: int = 1  # For each player.
    rebuy: MoreChips | None = None
    add_on: MoreChips | None = None
    prizes: tuple[Band, ...] = ()  # With none, the usual shares are paid.
    rounding: int = 1  # Prizes are multiples of this, as far as they can be.
    big_blind_ante: bool = False
    races: bool = False  # A retired chip is raced for, and not rounded up.
    clock_seconds: int = 30
    time_bank_seconds: int = 60
    pause_seconds: int = 4

    @property
    def price(self) -> int:
        """What a player pays to enter."""
        return self.entry + self.fee + self.bounty

    @property
    def is_live(self) -> bool:
        return self.kind == "live"

    @property
    def counts_chips(self) -> bool:
        """Whether the service knows each stack."""
        return self.tracking == "full"

    @property
    def seats_until(self) -> int:
        """The last level in which anybody new can be seated."""
        return max(self.late_entry_until, self.re_entry_until)

    @property
    def sells_until(self) -> int:
        """The last level in which anything can be bought, after which the pool is fixed."""
        return max(self.seats_until, *(each.until if each else 0 for each in self._extras))

    @property
    def _extras(self) -> tuple[MoreChips | None, ...]:
        return self.rebuy, self.add_on

    def as_data(self) -> dict[str, Any]:
        """Return the terms as they are stored and logged."""
        data = asdict(self)
        data["levels"] = list(data["levels"])
        data["prizes"] = [band | {"shares": list(band["shares"])} for band in data["prizes"]]
        return data

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "TournamentTerms":
        values = dict(data)
        values["levels"] = tuple(Level(**level) for level in data["levels"])
        values["prizes"] = tuple(
            Band(band["entries"], tuple(band["shares"])) for band in data.get("prizes", ())
        )
        for name in ("rebuy", "add_on"):
            values[name] = MoreChips(**data[name]) if data.get(name) else None
        return cls(**values)
