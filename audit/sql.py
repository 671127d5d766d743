"""Hand-written statements, for the path that every action takes.

Building a query costs the ORM more than running it costs PostgreSQL, so these few are written out,
and prepared once for each connection. Everything else uses the ORM.
"""

import json
from collections.abc import Collection, Sequence
from typing import Any, Generic, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import JSONField, Model

M = TypeVar("M", bound=Model)


def run(statement: str, params: Sequence[Any] = ()) -> list[Any]:
    """The rows of a statement, if it gives any."""
    database = connections[DEFAULT_DB_ALIAS]
    database.ensure_connection()
    raw = psycopg.Cursor(database.connection)  # Django's own cursors cannot prepare.
    wrap = database.make_debug_cursor if database.queries_logged else database.make_cursor
    with wrap(raw) as cursor:  # type: ignore[arg-type]
        cursor.execute(statement, params)
        return raw.fetchall() if raw.pgresult and raw.pgresult.nfields else []


class Columns(Generic[M]):
    """A model's columns: to select them, to build an instance of a row, and to write changes."""

    def __init__(self, model: type[M], without: Collection[str] = ()) -> None:
        fields = [f for f in model._meta.concrete_fields if f.attname not in without]
        self.model, self.table = model, model._meta.db_table
        self.names = [field.attname for field in fields]
        self.selected = ", ".join(f"{self.table}.{field.column}" for field in fields)
        self._json = {field.attname for field in fields if isinstance(field, JSONField)}

    def load(self, row: Sequence[Any]) -> M:
        values = [
            json.loads(value) if name in self._json and value is not None else value
            for name, value in zip(self.names, row, strict=True)
        ]
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, values)

    def values(self, instance: M) -> list[Any]:
        return [instance.__dict__[name] for name in self.names]

    def update(self, instance: M, before: Sequence[Any] | None) -> None:
        """Write each column that differs from ``before``."""
        changed = {
            name: json.dumps(value) if name in self._json and value is not None else value
            for place, (name, value) in enumerate(
                zip(self.names, self.values(instance), strict=True)
            )
            if name != "id" and (before is None or value != before[place])
        }
        if changed:
            columns = ", ".join(f"{name} = %s" for name in changed)
            statement = f"UPDATE {self.table} SET {columns} WHERE id = %s"  # noqa: S608
            run(statement, [*changed.values(), instance.pk])
