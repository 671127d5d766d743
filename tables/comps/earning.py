"""What a sitting earns. It is worked out from the ledger, the log and the rates, and nothing else.

So ``verify`` can work it out again, and get the same.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from itertools import pairwise
from typing import Any

from audit.log import entries
from audit.log.journal import SETUP, table_chain
from audit.log.kinds import EntryKind
from audit.models import HandRecord, HandSeat

from ..models import CompRate, RatedTime, Sitting
from ..reporting.rated import RatedPlay
from ..reporting.theoretical_win import against_the_bank, expectations
from .rates import rate_for, stake_of

# A hand counts from a little before its deal, and for no longer than a hand should take. So a card
# that is left in a seat earns nothing.
BEFORE_THE_DEAL = timedelta(minutes=1)
LONGEST_HAND = timedelta(minutes=10)
_BASIS_POINTS_IN_WHOLE = 10_000
_MICROSECOND = timedelta(microseconds=1)
_HOUR = timedelta(hours=1)
_EARLIEST = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Earned:
    """What a sitting comes to, and how much of its play had a rate."""

    amount: int
    seconds: int


@dataclass(frozen=True)
class _Play:
    """A hand, or some time at a rated table."""

    table: int
    game: str
    began: datetime
    time: timedelta
    theoretical: Fraction  # The player's loss in theory.


@dataclass
class _AtOneRate:
    time: timedelta = timedelta()
    theoretical: Fraction = Fraction()

    def earns(self, rate: CompRate) -> Fraction:
        by_time = Fraction(self.time // _MICROSECOND, _HOUR // _MICROSECOND) * (rate.per_hour or 0)
        if rate.share is None:
            return by_time
        by_theory = self.theoretical * Fraction(rate.share, _BASIS_POINTS_IN_WHOLE)
        return max(Fraction(), min(by_time, by_theory))


class Stakes:
    """The stakes that the tables have had, as the sealed log gives them."""

    def __init__(self, until: datetime) -> None:
        self.until = until
        created = entries.sealed_during(SETUP, _EARLIEST, until, EntryKind.TABLE_CREATED)
        self._created = {entry.data["table"]: entry.data for entry in created}
        self._changes: dict[int, list[tuple[datetime, dict[str, Any]]]] = {}

    def at(self, table: int, game: str, moment: datetime) -> int:
        """Return the stake of one of a table's games at some moment."""
        setup = self._created.get(table, {})
        for time, after in self._changes_of(table):
            if time <= moment:
                setup = setup | after
        own = (each for each in setup.get("games", ()) if each["game"] == game)
        return stake_of(next(own, setup).get("stakes", {}))

    def _changes_of(self, table: int) -> list[tuple[datetime, dict[str, Any]]]:
        if table not in self._changes:
            changes = entries.sealed_during(
                table_chain(table), _EARLIEST, self.until, EntryKind.TABLE_CHANGED
            )
            self._changes[table] = [(entry.time, entry.data["after"]) for entry in changes]
        return self._changes[table]


def earned_by(sitting: Sitting, rates: Sequence[CompRate], stakes: Stakes) -> Earned:
    """Work out the comps of a sitting that has ended, and whose hands are in the ledger."""
    sums: dict[CompRate, _AtOneRate] = {}
    for play in (*_hands(sitting, rates), *_rated_play(sitting, rates)):
        # A change of stakes ends one stretch of play and begins the next, so look at the middle.
        middle = play.began + play.time / 2
        rate = rate_for(rates, play.game, stakes.at(play.table, play.game, middle), middle)
        if rate:
            so_far = sums.setdefault(rate, _AtOneRate())
            so_far.time += play.time
            so_far.theoretical += play.theoretical
    amount = sum(each.earns(rate) for rate, each in sums.items())
    time = sum((each.time for each in sums.values()), timedelta())
    return Earned(int(amount), int(time.total_seconds()))


def _hands(sitting: Sitting, rates: Sequence[CompRate]) -> Iterator[_Play]:
    """Yield each hand that the sitting was dealt into, as it was first recorded."""
    records = HandRecord.objects.filter(ended_at__gte=sitting.began).exclude(status="void")
    seats = HandSeat.objects.filter(
        player=sitting.player_id, account=sitting.account_id, record__in=records
    )
    banked = against_the_bank(records)
    by_theory = {rate.game for rate in rates if rate.share is not None}
    if "" not in by_theory:  # Counting a game's odds takes seconds, so it is done only for a rate.
        banked = banked.filter(game__in=by_theory)
    edges = expectations(seats.filter(record__in=banked), "record")
    counted_until = sitting.began
    for seat in seats.select_related("record").order_by("record"):
        hand = seat.record
        began = max(counted_until, hand.started_at - BEFORE_THE_DEAL)
        time = max(timedelta(), min(hand.ended_at - began, LONGEST_HAND))
        counted_until = max(counted_until, hand.ended_at)
        edge = edges[hand.pk].win if hand.pk in edges else Fraction()
        yield _Play(hand.table, hand.game, hand.ended_at - time, time, seat.paid + edge)


def _rated_play(sitting: Sitting, rates: Sequence[CompRate]) -> Iterator[_Play]:
    """Yield the sitting's time at a rated table, cut wherever a rate changed."""
    for stretch in RatedTime.objects.filter(account=sitting.account_id).order_by("pk"):
        end = stretch.ended or stretch.began
        changes = sorted(rate.since for rate in rates if stretch.began < rate.since < end)
        for began, ended in pairwise([stretch.began, *changes, end]):
            play = RatedPlay()
            play.add(stretch, ended - began)
            yield _Play(stretch.table_id, stretch.game, began, ended - began, play.win)
