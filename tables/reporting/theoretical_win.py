"""What the bank should win from the wagers that were made, and how far it may stray by chance."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django.db.models import Count, F, FloatField, QuerySet, Sum
from django.db.models.functions import Cast

from audit.models import HandRecord, HandSeat
from payouts.models import PayTable

from ..wagers.pay_odds import PRICED_GAMES, odds_of, side_bet_odds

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
    return records.filter(status="settled", game__in=PRICED_GAMES)


def expectations(seats: QuerySet[HandSeat], by: str) -> dict[Any, Expectation]:
    """Return the bank's expectation from each group of seats, as if they were independent."""
    pays = _pays_by_pay_table()
    found = defaultdict[Any, Expectation](Expectation)
    terms = ("record__game", "record__pay_table", "record__max_payout", "record__call_antes")
    groups = seats.order_by().values_list(by, *terms, "wager", "side_stakes").annotate(Count("pk"))
    for key, game, table, cap, call, ante, side_stakes, times in groups:
        odds = odds_of(pays[table], cap, ante, call, game)
        shared = odds_of(pays[table], call_antes=call, game=game).covariance
        on_the_side = _of_side_bets(game, pays[table], ante, side_stakes or {})
        found[key].win += times * (ante * odds.house_edge + on_the_side.win)
        found[key].variance += times * ante**2 * (float(odds.variance) - shared)
        found[key].variance += times * on_the_side.variance
    return found


def _of_side_bets(
    game: str, pays: Sequence[int], ante: int, stakes: Mapping[str, int]
) -> Expectation:
    """Return what one seat's side bets add. A good hand wins them and the ante together."""
    added = Expectation()
    for name, stake in stakes.items():
        odds, with_ante = side_bet_odds(pays, game)[name]
        added.win += stake * odds.house_edge
        added.variance += float(stake**2 * odds.variance + 2 * stake * ante * with_ante)
    return added


def bank_expectations(records: QuerySet[HandRecord], by: str) -> dict[Any, Expectation]:
    """Return the bank's expectation from each group of hands.

    Seats in one round face the same bank, and so win and lose together more than by chance.
    """
    records = against_the_bank(records)
    pays = _pays_by_pay_table()
    found = expectations(HandSeat.objects.filter(record__in=records), f"record__{by}")
    squares = Sum(Cast("wagered", FloatField()) * F("wagered"), output_field=FloatField())
    groups = records.values_list(by, "game", "pay_table", "call_antes")
    for key, game, table, call, total in groups.annotate(total=squares):
        found[key].variance += total * odds_of(pays[table], call_antes=call, game=game).covariance
    return found


def _pays_by_pay_table() -> dict[int | None, Sequence[int]]:
    """Return each version's odds. A hand with no pay table has none, and so its game's usual."""
    return {None: (), **dict(PayTable.objects.values_list("pk", "pays"))}
