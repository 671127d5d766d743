"""The deadlines live in PostgreSQL. These tasks only fire them."""

import logging
import time

from celery import shared_task
from django.utils import timezone

from audit import sql
from audit.actors import SYSTEM
from audit.problems import one_transaction

from . import flow, metrics, pulse, waiting
from .desk import lock_table

# More than the second between sweeps, so that a sweep that is a little late leaves no gap.
WATCH_SECONDS = 1.2
_LOOK_EVERY = 0.04
_MOST_OVERDUE = """
    SELECT id FROM tables_table WHERE deadline <= %s AND id <> ALL(%s::bigint[])
    ORDER BY deadline LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
"""

logger = logging.getLogger(__name__)


@shared_task
def sweep_deadlines() -> None:
    """Meet each deadline as it falls. Sweeps that overlap share the work.

    A message for each deadline would be queued again by every sweep until it was met, and so
    would bury a worker that had once fallen behind.
    """
    pulse.beat(pulse.CLOCKS)
    end, failed = time.monotonic() + WATCH_SECONDS, list[int]()
    while time.monotonic() < end:
        if not _meet_most_overdue(failed):
            time.sleep(_LOOK_EVERY)
    metrics.LATENESS.flush()


def _meet_most_overdue(failed: list[int]) -> bool:
    """Says whether any table was due. One that fails must not hold up the others."""
    due = []
    try:
        with one_transaction():
            due = [table for (table,) in sql.run(_MOST_OVERDUE, [timezone.now(), failed])]
            for table in due:
                flow.meet_deadline(lock_table(table, SYSTEM))
    except Exception:
        if not due:
            raise
        logger.exception("The deadline of table %s could not be met.", due[0])
        failed += due
    return bool(due)


@shared_task
def call_the_waiting() -> None:
    for table_id in waiting.tables_to_call():
        with one_transaction():
            desk = lock_table(table_id, SYSTEM)
            waiting.call(desk)
            if desk.journal.has_entries:
                flow.advance(desk)
