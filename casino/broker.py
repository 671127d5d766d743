"""The default broker: a queue in the service's own database, reached just as Django reaches it."""

from typing import Any

from django.conf import settings
from kombu.transport import pgmq
from pgmq import PGMQueue
from psycopg_pool import ConnectionPool

from .database.watched import WatchedConnection
from .operations.connecting import libpq_parameters


class Transport(pgmq.Transport):
    """Kombu's PGMQ transport, on a pool of our own.

    Left to connect by itself, the PGMQ client drops every option of the address, and puts
    ``localhost`` and ``postgres`` in place of a host and a password that libpq would find.
    """

    pool: ConnectionPool[Any] | None = None

    def _create_pgmq_client(self) -> PGMQueue:
        options: Any = self.client.transport_options  # type: ignore[union-attr]
        self.pool = ConnectionPool(
            connection_class=WatchedConnection,
            kwargs=libpq_parameters(settings.DATABASES["default"]),
            min_size=1,
            max_size=pgmq.Channel.default_pool_size,
            timeout=options["pool_timeout"],
            open=True,
        )
        return PGMQueue(
            pool=self.pool, conn_string=None, init_extension=False, vt=options["visibility_timeout"]
        )

    def close_connection(self, connection: Any) -> None:
        """Close the pool too, which the client does only for one that it made."""
        try:
            super().close_connection(connection)
        finally:
            if self.pool:
                self.pool.close()
