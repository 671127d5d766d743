"""Beat's scheduler, which needs no clock to be right and lets no backlog grow.

Celery's own goes by the time of day, so it stands still for an hour if the clock is put back one.
And its ``expires`` is judged by the worker's clock: one that is a few seconds ahead drops every
task, while one that was away must still fetch each task to drop it.
"""

import logging
import time
from collections import Counter
from typing import Any

from celery import beat
from kombu.transport import virtual

# A queue with more than this many seconds' worth of tasks is emptied. Each task does all that is
# due when it runs, so nothing is lost with them.
BACKLOG_SECONDS = 15
_CHECK_EVERY = 5

logger = logging.getLogger(__name__)


class SteadyScheduler(beat.Scheduler):
    """A scheduler of tasks that run every so many seconds, by the monotonic clock."""

    def setup_schedule(self) -> None:
        self.merge_inplace(self.app.conf.beat_schedule)
        now = time.monotonic()
        self._due_at = {name: now + _period(entry) for name, entry in self.schedule.items()}
        self._check_at = now

    def tick(self, *args: Any, **kwargs: Any) -> float:
        """Queue each task that is due, once, and return the seconds until the next is."""
        now = time.monotonic()
        if now >= self._check_at:
            self._check_at = now + _CHECK_EVERY
            self._drop_backlogs()
        for name, entry in self.schedule.items():
            if now >= self._due_at[name]:
                self._due_at[name] = now + _period(entry)
                self.apply_entry(entry, self.producer)
        return max(0, min(self._due_at.values()) - time.monotonic())

    def _drop_backlogs(self) -> None:
        """Empty each queue whose worker is away, or far behind."""
        try:
            channel: Any = self.producer.channel
            for queue, most in self._longest_queues().items():
                if _length(channel, queue) > most:
                    dropped = channel.queue_purge(queue)
                    logger.warning("The %s worker is away: dropped %s tasks.", queue, dropped)
        except Exception as error:  # Whatever the broker's trouble, beat must outlive it.
            logger.warning("Beat cannot measure its queues: %s", str(error).partition("\n")[0])

    def _longest_queues(self) -> Counter[str]:
        """Return how many tasks each queue is sent in ``BACKLOG_SECONDS``."""
        lengths = Counter[str]()
        for entry in self.schedule.values():
            queue = self.app.amqp.router.route({}, str(entry.task))["queue"].name
            lengths[queue] += int(BACKLOG_SECONDS / _period(entry))
        return lengths


def _period(entry: Any) -> float:
    seconds: float = entry.schedule.seconds
    return seconds


def _length(channel: Any, queue: str) -> int:
    """Count a queue's tasks. Declaring one in PGMQ would wait for its worker's long poll."""
    if isinstance(channel, virtual.Channel):
        return int(channel._size(queue))
    return int(channel.queue_declare(queue, passive=True).message_count)
