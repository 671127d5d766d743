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
    def __init__(self) -> None:
        self.queues: dict[Subscription, asyncio.Queue[bytes]] = {}
        self._tokens_checked = 0.0

    def make_room(self, subscription: Subscription) -> bool:
        """At the limit, a reader's old stream of this table goes: its link may well be dead."""
        own = [each for each in self.queues if each.token == subscription.token]
        if len(own) < MOST_STREAMS:
            return True
        old = [each for each in own if each.table == subscription.table][:1]
        self._deliver([(each, CUT) for each in old])
        return bool(old)

    async def follow(self, subscription: Subscription, first: bytes) -> AsyncIterator[bytes]:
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
        loop = asyncio.get_running_loop()

        def tell(told: list[tuple[Subscription, bytes]]) -> None:
            loop.call_soon_threadsafe(self._deliver, told)

        with ThreadPoolExecutor(1, "streams") as thread:
            while True:
                next_look = loop.time() + WATCH_SECONDS
                if self.queues:
                    await loop.run_in_executor(thread, self._look, list(self.queues), tell)
                await asyncio.sleep(next_look - loop.time())

    def _deliver(self, told: list[tuple[Subscription, bytes]]) -> None:
        for subscription, events in told:
            if queue := self.queues.get(subscription):
                queue.put_nowait(events)
                if events in (END, CUT) or queue.qsize() > MOST_QUEUED:
                    del self.queues[subscription]

    def _look(self, subscriptions: list[Subscription], tell: Tell) -> None:
        try:
            watched = "{" + ",".join(map(str, {each.table for each in subscriptions})) + "}"
            versions = dict(sql.run(_VERSIONS, [watched]))
            if behind := [each for each in subscriptions if each.version != versions[each.table]]:
                _tell_tables(behind, tell)
            if time.monotonic() - self._tokens_checked > TOKEN_CHECK_SECONDS:
                self._tokens_checked = time.monotonic()
                _still_allowed(subscriptions, tell)
        except Exception as error:
            # A stream that went on beating would hide the outage from its reader.
            logger.warning("The streams cannot read their tables: %r", error)
            tell([(each, CUT) for each in subscriptions])
        finally:
            connection.close()


def _tell_tables(streams: list[Subscription], tell: Tell) -> None:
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
    """End each stream whose token has lapsed, or now acts for somebody else."""
    holders = tokens.holders({each.token for each in subscriptions})
    if lapsed := [(each, END) for each in subscriptions if holders.get(each.token) != each.actor]:
        tell(lapsed)
    return [each for each in subscriptions if holders.get(each.token) == each.actor]
