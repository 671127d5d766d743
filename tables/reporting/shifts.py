"""Each counted shift: its takings by the chips and by the hands, and its win."""

from collections.abc import Mapping

from audit import days
from payouts.books import Kind
from payouts.models import Shift

from ..models import Table
from . import workings
from .sheet import Column, Period, Sheet, summed

_FIGURES = {
    "opener": "Opener",
    "fills": "Fills",
    "credits": "Credits",
    "drop": "Cash drop",
    "buy_ins": "From accounts",
    "cash_outs": "To accounts",
    "closer": "Closer",
    "win": "Takings, counted",
    "recorded": "Takings, recorded",
    "variance": "Variance",
    "opening_variance": "At opening",
}
_TO_THE_WIN = {"for_others": "Kept for others", "awards": "Awards", "house_win": "Win"}
_NOTE = (
    "Takings are what the tray and the drop gained. A variance below zero is short. Win is the "
    "recorded takings, less what is kept for others, such as the jackpots' share, with the awards "
    "on the shift's hands up to the last of these days. A shift is in the day on which it was "
    "counted out."
)


def shift_name(shift: Shift, tables: Mapping[int, str]) -> str:
    """Name a shift by its table and the time at which it opened."""
    return f"{tables[shift.table]}, {days.on_the_clock(shift.opened_at)}"


def counted_in(period: Period) -> list[workings.Counted]:
    """Return the shifts that were counted out in a period, in the order in which they closed."""
    shifts = Shift.objects.filter(day__range=period.days).order_by("closed_at", "pk")
    return workings.counted(shifts, period.last)


def counts(period: Period) -> Sheet:
    """Report each shift that was counted out in the period, with its variance and its win."""
    tables = dict(Table.objects.values_list("pk", "name"))
    shifts = counted_in(period)
    rows = [
        {"key": each.shift.pk, "name": shift_name(each.shift, tables)}
        | {name: getattr(each.shift, name) for name in _FIGURES}
        | {
            "for_others": each.for_others.total(),
            "awards": each.parts["awards"],
            "house_win": each.win,
            "promotional_drop": each.for_others[Kind.POOL_DROP],
        }
        for each in shifts
    ]
    figures = [Column(name, label) for name, label in (_FIGURES | _TO_THE_WIN).items()]
    columns = [Column("name", "Shift", "text"), *figures]
    on_page = tuple(column.name for column in columns)
    columns.append(Column("promotional_drop", "Promotional drop, of that"))
    if any(row["promotional_drop"] for row in rows):
        after = on_page.index("for_others") + 1
        on_page = (*on_page[:after], "promotional_drop", *on_page[after:])
    return Sheet(
        columns,
        rows,
        summed(columns, rows) | {"opener": None, "closer": None},
        charted=("house_win", "variance"),
        note=_NOTE,
        on_page=on_page,
        workings=workings.of_period(period, shifts),
    )
