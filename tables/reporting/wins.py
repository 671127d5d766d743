"""The one definition of win, which every report and page takes from here.

Win is what the house keeps from its tables, by the books: the legs of its own accounts, of the
rake, and of the awards that it pays or receives in disputes. A jackpot's meter is owed to players,
so what goes into it or comes out of it is not win. Nor is the promotional drop, or what a count
finds over or short.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery, Sum

from audit.models import HandRecord
from payouts.books import Kind
from payouts.models import Leg, PostingKind

from . import dealers
from .sheet import Period

# The parts of win, in the order in which a page lists them.
PARTS = {
    "bank": "The bank, on antes, calls and side bets at fixed odds",
    "side_bets": "Side bets, less the jackpots' share",
    "prizes": "Fixed prizes and new seeds, which the house pays",
    "rake": "Rake",
    "time_charges": "Time charges",
    "rated": "Rated tables, by their counts",
    "corrections": "Corrections of the bank's payments",
    "rake_corrections": "Corrections of rake and time charges",
    "awards": "Awards in disputes",
}
RAKE = ("rake", "time_charges", "rake_corrections")  # The parts that a report calls rake.
_PART_OF_RAKE: dict[str, str] = {
    PostingKind.TIME_CHARGE: "time_charges",
    PostingKind.CORRECTION: "rake_corrections",
}
_PART_OF_POSTING: dict[str, str] = {
    PostingKind.SIDE_BETS: "side_bets",
    PostingKind.JACKPOT: "prizes",
    PostingKind.JACKPOT_REFUSED: "prizes",
    PostingKind.SEED: "prizes",
    PostingKind.COUNTED_WIN: "rated",
    PostingKind.CORRECTION: "corrections",
    PostingKind.ADJUSTMENT: "awards",
}
_AMENDING = (PostingKind.CORRECTION, PostingKind.ADJUSTMENT, PostingKind.JACKPOT_REFUSED)
_AT_A_TABLE = Q(account__kind__in=(Kind.HOUSE, Kind.RAKE), posting__table__isnull=False)
_AWARD = Q(account__kind=Kind.ADJUSTMENTS)

Wins = defaultdict[Any, Counter[str]]
"""Each group's win by its ``PARTS``. The win itself is their ``total()``."""


def during(period: Period, by: str) -> Wins:
    """Return the win that was posted in a period, by day, table, game, dealer or shift."""
    legs = Leg.objects.filter(posting__day__range=period.days)
    if by == "dealer":
        return _by_dealer(legs, period)
    return _grouped(legs, by)


def of_shifts(shifts: Collection[int], up_to: date) -> Wins:
    """Return the whole win of each shift, with the awards on its hands up to a gaming day."""
    legs = Leg.objects.filter(posting__day__lte=up_to)
    found: Wins = defaultdict(Counter)
    _add(found, legs.filter(_AT_A_TABLE, posting__shift__in=shifts), "posting__shift")
    _add(found, _awards(legs, "shift").filter(of_hand__in=shifts), "of_hand")
    return found


def overall(wins: Wins) -> Counter[str]:
    """Add up the groups' wins, part by part."""
    parts = Counter[str]()
    for each in wins.values():
        parts.update(each)
    return parts


def _grouped(legs: QuerySet[Leg], by: str) -> Wins:
    found: Wins = defaultdict(Counter)
    _add(found, legs.filter(_AT_A_TABLE), f"posting__{by}")
    _add(found, _awards(legs, by), "posting__day" if by == "day" else "of_hand")
    return found


def _by_dealer(legs: QuerySet[Leg], period: Period) -> Wins:
    """Give a hand's win, and whatever amends it later, to the dealer who dealt it."""
    amending = legs.filter(posting__kind__in=_AMENDING)
    amended = {hand for hand in amending.values_list("posting__hand", flat=True) if hand}
    staff = dealers.handed_over(period) | dealers.staff_of(amended)
    found = _grouped(legs.exclude(posting__hand__in=staff), "dealer")
    by_hand: Wins = defaultdict(Counter)
    _add(by_hand, legs.filter(_AT_A_TABLE | _AWARD, posting__hand__in=staff), "posting__hand")
    for hand, parts in by_hand.items():
        found[staff[hand].dealt_by].update(parts)
    return found


def _awards(legs: QuerySet[Leg], column: str) -> QuerySet[Any]:
    """Return the house's legs of awards, which are made at no table, with a column of the hand."""
    hand = HandRecord.objects.filter(hand=OuterRef("posting__hand"))
    return legs.filter(_AWARD).annotate(of_hand=Subquery(hand.values(column)))


def _add(found: Wins, legs: QuerySet[Any], key: str) -> None:
    sums = legs.values_list(key, "posting__kind", "account__kind").annotate(Sum("amount"))
    for group, posting, account, amount in sums:
        if account == Kind.RAKE:
            found[group][_PART_OF_RAKE.get(posting, "rake")] += amount
        else:
            found[group][_PART_OF_POSTING.get(posting, "bank")] += amount
