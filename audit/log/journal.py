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
from ..db import packing, sql
from ..models import Chain, Entry
from ..models.log import SHORT_HASH_BYTES
from ..problems import one_transaction
from .kinds import EntryKind, is_play

LOG_VERSION = 1
GENESIS = bytes(32)

# The chains that belong to no table.
ACCESS = "access"
CAGE = "cage"
DISPUTES = "disputes"
SETUP = "setup"
SHARED = (ACCESS, CAGE, DISPUTES, SETUP)

Head: TypeAlias = tuple[int, bytes]  # The number and the hash of a chain's last entry.

_ENTRY = sql.Columns(Entry)
_LAST = f"SELECT {_ENTRY.selected} FROM audit_entry WHERE chain = %s ORDER BY seq DESC LIMIT 1"  # noqa: S608
_APPEND = "INSERT INTO audit_entry (chain, seq, kind, hand, hash, body) VALUES "
_MOST_ROWS = 100  # In one statement.
_ENCODER = json.JSONEncoder(ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def canonical(content: Any) -> bytes:
    """Encode content as JSON in the canonical form of RFC 8785.

    For what the log holds (ASCII names, and no fractions) that is plain JSON with sorted keys.
    """
    try:
        return orjson.dumps(content, option=orjson.OPT_SORT_KEYS)
    except TypeError:  # Such as a number beyond 64 bits, in an entry that has been altered.
        return _ENCODER.encode(content).encode()


def table_chain(table_id: int) -> str:
    """Return the name of a table's chain."""
    return f"table:{table_id}"


def tournament_chain(tournament_id: int) -> str:
    """Return the name of a tournament's chain. Each of its tables has one too."""
    return f"tournament:{tournament_id}"


def timestamp(moment: datetime) -> str:
    """Format a moment as the log does: in UTC, to the microsecond."""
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
        """Queue an entry for the next flush. It is the journal's actor's, unless one is given."""
        who = (actor or self.actor).as_logged()
        self._pending.append({"kind": str(kind), "actor": who, "hand": hand, "data": data})

    @property
    def has_entries(self) -> bool:
        return bool(self._pending)

    def lock(self) -> None:
        """Take the chain's lock. A table's or a tournament's is guarded by its own row instead."""
        if self.chain in SHARED:
            Chain.objects.select_for_update(no_key=True).get_or_create(name=self.chain)

    def flush(self, head: Head | None = None) -> Head | None:
        """Append the queued entries, and return the chain's new head.

        A caller that knows the present ``head`` saves a query by giving it.
        """
        if not self._pending:
            return head
        self.lock()
        head, writes = self.drain(head or _stored_head(self.chain))
        sql.run_together(writes)
        return head

    def drain(self, head: Head) -> tuple[Head, list[sql.Write]]:
        """Chain the queued entries after ``head``, for a caller with more to write at once.

        Return the new head, and the writes that the caller has still to run.
        """
        seq, previous = head
        now = timezone.now()
        common = {"v": LOG_VERSION, "chain": self.chain, "time": timestamp(now)}
        rows: list[tuple[object, ...]] = []
        for fields in self._pending:
            if len(rows) == _MOST_ROWS:
                sql.run(*_insert_of(rows))
                rows = []
            seq += 1
            body = canonical(common | fields | {"seq": seq, "prev": previous.hex()})
            digest = hashlib.sha256(body).digest()
            filed = packing.Filed(seq, fields["kind"], fields["hand"])
            if is_play(filed.kind, fields["data"]):
                packed = packing.pack(body, filed, previous, now)
                rows.append((self.chain, *filed, digest[:SHORT_HASH_BYTES], packed))
            else:
                rows.append((self.chain, *filed, digest, body))
            previous = digest
        self._pending.clear()
        writes = [_insert_of(rows)] if rows else []
        return (seq, previous), writes


def _stored_head(chain: str) -> Head:
    for row in sql.run(_LAST, [chain]):
        last = _ENTRY.load(row)
        return last.seq, last.hash
    return 0, GENESIS


def _insert_of(rows: list[tuple[object, ...]]) -> sql.Write:
    """Build the statement that inserts these entries.

    It lists them row by row, as psycopg sends a few values far faster than it sends arrays.
    """
    values = ", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(rows))
    return sql.Write(_APPEND + values, [value for row in rows for value in row])


@contextmanager
def journal_of(chain: str, actor: Actor) -> Iterator[Journal]:
    """Open a transaction with a journal for a chain.

    The journal is flushed as the block ends, once the transaction's other locks are held.
    """
    journal = Journal(chain, actor)
    with one_transaction():
        yield journal
        journal.flush()


def record(chain: str, actor: Actor, kind: EntryKind, data: Mapping[str, Any]) -> None:
    """Append one entry, as the last write of a transaction."""
    with journal_of(chain, actor) as journal:
        journal.write(kind, data)
