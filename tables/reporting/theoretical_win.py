"""What the bank should win from the antes that were staked, and how far it may stray by chance."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django.db.models import Count, F, FloatField, QuerySet, Sum
from django.db.models.functions import Cast

from audit.models import HandRecord, HandSeat
from payouts.models import PayTable

from ..wagers.pay_odds import PRICED_GAMES, odds_of

_Z_95 = 1.96


@dataclass
class Expectation:
    """The bank's expected win, and its variance."""

    win: Fraction = Fraction()
    variance: float = 0.0

    @property
    def band(self) -> tuple[int, int]:
        """The least and the most that the bank wins, 19 times in 20."""
        spread = _Z_95 * self.variance**0.5
        return round(self.win - spread), round(self.win + spread)


def against_the_bank(records: QuerySet[HandRecord]) -> QuerySet[HandRecord]:
    """Keep only the settled hands of the banked games whose odds are known."""
    return records.filter(status="settled", pay_table__isnull=False, game__in=PRICED_GAMES)


def expectations(seats: QuerySet[HandSeat], by: str) -> dict[Any, Expectation]:
    """Return the bank's expectation from each group of seats, as if they were independent."""
    pays = _pays_by_pay_table()
    found = defaultdict[Any, Expectation](Expectation)
    terms = ("record__pay_table", "record__max_payout", "record__call_antes", "wager")
    groups = seats.order_by().values_list(by, *terms)
    for key, table, cap, call, ante, times in groups.annotate(Count("pk")):
        odds = odds_of(pays[table], cap, ante, call)
        found[key].win += times * ante * odds.house_edge
        own_variance = float(odds.variance) - odds_of(pays[table], call_antes=call).covariance
        found[key].variance += times * ante**2 * own_variance
    return found


def bank_expectations(records: QuerySet[HandRecord], by: str) -> dict[Any, Expectation]:
    """Return the bank's expectation from each group of hands.

    Seats in one round face the same bank, and so win and lose together more than by chance.
    """
    records = against_the_bank(records)
    pays = _pays_by_pay_table()
    found = expectations(HandSeat.objects.filter(record__in=records), f"record__{by}")
    squares = Sum(Cast("wagered", FloatField()) * F("wagered"), output_field=FloatField())
    groups = records.values_list(by, "pay_table", "call_antes")
    for key, table, call, total in groups.annotate(total=squares):
        found[key].variance += total * odds_of(pays[table], call_antes=call).covariance
    return found


def _pays_by_pay_table() -> dict[int, list[int]]:
    return dict(PayTable.objects.values_list("pk", "pays"))
