"""A PostgreSQL backend that checks a pooled connection without sending a query.

Django's own check costs every request a round trip. A server that has gone has hung up, and an
idle connection's socket shows that without asking. One that has gone silent is found out by
``watched.py``.
"""

import select
import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base

from .watched import WatchedConnection

# After a transaction fails, Django reconnects before it lets the error through. For this long
# after a silence that is refused at once, or the request would wait a second time.
_REFUSE_SECONDS = 0.25


class DatabaseWrapper(base.DatabaseWrapper):
    """Django's PostgreSQL backend, which skips pooled connections that have died."""

    def get_new_connection(self, conn_params: dict[str, Any]) -> psycopg.Connection[Any]:
        """Take a connection from the pool, discarding any that cannot be trusted to answer."""
        if time.monotonic() - WatchedConnection.last_given_up < _REFUSE_SECONDS:
            raise psycopg.OperationalError("The database has gone silent.")
        while True:
            connection: WatchedConnection = super().get_new_connection(conn_params)
            if not (self.pool and _is_stale(connection)):
                return connection
            connection.close()
            self.pool.putconn(connection)  # The pool opens another in its place.

    def _configure_connection(self, connection: psycopg.Connection[Any]) -> bool:
        """Give a new connection the settings in ``SESSION``. Return true, for Django to commit."""
        super()._configure_connection(connection)  # type: ignore[misc]
        for name, value in self.settings_dict.get("SESSION", {}).items():
            connection.execute("SELECT set_config(%s, %s, false)", [name, value])
        return True


def _is_stale(connection: WatchedConnection) -> bool:
    """Say whether a connection has been hung up on, or was open when another went silent."""
    return connection.opened_at < WatchedConnection.last_given_up or _has_hung_up(connection)


def _has_hung_up(connection: psycopg.Connection[Any]) -> bool:
    """Say whether an idle connection has something to read, as it has once the server goes."""
    watcher = select.poll()
    watcher.register(connection, select.POLLIN)
    return bool(watcher.poll(0))
