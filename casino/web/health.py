"""Probes for a load balancer or a supervisor, and metrics for Prometheus."""

from collections.abc import Iterator
from itertools import accumulate

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from prometheus_client import CONTENT_TYPE_LATEST, Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily, HistogramMetricFamily

from audit.log import entries, tree
from audit.models import Alarm, SignedCheckpoint
from tables.models import Timing
from tables.monitoring import heartbeat
from tables.monitoring.metrics import ACTIONS, BUCKETS, LATENESS


def alive(request: HttpRequest) -> JsonResponse:
    """Answer that the process is running, without touching the database."""
    return JsonResponse({"alive": True})


def ready(request: HttpRequest) -> JsonResponse:
    """Answer 200 if the database responds and the clocks are ticking, and otherwise 503."""
    try:
        checks = {"database": True, "clocks": heartbeat.clocks_are_ticking()}
    except Error:
        checks = {"database": False, "clocks": False}
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)


def metrics(request: HttpRequest) -> HttpResponse:
    """Answer with the metrics, in Prometheus's text format."""
    return HttpResponse(generate_latest(_Collector()), content_type=CONTENT_TYPE_LATEST)


class _Collector:
    """The metrics of the whole service, read from the database, whichever process is asked."""

    def collect(self) -> Iterator[Metric]:
        for histogram in (ACTIONS, LATENESS):
            rows = Timing.objects.filter(name=histogram.name)
            counts = dict(rows.values_list("bucket", "count"))
            totals = accumulate(counts.get(place, 0) for place in range(len(BUCKETS) + 1))
            buckets = list(zip([*map(str, BUCKETS), "+Inf"], totals, strict=True))
            seconds = sum(row.microseconds for row in rows) / 1e6
            yield HistogramMetricFamily(histogram.name, histogram.meaning, buckets, seconds)
        yield GaugeMetricFamily(
            "casino_held_up_tables",
            "Tables at which a request was refused or kept waiting in the last minute.",
            value=heartbeat.tables_held_up(),
        )
        signed = SignedCheckpoint.objects.order_by("size").values_list("size", flat=True).last()
        yield GaugeMetricFamily(
            "casino_unsealed_entries",
            "Entries that wait for the sealer.",
            value=entries.unsealed_count(),
        )
        yield GaugeMetricFamily(
            "casino_unsigned_entries",
            "Sealed entries under no checkpoint.",
            value=tree.size() - (signed or 0),
        )
        yield GaugeMetricFamily(
            "casino_alarms",
            "Failures of signing, of a witness or of verification.",
            value=Alarm.objects.count(),
        )
