"""Getting Django and its database ready for one command."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.exceptions import MigrationSchemaMissing
from django.db.migrations.executor import MigrationExecutor

from audit.problems import Refusal

from ..database.watched import WatchedConnection
from ..embedded.data_dir import DataDir
from ..embedded.postgres import database
from ..errors import Failure
from ..operations import production


@contextmanager
def django_session() -> Iterator[None]:
    """Set up Django and connect, turning refusals and database errors into a ``Failure``."""
    WatchedConnection.asking_seconds = 60  # A long migration must outlast a busy server.
    try:
        django.setup()
        connection.ensure_connection()
    except (ImproperlyConfigured, ValueError) as error:
        raise Failure(f"A setting in the environment is wrong: {error}") from None
    except OperationalError as error:
        close_connections()
        raise Failure(f"The database does not answer: {error}") from None
    try:
        yield
    except Refusal as refusal:
        raise Failure(refusal.detail) from None
    except (DatabaseError, MigrationSchemaMissing) as error:
        raise Failure(f"The database refused: {error}") from None
    finally:
        close_connections()


@contextmanager
def django_ready(data: DataDir) -> Iterator[None]:
    """Set up Django on the data directory's database, creating or starting it if need be."""
    with database(data), django_session():
        yield


@contextmanager
def existing_database() -> Iterator[None]:
    """Set up Django on a database that must already exist, and be migrated."""
    data = DataDir.from_environment()
    if not os.environ.get("DATABASE_URL") and not data.cluster.exists():
        raise Failure(f"There is no database in {data.path}. Give --data-dir, or DATABASE_URL.")
    with django_ready(data):
        require_migrated()
        yield


def close_connections() -> None:
    """Close Django's connection, and the pool behind it."""
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]


def require_migrated() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise Failure("The database is empty or out of date. Run `casino migrate`.")


def check_fit_to_serve() -> None:
    """Fail on demo accounts in production, another currency, or keys that open no hand in play.

    If the database has just been restored, void the hands that were in play.
    """
    from audit.crypto import WrongKey
    from payouts.books_currency import check_currency
    from tables.models import Table
    from tables.pit import recovery
    from tables.state.hand_in_play import decrypt_hand

    if settings.PRODUCTION:
        production.check_database()
    check_currency()
    for number, state in Table.objects.filter(hand__isnull=False).values_list("hand", "hand_state"):
        try:
            decrypt_hand(number or 0, bytes(state or b""))
        except WrongKey as error:
            raise Failure(
                f"A hand is in play, and {error} Restore the database's keys or, if they are lost "
                "for good, run `casino void-hands`."
            ) from None
    if voided := recovery.finish_restore():
        print(f"Hands made void by the restore: {', '.join(map(str, voided))}.", file=sys.stderr)
