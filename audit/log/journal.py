"""Appending to the log. ``docs/record.md`` specifies the format, which must never change."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, TypeAlias

import orjson
from django.utils import timezone

from ..actors import Actor
from ..db import sql
from ..models import Chain
from ..problems import one_transaction
from .kinds import EntryKind

LOG_VERSION = 1
GENESIS = bytes(32)

# The chains that belong to no table.
ACCESS, CAGE, DISPUTES, SETUP = SHARED = ("access", "cage", "disputes", "setup")

Head: TypeAlias = tuple[int, bytes]  # The number and the hash of a chain's last entry.

_HEAD = "SELECT seq, hash FROM audit_entry WHERE chain = %s ORDER BY seq DESC LIMIT 1"
_APPEND = "INSERT INTO audit_entry (chain, seq, kind, hand, hash, body) VALUES "
_MOST_ROWS = 100  # In one statement.
_ENCODER = json.JSONEncoder(ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def canonical(content: Any) -> bytes:
    """RFC 8785 form. For what the log holds (ASCII names, and no fractions) that is plain JSON."""
    try:
        return orjson.dumps(content, option=orjson.OPT_SORT_KEYS)
    except TypeError:  # Such as a number beyond 64 bits, in an entry that has been altered.
        return _ENCODER.encode(content).encode()


def table_chain(table_id: int) -> str:
    return f"table:{table_id}"


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


class Journal:
    """The entries that one command adds to one chain. Flush it in the command's transaction."""

    def __init__(self, chain: str, actor: Actor) -> None:
        self.chain = chain
        self.actor = actor
        # Where its postings belong in the reports: a table's game, dealer and shift.
        self.place: Callable[[], dict[str, Any]] = dict
        self._pending: list[dict[str, Any]] = []

    def write(
        self,
        kind: EntryKind,
        data: Mapping[str, Any],
        *,
        hand: int | None = None,
        actor: Actor | None = None,
    ) -> None:
        who = (actor or self.actor).as_logged()
        self._pending.append({"kind": str(kind), "actor": who, "hand": hand, "data": data})

    @property
    def has_entries(self) -> bool:
        return bool(self._pending)

    def lock(self) -> None:
        """Take the chain's lock. A table's chain is guarded by the table's own row instead."""
        if self.chain in SHARED:
            Chain.objects.select_for_update(no_key=True).get_or_create(name=self.chain)

    def flush(self, head: Head | None = None) -> Head | None:
        """Append after ``head``, if the caller knows it. Gives the chain's new head."""
        if not self._pending:
            return head
        self.lock()
        head, writes = self.drain(head or next(iter(sql.run(_HEAD, [self.chain])), (0, GENESIS)))
        sql.run_together(writes)
        return head

    def drain(self, head: Head) -> tuple[Head, list[sql.Write]]:
        """For a caller with more to write at once: the new head, and what it has still to run."""
        seq, previous = head
        common = {"v": LOG_VERSION, "chain": self.chain, "time": timestamp(timezone.now())}
        rows: list[tuple[object, ...]] = []
        for fields in self._pending:
            if len(rows) == _MOST_ROWS:
                sql.run(*_append(rows))
                rows = []
            seq += 1
            body = canonical(common | fields | {"seq": seq, "prev": previous.hex()})
            previous = hashlib.sha256(body).digest()
            rows.append((self.chain, seq, fields["kind"], fields["hand"], previous, body))
        self._pending.clear()
        return (seq, previous), [_append(rows)] if rows else []


def _append(rows: list[tuple[object, ...]]) -> sql.Write:
    """Row by row, as psycopg sends a few values far faster than it sends arrays."""
    values = ", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(rows))
    return sql.Write(_APPEND + values, [value for row in rows for value in row])


@contextmanager
def journal_of(chain: str, actor: Actor) -> Iterator[Journal]:
    """A transaction that appends to a chain as it ends, once its other locks are held."""
    journal = Journal(chain, actor)
    with one_transaction():
        yield journal
        journal.flush()


def record(chain: str, actor: Actor, kind: EntryKind, data: Mapping[str, Any]) -> None:
    """Append one entry, as the last write of a transaction."""
    with journal_of(chain, actor) as journal:
        journal.write(kind, data)
