"""The deadlines live in PostgreSQL. These tasks only fire them."""

from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from audit.actors import SYSTEM
from audit.problems import one_transaction

from . import flow, metrics, pulse, waiting
from .desk import lock_table
from .models import Table

# More than the second between sweeps, so that a sweep that is a little late misses nothing.
LOOKAHEAD = timedelta(seconds=1.25)
# After this long a timer is dropped unfired: each later sweep has queued another.
STALE_AFTER = timedelta(seconds=3)


@shared_task
def sweep_deadlines() -> None:
    now = timezone.now()
    due = Table.objects.filter(deadline__lte=now + LOOKAHEAD).order_by("deadline")
    for table_id, deadline in due.values_list("pk", "deadline"):
        at = max(deadline or now, now)
        fire_deadline.apply_async((table_id,), eta=at, expires=at + STALE_AFTER)
    pulse.beat(pulse.CLOCKS)
    metrics.LATENESS.flush()


@shared_task
def fire_deadline(table_id: int) -> None:
    flow.meet_deadline(table_id)


@shared_task
def call_the_waiting() -> None:
    for table_id in waiting.tables_to_call():
        with one_transaction():
            desk = lock_table(table_id, SYSTEM)
            waiting.call(desk)
            if desk.journal.has_entries:
                flow.advance(desk)
