"""The reports of dealers' downs. A down is one stint at one table, while that is not closed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from audit import days
from audit.log import entries
from audit.log.journal import table_chain
from audit.log.kinds import EntryKind
from audit.models import HandRecord, Staff
from payouts.books import Kind
from payouts.models import Leg, PostingKind

from ..models import Table
from . import dealers
from .sheet import Column, Period, Row, Sheet, summed

_SIGNING = (EntryKind.DEALER_SIGNED_ON, EntryKind.DEALER_SIGNED_OFF)
_WORK = (
    Column("minutes", "Minutes", "count"),
    Column("hands", "Hands", "count"),
    Column("hands_per_hour", "An hour at the table", "rate"),
    Column("tips", "Tips"),
)
_NOTE = (
    "A down is one stint at one table. It ends when the dealer signs off or is relieved, or the "
    "table closes. A hand counts for the dealer who dealt it, unless it was void. Tips are "
    "those recorded at the table, less those that were undone."
)


@dataclass
class Down:
    """One dealer's stint at one table, as far as it lies within a report's days."""

    dealer: int
    table: Table
    began: datetime
    ended: datetime
    hands: int = 0
    tips: int = 0

    @property
    def time(self) -> timedelta:
        return self.ended - self.began


def each_down(period: Period) -> Sheet:
    """Report every down, by dealer and then in order of time."""
    names = dict(Staff.objects.values_list("pk", "username"))
    downs = sorted(_downs(period), key=lambda down: (names[down.dealer], down.began))
    rows = [
        {
            "key": down.dealer,
            "name": names[down.dealer],
            "table": down.table.name,
            "began": days.on_the_clock(down.began, "%Y-%m-%d %H:%M"),
            "ended": days.on_the_clock(down.ended, "%H:%M"),
        }
        | _work([down])
        for down in downs
    ]
    columns = [
        Column("name", "Dealer", "text"),
        Column("table", "Table", "text"),
        Column("began", "From", "text"),
        Column("ended", "To", "text"),
        *_WORK,
    ]
    return Sheet(columns, rows, summed(columns, rows) | _work(downs), note=_NOTE)


def by_dealer(period: Period) -> Sheet:
    """Report how many downs each dealer had, with their time, hands and tips."""
    names = dict(Staff.objects.values_list("pk", "username"))
    downs = _downs(period)
    own = defaultdict[int, list[Down]](list)
    for down in downs:
        own[down.dealer].append(down)
    rows = [
        {"key": dealer, "name": names[dealer], "downs": len(own[dealer])} | _work(own[dealer])
        for dealer in sorted(own, key=names.__getitem__)
    ]
    columns = [Column("name", "Dealer", "text"), Column("downs", "Downs", "count"), *_WORK]
    totals = summed(columns, rows) | _work(downs)
    return Sheet(columns, rows, totals, charted=("tips",), note=_NOTE)


def _work(downs: list[Down]) -> Row:
    """Add up some downs. Each counts to the nearest minute, so that the rows make their total."""
    hours = sum((down.time for down in downs), timedelta()) / timedelta(hours=1)
    minutes = sum(round(down.time / timedelta(minutes=1)) for down in downs)
    hands = sum(down.hands for down in downs)
    return {
        "minutes": minutes,
        "hands": hands,
        "hands_per_hour": round(hands / hours, 1) if minutes else None,
        "tips": sum(down.tips for down in downs),
    }


def _downs(period: Period) -> list[Down]:
    """List the downs at every live table, each with its hands and tips."""
    tables = {table.pk: table for table in Table.objects.filter(kind=Table.Kind.LIVE).only("name")}
    stints = defaultdict[tuple[int, int], list[Down]](list)
    for table in tables.values():
        for down in _stints_at(table, period):
            stints[down.dealer, table.pk].append(down)

    def down_of(dealer: int, table: int, moment: datetime) -> Down:
        """Return the dealer's latest down there by a moment, or else make one of no length."""
        own = stints[dealer, table]
        if not own:
            own.append(Down(dealer, tables[table], moment, moment))
        return next((down for down in reversed(own) if down.began <= moment), own[0])

    hands = HandRecord.objects.filter(day__range=period.days, table__in=tables)
    hands = hands.exclude(entries.has_entry(EntryKind.HAND_STRUCK))
    played = hands.exclude(status__in=("void", "gap"))
    handed_over = dealers.handed_over(period)
    dealt = played.values_list("hand", "dealer", "table", "started_at", "ended_at")
    for hand, closer, table_id, began, ended in dealt.iterator():
        dealer = handed_over[hand].dealt_by if hand in handed_over else closer
        if dealer:
            down_of(dealer, table_id, ended if dealer == closer else began).hands += 1
    tips = Leg.objects.filter(
        posting__day__range=period.days,
        posting__kind__in=(PostingKind.TIP, PostingKind.TIP_UNDONE),
        account__kind=Kind.TIPS,
    ).values_list("posting__dealer", "posting__table", "posting__at", "amount")
    for dealer, at_table, moment, amount in tips.iterator():
        if dealer and at_table:
            down_of(dealer, at_table, moment).tips += amount
    return [down for own in stints.values() for down in own]


def _stints_at(table: Table, period: Period) -> Iterator[Down]:
    """Yield a table's downs in order, from its log. One that goes on ends now."""
    chain = table_chain(table.pk)
    start, end = period.start, min(period.end, timezone.now())
    changes = [
        *entries.last_sealed_before(chain, start, *_SIGNING),
        *entries.last_sealed_before(chain, start, EntryKind.TABLE_STATUS),
        *entries.sealed_during(chain, start, period.end, *_SIGNING, EntryKind.TABLE_STATUS),
    ]
    signed_on = None
    is_closed = True
    dealing = None
    began = start
    for entry in sorted(changes, key=lambda entry: entry.seq):
        if entry.kind == EntryKind.TABLE_STATUS:
            is_closed = entry.data["to"] == Table.Status.CLOSED
        else:
            signed_on = entry.data["dealer"] if entry.kind == EntryKind.DEALER_SIGNED_ON else None
        successor = None if is_closed else signed_on
        if successor != dealing:
            if dealing and entry.time > start:
                yield Down(dealing, table, began, entry.time)
            dealing = successor
            began = max(entry.time, start)
    if dealing and began <= end:
        yield Down(dealing, table, began, end)
