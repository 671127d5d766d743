"""The shape that every report has, whether it becomes JSON, CSV or a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any, Literal

from django.utils import timezone

from audit import days
from audit.log import entries
from audit.spreadsheets import BOM, csv_rows
from payouts.currency import as_decimal

Row = dict[str, Any]
_LONGEST_COMMAND = timedelta(minutes=1)


@dataclass(frozen=True)
class Period:
    """A span of gaming days, with both ends included."""

    first: date
    last: date

    @property
    def days(self) -> tuple[date, date]:
        """The first and last days, for a ``__range`` lookup."""
        return self.first, self.last

    @property
    def start(self) -> datetime:
        """The moment at which the first day starts."""
        return days.start_of(self.first)

    @property
    def end(self) -> datetime:
        """The moment at which the last day ends."""
        return days.end_of(self.last)

    def is_closed(self) -> bool:
        """Say whether nothing can be added any more, and all that it holds is in the ledger."""
        over = self.end + _LONGEST_COMMAND
        waiting = entries.oldest_unsealed_time()
        return timezone.now() > over and (waiting is None or waiting > over)


@dataclass(frozen=True)
class Column:
    """A report's column: its key in each row, its heading, and how its values are written."""

    name: str
    label: str
    kind: Literal["text", "count", "money", "share", "rate"] = "money"


@dataclass(frozen=True)
class Line:
    """A line of a working: an amount to add, or the sum of all that was added above it."""

    label: str
    amount: int
    is_sum: bool = False


@dataclass(frozen=True)
class Working:
    """How some figures lead to another, line by line."""

    title: str
    lines: list[Line]


@dataclass(frozen=True)
class Sheet:
    """A finished report. ``charted`` names the columns that its bar chart draws.

    Programs read ``columns`` by name or by place, so a new one goes last. ``on_page`` names those
    that people see, in their order, if that is not all of them.
    """

    columns: Sequence[Column]
    rows: list[Row]
    totals: Row | None = None
    charted: tuple[str, ...] = ()
    note: str = ""
    title: str = ""
    closed: bool = False
    on_page: tuple[str, ...] = ()
    workings: Sequence[Working] = ()

    @property
    def shown(self) -> Sequence[Column]:
        """The columns that a page shows."""
        by_name = {column.name: column for column in self.columns}
        return [by_name[name] for name in self.on_page] or self.columns

    def as_csv(self) -> bytes:
        """Write the rows and their totals as CSV, with money in whole units.

        The last column is each row's ``key``, such as a player's id, which tells namesakes apart.
        """

        def cell(row: Row, column: Column) -> object:
            value = row.get(column.name)
            return as_decimal(value) if column.kind == "money" and value is not None else value

        columns = [*self.columns, Column("key", "Key", "text")]
        rows = [*self.rows, self.totals] if self.totals else self.rows
        cells = ([cell(row, column) for column in columns] for row in rows)
        return BOM + csv_rows([[column.name for column in columns], *cells])


def summed(columns: Sequence[Column], rows: list[Row]) -> Row:
    """Return a row of totals, adding up each column of counts or money."""
    totals: Row = {columns[0].name: "Total"}
    for column in columns:
        if column.kind in ("count", "money"):
            totals[column.name] = sum(row.get(column.name) or 0 for row in rows)
    return totals
