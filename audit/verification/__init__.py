"""Checking the record, in one pass over its entries. Each layer adds checks of its own."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..models import Entry

MOST_FAULTS = 100
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


@dataclass(frozen=True, slots=True)
class Fault:
    """Something that a check found wrong, and where."""

    where: str
    what: str
    # False where the record is intact, but replaying the hand gives another result.
    tampering: bool = True


class Check:
    """The base of every check. Each of its three methods gives the faults that it finds.

    It is shown each entry in the sealer's order, and keeps no more than it must.
    """

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        """Check one entry. ``position`` is ``None`` for an entry that waits to be sealed."""
        return ()

    def end_batch(self) -> Iterable[Fault]:
        """Check what was gathered from the batch that has just ended."""
        return ()

    def finish(self) -> Iterable[Fault]:
        """Check what can be known only after the last entry."""
        return ()


@dataclass
class Report:
    """The outcome of a verification: what was counted, and what was wrong."""

    counts: dict[str, int] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    # What could not be checked, and what an auditor should know all the same.
    notes: list[str] = field(default_factory=list)
    # Hands that were rightly paid under earlier rules, and that today's would pay otherwise.
    paid_otherwise: list[dict[str, Any]] = field(default_factory=list)


def run_checks(
    checks: Sequence[Check], batches: Iterable[Sequence[tuple[int | None, Entry]]]
) -> Iterator[Fault]:
    """Show every entry to every check, and yield the faults as they are found."""
    for batch in batches:
        for position, entry in batch:
            for check in checks:
                try:
                    yield from check.see(position, entry)
                except _UNREADABLE:
                    # An entry that has been altered may hold anything.
                    yield Fault(str(entry), "The entry cannot be read.")
                    break
        for check in checks:
            yield from check.end_batch()
    for check in checks:
        yield from check.finish()
