"""The log and the hand ledger, for auditors."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from rest_framework import serializers

from ..actors import Role
from ..models import Entry, HandRecord, HandSeat, Seal
from .endpoint import Call, Endpoint, operation
from .paging import Page, PageQuery, matching, page_of
from .shapes import MAX_ID, Answer


def _id_filter() -> serializers.IntegerField:
    return serializers.IntegerField(required=False, min_value=1, max_value=MAX_ID)


class LogQuery(PageQuery):
    chain = serializers.CharField(required=False, help_text="Such as `table:3` or `cage`.")
    kind = serializers.CharField(required=False, help_text="Such as `posting`.")
    hand = _id_filter()


class LedgerQuery(PageQuery):
    table = _id_filter()
    player = _id_filter()
    dealer = _id_filter()
    game = serializers.CharField(required=False)
    status = serializers.CharField(required=False, help_text="`settled`, `void` or `unverified`.")


class EntryView(Answer):
    position: int | None
    """The entry's place in the sealer's order. Null until it is sealed."""
    hash: str
    """SHA-256 of `entry` in RFC 8785 form."""
    entry: dict[str, Any]


class EntryPage(Page):
    results: list[EntryView]


class LedgerSeat(Answer):
    seat: int
    player: int | None
    """Null for a guest."""
    stack: int
    """At the start of the hand."""
    net: int
    hand_class: str | None


class LedgerRow(Answer):
    hand: int
    table: int
    game: str
    status: str
    started_at: datetime
    ended_at: datetime
    dealer: int | None
    pot: int
    seats: list[LedgerSeat]


class LedgerPage(Page):
    results: list[LedgerRow]


def entry_view(entry: Entry, position: int | None) -> EntryView:
    return EntryView(position=position, hash=entry.hash.hex(), entry=entry.content)


def ledger_row(record: HandRecord, seats: Iterable[HandSeat]) -> LedgerRow:
    return LedgerRow(
        **{name: getattr(record, name) for name in LedgerRow.model_fields if name != "seats"},
        seats=[
            LedgerSeat(
                seat=seat.seat,
                player=seat.player,
                stack=seat.stack,
                net=seat.net,
                hand_class=seat.hand_class or None,
            )
            for seat in seats
        ],
    )


class Log(Endpoint):
    @operation("list_log", roles=[Role.AUDITOR], takes=LogQuery, gives=EntryPage)
    def get(self, call: Call) -> EntryPage:
        """List the log in the sealer's order.

        An entry appears once it is sealed, about a second after it is written.
        """
        seals = matching(
            Seal.objects.select_related("entry"),
            call.data,
            chain="entry__chain",
            kind="entry__kind",
            hand="entry__hand",
        )
        page, cursor = page_of(seals, call.data)
        return EntryPage(results=[entry_view(s.entry, s.position) for s in page], next=cursor)


class Ledger(Endpoint):
    @operation("list_ledger", roles=[Role.AUDITOR], takes=LedgerQuery, gives=LedgerPage)
    def get(self, call: Call) -> LedgerPage:
        """List finished hands in the sealer's order."""
        records = matching(
            HandRecord.objects.prefetch_related("seats"),
            call.data,
            table="table",
            player="seats__player",
            dealer="dealer",
            game="game__iexact",
            status="status",
        )
        page, cursor = page_of(records, call.data)
        return LedgerPage(results=[ledger_row(r, r.seats.all()) for r in page], next=cursor)
