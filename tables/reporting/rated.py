"""Rated tables: the time that was played at them, and what the house should win from it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction
from typing import Any

from django.db.models import Q
from django.utils import timezone

from audit import days

from ..models import RatedTime, Table
from . import wins
from .sheet import Column, Period, Row, Sheet, summed

_BASIS_POINTS_IN_WHOLE = 10_000
_SECONDS_IN_HOUR = 3600
_COLUMNS = (
    Column("name", "Table", "text"),
    Column("hours", "Hours played", "rate"),
    Column("average_bet", "Average bet"),
    Column("wagered", "Wagered"),
    Column("theoretical", "Theoretical win"),
    Column("counted", "Win, counted"),
    Column("house_win", "Win"),
)
_ON_PAGE = ("name", "hours", "average_bet", "wagered", "theoretical", "house_win")
_NOTE = (
    "Wagered is each seat's hours, times the table's rounds an hour, times the seat's average bet. "
    "The theoretical win is the stated edge on that. The win is of the shifts whose tray "
    "and drop were counted in these days."
)


@dataclass
class RatedPlay:
    """Some play at rated tables, as the stated figures make it out to be."""

    hours: Fraction = Fraction()
    rounds: Fraction = Fraction()
    wagered: Fraction = Fraction()
    win: Fraction = Fraction()

    def add(self, stretch: RatedTime, time: timedelta) -> None:
        hours = Fraction(round(time.total_seconds()), _SECONDS_IN_HOUR)
        rounds = hours * stretch.rounds_per_hour
        self.hours += hours
        self.rounds += rounds
        self.wagered += rounds * stretch.average_bet
        self.win += rounds * stretch.average_bet * Fraction(stretch.edge, _BASIS_POINTS_IN_WHOLE)


def play_by(by: str, period: Period) -> defaultdict[Any, RatedPlay]:
    """Add up a period's rated play by day, table, game, dealer, shift or a sitting's account."""
    column = {"table": "table_id", "account": "account_id"}.get(by, by)
    found = defaultdict[Any, RatedPlay](RatedPlay)
    stretches = RatedTime.objects.filter(
        Q(ended=None) | Q(ended__gt=period.start), began__lt=period.end
    )
    for stretch in stretches.iterator():
        for part in _days_of(stretch, period):
            began = max(stretch.began, part.start)
            ended = min(stretch.ended or timezone.now(), part.end)
            if ended > began:
                key = part.first if by == "day" else getattr(stretch, column)
                found[key].add(stretch, ended - began)
    return found


def _days_of(stretch: RatedTime, period: Period) -> Iterator[Period]:
    """Yield each gaming day of a period that a stretch touches."""
    day = max(period.first, days.day_of(stretch.began))
    last = min(period.last, days.day_of(stretch.ended or timezone.now()))
    while day <= last:
        yield Period(day, day)
        day += timedelta(days=1)


def by_table(period: Period) -> Sheet:
    """Report each rated table's play and theoretical win, beside the win that was counted."""
    play = play_by("table", period)
    won = wins.during(period, "table")
    counted = {table: parts["rated"] for table, parts in won.items() if "rated" in parts}
    rows: list[Row] = [
        {"key": table.pk, "name": table.name, "counted": counted.get(table.pk)}
        | {"house_win": won[table.pk].total() if table.pk in won else None}
        | _figures(play[table.pk])
        for table in Table.objects.filter(pk__in=[*play, *counted]).only("name").order_by("name")
    ]
    hours = round(sum(row["hours"] for row in rows), 2)
    totals = summed(_COLUMNS, rows) | {"hours": hours, "average_bet": None}
    charted = ("theoretical", "house_win")
    return Sheet(_COLUMNS, rows, totals, charted=charted, note=_NOTE, on_page=_ON_PAGE)


def _figures(play: RatedPlay) -> Row:
    return {
        "hours": round(float(play.hours), 2),
        "average_bet": round(play.wagered / play.rounds) if play.rounds else None,
        "wagered": round(play.wagered),
        "theoretical": round(play.win),
    }
