"""What only the database's owner can do. The product has no way round its own triggers."""

from contextlib import contextmanager
from importlib import import_module
from itertools import compress

import psycopg
from django.apps import apps
from django.db import connection, transaction

from audit.log.rows import vouch_for_rows
from audit.models import Entry


def sql(statement, *params):
    with connection.cursor() as cursor:
        cursor.execute(statement, params or None)
        return cursor.fetchall() if cursor.description else None


def _tables():
    ours = ("audit", "payouts", "tables")
    return [model._meta.db_table for model in apps.get_models() if model._meta.app_label in ours]


@contextmanager
def triggers_off(*, unpack=True):
    """Entries are first unpacked, as anybody must who would edit one with SQL."""
    guards = sql("SELECT tgrelid::regclass::text, tgname FROM pg_trigger WHERE tgenabled = 'A'")
    with transaction.atomic():
        sql("SET LOCAL session_replication_role = replica")
        sql(";".join(f"ALTER TABLE {table} DISABLE TRIGGER {name}" for table, name in guards))
        if unpack:
            _unpack_entries()
        yield
        sql(";".join(f"ALTER TABLE {table} ENABLE ALWAYS TRIGGER {name}" for table, name in guards))


@contextmanager
def holding_lock(table_id):
    """Keep a table's row locked, from a connection of its own."""
    with psycopg.connect(**connection.get_connection_params()) as other:
        other.execute("SELECT FROM tables_table WHERE id = %s FOR NO KEY UPDATE", [table_id])
        yield


def _unpack_entries():
    packed = [entry for entry in Entry.objects.all() if entry.body != entry.stored_body]
    sql(
        "UPDATE audit_entry SET body = whole.body, hash = whole.hash"
        " FROM unnest(%s::bigint[], %s::bytea[], %s::bytea[]) whole (id, body, hash)"
        " WHERE audit_entry.id = whole.id",
        [entry.pk for entry in packed],
        [entry.body for entry in packed],
        [entry.hash for entry in packed],
    )


def log_text():
    """Every entry as it was hashed. A search of the table would miss what is packed."""
    return b"\n".join(entry.body for entry in Entry.objects.order_by("pk")).decode()


def empty_database():
    with triggers_off(unpack=False):
        sql(";".join(f"DELETE FROM {table}" for table in _tables()))
        sql(import_module("payouts.migrations.0002_double_entry").OPEN_THE_CAGE)
    vouch_for_rows(apps)


def dump(*, without=()):
    """Every row of ours, as text. Bytes are decoded as far as they can be."""
    found = {table: _rows(table) for table in _tables() if table not in without}
    if "audit_entry" in found:
        found["audit_entry"] = sorted(
            repr((entry.pk, entry.chain, entry.seq, entry.kind, entry.hand, entry.hash, entry.body))
            for entry in Entry.objects.all()
        )
    return found


def _rows(table):
    """Without the time at which a token was last used, which any request may move on."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {table}")
        kept = [column.name not in ("active_at", "used_at") for column in cursor.description]
        return sorted(repr(tuple(compress(row, kept))) for row in cursor.fetchall())
