"""The filters that are the two ends of a range, which the API and the console check alike."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

_IN_TIME = {"since": "until", "first": "last"}


class Backwards(NamedTuple):
    """A range that starts beyond its end: the names of the two filters, and how they compare."""

    start: str
    end: str
    comparison: str

    def in_words(self, start: str, end: str) -> str:
        """Say what is wrong, given what the reader calls the two filters."""
        return f"{start} is {self.comparison} {end}, so nothing could match."


def backwards(filters: Mapping[str, Any]) -> Iterator[Backwards]:
    """Yield each range whose ends are both given, and the wrong way round.

    A range is ``since`` and ``until``, ``first`` and ``last``, or ``min_x`` and ``max_x``.
    """
    for start, least in filters.items():
        if start in _IN_TIME:
            found = Backwards(start, _IN_TIME[start], "later than")
        elif start.startswith("min_"):
            found = Backwards(start, start.replace("min_", "max_", 1), "more than")
        else:
            continue
        most = filters.get(found.end)
        if least is not None and most is not None and least > most:
            yield found
