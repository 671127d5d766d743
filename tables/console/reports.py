"""The reports, each with a chart."""

from datetime import timedelta
from typing import Any

from django import forms

from audit import days
from audit.policy.permissions import Permission
from audit.problems import Refusal
from payouts.currency import show

from .. import reporting
from ..reporting.sheet import Column, Row, Sheet
from .charts import band_chart, bar_chart
from .fields import RangeForm
from .pages import Page


class ReportForm(RangeForm):
    """Which report to show, and for which gaming days."""

    report = forms.ChoiceField(
        choices=[(name, title) for name, (title, _) in reporting.REPORTS.items()]
    )
    first = forms.DateField(label="From gaming day", widget=forms.DateInput({"type": "date"}))
    last = forms.DateField(label="To", widget=forms.DateInput({"type": "date"}))


class Reports(Page):
    """The page that shows a report as a table and charts. By default, the last week by day."""

    permission = Permission.SEE_REPORTS
    title = "Reports"
    template_name = "console/reports.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        today = days.today()
        defaults = {"report": "day", "first": str(today - timedelta(days=7)), "last": str(today)}
        form = ReportForm(defaults | self.request.GET.dict())
        context = super().get_context_data(**kwargs, form=form)
        if not form.is_valid():
            return context
        try:
            asked = form.cleaned_data
            sheet = reporting.report(asked["report"], asked["first"], asked["last"])
        except Refusal as refusal:
            form.add_error("last", refusal.detail)
            return context
        charts = [chart for chart in (bar_chart(sheet), band_chart(sheet)) if chart]
        return context | table_of(sheet) | {"charts": charts}


def table_of(sheet: Sheet) -> dict[str, Any]:
    """Return the template context that draws a report as a table."""

    def cells(row: Row) -> list[tuple[str, str]]:
        return [(column.kind, _format_cell(column, row.get(column.name))) for column in sheet.shown]

    totals = cells(sheet.totals) if sheet.totals and len(sheet.rows) > 1 else None
    return {"sheet": sheet, "rows": [cells(row) for row in sheet.rows], "totals": totals}


def _format_cell(column: Column, value: Any) -> str:
    if value is None:
        return ""
    match column.kind:
        case "money":
            return show(value)
        case "share":
            return f"{value:z.1%}"
        case "text":
            return str(value)
    return f"{value:,}"
