"""Each counted shift: the win by the chips, against the win by the hands."""

from collections.abc import Mapping

from django.utils import timezone

from payouts.models import Shift

from ..models import Table
from .sheet import Column, Period, Sheet, summed

_FIGURES = {
    "opener": "Opener",
    "fills": "Fills",
    "credits": "Credits",
    "drop": "Drop",
    "buy_ins": "From accounts",
    "cash_outs": "To accounts",
    "closer": "Closer",
    "win": "Win, counted",
    "recorded": "Win, recorded",
    "variance": "Variance",
    "opening_variance": "At opening",
}
_NOTE = (
    "Win is closer + credits + drop + buy-ins from accounts, less cash-outs to accounts, opener "
    "and fills. A variance below zero is short. A shift is in the day on which it was counted out."
)


def shift_name(shift: Shift, tables: Mapping[int, str]) -> str:
    """Name a shift by its table and the time at which it opened."""
    return f"{tables[shift.table]}, {timezone.localtime(shift.opened_at):%-d %b %H:%M}"


def counts(period: Period) -> Sheet:
    """Report each shift that was counted out in the period, with its variance."""
    tables = dict(Table.objects.values_list("pk", "name"))
    rows = [
        {"key": shift.pk, "name": shift_name(shift, tables)}
        | {name: getattr(shift, name) for name in _FIGURES}
        for shift in Shift.objects.filter(day__range=period.days).order_by("closed_at")
    ]
    figures = [Column(name, label) for name, label in _FIGURES.items()]
    columns = [Column("name", "Shift", "text"), *figures]
    totals = summed(columns, rows) | {"opener": None, "closer": None}
    return Sheet(columns, rows, totals, charted=("win", "variance"), note=_NOTE)
