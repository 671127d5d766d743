"""The log and the hand ledger, for auditors."""

from rest_framework import serializers

from ..db.lookups import MAX_ID
from ..log import search
from ..policy import bounds
from ..policy.permissions import Permission
from ..presenters.ledger import EntryView, LedgerRow, entry_page, ledger_page
from .endpoint import Call, Endpoint, operation
from .paging import Page, PageQuery, page_of
from .shapes import ClosingMoment, Moment, RangeQuery, id_filter

HAND_CLASSES = (
    "high_card",
    "pair",
    "two_pair",
    "three_of_a_kind",
    "straight",
    "flush",
    "full_house",
    "four_of_a_kind",
    "straight_flush",
    "royal_flush",
    "five_of_a_kind",
    "low",
    "badugi",
    "3_card_hand",
    "2_card_hand",
    "1_card_hand",
)


class During(RangeQuery):
    """A period of time, either end of which may be left open."""

    since = Moment(required=False)
    until = ClosingMoment(required=False, help_text="Not included.")


class LogQuery(PageQuery):
    """Filters for a page of the log."""

    chain = serializers.CharField(required=False, help_text="Such as `table:3` or `cage`.")
    kind = serializers.CharField(required=False, help_text="Such as `posting`.")
    hand = id_filter()


class EventQuery(LogQuery, During):
    """Filters for a search of the log."""

    kind = serializers.CharField(required=False, help_text="A kind, or a family such as `floor`.")
    staff = id_filter(help_text="Who acted, or whom it concerns.")
    player = id_filter()


class HandFilters(During):
    """Filters for finished hands. A hand must match all that are given."""

    hand = id_filter()
    day = serializers.DateField(required=False, help_text="The gaming day.")
    table = id_filter()
    dealer = id_filter(help_text="Any dealer who had a part in the hand.")
    tournament = id_filter()
    game = serializers.CharField(required=False, help_text="A code, as the list of games has it.")
    status = serializers.CharField(required=False, help_text="`settled`, `void` or `unverified`.")
    tracking = serializers.ChoiceField(["seats", "results", "full"], required=False)
    seat = serializers.IntegerField(
        required=False, min_value=bounds.SEAT.least, max_value=bounds.SEAT.most
    )
    player = id_filter(help_text="With `seat`, `hand_class` and `outcome`, it describes one seat.")
    hand_class = serializers.ChoiceField(HAND_CLASSES, required=False)
    outcome = serializers.ChoiceField(
        ["won", "lost", "even"],
        required=False,
        help_text="By the seat's `net`, with all its parts.",
    )
    min_pot = serializers.IntegerField(required=False, min_value=0, max_value=MAX_ID)
    max_pot = serializers.IntegerField(required=False, min_value=0, max_value=MAX_ID)
    irregularity = serializers.CharField(
        required=False,
        help_text="`any`, a kind of report, `void`, `kill`, `undo`, `overrule` or `recount`.",
    )
    floor = serializers.ChoiceField(
        ["any", *search.FLOOR_RULINGS], required=False, help_text="A call or a ruling of the floor."
    )
    corrected = serializers.BooleanField(
        required=False, allow_null=True, help_text="Corrected, restated or struck out since."
    )
    timeout = serializers.BooleanField(required=False, allow_null=True)
    disputed = serializers.BooleanField(required=False, allow_null=True)


class LedgerQuery(HandFilters, PageQuery):
    """Filters for a page of the hand ledger."""


class EntryPage(Page):
    results: list[EntryView]


class LedgerPage(Page):
    results: list[LedgerRow]


class Log(Endpoint):
    @operation("list_log", permission=Permission.AUDIT, takes=LogQuery, gives=EntryPage)
    def get(self, call: Call) -> EntryPage:
        """List the log in the sealer's order.

        An entry appears once it is sealed, about a second after it is written.
        """
        limit = call.data["limit"]
        found = search.sealed(call.data, limit + 1)
        views = entry_page([(entry, position) for position, entry in found[:limit]])
        cursor = found[limit - 1].position if len(found) > limit else None
        return EntryPage(results=views, next=cursor)


class Ledger(Endpoint):
    @operation("list_ledger", permission=Permission.AUDIT, takes=LedgerQuery, gives=LedgerPage)
    def get(self, call: Call) -> LedgerPage:
        """List finished hands in the sealer's order."""
        page, cursor = page_of(search.hands(call.data).prefetch_related("seats"), call.data)
        return LedgerPage(results=ledger_page(page), next=cursor)


class Events(Endpoint):
    @operation("search_log", permission=Permission.AUDIT, takes=EventQuery, gives=EntryPage)
    def get(self, call: Call) -> EntryPage:
        """Search the log of everything but the play of hands, by kind, time and person."""
        page, cursor = page_of(search.events(call.data), call.data)
        views = entry_page([(row.seal.entry, row.seal_id) for row in page])
        return EntryPage(results=views, next=cursor)
