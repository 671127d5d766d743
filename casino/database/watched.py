"""A connection that gives up on a server that has frozen, or a link that has gone silent.

A time limit cannot tell those from a long report or migration, and TCP's keep-alives are answered
by a frozen server's kernel, or by a proxy. So a statement that has heard nothing for a while asks
the server, on a second connection, whether it is being worked on. One that is quick pays nothing.
"""

import logging
import time
import uuid
from collections.abc import Generator
from contextlib import suppress
from typing import Any, ClassVar, NoReturn, Self, TypeVar

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.pq import PGconn, Ping

T = TypeVar("T")

# A session is found by its name, which a pooler passes on where it hides the process id.
_IS_AT_WORK = """
    SELECT FROM pg_stat_activity
    WHERE application_name = %s AND state IN ('active', 'disabled')
        AND wait_event_type IS DISTINCT FROM 'Client'
"""
# Ending a commit's wait for the standby would show others what the standby does not have.
_END_SESSIONS = """
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE application_name = ANY(%s) AND wait_event IS DISTINCT FROM 'SyncRep'
"""
# The server then frees the locks of a machine that has vanished in seconds, and not in hours.
_KEEP_ALIVE = """
    SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;
    SET tcp_user_timeout = '15s'
"""

logger = logging.getLogger(__name__)

# The names of the sessions that this process has given up. They may still hold locks.
_abandoned: set[str] = set()


class ImpatientConnection(psycopg.Connection[Any]):
    """A connection that closes, and raises ``OperationalError``, if it hears nothing for long."""

    quiet_seconds: float = 1.5

    def wait(self, gen: Generator[Any, Any, T], *args: Any, **kwargs: Any) -> T:
        """Wait for an exchange with the server. psycopg does all its waiting here."""
        return super().wait(self._listening(gen), *args, **kwargs)

    def _listening(self, exchange: Generator[Any, Any, T]) -> Generator[Any, Any, T]:
        """Pass an exchange through, and time its silences.

        psycopg wakes it ten times a second, and says whether the socket is ready.
        """
        try:
            wanted = next(exchange)
            heard_at = time.monotonic()
            is_lost = False
            while True:
                ready = yield wanted
                if ready:
                    heard_at = time.monotonic()
                    is_lost = False
                elif is_lost:  # Only now, as the answer may have come while the server was asked.
                    self._give_up()
                elif time.monotonic() - heard_at > self.quiet_seconds:
                    is_lost = not self._is_worth_waiting()
                    heard_at = time.monotonic()
                wanted = exchange.send(ready)
        except StopIteration as finished:
            result: T = finished.value
            return result

    def _is_worth_waiting(self) -> bool:
        return False

    def _give_up(self) -> NoReturn:
        self.pgconn.finish()
        raise psycopg.OperationalError("The database has gone silent.")


class WatchedConnection(ImpatientConnection):
    """A connection that waits for as long as the server says that it is at work, and no longer."""

    # How long the server may take to answer the second connection.
    asking_seconds: ClassVar[int] = 3
    # When this process last gave up a connection, by ``time.monotonic``.
    last_given_up: ClassVar[float] = float("-inf")

    name: str
    opened_at: float

    @classmethod
    def connect(cls, conninfo: str = "", **kwargs: Any) -> Self:
        """Connect under a name of its own, and end the sessions that were given up before."""
        given = kwargs.get("application_name") or conninfo_to_dict(conninfo).get("application_name")
        name = f"{str(given or 'casino')[:40]} {uuid.uuid4().hex[:16]}"
        kwargs["application_name"] = name
        connection = super().connect(conninfo, **kwargs)
        connection.name = connection.info.parameter_status("application_name") or name
        connection.opened_at = time.monotonic()
        ended = _abandoned.copy()
        with connection.transaction():
            connection.execute(_KEEP_ALIVE, prepare=False)
            if ended:
                connection.execute(_END_SESSIONS, [list(ended)], prepare=False)
        _abandoned.difference_update(ended)
        return connection

    def _is_worth_waiting(self) -> bool:
        """Ask this connection's own server whether it is working on the statement."""
        conninfo = make_conninfo(
            self.info.dsn,
            password=self.info.password,
            application_name="casino watch",
            connect_timeout=self.asking_seconds,
        )
        try:
            second = ImpatientConnection.connect(conninfo, autocommit=True)
        except psycopg.errors.ConnectionTimeout:
            return False
        except psycopg.OperationalError:
            # It may just have no connection to spare, which is no reason to drop this one.
            return PGconn.ping(conninfo.encode()) == Ping.OK
        second.quiet_seconds = self.asking_seconds
        with second, suppress(psycopg.OperationalError):
            return bool(second.execute(_IS_AT_WORK, [self.name]).rowcount)
        return False

    def _give_up(self) -> NoReturn:
        logger.warning("The database at %s has gone silent. Reconnecting.", self.info.host)
        _abandoned.add(self.name)
        WatchedConnection.last_given_up = time.monotonic()
        super()._give_up()
