"""Hand-written statements, for the path that every action takes.

Building a query costs the ORM more than running it costs PostgreSQL, so these few are written out,
and prepared once for each connection. Everything else uses the ORM.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

import orjson
import psycopg
from django.contrib.postgres.fields import ArrayField
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import JSONField, Model
from django.db.models.base import ModelState
from psycopg.types.numeric import Int8BinaryDumper, Int8Dumper

from ..problems import Refusal

M = TypeVar("M", bound=Model)


class Write(NamedTuple):
    """A statement that gives no rows, and has yet to be run."""

    statement: str
    params: Sequence[Any]


_held = ContextVar[list[Write] | None]("held", default=None)


def run(statement: str, params: Sequence[Any] = ()) -> list[Any]:
    """Run a statement, and return its rows if it gives any."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.connection is None:
        database.ensure_connection()
    wrap = database.make_debug_cursor if database.queries_logged else database.make_cursor
    with database.wrap_database_errors:
        statement, cursor = _cursor(database.connection, statement)
    wrap(cursor).execute(statement, params)  # type: ignore[arg-type]
    return cursor.fetchall() if cursor.pgresult and cursor.pgresult.nfields else []


def _cursor(connection: psycopg.Connection[Any], statement: str) -> tuple[str, psycopg.Cursor[Any]]:
    """Return the connection's cursor for a statement, with the string to give to it.

    A cursor keeps its converters for as long as it is given the very same string.
    """
    kept: dict[str, tuple[str, psycopg.Cursor[Any]]] = vars(connection).setdefault("kept", {})
    if statement not in kept:
        if len(kept) >= (connection.prepared_max or 0):
            del kept[next(iter(kept))]
        cursor = psycopg.Cursor(connection)  # Django's own cursors cannot prepare.
        # By default a number's type goes by its size, and each mix of types is prepared apart.
        for dumper in (Int8BinaryDumper, Int8Dumper):
            cursor.adapters.register_dumper(int, dumper)
        kept[statement] = statement, cursor
    return kept[statement]


def run_together(writes: Sequence[Write]) -> None:
    """Run several writes as one statement.

    None sees another's effect, and no two may touch one row.
    """
    if writes:
        statement = _joined(tuple(write.statement for write in writes))
        run(statement, [param for write in writes for param in write.params])


def write(writes: Sequence[Write]) -> None:
    """Run several writes as one statement: at once, or as late as ``holding`` allows."""
    held = _held.get()
    if held is None:
        run_together(writes)
    else:
        _send(held)
        held += writes


@contextmanager
def holding() -> Iterator[list[Write]]:
    """Keep a ``write`` back until the next statement, so that the block's last can go with it.

    An exception drops what is held, so it must roll the transaction back. A recorded refusal
    commits, and so drops nothing.
    """
    held: list[Write] = []

    def send_first(execute: Callable[..., Any], *statement: Any) -> Any:
        _send(held)
        return execute(*statement)

    outer = _held.set(held)
    try:
        with connections[DEFAULT_DB_ALIAS].execute_wrapper(send_first):
            yield held
    except Refusal as refusal:
        if refusal.problem.recorded:
            _send(held)
        raise
    finally:
        _held.reset(outer)
    _send(held)


def _send(held: list[Write]) -> None:
    """Run the held writes. The list is emptied first, or running them would send them again."""
    if held:
        writes = held.copy()
        held.clear()
        run_together(writes)


@lru_cache(maxsize=256)
def _joined(statements: tuple[str, ...]) -> str:
    """Join statements into one, with all but the last in a ``WITH`` clause."""
    *others, last = statements
    steps = ", ".join(f"write_{place} AS ({each})" for place, each in enumerate(others))
    return f"WITH {steps} {last}" if others else last


def lock(kind: int, number: int | None = None) -> None:
    """Wait for an advisory lock, and hold it until the transaction ends."""
    if number is None:
        run("SELECT pg_advisory_xact_lock(%s)", [kind])
    else:
        run("SELECT pg_advisory_xact_lock(%s::int, %s::int)", [kind, number % 2**31])


def among(values: Collection[Any]) -> tuple[str, Any]:
    """Return the SQL that tests a column for any of these values, and its parameter.

    One value is compared directly, as PostgreSQL would plan an array of one every time.
    """
    if len(values) == 1:
        return "= %s", next(iter(values))
    return "= ANY(%s)", list(values)


class Columns(Generic[M]):
    """A model's columns: to select them, to build an instance of a row, and to write changes."""

    def __init__(self, model: type[M], without: Collection[str] = ()) -> None:
        fields = [field for field in model._meta.concrete_fields if field.attname not in without]
        self.model = model
        self.table = model._meta.db_table
        self.names = [field.attname for field in fields]
        self.selected = ", ".join(f"{self.table}.{field.column}" for field in fields)
        self._json = [field.attname for field in fields if isinstance(field, JSONField)]
        self._mutable_places = {
            place for place, field in enumerate(fields) if isinstance(field, JSONField | ArrayField)
        }
        self._values = itemgetter(*self.names)

    def load(self, row: Sequence[Any]) -> M:
        """Build an instance from a row of the ``selected`` columns.

        It is done as unpickling would do it: the model's ``__init__`` costs more than the query.
        """
        values = dict(zip(self.names, row, strict=True))
        for name in self._json:
            values[name] = values[name] and orjson.loads(values[name])
        instance = object.__new__(self.model)
        instance.__dict__ = values
        instance._state = ModelState()
        instance._state.adding = False
        instance._state.db = DEFAULT_DB_ALIAS
        return instance

    def values(self, instance: M) -> Sequence[Any]:
        """Return the instance's values as they are now, to give to ``changes`` later."""
        values = list(self._values(instance.__dict__))
        for place in self._mutable_places:
            # As JSON, which a change in place cannot reach, and in which true is not 1.
            values[place] = orjson.dumps(values[place])
        return values

    def by_name(self, kept: Sequence[Any]) -> dict[str, Any]:
        """Return what ``values`` kept, as the instance had it."""
        return {
            name: orjson.loads(value) if place in self._mutable_places else value
            for place, (name, value) in enumerate(zip(self.names, kept, strict=True))
        }

    def changes(self, instance: M, before: Sequence[Any] | None) -> list[Write]:
        """Return the write, if any is needed, of each column that differs from ``before``."""
        return self.writes(instance, self.changed(instance, before))

    def changed(self, instance: M, before: Sequence[Any] | None) -> dict[str, Any]:
        """Return the value of each column that differs from ``before``."""
        after = self.values(instance)
        if after == before:
            return {}
        return {
            name: instance.__dict__[name]
            for place, name in enumerate(self.names)
            if name != "id" and (before is None or before[place] != after[place])
        }

    def writes(self, instance: M, changed: dict[str, Any]) -> list[Write]:
        """Return the write, if any is needed, of some columns' new values."""
        if not changed:
            return []
        changed = dict(changed)
        for name in self._json:
            if changed.get(name) is not None:
                changed[name] = orjson.dumps(changed[name]).decode()
        assignments = ", ".join(f"{name} = %s" for name in changed)
        statement = f"UPDATE {self.table} SET {assignments} WHERE id = %s"  # noqa: S608
        return [Write(statement, [*changed.values(), instance.pk])]

    def update(self, instance: M, before: Sequence[Any] | None) -> None:
        """Save each column that differs from ``before``, or every column if that is ``None``."""
        run_together(self.changes(instance, before))
