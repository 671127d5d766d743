"""Places, prizes and bounties, from the way in which each entry ended. An entry is its number."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from itertools import zip_longest
from typing import Any, NamedTuple

from .prizes import apportion, prizes
from .terms import TournamentTerms


class Cause(StrEnum):
    """How an entry ended. The values are stored for good."""

    HAND = "hand"  # The service followed it.
    DEALER = "dealer"  # On the word of the table's dealer, or the director.
    REMOVED = "removed"
    WON = "won"
    DEAL = "deal"


@dataclass(frozen=True)
class Exit:
    """How one entry ended."""

    cause: str
    # A later one finishes higher. One hand has one, and so has one round of hand-for-hand play.
    order: int
    table: int
    seat: int
    stack: int  # At the start of its last hand.
    by: tuple[tuple[int, int], ...] = ()  # Who shares its bounty, each with a weight.
    hand: int | None = None

    def as_data(self) -> dict[str, Any]:
        return asdict(self) | {"cause": str(self.cause), "by": [list(each) for each in self.by]}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Exit":
        by = tuple((entry, weight) for entry, weight in data["by"])
        named = ("cause", "order", "table", "seat", "stack", "hand")
        return cls(by=by, **{name: data[name] for name in named})


class Finish(NamedTuple):
    """What an entry comes to. Those who tie have the best of the places that they share."""

    place: int
    prize: int
    bounties: int

    @property
    def due(self) -> int:
        return self.prize + self.bounties


def finishes(
    terms: TournamentTerms,
    entries: int,
    pool: int,
    exits: Mapping[int, Exit],
    dealt: Mapping[int, int] | None = None,
) -> dict[int, Finish]:
    """Work out the finish of each entry that has ended. ``dealt`` is what a deal gives to each."""
    by_place = prizes(terms, entries, pool)
    won = bounties(terms.bounty, exits)
    found = {}
    place = entries - len(exits) + 1
    for tied in _best_first(exits):
        shared = sum(by_place[place - 1 : place - 1 + len(tied)])
        for entry, prize in apportion(shared, dict.fromkeys(tied, 1)).items():
            found[entry] = Finish(place, (dealt or {}).get(entry, prize), won[entry])
        place += len(tied)
    return found


def bounties(bounty: int, exits: Mapping[int, Exit]) -> Counter[int]:
    """Add up what each entry has won in bounties. One that nobody put out keeps its own."""
    won = Counter[int]()
    for entry, ended in exits.items() if bounty else ():
        won.update(apportion(bounty, dict(ended.by) or {entry: 1}))
    return won


def _best_first(exits: Mapping[int, Exit]) -> Iterator[list[int]]:
    """Yield the entries in order of finish, with those that tie together.

    At one table the larger stack is ahead. Across tables, the best of each tie, then the next best.
    """
    rounds = defaultdict[int, dict[int, dict[int, list[int]]]](dict)
    for entry, ended in exits.items():
        at_table = rounds[ended.order].setdefault(ended.table, {})
        at_table.setdefault(ended.stack, []).append(entry)
    for order in sorted(rounds, reverse=True):
        ranked = [
            [by_stack[stack] for stack in sorted(by_stack, reverse=True)]
            for by_stack in rounds[order].values()
        ]
        for level in zip_longest(*ranked, fillvalue=()):
            yield sorted(entry for tied in level for entry in tied)
