"""Reading Server-Sent Events."""

import json
from typing import NamedTuple

from tests.support.floor import client


class Event(NamedTuple):
    name: str
    id: int | None
    data: dict


def read_events(lines):
    fields = {}
    for line in lines:
        if line:
            fields.update([line.split(": ", 1)])
            continue
        if "data" in fields:
            number = int(fields["id"]) if "id" in fields else None
            yield Event(fields["event"], number, json.loads(fields["data"]))
        fields = {}


def events_after(caller, table, last):
    """With no gateway in front, a stream ends once it has caught up."""
    headers = {"Authorization": f"Bearer {caller.token}", "Last-Event-ID": str(last)}
    response = client().get(f"/api/v1/{table / 'events'}", headers=headers)
    assert response["Content-Type"] == "text/event-stream", response.content
    return list(read_events(response.content.decode().split("\n")))
