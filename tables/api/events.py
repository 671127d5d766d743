"""A table's stream of Server-Sent Events."""

from django.http import HttpResponse
from rest_framework import serializers

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.schema import Media
from audit.api.shapes import Body
from audit.db.lookups import MAX_ID
from audit.policy.permissions import Permission
from audit.problems import INVALID, NOT_FOUND

from ..problems import NEWER_VERSION
from ..state.table_state import read_table, snapshot
from ..streams.subscriptions import Subscription, TableEvents, catch_up

_RETRY = b"retry: 1000\n\n"


class StreamQuery(Body):
    """Where a stream starts."""

    after = serializers.IntegerField(
        required=False,
        min_value=0,
        max_value=MAX_ID,
        help_text="The `last_event_id` of a view. The header `Last-Event-ID` overrides it.",
    )


class EventStream(HttpResponse):
    """A response that holds a stream's first events.

    The gateway keeps the response open, and follows its subscription.
    """

    def __init__(self, subscription: Subscription, events: bytes) -> None:
        super().__init__(_RETRY + events, "text/event-stream", headers={"X-Accel-Buffering": "no"})
        self.subscription = subscription


class Events(Endpoint):
    @operation(
        "stream_table",
        permission=Permission.SEE_TABLES,
        takes=StreamQuery,
        gives=Media("text/event-stream", events=TableEvents),
        refuses=[NOT_FOUND, NEWER_VERSION],
    )
    def get(self, call: Call, table_id: int) -> EventStream:
        """Follow a table by Server-Sent Events.

        `TableEvents` has the type of each event's data. An `entry` event comes for each entry of
        the table's log, numbered without gaps. A `table` event follows with the whole view, as
        `get_table` gives it. To resume, send the last `id` as `Last-Event-ID`.
        """
        after = self.request.headers.get("Last-Event-ID") or str(call.data.get("after", ""))
        with snapshot():
            state = read_table(table_id, call.actor)
            head = state.table.last_entry
            known = after.isascii() and after.isdecimal() and len(after) < 17 and int(after) <= head
            if after and not known:
                raise INVALID(f"This table's events are numbered up to {head}. Start afresh.")
            token = str(self.request.auth)
            subscription = Subscription(table_id, token, call.actor, int(after or head))
            first_events = catch_up(state, [subscription])[0]
            return EventStream(subscription, first_events)
