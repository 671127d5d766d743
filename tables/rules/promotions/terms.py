"""A fund's terms: the drop that its tables take, and the promotions that share it.

Amounts are whole minor units, and shares are hundredths of a percent.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, ClassVar

from .least_hands import LEAST_HANDS

WHOLE = 10_000  # All of something, as a share.
# The games that take a drop: those won by the best high hand, from a full pack with nothing wild.
GAMES = ("NT", "FT", "PO", "FO/8", "F7S", "F7S/8", "modern-draw")


class PoolKind(StrEnum):
    """What a pool's money is for."""

    BAD_BEAT = "bad_beat"
    HIGH_HAND = "high_hand"
    RESERVE = "reserve"


@dataclass(frozen=True, slots=True)
class Drop:
    """All that the engine knows of promotions. It is among the terms of a hand."""

    amount: int
    least_pot: int = 0
    least_players: int = 0
    # The croupier shows a beaten hand that is at least this good, as it may be a bad beat.
    shown_from: str | None = None
    version: int | None = None  # Of the fund's terms, which the hand is judged by.

    def costs_more_than(self, other: "Drop") -> bool:
        """Say whether this takes more than another drop from any pot."""
        is_wider = self.least_pot < other.least_pot or self.least_players < other.least_players
        return self.amount > other.amount or is_wider


@dataclass(frozen=True, kw_only=True)
class Promotion:
    """What every promotion has: a pool, its share of the drop, and the conditions of a hit."""

    kind: ClassVar[PoolKind]

    pool: int
    name: str
    share: int
    least_hand: str
    both_hole_cards: bool = True
    least_pot: int = 0
    least_players: int = 2

    def as_data(self) -> dict[str, Any]:
        return asdict(self) | {"kind": str(self.kind)}


@dataclass(frozen=True, kw_only=True)
class BadBeat(Promotion):
    """A promotion that pays out its pool when a strong hand loses."""

    kind = PoolKind.BAD_BEAT

    loser_share: int = 5000
    winner_share: int = 2500
    table_share: int = 2500
    reseed: int = 0  # What the reserve starts the pool with again, as far as it can.


@dataclass(frozen=True, kw_only=True)
class HighHand(Promotion):
    """A promotion that pays a prize for the best hand of each period."""

    kind = PoolKind.HIGH_HAND

    prize: int
    period_minutes: int = 60


KINDS: dict[str, type[Promotion]] = {each.kind: each for each in (BadBeat, HighHand)}


def promotion_from_data(data: Mapping[str, Any]) -> Promotion:
    """Rebuild a promotion from what was stored or logged."""
    return KINDS[data["kind"]](**{name: data[name] for name in data if name != "kind"})


@dataclass(frozen=True, kw_only=True)
class FundTerms:
    """One version of a fund: its drop, its tables, and the promotions that are running."""

    fund: int
    name: str
    reserve: int  # The pool that gets whatever share the promotions leave.
    drop: int
    least_pot: int
    least_players: int = 2
    tables: tuple[int, ...] = ()
    promotions: tuple[Promotion, ...] = ()

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "FundTerms":
        """Rebuild a fund's terms from what was stored or logged."""
        given = dict(data)
        given["tables"] = tuple(data.get("tables", ()))
        given["promotions"] = tuple(map(promotion_from_data, data.get("promotions", ())))
        return cls(**given)

    def as_data(self) -> dict[str, Any]:
        promotions = [promotion.as_data() for promotion in self.promotions]
        return asdict(self) | {"tables": list(self.tables), "promotions": promotions}

    @property
    def reserve_share(self) -> int:
        return WHOLE - sum(promotion.share for promotion in self.promotions)

    def promotion(self, pool: int | None) -> Promotion | None:
        """Return the promotion that pays from a pool, if it is running."""
        return next((each for each in self.promotions if each.pool == pool), None)

    def drop_for(self, table: int, version: int) -> Drop | None:
        """Return the drop that a table takes under these terms. With no promotion there is none."""
        if table not in self.tables or not self.promotions:
            return None
        beaten = [each.least_hand for each in self.promotions if isinstance(each, BadBeat)]
        shown_from = min(beaten, key=LEAST_HANDS.__getitem__, default=None)
        return Drop(self.drop, self.least_pot, self.least_players, shown_from, version)
