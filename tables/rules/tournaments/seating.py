"""Drawing seats, and what to do next to keep the tables few and even."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias, TypeVar

from ..button import clockwise

T = TypeVar("T")
RandomBelow: TypeAlias = Callable[[int], int]


@dataclass
class Layout:
    """One table: its number, the seats that are taken, and where its blinds stand."""

    number: int
    taken: set[int] = field(default_factory=set)
    # The seat of the next hand's small blind, taken or not. With no blinds, that of the button.
    small_blind: int = 0

    def free(self, seats: int) -> list[int]:
        return [seat for seat in range(1, seats + 1) if seat not in self.taken]


class Place(NamedTuple):
    """A table's number, and a seat at it."""

    table: int
    seat: int


@dataclass(frozen=True)
class Move:
    """One player goes from a long table to a short one."""

    source: Place
    target: Place


@dataclass(frozen=True)
class Break:
    """A table closes, and its players draw for the free seats at the others."""

    table: int


@dataclass(frozen=True)
class FinalTable:
    """The last two tables become one, and everybody draws a seat afresh."""

    table: int
    closing: int


Change: TypeAlias = Move | Break | FinalTable


def tables_needed(players: int, seats: int) -> int:
    return max(1, -(-players // seats))


def pick(choices: Sequence[T], random_below: RandomBelow) -> T:
    return choices[random_below(len(choices))]


def shuffled(items: Sequence[T], random_below: RandomBelow) -> list[T]:
    left = list(items)
    return [left.pop(random_below(len(left))) for _ in items]


def draw_seat(tables: Sequence[Layout], seats: int, random_below: RandomBelow) -> Place:
    """Draw a free seat at one of the shortest tables, and mark it taken."""
    fewest = min(len(table.taken) for table in tables)
    table = pick([table for table in tables if len(table.taken) == fewest], random_below)
    seat = pick(table.free(seats), random_below)
    table.taken.add(seat)
    return Place(table.number, seat)


def changes_due(tables: Sequence[Layout], seats: int) -> list[Change]:
    """List what the tables need now. They break from the highest number down, and then balance.

    Any one of these can be made first. Ask again after it.
    """
    numbers = sorted((table.number for table in tables), reverse=True)
    needed = tables_needed(sum(len(table.taken) for table in tables), seats)
    if len(tables) == 2 and needed == 1:
        return [FinalTable(table=numbers[1], closing=numbers[0])]
    if len(tables) > needed:
        return [Break(number) for number in numbers[: len(tables) - max(needed, 2)]]
    return list(_balancing_moves(tables, seats))


def _balancing_moves(tables: Sequence[Layout], seats: int) -> Iterator[Move]:
    copies = [replace(table, taken=set(table.taken)) for table in tables]
    while copies:
        copies.sort(key=lambda table: (len(table.taken), table.number))
        short, long = copies[0], copies[-1]
        if len(long.taken) - len(short.taken) < 2:
            return
        source = Place(long.number, due_the_big_blind(long))
        target = Place(short.number, worst_seat(short, seats))
        long.taken.remove(source.seat)
        short.taken.add(target.seat)
        yield Move(source, target)


def tables_giving(change: Change) -> tuple[int, ...]:
    """Return the tables that a change takes players from, which must be between hands."""
    match change:
        case Move(source):
            return (source.table,)
        case FinalTable(table, closing):
            return table, closing
    return (change.table,)


def due_the_big_blind(table: Layout) -> int:
    return clockwise(table.taken, table.small_blind)[0]


def worst_seat(table: Layout, seats: int) -> int:
    """Return the free seat that the big blind reaches first. The small blind's own comes last."""
    return clockwise(table.free(seats), table.small_blind)[0]
