"""The report of tournaments' money, from the books."""

from collections import Counter, defaultdict

from django.db.models import Sum

from payouts.books import Kind
from payouts.models import Leg, PostingKind

from ..models import Tournament
from .sheet import Column, Period, Row, Sheet, summed

_COLUMNS = (
    Column("name", "Tournament", "text"),
    Column("opening", "Held before"),
    Column("entries", "Entries"),
    Column("more_chips", "Rebuys, add-ons"),
    Column("guarantee", "Made up"),
    Column("refunds", "Refunds"),
    Column("prizes", "Prizes paid"),
    Column("closing", "Held after"),
    Column("fees", "Fees"),
)
# The column of each kind of posting, and the sign with which it is shown.
_PARTS: dict[str, tuple[str, int]] = {
    PostingKind.TOURNAMENT_ENTRY: ("entries", 1),
    PostingKind.TOURNAMENT_REBUY: ("more_chips", 1),
    PostingKind.TOURNAMENT_ADD_ON: ("more_chips", 1),
    PostingKind.GUARANTEE: ("guarantee", 1),
    PostingKind.TOURNAMENT_REFUND: ("refunds", -1),
    PostingKind.TOURNAMENT_PRIZE: ("prizes", -1),
}
_NOTE = (
    "What is held is the prize pool and the bounties. Fees are apart from that, and are less any "
    "that were refunded. The house makes a guarantee up from its own money. None of this is part "
    "of the tables' win."
)


def by_tournament(period: Period) -> Sheet:
    """Report each tournament whose money moved in the period, or that held some."""
    legs = Leg.objects.filter(
        account__kind__in=(Kind.PRIZES, Kind.FEES), posting__day__lte=period.last
    )
    sums = defaultdict[int, Counter[str]](Counter)
    groups = legs.values_list("account", "posting__kind", "posting__day").annotate(Sum("amount"))
    for account, kind, day, amount in groups:
        held_in, _, number = account.partition(":")
        figures = sums[int(number)]
        if held_in == Kind.FEES:
            if day >= period.first and kind != PostingKind.GUARANTEE:
                figures["fees"] += amount
            continue
        column, sign = _PARTS[kind] if day >= period.first else ("opening", 1)
        figures[column] += sign * amount
        figures["closing"] += amount
    moved = [number for number, figures in sums.items() if any(figures.values())]
    rows: list[Row] = [
        {"key": tournament.pk, "name": tournament.dated_name}
        | {each.name: sums[tournament.pk][each.name] for each in _COLUMNS[1:]}
        for tournament in Tournament.objects.filter(pk__in=moved).order_by("pk")
    ]
    return Sheet(_COLUMNS, rows, summed(_COLUMNS, rows), charted=("fees", "guarantee"), note=_NOTE)
