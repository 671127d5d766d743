"""Timings. Each process adds its own to the database, so any web process can report them all."""

import threading
from bisect import bisect_left
from collections import Counter

from audit.db import sql

BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0)
_ADD = """
    INSERT INTO tables_timing AS timing (name, bucket, count, microseconds)
    SELECT %s, * FROM unnest(%s::int[], %s::bigint[], %s::bigint[])
    ON CONFLICT (name, bucket) DO UPDATE SET
        count = timing.count + excluded.count,
        microseconds = timing.microseconds + excluded.microseconds
"""


class Histogram:
    """Timings, counted by bucket in memory until they are flushed to the database."""

    def __init__(self, name: str, meaning: str) -> None:
        self.name = name
        self.meaning = meaning
        self._lock = threading.Lock()
        self._counts = Counter[int]()
        self._sums = Counter[int]()  # In microseconds.

    def observe(self, seconds: float) -> None:
        """Count one timing. Any thread may call it."""
        bucket = bisect_left(BUCKETS, seconds)
        with self._lock:
            self._counts[bucket] += 1
            self._sums[bucket] += round(1e6 * seconds)

    def flush(self) -> None:
        """Add the timings counted so far to the database, and start again from none."""
        with self._lock:
            counts = self._counts
            sums = self._sums
            self._counts = Counter()
            self._sums = Counter()
        if not counts:
            return
        buckets = sorted(counts)
        bucket_counts = [counts[bucket] for bucket in buckets]
        bucket_sums = [sums[bucket] for bucket in buckets]
        sql.run(_ADD, [self.name, buckets, bucket_counts, bucket_sums])


ACTIONS = Histogram("casino_action_seconds", "How long an action takes to answer.")
LATENESS = Histogram("casino_clock_lateness_seconds", "How long after it falls a deadline is met.")
