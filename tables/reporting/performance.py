"""Drop, win, hold, rake and pace, by table, game, dealer, shift or gaming day."""

from collections import Counter, defaultdict
from datetime import UTC
from typing import Any

from django.db.models import Count, Max, Min, Q, QuerySet, Sum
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
from . import dealers, rated, wins, workings
from .sheet import Column, Period, Row, Sheet
from .shifts import counted_in, shift_name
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
    Column("awards", "Awards"),
    Column("house_win", "Win"),  # The same as "win", under the name that every report has for it.
    Column("promotional_drop", "Promotional drop"),
)
_ON_PAGE = (
    "name",
    "hands",
    "hands_per_hour",
    "misdeals",
    "drop",
    "win",
    "hold",
    "rake",
    "promotional_drop",
    "awards",
    "actual",
    "theoretical",
    "low",
    "high",
    "rated",
)
_MISDEAL = Q(status="void", irregularities__overlap=list(REPORTS))
_NOTE = (
    "Drop is buy-ins for cash or from accounts. Win is what the house keeps, after the jackpots' "
    "share and awards in disputes, and hold is win over drop. An award counts on the day of its "
    "approval, for its hand's table, game, dealer and shift. A hand counts for whoever dealt it. "
    "The bank's actual and theoretical wins are of antes, calls and side bets at fixed odds, under "
    "best play, and leave out jackpots. A rated table's win "
    "is known once its shift is counted, and belongs to no dealer. A misdeal is a hand made void "
    "after a report, and counts for whoever was dealing then."
)

_Sums = defaultdict[Any, Counter[str]]


def performance(by: str, period: Period) -> Sheet:
    """Report drop, win, hold, rake and pace, grouped ``by`` one of ``GROUPS``."""
    records = HandRecord.objects.filter(day__range=period.days, tournament=None)
    records = records.exclude(entries.has_entry(EntryKind.HAND_STRUCK))
    sums: _Sums = defaultdict(Counter)
    expected = defaultdict[Any, Expectation](Expectation)
    moved = _closed_by_another(records, period) if by == "dealer" else {}
    _add_hands(sums, expected, records.exclude(hand__in=moved), by)
    for dealer in set(moved.values()):
        own = records.filter(hand__in=[hand for hand in moved if moved[hand] == dealer])
        _add_hands(sums, expected, own, by, dealer)
    _add_money(sums, period, by)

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
        on_page=tuple(name for name in _ON_PAGE if name != "promotional_drop" or total[name]),
        workings=workings.of_period(period, counted_in(period)),
    )


def _closed_by_another(records: QuerySet[HandRecord], period: Period) -> dict[int, int | None]:
    """Return the dealer that each hand counts for, where the ledger's row names another."""
    staff = dealers.handed_over(period)
    moved = {}
    for record in records.filter(hand__in=staff):
        own = staff[record.hand]
        dealer = dealers.dealing_when_void(own) if record.status == "void" else own.dealt_by
        if dealer != record.dealer:
            moved[record.hand] = dealer
    return moved


def _add_hands(
    sums: _Sums,
    expected: defaultdict[Any, Expectation],
    records: QuerySet[HandRecord],
    by: str,
    group: int | None = None,
) -> None:
    """Add hands to their groups, or all of them to one ``group``."""
    counted = records.values(by).annotate(
        hands=Count("pk", filter=~Q(status="void")),
        misdeals=Count("pk", filter=_MISDEAL),
        actual=Sum("bank", filter=Q(status="settled", game__in=PRICED_GAMES), default=0),
    )
    for row in counted:
        key = row.pop(by)
        sums[group or key].update(row)
    # Hour by hour, so that the time in which a table stood empty is not counted. In UTC, as the
    # casino's clock has one hour twice.
    hours = records.annotate(hour=TruncHour("ended_at", tzinfo=UTC)).values(*{by, "table", "hour"})
    for row in hours.annotate(began=Min("started_at"), ended=Max("ended_at")):
        sums[group or row[by]]["ms"] += round(1000 * (row["ended"] - row["began"]).total_seconds())
    for key, each in bank_expectations(records, by).items():
        expected[group or key].win += each.win
        expected[group or key].variance += each.variance


def _add_money(sums: _Sums, period: Period, by: str) -> None:
    """Add each group's drop, promotional drop, win, rake and rated play."""
    paid_in = Leg.objects.filter(
        posting__day__range=period.days,
        posting__table__isnull=False,
        posting__kind__in=_BUYING,
        account__kind__in=(Kind.CASH, Kind.PLAYER),
    )
    for key, amount in paid_in.values_list(f"posting__{by}").annotate(Sum("amount")):
        sums[key]["drop"] -= amount
    dropped = Leg.objects.filter(posting__day__range=period.days, account__kind=Kind.POOL_DROP)
    for key, amount in dropped.values_list(f"posting__{by}").annotate(Sum("amount")):
        sums[key]["promotional_drop"] += amount
    for key, parts in wins.during(period, by).items():
        rake = sum(parts[part] for part in wins.RAKE)
        sums[key].update(win=parts.total(), rake=rake, awards=parts["awards"])
    for key, play in rated.play_by(by, period).items():
        sums[key]["rated"] += round(play.win)


def _row(sums: Counter[str], expected: Expectation) -> Row:
    """Turn one group's sums into its row. The bank's columns are empty if it had no play."""
    row: Row = {name: sums[name] for name in ("hands", "misdeals", "drop", "win", "rake")}
    row |= {"awards": sums["awards"], "house_win": sums["win"]}
    row["promotional_drop"] = sums["promotional_drop"]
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
