"""The sealer, which gives entries their place in one Merkle tree, off the action path."""

from collections.abc import Iterator
from itertools import zip_longest

from django.db import transaction

from ..db import sql
from ..models import Entry, HandRecord, HandSeat, LogIndex, Seal
from ..models.log import SHORT_HASH_BYTES
from . import rows, tree
from .kinds import EntryKind, is_play
from .ledger import index_row, ledger_rows
from .proof import merkle

BATCH = 2000
_SEALERS_LOCK = 0x5EA1
_ENTRY = sql.Columns(Entry)
_TAKE = f"""
    WITH taken AS (
        DELETE FROM audit_unsealed
        WHERE entry_id = ANY(ARRAY(SELECT entry_id FROM audit_unsealed ORDER BY 1 LIMIT %s))
        RETURNING entry_id
    )
    SELECT {_ENTRY.selected} FROM audit_entry
    WHERE id = ANY(ARRAY(SELECT entry_id FROM taken)) ORDER BY id
"""  # noqa: S608


@transaction.atomic
def seal_batch() -> int:
    """Seal the oldest waiting entries, and say how many.

    A chain is locked while it is appended to, so within a chain the order of ids is the order of
    commits. Across chains it is not, which is why readers page by position and never by id.
    """
    sql.lock(_SEALERS_LOCK)
    rows.log_waiting_changes()
    entries = [_ENTRY.load(row) for row in sql.run(_TAKE, [BATCH])]
    if not entries:
        return 0
    growing = tree.current()
    placed = list(enumerate(entries, growing.size + 1))
    Seal.objects.bulk_create(_seals(growing, entries))
    hands = [
        ledger_rows(entry, position)
        for position, entry in placed
        if entry.kind == EntryKind.HAND_CLOSED
    ]
    HandRecord.objects.bulk_create(record for record, _ in hands)
    HandSeat.objects.bulk_create(seat for _, seats in hands for seat in seats)
    index_rows = (index_row(entry, position) for position, entry in placed)
    LogIndex.objects.bulk_create(row for row in index_rows if row)
    return len(entries)


def _seals(growing: merkle.Tree, entries: list[Entry]) -> Iterator[Seal]:
    """Add entries to the tree, and yield a seal for each run of them."""
    leaves = []
    for entry, following in zip_longest(entries, entries[1:]):
        nodes = growing.append(entry.body)
        leaves.append(nodes[:SHORT_HASH_BYTES])
        goes_on = following is not None and following.pk == entry.pk + 1
        if goes_on and growing.size % Seal.LONGEST_RUN and is_play(entry.kind, entry.data):
            continue
        yield Seal(
            position=growing.size,
            entry_id=entry.pk,
            nodes=tree.to_store(nodes),
            run=len(leaves),
            leaves=b"".join(leaves),
            edge=b"" if following else tree.small_edge(growing),
        )
        leaves = []


def seal_backlog(most_batches: int = 50) -> None:
    """Seal batches until no entry waits, or until ``most_batches`` are done."""
    for _ in range(most_batches):
        if seal_batch() < BATCH:
            return
