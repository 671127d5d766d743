"""Pools of threads whose queues are bounded, so that overload is refused and not stored up."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import TypeVar

from django.db import connections

T = TypeVar("T")
LONGEST_WAIT = 4  # In seconds, for a thread.


class Overloaded(Exception):
    """The work was not begun, as too much was ahead of it."""


class Lane:
    """A pool of threads, and the queue of requests for them. Use it from the event loop."""

    def __init__(self, name: str, threads: int, most_waiting: int) -> None:
        self.pool = ThreadPoolExecutor(threads, name)
        self.threads = threads
        self.most_waiting = most_waiting
        self.admitted = 0

    @property
    def waiting(self) -> int:
        """How many requests have no thread yet."""
        return max(0, self.admitted - self.threads)

    async def run(self, work: Callable[[], T]) -> T:
        """Run work in a thread. Raise ``Overloaded`` if the queue is full, or does not move."""
        if self.waiting >= self.most_waiting:
            raise Overloaded
        job = self.pool.submit(_with_connection, work)
        self.admitted += 1
        result = asyncio.wrap_future(job)
        try:
            if self.waiting:
                await asyncio.wait([result], timeout=LONGEST_WAIT)
                if job.cancel():  # It fails once the work has begun.
                    raise Overloaded
            return await result
        finally:
            self.admitted -= 1


async def in_thread(work: Callable[[], T], pool: Executor) -> T:
    """Run work in a pool's thread, however long it has to wait for one."""
    return await asyncio.get_running_loop().run_in_executor(pool, _with_connection, work)


def _with_connection(work: Callable[[], T]) -> T:
    """Run work, and then give back its database connection."""
    try:
        return work()
    finally:
        connections.close_all()
