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
    def __init__(self, name: str, meaning: str) -> None:
        self.name, self.meaning, self._lock = name, meaning, threading.Lock()
        self._counts, self._sums = Counter[int](), Counter[int]()

    def observe(self, seconds: float) -> None:
        bucket = bisect_left(BUCKETS, seconds)
        with self._lock:
            self._counts[bucket] += 1
            self._sums[bucket] += round(1e6 * seconds)

    def flush(self) -> None:
        with self._lock:
            counts, sums, self._counts, self._sums = self._counts, self._sums, Counter(), Counter()
        if buckets := sorted(counts):
            sql.run(
                _ADD, [self.name, buckets, [counts[b] for b in buckets], [sums[b] for b in buckets]]
            )


ACTIONS = Histogram("casino_action_seconds", "How long an action takes to answer.")
LATENESS = Histogram("casino_clock_lateness_seconds", "How long after it falls a deadline is met.")
