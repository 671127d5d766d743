"""Describing a change to a watched row, as the log has it. ``docs/record.md`` gives the format."""

import hmac
import secrets
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime
from typing import Any, TypeAlias

import orjson

from .. import crypto
from ..policy.columns import WATCHED
from . import sql

Values: TypeAlias = Mapping[str, Any]  # Some of a row's values, by column.

_QUEUE = "INSERT INTO audit_rowchange (body) SELECT unnest(%s::text[])"


def new_salt() -> str:
    return secrets.token_hex(16)


def row_key(table: str, pk: object) -> str:
    """Return what stands for one row of any table."""
    return f"{table}:{pk}"


def as_logged(table: str, values: Values, salt: str = "") -> dict[str, Any]:
    """Return values in the form that the log has, with a salted hash for each private one."""
    private = WATCHED[table].private
    logged = {}
    for column, value in values.items():
        logged[column] = _plain(value)
        if column in private:
            text = _as_text([column, logged[column]])
            logged[column] = hmac.digest(salt.encode(), text.encode(), "sha256")[:16].hex()
    return logged


def _plain(value: object) -> object:
    """Return a value as JSON can hold it, alike whether Python or the database supplied it."""
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat(timespec="microseconds")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, bytes | memoryview):
        return value.hex()
    if isinstance(value, dict | list | tuple):
        return _as_text(value)
    return value


def _as_text(content: object) -> str:
    return orjson.dumps(content, option=orjson.OPT_SORT_KEYS | orjson.OPT_NON_STR_KEYS).decode()


def describe(table: str, pk: object, before: Values | None, after: Values | None) -> str | None:
    """Return the marked text of a change, or ``None`` if nothing changed.

    The values are ``as_logged``. A new row has no ``before``, and a deleted one no ``after``.
    """
    if before is not None and after is not None:
        changed = [column for column in after if after[column] != before[column]]
        if not changed:
            return None
        before = {column: before[column] for column in changed}
        after = {column: after[column] for column in changed}
    change = {"table": table, "id": pk, "before": before, "after": after}
    change["nonce"] = secrets.token_hex(8)
    return _as_text(change | {"mark": _marks(change)[0]})


def is_marked(change: Values) -> bool:
    """Say whether a change was made by a holder of the card key, or of an earlier one."""
    return change["mark"] in _marks({name: change[name] for name in change if name != "mark"})


def _marks(change: Values) -> list[str]:
    return [mark[:16].hex() for mark in crypto.fingerprints("row change", _as_text(change))]


def queue(changes: Sequence[str]) -> list[sql.Write]:
    """Return the write, if any is needed, that queues changes for the sealer to log."""
    return [sql.Write(_QUEUE, [list(changes)])] if changes else []


def any_logged(table: str, columns: Iterable[str]) -> bool:
    """Say whether a change to any of these columns is logged."""
    return any(column in WATCHED[table].logged for column in columns)


def between(table: str, pk: object, before: Values, after: Values) -> list[str]:
    """Describe what a hand-written update does to a row whose table has no private column.

    ``after`` need have only the columns that are written.
    """
    columns = [column for column in after if column in WATCHED[table].logged]
    old = as_logged(table, {column: before[column] for column in columns})
    new = as_logged(table, {column: after[column] for column in columns})
    change = describe(table, pk, old, new)
    return [change] if change else []
