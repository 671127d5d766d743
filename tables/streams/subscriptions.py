"""What a stream has yet to be told: the table's new log entries, and then its view."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import ConfigDict

from audit.actors import Actor
from audit.log import entries
from audit.presenters.answers import Answer

from ..presenters.hand_view import EventView
from ..presenters.table_view import TableView, table_view
from ..rules.moves import DRAWS
from ..state.table_state import TableState

MOST_ENTRIES = 500  # In one batch. A stream that is further behind catches up in several.
HEARTBEAT_SECONDS = 5
HEARTBEAT = b"event: heartbeat\ndata: {}\n\n"
END = b'event: end\ndata: {"code": "not_authenticated"}\n\n'


class EntryEvent(Answer):
    """What any onlooker may know of one entry in the table's log."""

    id: int
    kind: str
    time: datetime
    hand: int | None
    seat: int | None
    events: list[EventView]
    """What the table saw."""
    undoes: int | None
    """The number of the move that this one takes back."""
    move: int | None


class HeartbeatEvent(Answer):
    """It fills five seconds of silence."""


class EndEvent(Answer):
    """The stream's last event: its token has lapsed, or acts for somebody else now."""

    code: str


class TableEvents(Answer):
    """The data of each event of a table's stream, under the event's name.

    Read an event as the object `{name: data}`, in which just one field is set.
    """

    model_config = ConfigDict(json_schema_serialization_defaults_required=False)

    entry: EntryEvent | None = None
    table: TableView | None = None
    heartbeat: HeartbeatEvent | None = None
    end: EndEvent | None = None


@dataclass(eq=False, slots=True)
class Subscription:
    """One reader's stream of one table, and how far it has got."""

    table: int
    token: str
    actor: Actor
    # How far the stream has been told: the last entry, and the version of the last view.
    entry: int
    version: int = -1


def catch_up(state: TableState, subscriptions: Sequence[Subscription]) -> list[bytes]:
    """Return the next events of each stream, and mark it as told. Call it in a snapshot."""
    head = state.table.last_entry
    # Streams share the work: one batch for each starting point, and one view for each actor.
    batches = {}
    views = {}
    for after in {each.entry for each in subscriptions}:
        if after < head:
            bodies = entries.bodies_after(state.journal.chain, after, MOST_ENTRIES)
            batches[after] = b"".join(_entry_event(json.loads(body)) for body in bodies)
        else:
            batches[after] = b""
    told = []
    for each in subscriptions:
        events = batches[each.entry]
        each.entry = min(head, each.entry + MOST_ENTRIES)
        if each.entry == head and each.version != state.table.version:
            if each.actor not in views:
                views[each.actor] = _event("table", table_view(state.seen_by(each.actor)))
            events += views[each.actor]
            each.version = state.table.version
        told.append(events)
    return told


def _entry_event(entry: dict[str, Any]) -> bytes:
    """Encode a log entry as an ``entry`` event, with only what an onlooker may know."""
    data = entry["data"]
    event = EntryEvent(
        id=entry["seq"],
        kind=entry["kind"],
        time=entry["time"],
        hand=entry["hand"],
        seat=data.get("seat"),
        # The rules can stop telling how many cards a seat drew, so only the view says it.
        events=[
            EventView(kind="drew", seat=each["seat"]) if each["kind"] in DRAWS else each
            for each in data.get("events", ())
            if each["kind"] != "draw"
        ],
        undoes=data.get("undoes"),
        move=data.get("move"),
    )
    return b"id: %d\n" % event.id + _event("entry", event)


def _event(name: str, data: Answer) -> bytes:
    """Encode one Server-Sent Event."""
    return f"event: {name}\ndata: {data.model_dump_json()}\n\n".encode()
