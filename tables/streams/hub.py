"""All the streams of one process. One query watches their tables, in one thread."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Collection
from concurrent.futures import ThreadPoolExecutor

from django.db import Error, connection

from audit.actors import ANONYMOUS

from .. import tokens
from ..desk import read_table, snapshot
from .feed import END, HEARTBEAT, HEARTBEAT_SECONDS, Subscription, catch_up

WATCH_SECONDS = 0.03
TOKEN_CHECK_SECONDS = 1
# A reader that is this many batches behind is cut off, and resumes from its last event.
MOST_QUEUED = 50

logger = logging.getLogger(__name__)


class Hub:
    def __init__(self) -> None:
        self.queues: dict[Subscription, asyncio.Queue[bytes]] = {}
        self._tokens_checked = 0.0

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

        def tell(subscription: Subscription, events: bytes) -> None:
            loop.call_soon_threadsafe(self._deliver, subscription, events)

        with ThreadPoolExecutor(1, "streams") as thread:
            while True:
                pause = asyncio.sleep(WATCH_SECONDS)
                if self.queues:
                    look = loop.run_in_executor(thread, self._look, list(self.queues), tell)
                    await asyncio.gather(look, pause)
                else:
                    await pause

    def _deliver(self, subscription: Subscription, events: bytes) -> None:
        if queue := self.queues.get(subscription):
            queue.put_nowait(events)
            if events in (END, b"") or queue.qsize() > MOST_QUEUED:
                del self.queues[subscription]

    def _look(
        self, subscriptions: list[Subscription], tell: Callable[[Subscription, bytes], None]
    ) -> None:
        try:
            behind = _behind(subscriptions)
            if time.monotonic() - self._tokens_checked > TOKEN_CHECK_SECONDS:
                self._tokens_checked = time.monotonic()
                _still_allowed(subscriptions, tell)
            for table_id, streams in behind.items():
                _tell_table(table_id, streams, tell)
        except Error as error:
            # A stream that went on beating would hide the outage from its reader.
            logger.warning("The streams cannot reach the database: %s", error)
            for each in subscriptions:
                tell(each, b"")
        finally:
            connection.close()


def _behind(subscriptions: Collection[Subscription]) -> dict[int, list[Subscription]]:
    with connection.cursor() as cursor:
        watched = "{" + ",".join({str(each.table) for each in subscriptions}) + "}"
        cursor.execute("SELECT id, version FROM tables_table WHERE id = ANY(%s)", [watched])
        versions = dict(cursor.fetchall())
    behind = defaultdict(list)
    for each in subscriptions:
        if each.version != versions.get(each.table):
            behind[each.table].append(each)
    return behind


def _tell_table(
    table_id: int, streams: list[Subscription], tell: Callable[[Subscription, bytes], None]
) -> None:
    try:
        # Tokens are read in the same snapshot, so nothing later than a sign-out is ever sent.
        with snapshot():
            allowed = _still_allowed(streams, tell)
            told = catch_up(read_table(table_id, ANONYMOUS), allowed)
    except Error:
        raise
    except Exception:
        logger.exception("Table %s cannot be streamed.", table_id)
        allowed, told = streams, [b""] * len(streams)
    for each, events in zip(allowed, told, strict=True):
        tell(each, events)


def _still_allowed(
    subscriptions: list[Subscription], tell: Callable[[Subscription, bytes], None]
) -> list[Subscription]:
    """End each stream whose token has lapsed, or now acts for somebody else."""
    holders = tokens.holders({each.token for each in subscriptions})
    for each in subscriptions:
        if holders.get(each.token) != each.actor:
            tell(each, END)
    return [each for each in subscriptions if holders.get(each.token) == each.actor]
