"""Signs of life, which tell whether a player could have reached the service.

All are timed by the database's clock. If that jumps, either way, it counts as an outage.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from datetime import datetime, timedelta

from django.db import Error, connection
from django.db.models import QuerySet

from audit.db import clock

from ..models import Heartbeat
from . import metrics

WEB = "web"
CLOCKS = "clocks"
INTERVAL = 0.5
# A longer silence from every web process at once is an outage.
GAP = timedelta(seconds=2)

_BEAT = """
    INSERT INTO tables_pulse AS pulse (name, last, unbroken_since)
    VALUES (%(name)s, %(now)s, %(now)s)
    ON CONFLICT (name) DO UPDATE SET
        last = %(now)s,
        unbroken_since = CASE
            WHEN pulse.last BETWEEN %(earliest)s AND %(latest)s
            THEN pulse.unbroken_since ELSE %(now)s
        END
"""
_HELD_UP = """
    INSERT INTO tables_pulse (name, last, unbroken_since)
    SELECT 't:' || id, %(now)s, %(now)s FROM tables_table WHERE id = ANY(%(tables)s) ORDER BY id
    ON CONFLICT (name) DO UPDATE SET last = %(now)s, unbroken_since = %(now)s
"""

logger = logging.getLogger(__name__)


def beat(name: str) -> None:
    """Record that a service is alive now. After a gap, its unbroken run starts again."""
    with connection.cursor() as cursor:
        now = clock.now()
        times = {"now": now, "earliest": now - GAP, "latest": now + GAP}
        cursor.execute(_BEAT, {"name": name, **times})


def note_held_up(table_ids: Collection[int]) -> None:
    """Record that a request at each of these tables has just been refused or kept waiting."""
    with connection.cursor() as cursor:
        cursor.execute(_HELD_UP, {"tables": list(table_ids), "now": clock.now()})


def served_throughout(since: datetime, now: datetime, table_id: int | None = None) -> bool:
    """Say whether the web service has been up, with no gap, from ``since`` until ``now``.

    A table's service has also had a gap if one of its requests was held up.
    """
    # One that is dated in the future is from before the clock was put back.
    rows = Heartbeat.objects.filter(name__in=[WEB, f"t:{table_id}"], last__lte=now + GAP)
    beats = {each.name: each for each in rows}
    is_up = WEB in beats and beats[WEB].last >= now - GAP
    return is_up and all(each.unbroken_since <= since for each in beats.values())


def running_since(now: datetime) -> datetime | None:
    """Return since when both the web service and the clocks have been up, if they are now."""
    fresh = Heartbeat.objects.filter(name__in=[WEB, CLOCKS], last__range=(now - GAP, now + GAP))
    starts = fresh.values_list("unbroken_since", flat=True)
    return max(starts) if len(starts) == 2 else None


def tables_held_up() -> int:
    """Count the tables at which a request has been refused or kept waiting in the last minute."""
    return _within(timedelta(minutes=1)).filter(name__startswith="t:").count()


def clocks_are_ticking() -> bool:
    """Say whether the process that runs the clocks has beaten lately."""
    return _within(3 * GAP).filter(name=CLOCKS).exists()


def is_anything_running() -> bool:
    """Say whether a web process, or the clocks, have beaten lately."""
    return _within(3 * GAP).filter(name__in=[WEB, CLOCKS]).exists()


def _within(span: timedelta) -> QuerySet[Heartbeat]:
    """Return the heartbeats whose last beat was no longer ago than this."""
    now = clock.now()
    return Heartbeat.objects.filter(last__range=(now - span, now + GAP))


def _beat_for_the_web() -> None:
    """Record the web service's heartbeat, and save this process's timings."""
    beat(WEB)
    metrics.ACTIONS.flush()


async def keep_beating(in_thread: Callable[[Callable[[], None]], Awaitable[None]]) -> None:
    """Beat for the web service until cancelled, and warn once for each database outage."""
    failing = False
    while True:
        try:
            await in_thread(_beat_for_the_web)
            failing = False
        except Error as error:
            if not failing:
                logger.warning("The heartbeat cannot reach the database: %s", error)
            failing = True
        await asyncio.sleep(INTERVAL)
