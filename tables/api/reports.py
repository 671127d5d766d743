"""The reports on gaming days, as JSON or CSV."""

from datetime import date
from typing import Any, NamedTuple

from django.http import HttpResponse
from rest_framework import serializers

from audit import days
from audit.api.endpoint import Call, Endpoint, operation
from audit.api.schema import Media
from audit.api.shapes import RangeQuery
from audit.log.journal import ACCESS, record
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer

from .. import reporting
from ..reporting.sheet import Column, Sheet, Working


class ReportQuery(RangeQuery):
    """Which report to give, and for which gaming days."""

    report = serializers.ChoiceField(
        [(name, title) for name, (title, _) in reporting.REPORTS.items()]
    )
    first = serializers.DateField(required=False, help_text="A gaming day. By default, `last`.")
    last = serializers.DateField(required=False, help_text="By default, today.")


class SheetView(Answer):
    """A report: its columns, its rows and their totals."""

    title: str
    first: date
    last: date
    closed: bool
    """The days are over, so these figures will never change."""
    note: str
    columns: list[Column]
    rows: list[dict[str, Any]]
    totals: dict[str, Any] | None
    workings: list[Working] = []
    """In a report that gives win: how the counts lead to it, and what it is made of."""


def sheet_view(sheet: Sheet, first: date, last: date) -> SheetView:
    fields = {name: value for name, value in vars(sheet).items() if name in SheetView.model_fields}
    return SheetView(**fields, first=first, last=last)


class _ReportRequest(NamedTuple):
    name: str
    first: date
    last: date


def _requested_report(call: Call) -> _ReportRequest:
    """Read a ``ReportQuery``, filling in the days that it leaves out."""
    last = call.data.get("last") or days.today()
    return _ReportRequest(name=call.data["report"], first=call.data.get("first", last), last=last)


class Figures(Endpoint):
    @operation("get_report", permission=Permission.SEE_REPORTS, takes=ReportQuery, gives=SheetView)
    def get(self, call: Call) -> SheetView:
        """Get a report over any gaming days."""
        name, first, last = _requested_report(call)
        return sheet_view(reporting.report(name, first, last), first, last)


class Export(Endpoint):
    @operation(
        "export_report",
        permission=Permission.SEE_REPORTS,
        takes=ReportQuery,
        gives=Media("text/csv"),
    )
    def get(self, call: Call) -> HttpResponse:
        """Get a report as CSV, with money in whole units. The export is logged."""
        name, first, last = _requested_report(call)
        content = reporting.report(name, first, last).as_csv()
        asked = {"report": name, "first": str(first), "last": str(last)}
        record(ACCESS, call.actor, EntryKind.RECORD_REPORT_EXPORTED, asked)
        attachment = f'attachment; filename="{name}-{first}-to-{last}.csv"'
        return HttpResponse(
            content, "text/csv; charset=utf-8", headers={"Content-Disposition": attachment}
        )
