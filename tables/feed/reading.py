"""Reading the feed from a position. It is the sealed log, filtered: nothing more is stored."""

from collections.abc import Collection
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from audit.log import entries, tree
from audit.models import Entry
from audit.problems import INVALID

from ..rules.moves import DRAWS
from .events import TYPES, FeedEvent

# One read looks at no more positions than this, however few of them it is to publish.
MOST_SCANNED = 10_000
_EVENT: TypeAdapter[FeedEvent] = TypeAdapter(FeedEvent)


class Stretch(NamedTuple):
    """Some events, the position that they bring a reader to, and the log's last position."""

    events: list[FeedEvent]
    reached: int
    latest: int


def read(after: int, limit: int, types: Collection[str] = ()) -> Stretch:
    """Return the events that follow a position: of these types, or with none given, of all.

    The one sealer commits positions in order, so nothing can appear behind a reader.
    """
    check_types(types)
    latest = tree.size()
    check_position(after, latest)
    end = min(latest, after + MOST_SCANNED)
    found = entries.sealed_between(after, end, types or TYPES, limit)
    events = [event_of(entry, position) for position, entry in found]
    return Stretch(events, events[-1].position if len(events) == limit else end, latest)


def check_types(types: Collection[str]) -> None:
    """Refuse a type that the feed does not have."""
    if unknown := set(types) - set(TYPES):
        raise INVALID(f"{min(unknown)[:40]!r} is no type of event. They are: {', '.join(TYPES)}.")


def check_position(position: int, latest: int) -> None:
    """Refuse a position that the log has not reached, as after a restore from an older backup."""
    if position > latest:
        raise INVALID(f"The feed has reached only position {latest}, and not {position}.")


def event_of(entry: Entry, position: int) -> FeedEvent:
    """Make an entry's event. Validation drops every field that the event does not declare."""
    data = entry.data
    if "events" in data:
        data = data | {"events": _without_draws(data["events"])}
    family, _, number = entry.chain.partition(":")
    return _EVENT.validate_python(
        {
            # A restore can give a position to another entry, so the time is part of the id. The
            # entry's hash would not do: guesses at what is withheld could be tried against it.
            "id": f"evt_{position}_{entry.time:%Y%m%d%H%M%S%f}",
            "position": position,
            "type": entry.kind,
            "timestamp": entry.time,
            "table": int(number) if family == "table" else data.get("table"),
            "hand": entry.hand,
            "data": data,
        }
    )


def _without_draws(events: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Leave out how many cards a seat drew, which the rules can stop telling."""
    return [
        {"kind": "drew", "seat": each["seat"]} if each["kind"] in DRAWS else each
        for each in events
        if each["kind"] != "draw"
    ]
