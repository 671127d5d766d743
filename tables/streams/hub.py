"""All the streams of one process. One query watches their tables, in one thread."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeAlias

from django.db import Error, connection

from audit.actors import ANONYMOUS
from audit.db import sql

from ..access import tokens
from ..state.table_state import read_table, snapshot
from .subscriptions import END, HEARTBEAT, HEARTBEAT_SECONDS, Subscription, catch_up

WATCH_SECONDS = 0.04
TOKEN_CHECK_SECONDS = 2
# A reader that is this many batches behind is cut off, and resumes from its last event.
MOST_QUEUED = 50
MOST_STREAMS = 16  # Of one token, at one process.
CUT = b""  # Ends a stream with no word, so that its reader tries again.
_VERSIONS = "SELECT id, version FROM tables_table WHERE id = ANY(%s)"

Tell: TypeAlias = Callable[[list[tuple[Subscription, bytes]]], object]

logger = logging.getLogger(__name__)


class Hub:
    """The open streams of this process, each with a queue of events to send."""

    def __init__(self) -> None:
        self.queues: dict[Subscription, asyncio.Queue[bytes]] = {}
        self._tokens_checked = 0.0

    def make_room(self, subscription: Subscription) -> bool:
        """Say whether a token may open another stream.

        At the limit, a reader's old stream of this table goes: its link may well be dead.
        """
        own = [each for each in self.queues if each.token == subscription.token]
        if len(own) < MOST_STREAMS:
            return True
        for old in own:
            if old.table == subscription.table:
                self._deliver([(old, CUT)])
                return True
        return False

    async def follow(self, subscription: Subscription, first: bytes) -> AsyncIterator[bytes]:
        """Yield a stream's events until it ends, filling each silence with a heartbeat."""
        queue = self.queues[subscription] = asyncio.Queue()
        try:
            yield first
            while subscription in self.queues or not queue.empty():
                try:
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        events = await queue.get()
                except TimeoutError:
                    events = HEARTBEAT
                yield events
        finally:
            self.queues.pop(subscription, None)

    async def watch(self) -> None:
        """Poll the followed tables until cancelled, and queue what each stream has yet to see."""
        loop = asyncio.get_running_loop()

        def tell(told: list[tuple[Subscription, bytes]]) -> None:
            loop.call_soon_threadsafe(self._deliver, told)

        with ThreadPoolExecutor(1, "streams") as thread:
            while True:
                next_look = loop.time() + WATCH_SECONDS
                if self.queues:
                    await loop.run_in_executor(thread, self._poll, list(self.queues), tell)
                await asyncio.sleep(next_look - loop.time())

    def _deliver(self, told: list[tuple[Subscription, bytes]]) -> None:
        """Queue each stream's events, and drop those that have ended or fallen far behind."""
        for subscription, events in told:
            if queue := self.queues.get(subscription):
                queue.put_nowait(events)
                if events in (END, CUT) or queue.qsize() > MOST_QUEUED:
                    del self.queues[subscription]

    def _poll(self, subscriptions: list[Subscription], tell: Tell) -> None:
        """Check once for changed tables and lapsed tokens. It runs in the watching thread."""
        try:
            table_ids = {str(each.table) for each in subscriptions}
            watched = "{" + ",".join(table_ids) + "}"  # A PostgreSQL array.
            versions = dict(sql.run(_VERSIONS, [watched]))
            behind = [each for each in subscriptions if each.version != versions[each.table]]
            if behind:
                _send_updates(behind, tell)
            if time.monotonic() - self._tokens_checked > TOKEN_CHECK_SECONDS:
                self._tokens_checked = time.monotonic()
                _still_allowed(subscriptions, tell)
        except Exception as error:
            # A stream that went on beating would hide the outage from its reader.
            logger.warning("The streams cannot read their tables: %r", error)
            tell([(each, CUT) for each in subscriptions])
        finally:
            connection.close()


def _send_updates(streams: list[Subscription], tell: Tell) -> None:
    """Send each stream its next events, reading each table once."""
    # Tokens are read in the same snapshot, so nothing later than a sign-out is ever sent.
    with snapshot():
        by_table = defaultdict(list)
        for each in _still_allowed(streams, tell):
            by_table[each.table].append(each)
        for table_id, followers in by_table.items():
            try:
                told = catch_up(read_table(table_id, ANONYMOUS), followers)
            except Error:
                raise
            except Exception:
                logger.exception("Table %s cannot be streamed.", table_id)
                told = [CUT] * len(followers)
            tell(list(zip(followers, told, strict=True)))


def _still_allowed(subscriptions: list[Subscription], tell: Tell) -> list[Subscription]:
    """Return the streams that may go on.

    End each stream whose token has lapsed, or now acts for somebody else.
    """
    holders = tokens.holders({each.token for each in subscriptions})
    lapsed = [(each, END) for each in subscriptions if holders.get(each.token) != each.actor]
    if lapsed:
        tell(lapsed)
    return [each for each in subscriptions if holders.get(each.token) == each.actor]
