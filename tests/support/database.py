"""What only the database's owner can do. The product has no way round its own triggers."""

from contextlib import contextmanager
from importlib import import_module
from itertools import compress

from django.apps import apps
from django.db import connection, transaction

from audit.log.rows import vouch_for_rows


def sql(statement, *params):
    with connection.cursor() as cursor:
        cursor.execute(statement, params or None)
        return cursor.fetchall() if cursor.description else None


def _tables():
    ours = ("audit", "payouts", "tables")
    return [model._meta.db_table for model in apps.get_models() if model._meta.app_label in ours]


@contextmanager
def triggers_off():
    guards = sql("SELECT tgrelid::regclass::text, tgname FROM pg_trigger WHERE tgenabled = 'A'")
    with transaction.atomic():
        sql("SET LOCAL session_replication_role = replica")
        sql(";".join(f"ALTER TABLE {table} DISABLE TRIGGER {name}" for table, name in guards))
        yield
        sql(";".join(f"ALTER TABLE {table} ENABLE ALWAYS TRIGGER {name}" for table, name in guards))


def empty_database():
    with triggers_off():
        sql(";".join(f"DELETE FROM {table}" for table in _tables()))
        sql(import_module("payouts.migrations.0002_double_entry").OPEN_THE_CAGE)
    vouch_for_rows(apps)


def dump(*, without=()):
    """Every row of ours, as text. Bytes are decoded as far as they can be."""
    return {table: _rows(table) for table in _tables() if table not in without}


def _rows(table):
    """Without the time at which a token was last used, which any request may move on."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {table}")
        kept = [column.name not in ("active_at", "used_at") for column in cursor.description]
        return sorted(repr(tuple(compress(row, kept))) for row in cursor.fetchall())
