"""Checking the record, in one pass over its entries. Each layer adds checks of its own."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import GetPydanticSchema
from pydantic_core import core_schema

from ..models import Entry

MOST_FAULTS = 100
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


def _entry_from_body(text: str) -> Entry:
    body = text.encode()
    content = json.loads(body)
    columns = {name: content[name] for name in ("chain", "seq", "kind", "hand")}
    return Entry(stored_body=body, stored_hash=hashlib.sha256(body).digest(), **columns)


_ENTRY_AS_TEXT = core_schema.no_info_after_validator_function(
    _entry_from_body,
    core_schema.str_schema(),
    serialization=core_schema.plain_serializer_function_ser_schema(
        lambda entry: bytes(entry.body).decode()
    ),
)
# An entry in a check's memory, which a bookmark saves as its body.
KeptEntry = Annotated[Entry, GetPydanticSchema(lambda source, handler: _ENTRY_AS_TEXT)]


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

    # All that the check carries from one batch to the next, as a dataclass that Pydantic can
    # write as JSON. A bookmark saves it, and replaces it to go on. Keep entries as ``KeptEntry``.
    memory: Any = None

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
    # How many entries were not read again, as the check went on from a bookmark.
    resumed_from: int = 0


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
