"""The base of each model whose rows ``verify`` holds to the log.

Within a transaction, the ORM's write to such a row also queues a ``RowChange``, marked under the
card key, which the sealer logs. Any other write queues nothing, and so fails the next check.
"""

from collections.abc import Collection, Iterable
from typing import Any, TypeVar

from django.db import connection, models

from ..db import row_changes, sql
from ..db.row_changes import Values, as_logged, row_key
from ..policy.columns import WATCHED

M = TypeVar("M", bound=models.Model)

_SALTS = "SELECT key, salt FROM audit_rowsalt WHERE key = ANY(%s)"
_KEEP_SALTS = """
    INSERT INTO audit_rowsalt (key, salt) SELECT * FROM unnest(%s::text[], %s::text[])
    ON CONFLICT (key) DO UPDATE SET salt = excluded.salt
"""
_DROP_SALTS = "DELETE FROM audit_rowsalt WHERE key = ANY(%s)"


class RowChange(models.Model):
    """A change to a watched row, which waits for the sealer to log it."""

    body = models.TextField()

    def __str__(self) -> str:
        return f"waiting change {self.pk}"


class RowSalt(models.Model):
    """The salt under which the log has the hashes of one row's private columns.

    It is replaced whenever one of them changes, so nobody can test a guess at an earlier value.
    """

    key = models.CharField(primary_key=True, max_length=100)
    salt = models.CharField(max_length=32)

    def __str__(self) -> str:
        return f"salt of {self.key}"


class WatchedQuerySet(models.QuerySet[M]):
    """A queryset whose writes to many rows are logged."""

    def update(self, **values: Any) -> int:
        if not _is_logged(self.model, values):
            return super().update(**values)
        before = _lock_and_read(self)
        count = models.QuerySet(self.model).filter(pk__in=before).update(**values)
        _log(self.model, before, _read(self.model, before))
        return count

    def delete(self) -> tuple[int, dict[str, int]]:
        if not _is_logged(self.model):
            return super().delete()
        before = _lock_and_read(self)
        deleted = models.QuerySet(self.model).filter(pk__in=before).delete()
        _log(self.model, before, {})
        return deleted

    delete.queryset_only = True  # type: ignore[attr-defined]  # As Django's own is.

    def bulk_create(self, objs: Iterable[M], *args: Any, **options: Any) -> list[M]:
        if not _is_logged(self.model):
            return super().bulk_create(objs, *args, **options)
        if args or options:
            raise TypeError("To be logged, each row must be added, so bulk_create takes no option.")
        added = super().bulk_create(objs)
        _log(self.model, {}, _read(self.model, [row.pk for row in added]))
        return added

    def log_as_added(self) -> None:
        """Log these rows, which the present command has added without the ORM."""
        _log(self.model, {}, _values(self))


class Watched(models.Model):
    """A model with logged or private columns in ``audit/policy/columns.toml``."""

    objects = WatchedQuerySet.as_manager()

    class Meta:
        abstract = True

    def save_base(self, *args: Any, **options: Any) -> None:
        model = type(self)
        if not _is_logged(model, options.get("update_fields")):
            return super().save_base(*args, **options)
        is_new = self.pk is None or options.get("force_insert")
        before = {} if is_new else _lock_and_read(models.QuerySet(model).filter(pk=self.pk))
        super().save_base(*args, **options)
        return _log(model, before, _read(model, [self.pk]))

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        model = type(self)
        if not _is_logged(model):
            return super().delete(*args, **options)
        before = _lock_and_read(models.QuerySet(model).filter(pk=self.pk))
        deleted = super().delete(*args, **options)
        _log(model, before, {})
        return deleted


def _is_logged(model: type[models.Model], fields: Collection[str] | None = None) -> bool:
    """Say whether a write is in a transaction, and may touch a watched column."""
    if not connection.in_atomic_block:
        return False
    watched = WATCHED[model._meta.db_table].watched
    return fields is None or any(name in watched or f"{name}_id" in watched for name in fields)


def _values(rows: models.QuerySet[Any]) -> dict[Any, Values]:
    """Return the watched columns of some rows, by primary key."""
    columns = WATCHED[rows.model._meta.db_table].watched
    found = rows.values_list("pk", *columns)
    return {pk: dict(zip(columns, values, strict=True)) for pk, *values in found}


def _lock_and_read(rows: models.QuerySet[Any]) -> dict[Any, Values]:
    return _values(rows.select_for_update(no_key=True, of=("self",)))


def _read(model: type[models.Model], pks: Iterable[Any]) -> dict[Any, Values]:
    return _values(models.QuerySet(model).filter(pk__in=list(pks)))


def _log(model: type[models.Model], before: dict[Any, Values], after: dict[Any, Values]) -> None:
    """Queue what has become of some rows, and keep their salts up to date."""
    table = model._meta.db_table
    private = WATCHED[table].private
    keys = [row_key(table, pk) for pk in before]
    salts = dict(sql.run(_SALTS, [keys])) if private and keys else {}
    fresh: dict[str, str] = {}
    changes = []
    for pk in before | after:
        key = row_key(table, pk)
        old, new = before.get(pk), after.get(pk)
        salt = salts.get(key, "")
        if new and any(not old or old[column] != new[column] for column in private):
            fresh[key] = row_changes.new_salt()
        was = old and as_logged(table, old, salt)
        now = new and as_logged(table, new, fresh.get(key, salt))
        if change := row_changes.describe(table, pk, was, now):
            changes.append(change)
    writes = row_changes.queue(changes)
    if fresh:
        writes.append(sql.Write(_KEEP_SALTS, [list(fresh), list(fresh.values())]))
    if salts and not after:
        writes.append(sql.Write(_DROP_SALTS, [keys]))
    sql.run_together(writes)
