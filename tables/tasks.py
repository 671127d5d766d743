"""The floor's periodic tasks: deadlines, tournaments, waiting lists, high hands, comps and more.

The deadlines live in PostgreSQL. These tasks only fire them.
"""

import logging
import time
from contextlib import suppress
from datetime import datetime, timedelta

from celery import shared_task

from audit.actors import SYSTEM
from audit.db import clock, sql
from audit.log.journal import timestamp
from audit.problems import one_transaction

from .access import idle
from .comps import crediting
from .gameplay.advance import advance, catch_up_with_clock, meet_deadline
from .monitoring import heartbeat, metrics
from .promotions import high_hands
from .review import daily
from .seats import holds, interest_lists
from .state.table_state import TableBusy, lock_table, lock_table_if_free
from .tournaments import running

# More than the second between sweeps, so that a sweep that is a little late leaves no gap.
WATCH_SECONDS = 1.3
_LOOK_EVERY = 0.15
# A table whose requests are still being turned away is left until that stops. Its turns stay open,
# and extending their clocks again and again would only add to an overload.
_FALLING_DUE = """
    SELECT id, deadline FROM tables_table
    WHERE deadline <= %s AND NOT EXISTS (
        SELECT FROM tables_pulse WHERE name = 't:' || tables_table.id
            AND last BETWEEN %s AND %s
    )
    ORDER BY deadline
"""
_LOCK_IF_DUE = (
    "SELECT 1 FROM tables_table WHERE id = %s AND deadline <= %s FOR NO KEY UPDATE SKIP LOCKED"
)
# The tables whose turn or pause began in the future. A turn's clock starts with when it began.
_AHEAD = """
    SELECT id FROM tables_table
    WHERE deadline IS NOT NULL AND (
        jsonb_path_query_first(turns, '$[*].clock[0]') #>> '{}' > %s::text COLLATE "C"
        OR next_deal_at - make_interval(secs => pause_seconds) > %s
    )
"""

logger = logging.getLogger(__name__)


@shared_task
def sweep_deadlines() -> None:
    """Meet each deadline as it falls. Sweeps that overlap share the work.

    A message for each deadline would be queued again by every sweep until it was met, and so
    would bury a worker that had once fallen behind.
    """
    heartbeat.beat(heartbeat.CLOCKS)
    _catch_up_with_clock()
    end = time.monotonic() + WATCH_SECONDS
    failed: set[int] = set()
    while time.monotonic() < end:
        next_look = clock.now() + timedelta(seconds=_LOOK_EVERY)
        for table_id, deadline in _falling_due(next_look):
            if table_id not in failed and time.monotonic() < end + _LOOK_EVERY:
                _sleep_until(deadline)
                if not _try_deadline(table_id):
                    failed.add(table_id)
        _sleep_until(next_look)
    metrics.LATENESS.flush()


def _falling_due(by: datetime) -> list[tuple[int, datetime]]:
    """List the tables that have something to do by some moment, each with its deadline."""
    return sql.run(_FALLING_DUE, [by, by - heartbeat.GAP, by + heartbeat.GAP])


def _catch_up_with_clock() -> None:
    """If the database's clock has been put back, time the tables afresh."""
    future = clock.now() + heartbeat.GAP
    for (table_id,) in sql.run(_AHEAD, [timestamp(future), future]):
        try:
            with suppress(TableBusy), one_transaction():
                catch_up_with_clock(lock_table_if_free(table_id, SYSTEM))
        except Exception:  # One table's trouble must not stop the others' clocks.
            logger.exception("The clock of table %s could not be put back.", table_id)


def _sleep_until(moment: datetime) -> None:
    """Sleep until a moment, but no longer than the time between looks."""
    time.sleep(min(_LOOK_EVERY, max(0, (moment - clock.estimate()).total_seconds())))


def _try_deadline(table_id: int) -> bool:
    """Meet one table's deadline, and return ``False`` if that failed.

    A table that is busy waits for the next look. One that fails must not hold up the others.
    """
    taken = []
    try:
        with one_transaction():
            taken = sql.run(_LOCK_IF_DUE, [table_id, clock.now()])
            if taken:
                meet_deadline(lock_table(table_id, SYSTEM))
    except Exception:
        if not taken:
            raise
        logger.exception("The deadline of table %s could not be met.", table_id)
        return False
    return True


@shared_task
def run_tournaments() -> None:
    """Do what is due in each tournament: start it, keep its time, move its players and pay them."""
    for number in running.needing_attention():
        try:
            running.tick(number)
        except Exception:  # One tournament's trouble must not stop the others' clocks.
            logger.exception("Tournament %s could not be carried on.", number)


@shared_task
def sign_out_idle_players() -> None:
    """End the idle sign-ins at kiosks that have made no request since."""
    idle.sign_out_idle()


@shared_task
def credit_comps() -> None:
    """Credit the comps of the sittings that have ended."""
    crediting.credit_ended_sittings()


@shared_task
def review_if_due() -> None:
    """Look for patterns in the latest hands, if that is still to do today."""
    daily.review_if_due()


@shared_task
def decide_high_hands() -> None:
    """Claim the prize of each high hand whose period is over."""
    for pool, period_end in high_hands.periods_due():
        try:
            high_hands.decide(pool, period_end)
        except Exception:  # One pool's trouble must not hold up the others' prizes.
            logger.exception("The high hand of pool %s could not be decided.", pool)


@shared_task
def call_the_waiting() -> None:
    """Hold free seats for those on the waiting lists, and end the holds that have run out."""
    for table_id in holds.tables_to_call():
        try:
            _call_at(table_id)
        except Exception:  # One table's trouble must not hold up the others' lists.
            logger.exception("The waiting list of table %s could not be called.", table_id)
    interest_lists.close_those_running()


def _call_at(table_id: int) -> None:
    with one_transaction():
        state = lock_table(table_id, SYSTEM)
        holds.hold_free_seats(state)
        if state.journal.has_entries:
            advance(state)
