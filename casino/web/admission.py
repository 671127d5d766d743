"""Which requests run, wait or are refused, so that trouble at one table stays at that table.

Actions have a lane of their own. Reports and sign-ins then cannot crowd them out, and in a burst
they finish in turn, where many threads would share one interpreter and all finish late.
"""

import asyncio
import logging
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from django.db import Error

from tables.api.command import FRONT_WAITS
from tables.monitoring import heartbeat
from tables.state.table_state import is_locked

from .lanes import Lane, Overloaded, in_thread

MOST_WAITING_ACTIONS = 18
READS_REFUSED_AT = 12  # So many waiting actions.
MOST_WAITING_OTHERS = 200
LOCK_SECONDS = 5  # The longest wait for a table that something else has locked.
_HELD_UP_SECONDS = 0.25  # A longer wait for a table stops its clocks.
_NOTED_EVERY = 0.1
_AT_A_TABLE = re.compile(r"/tables/(\d{1,9})/", re.ASCII)
# A page without its scripts is broken for good, and a process that fails a probe is taken away.
_SPARED = ("/static/", "/healthz", "/readyz", "/metrics")
_LOGGED_EVERY = 5

logger = logging.getLogger(__name__)


class Admission:
    """The two lanes of a web process, and the tables whose players it has had to turn away."""

    def __init__(self, threads: int, action_threads: int) -> None:
        self.actions = Lane("action", action_threads, MOST_WAITING_ACTIONS)
        self.others = Lane("request", threads, MOST_WAITING_OTHERS)
        self.held_up: set[int] = set()
        self._own_thread = ThreadPoolExecutor(1, "held-up")
        self._refused = 0  # Since the last line about it in the log.
        self._next_line = 0.0

    async def run(self, environ: dict[str, Any], respond: Callable[[], Any]) -> Any:
        """Return a request's response, or raise ``Overloaded``.

        If the request is for a table, and fails through no fault of its own, nobody there is
        timed out for it.
        """
        try:
            response = await self._run_when_free(environ, respond)
        except Overloaded:
            self._note_held_up(environ)
            self._log_overload()
            raise
        if response.status_code == 503:
            self._note_held_up(environ)
        return response

    async def _run_when_free(self, environ: dict[str, Any], respond: Callable[[], Any]) -> Any:
        """Run a request and, while it finds its table locked, wait here and run it again."""
        lane = self._lane_for(environ)
        environ[FRONT_WAITS] = True
        response = await lane.run(respond)
        waited = 0.0
        while (table_id := getattr(response, "busy_table", None)) and waited < LOCK_SECONDS:
            pause = min(0.2, max(0.005, waited / 2))
            await asyncio.sleep(pause)
            waited += pause
            if waited > _HELD_UP_SECONDS:
                self.held_up.add(table_id)
            if not await lane.run(partial(_is_still_locked, table_id)):
                response = await lane.run(respond)
        if table_id:
            logger.warning("Table %s has been locked for %s s.", table_id, LOCK_SECONDS)
        return response

    def _lane_for(self, environ: dict[str, Any]) -> Lane:
        """Choose a request's lane. Reads are refused first, once actions begin to queue."""
        path = environ["PATH_INFO"]
        if path.endswith("/actions/"):
            return self.actions
        is_read = environ["REQUEST_METHOD"] == "GET" and not path.startswith(_SPARED)
        if is_read and self.actions.waiting >= READS_REFUSED_AT:
            raise Overloaded
        return self.others

    def _note_held_up(self, environ: dict[str, Any]) -> None:
        if found := _AT_A_TABLE.search(environ["PATH_INFO"]):
            self.held_up.add(int(found[1]))

    def _log_overload(self) -> None:
        """Count a refusal, and log the count now and then. A line each would add to the load."""
        self._refused += 1
        if time.monotonic() >= self._next_line:
            logger.warning("Too busy. Requests refused: %s.", self._refused)
            self._refused = 0
            self._next_line = time.monotonic() + _LOGGED_EVERY

    async def keep_telling_clocks(self) -> None:
        """Tell the clocks of the tables that are held up, until cancelled."""
        while True:
            await asyncio.sleep(_NOTED_EVERY)
            await self.tell_clocks()

    async def tell_clocks(self) -> None:
        """Record the tables that have been held up. It has a thread, so it waits in no queue."""
        tables = self.held_up
        self.held_up = set()
        if not tables:
            return
        try:
            await in_thread(partial(heartbeat.note_held_up, tables), self._own_thread)
        except Error:
            self.held_up |= tables  # The heartbeat logs the outage.

    async def run_behind_requests(self, work: Callable[[], None]) -> None:
        """Run the heartbeat's work after the requests that are already queued.

        It waits in both queues, so it stops if either does.
        """
        await in_thread(lambda: None, self.others.pool)
        await in_thread(work, self.actions.pool)


def _is_still_locked(table_id: int) -> bool:
    try:
        return is_locked(table_id)
    except Error:
        return False  # The request itself will meet the error, and answer for it.
