"""The feed of the whole floor."""

from rest_framework import serializers

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Body
from audit.db.lookups import MAX_ID
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer

from ..feed import reading
from ..feed.events import FeedEvent


class FeedQuery(Body):
    """Where to read the feed from."""

    cursor = serializers.IntegerField(
        default=0,
        min_value=0,
        max_value=MAX_ID,
        help_text="The last `next`, or the `position` of the last event that was handled.",
    )
    limit = serializers.IntegerField(default=100, min_value=1, max_value=500)
    types = serializers.CharField(
        required=False, help_text="Only these, with commas, such as `seat.taken,seat.left`."
    )


class FeedPage(Answer):
    """Some events of the feed, oldest first."""

    results: list[FeedEvent]
    next: int
    """The cursor from which to go on. It is never null, as the feed does not end."""
    latest: int
    """The last position so far. While `next` is less, ask again at once, even after no results."""


class Feed(Endpoint):
    @operation("read_feed", permission=Permission.READ_FEED, takes=FeedQuery, gives=FeedPage)
    def get(self, call: Call) -> FeedPage:
        """Read what has happened on the floor, in the sealer's order.

        An event appears about a second after it happens, and stays for good. None has a hidden
        card or a person's name. Later releases add types: ignore those that you do not know.
        """
        types = call.data["types"].split(",") if "types" in call.data else []
        stretch = reading.read(call.data["cursor"], call.data["limit"], types)
        return FeedPage(results=stretch.events, next=stretch.reached, latest=stretch.latest)
