"""Charts, as shapes for a template to draw in SVG."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import ceil, floor, log10
from typing import Any

from payouts.currency import show

from ..reporting.sheet import Row, Sheet

LEFT, RIGHT, ROW = 170, 565, 26
_MOST_ROWS = 31


@dataclass
class Chart:
    legend: list[str]
    labels: list[tuple[float, str]]
    ticks: list[tuple[float, str]]
    height: int
    bars: list[dict[str, Any]] = field(default_factory=list)


def bar_chart(sheet: Sheet) -> Chart | None:
    rows = sheet.rows[:_MOST_ROWS]
    if not (rows and sheet.charted):
        return None
    labels = {column.name: column.label for column in sheet.columns}
    chart, x = _frame([labels[name] for name in sheet.charted], rows, sheet.charted)
    for place, row in enumerate(rows):
        for series, name in enumerate(sheet.charted):
            title = f"{labels[name]}: {show(row[name])}"
            chart.bars.append(
                _bar(x(0), x(row[name]), place * ROW + 3 + 10 * series, 9, series, title)
            )
    return chart


def band_chart(sheet: Sheet) -> Chart | None:
    rows = [row for row in sheet.rows if row.get("low") is not None][:_MOST_ROWS]
    if not rows:
        return None
    chart, x = _frame(
        ["The bank's win", "In theory, 19 times in 20"], rows, ("low", "high", "actual")
    )
    for place, row in enumerate(rows):
        band, actual = f"{show(row['low'])} to {show(row['high'])}", x(row["actual"])
        chart.bars += [
            _bar(x(row["low"]), x(row["high"]), place * ROW + 8, 10, 1, band),
            _bar(actual - 2, actual + 2, place * ROW + 3, 20, 0, show(row["actual"])),
        ]
    return chart


def _frame(
    legend: list[str], rows: list[Row], names: Iterable[str]
) -> tuple[Chart, Callable[[int], float]]:
    values = [0, *(row[name] for row in rows for name in names)]
    span = max(max(values) - min(values), 100)
    step: int = next(
        s for m in (1, 2, 5, 10) if (s := m * 10 ** floor(log10(span / 4))) >= span / 4
    )
    low, high = floor(min(values) / step), max(1, ceil(max(values) / step))

    def x(amount: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * (amount / step - low) / (high - low), 1)

    labels = [(place * ROW + 17.0, row["name"]) for place, row in enumerate(rows)]
    ticks = [(x(n * step), show(n * step)) for n in range(low, high + 1)]
    return Chart(legend, labels, ticks, len(rows) * ROW), x


def _bar(start: float, end: float, y: int, height: int, series: int, title: str) -> dict[str, Any]:
    place = {"x": min(start, end), "width": round(abs(end - start), 1), "y": y, "height": height}
    return place | {"series": series, "title": title}
