"""Charts, as shapes for a template to draw in SVG."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import ceil, floor, log10
from typing import Any

from payouts.currency import show

from ..reporting.sheet import Row, Sheet

# In SVG units: the edges of the plot, and the height of a row.
LEFT = 170
RIGHT = 565
ROW = 26
_MOST_ROWS = 31


@dataclass
class Chart:
    """A horizontal chart. Each label has its y position, and each tick its x."""

    legend: list[str]
    labels: list[tuple[float, str]]
    ticks: list[tuple[float, str]]
    height: int
    bars: list[dict[str, Any]] = field(default_factory=list)


def bar_chart(sheet: Sheet) -> Chart | None:
    """Draw a bar for each charted column of each row, or return None if there are none."""
    rows = sheet.rows[:_MOST_ROWS]
    if not (rows and sheet.charted):
        return None
    labels = {column.name: column.label for column in sheet.columns}
    chart, x_of = _empty_chart([labels[name] for name in sheet.charted], rows, sheet.charted)
    for place, row in enumerate(rows):
        for series, name in enumerate(sheet.charted):
            if row[name] is None:
                continue
            title = f"{labels[name]}: {show(row[name])}"
            top = place * ROW + 3 + 10 * series
            bar = _bar(x_of(0), x_of(row[name]), top=top, height=9, series=series, title=title)
            chart.bars.append(bar)
    return chart


def band_chart(sheet: Sheet) -> Chart | None:
    """Draw the bank's actual win against its 95% band, or return None if no row has one."""
    rows = [row for row in sheet.rows if row.get("low") is not None][:_MOST_ROWS]
    if not rows:
        return None
    legend = ["The bank's win", "In theory, 19 times in 20"]
    chart, x_of = _empty_chart(legend, rows, ("low", "high", "actual"))
    for place, row in enumerate(rows):
        top = place * ROW
        band = f"{show(row['low'])} to {show(row['high'])}"
        won = show(row["actual"])
        actual = x_of(row["actual"])
        chart.bars += [
            _bar(x_of(row["low"]), x_of(row["high"]), top=top + 8, height=10, series=1, title=band),
            _bar(actual - 2, actual + 2, top=top + 3, height=20, series=0, title=won),
        ]
    return chart


def _empty_chart(
    legend: list[str], rows: list[Row], names: Iterable[str]
) -> tuple[Chart, Callable[[int], float]]:
    """Return a chart with axes and no bars, and the function that gives an amount's x."""
    values = [0, *(row[name] or 0 for row in rows for name in names)]
    span = max(max(values) - min(values), 100)
    step = _round_step(span / 4)
    low = floor(min(values) / step)
    high = max(1, ceil(max(values) / step))

    def x_of(amount: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * (amount / step - low) / (high - low), 1)

    labels = [(place * ROW + 17.0, row["name"]) for place, row in enumerate(rows)]
    ticks = [(x_of(tick * step), show(tick * step)) for tick in range(low, high + 1)]
    return Chart(legend=legend, labels=labels, ticks=ticks, height=len(rows) * ROW), x_of


def _round_step(at_least: float) -> int:
    """Return the smallest step that is large enough: 1, 2 or 5 times a power of ten."""
    power: int = 10 ** floor(log10(at_least))
    steps = (power, 2 * power, 5 * power, 10 * power)
    return next(step for step in steps if step >= at_least)


def _bar(
    start: float, end: float, *, top: int, height: int, series: int, title: str
) -> dict[str, Any]:
    return {
        "x": min(start, end),
        "width": round(abs(end - start), 1),
        "y": top,
        "height": height,
        "series": series,
        "title": title,
    }
