"""Drop, win, hold, rake and pace, by table, game, dealer, shift or gaming day."""

from collections import Counter, defaultdict
from typing import Any

from django.db.models import Count, Max, Min, Q, Sum
from django.db.models.functions import TruncHour

from audit.log import entries
from audit.log.kinds import EntryKind
from audit.models import HandRecord, Staff
from payouts.books import Kind
from payouts.models import Leg, PostingKind, Shift

from ..models import Table
from ..rules.games import GAMES
from ..rules.rulings.rulebooks import REPORTS
from ..wagers.pay_odds import PRICED_GAMES
from . import rated
from .sheet import Column, Period, Row, Sheet
from .shifts import shift_name
from .theoretical_win import Expectation, bank_expectations

GROUPS = {
    "day": "gaming day",
    "table": "table",
    "game": "game",
    "dealer": "dealer",
    "shift": "shift",
}
_BUYING = (PostingKind.BUY_IN, PostingKind.ADD_ON, PostingKind.BORROWING, PostingKind.REVERSAL)
_COLUMNS = (
    Column("hands", "Hands", "count"),
    Column("hands_per_hour", "An hour of play", "rate"),
    Column("misdeals", "Misdeals", "count"),
    Column("drop", "Drop"),
    Column("win", "Win"),
    Column("hold", "Hold", "share"),
    Column("rake", "Rake"),
    Column("actual", "Bank, actual"),
    Column("theoretical", "In theory"),
    Column("low", "95% from"),
    Column("high", "To"),
    Column("rated", "Rated, in theory"),
)
_NOTE = (
    "Drop is buy-ins for cash or from accounts. Win is the bank's, side bets and rake, and hold is "
    "win over drop. The bank's actual and theoretical wins are of antes and calls alone, under "
    "best play. A rated table's win is known once its shift is counted, and belongs to no dealer. "
    "A misdeal is a hand made void after a report."
)


def performance(by: str, period: Period) -> Sheet:
    """Report drop, win, hold, rake and pace, grouped ``by`` one of ``GROUPS``."""
    records = HandRecord.objects.filter(day__range=period.days)
    records = records.exclude(entries.has_entry(EntryKind.HAND_STRUCK))
    sums = defaultdict[Any, Counter[str]](Counter)
    counted = records.values(by).annotate(
        hands=Count("pk", filter=~Q(status="void")),
        misdeals=Count("pk", filter=Q(status="void", irregularities__overlap=list(REPORTS))),
        actual=Sum("bank", filter=Q(status="settled", game__in=PRICED_GAMES), default=0),
    )
    for row in counted:
        sums[row.pop(by)].update(row)
    # Hour by hour, so that the time in which a table stood empty is not counted.
    hours = records.annotate(hour=TruncHour("ended_at")).values(*{by, "table", "hour"})
    for row in hours.annotate(began=Min("started_at"), ended=Max("ended_at")):
        sums[row[by]]["ms"] += round(1000 * (row["ended"] - row["began"]).total_seconds())
    legs = Leg.objects.filter(posting__day__range=period.days, posting__table__isnull=False)
    paid_in = Q(account__kind__in=(Kind.CASH, Kind.PLAYER), posting__kind__in=_BUYING)
    money = legs.values_list(f"posting__{by}").annotate(
        drop=Sum("amount", filter=paid_in, default=0),
        win=Sum("amount", filter=Q(account__kind__in=(Kind.HOUSE, Kind.RAKE)), default=0),
        rake=Sum("amount", filter=Q(account__kind=Kind.RAKE), default=0),
    )
    for key, drop, win, rake in money:
        sums[key].update(drop=-drop, win=win, rake=rake)
    for key, play in rated.play_by(by, period).items():
        sums[key]["rated"] += round(play.win)

    expected = bank_expectations(records, by)
    total = Counter[str]()
    overall = Expectation()
    for key in sums:
        total.update(sums[key])
        overall.win += expected[key].win
        overall.variance += expected[key].variance
    keys = [key for key in sums if any(sums[key].values())]
    keys.sort(key=lambda key: (key is None, key))
    names = _names(by, keys)
    return Sheet(
        columns=(Column("name", GROUPS[by].capitalize(), "text"), *_COLUMNS),
        rows=[{"key": key, "name": names[key]} | _row(sums[key], expected[key]) for key in keys],
        totals={"name": "Total"} | _row(total, overall),
        charted=("win", "drop"),
        note=_NOTE,
    )


def _row(sums: Counter[str], expected: Expectation) -> Row:
    """Turn one group's sums into its row. The bank's columns are empty if it had no play."""
    row: Row = {name: sums[name] for name in ("hands", "misdeals", "drop", "win", "rake")}
    row["hands_per_hour"] = round(3_600_000 * sums["hands"] / sums["ms"], 1) if sums["ms"] else None
    row["hold"] = round(sums["win"] / sums["drop"], 4) if sums["drop"] else None
    row["rated"] = sums["rated"] or None
    low, high = expected.band
    bank = {"actual": sums["actual"], "theoretical": round(expected.win), "low": low, "high": high}
    if not expected.variance:
        return row | dict.fromkeys(bank, None)
    return row | bank


def _names(by: str, keys: list[Any]) -> dict[Any, str]:
    """Return the label of each group, such as a table's name for its id."""
    ids = [key for key in keys if isinstance(key, int)]
    tables = dict(Table.objects.values_list("pk", "name"))
    names: dict[Any, str] = {}
    match by:
        case "table":
            names |= tables
        case "game":
            names |= {code: game.name for code, game in GAMES.items()}
        case "dealer":
            names |= dict(Staff.objects.filter(pk__in=ids).values_list("pk", "username"))
        case "shift":
            names |= {
                shift.pk: shift_name(shift, tables) for shift in Shift.objects.filter(pk__in=ids)
            }
    return {key: f"No {by}" if key is None else names.get(key, str(key)) for key in keys}
