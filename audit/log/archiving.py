"""Moving the play of a sealed period out of the database, into signed files.

A file is written, synced, read back and checked before anything is removed. One transaction then
lists it, removes its play and logs the act. So a crash leaves at most a file that nothing lists.
"""

import hashlib
import os
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, BinaryIO

from django.conf import settings
from django.db import connection
from django.db.models import Max, Model

from ..actors import Actor
from ..db import sql
from ..models import Archive, ArchivedBlock, ArchivedStretch, Entry, HandRecord
from ..problems import FORBIDDEN, INVALID
from . import archives, checkpoints, positions, tree
from .checkpoint_files import flush
from .journal import SETUP, journal_of
from .kinds import EntryKind, is_play
from .proof import archive_format, merkle
from .proof.notes import PublicKey

MOST_ENTRIES = 2**17  # In one file, and so in one transaction.
_ARCHIVERS_LOCK = 0xA2C1
_BLOCK = ArchivedBlock.ENTRIES
_MAY_REMOVE = "SELECT has_table_privilege('audit_entry', 'DELETE')"
_REMOVE_ENTRIES = "DELETE FROM audit_entry WHERE id = ANY(%b::bigint[])"
_REMOVE_SEALS = "DELETE FROM audit_seal WHERE entry_id = ANY(%b::bigint[])"


@dataclass
class Listing:
    """The rows that say where an archive's play is, built as its entries go by in order."""

    blocks: list[ArchivedBlock] = field(default_factory=list)
    stretches: list[ArchivedStretch] = field(default_factory=list)
    play: list[int] = field(default_factory=list)  # The ids of those entries.
    _latest: dict[str, ArchivedStretch] = field(default_factory=dict)  # By chain.

    def add(self, block: ArchivedBlock, entries: list[Entry], growing: merkle.Tree) -> None:
        """Add a block's entries to the tree, and fill in what its row says of them."""
        kinds = set()
        for entry in entries:
            nodes = growing.append(entry.body)
            if is_play(entry.kind, entry.data):
                kinds.add(entry.kind)
                self._place(entry, growing.size)
        block.last = growing.size
        block.nodes = nodes[tree.BLOCK_LEVEL * merkle.HASH_BYTES :]
        block.kinds = sorted(kinds)
        self.blocks.append(block)

    def _place(self, entry: Entry, position: int) -> None:
        stretch = self._latest.get(entry.chain)
        if stretch is None or len({stretch.hand, entry.hand} - {None}) > 1:
            stretch = ArchivedStretch(chain=entry.chain, first_seq=entry.seq, positions=[])
            self._latest[entry.chain] = stretch
            self.stretches.append(stretch)
        stretch.hand = stretch.hand or entry.hand
        stretch.last_seq = entry.seq
        stretch.last = position
        stretch.positions.append(position)
        self.play.append(entry.pk)


def archive_before(actor: Actor, day: date) -> Iterator[Archive]:
    """Archive what is signed of the gaming days before one, and yield each file as it is done.

    An archive ends at a whole block, so the last few hands may wait for the next.
    """
    if sql.run(_MAY_REMOVE) != [(True,)]:
        raise FORBIDDEN("Only the database's owner can archive. Connect as for `casino migrate`.")
    signed = checkpoints.latest()
    ended = HandRecord.objects.filter(day__lt=day).aggregate(last=Max("position"))["last"]
    last = min(ended or 0, signed.size if signed else 0) // _BLOCK * _BLOCK
    while archive := _archive_next(actor, last):
        yield archive


def _archive_next(actor: Actor, until: int) -> Archive | None:
    """Make the next archive of those that reach a position, or return ``None`` if all are made."""
    with journal_of(SETUP, actor) as journal:
        sql.lock(_ARCHIVERS_LOCK)
        after = archives.size()
        if until <= after:
            return None
        archive, listing = _write(after, min(until, after + MOST_ENTRIES))
        archive.save(force_insert=True)
        ArchivedBlock.objects.bulk_create(listing.blocks)
        ArchivedStretch.objects.bulk_create(listing.stretches, batch_size=1000)
        check(archive, checkpoints.public_keys())
        sql.run(_REMOVE_ENTRIES, [listing.play])
        sql.run(_REMOVE_SEALS, [listing.play])
        connection.check_constraints()  # Now, and not at the commit, under the chain's lock.
        journal.write(EntryKind.RECORD_ARCHIVED, as_logged(archive))
    return archive


def as_logged(archive: Archive) -> dict[str, Any]:
    """Return what the log says of an archive."""
    return {name: getattr(archive, name) for name in ("name", "first", "last", "size", "sha256")}


def _write(after: int, last: int) -> tuple[Archive, Listing]:
    """Write a range of positions to a new file that will outlast a crash."""
    folder = Path(settings.ARCHIVE_DIR)
    folder.mkdir(mode=0o750, parents=True, exist_ok=True)
    draft = folder / "archive.new"
    draft.unlink(missing_ok=True)
    archive = Archive(first=after + 1, last=last)
    try:
        with draft.open("x+b") as file:
            draft.chmod(0o440)
            listing = _fill(file, archive)
            file.flush()
            os.fsync(file.fileno())
            archive.size = file.tell()
            file.seek(0)
            archive.sha256 = hashlib.file_digest(file, "sha256").hexdigest()
        # With its hash in the name, no file replaces one that another copy of the database lists.
        archive.name = f"{archive.first:012}-{last:012}-{archive.sha256[:12]}.jsonl.gz"
        draft.replace(archives.path_of(archive))
    finally:
        draft.unlink(missing_ok=True)
    flush(folder)
    flush(folder.parent)
    return archive, listing


def _fill(file: BinaryIO, archive: Archive) -> Listing:
    """Write an archive's entries, and sign them if they are the ones that were signed before."""
    signer = checkpoints.signer()
    growing = tree.as_of(archive.first - 1)
    listing = Listing()
    file.write(archive_format.heading(growing, signer.public))
    for after in range(growing.size, archive.last, _BLOCK):
        entries = [entry for _, entry in positions.between(after, after + _BLOCK, _BLOCK)]
        if len(entries) != _BLOCK or not all(map(_is_intact, entries)):
            raise _not_as_signed(archive)
        member = archive_format.block(
            [entry.pk for entry in entries], [entry.body for entry in entries]
        )
        block = ArchivedBlock(archive=archive, offset=file.tell(), length=len(member))
        block.sha256 = hashlib.sha256(member).hexdigest()
        listing.add(block, entries, growing)
        file.write(member)
    if not _was_signed(growing):
        raise _not_as_signed(archive)
    file.write(archive_format.closing(signer.sign(growing.size, growing.root)))
    return listing


def _is_intact(entry: Entry) -> bool:
    return hashlib.sha256(entry.body).digest() == entry.hash


def _was_signed(earlier: merkle.Tree) -> bool:
    """Say whether the latest checkpoint is the log's own, and grew from this tree."""
    signed = checkpoints.latest()
    if signed is None or not signed.is_signed_by(checkpoints.public_keys()):
        return False
    try:
        proof = tree.hashes(merkle.consistency_path(earlier.size, signed.size))
    except tree.MissingSeal:
        return False
    return merkle.proves_consistency(earlier.size, earlier.root, signed.size, signed.root, proof)


def _not_as_signed(archive: Archive) -> Exception:
    return INVALID(
        f"Positions {archive.first} to {archive.last} are not as they were signed, so they were "
        "not archived. Run `casino verify`."
    )


def check_present(archive: Archive) -> None:
    """Refuse unless an archive's file is there, at its full length. It reads none of it."""
    try:
        size = archives.path_of(archive).stat().st_size
    except OSError as error:
        raise archives.unreadable(archive, f"{error.strerror}.") from None
    if size != archive.size:
        raise archives.unreadable(archive, "It has been altered.")


def check(archive: Archive, keys: Collection[PublicKey]) -> None:
    """Refuse unless an archive's file is whole and signed, and its rows say just what it holds."""
    try:
        with archives.path_of(archive).open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != archive.sha256:
                raise archives.unreadable(archive, "It has been altered.")
            file.seek(0)
            contents = archive_format.check(file, keys)
    except OSError as error:
        raise archives.unreadable(archive, f"{error.strerror}.") from None
    except archive_format.BadArchive as error:
        raise archives.unreadable(archive, str(error)) from None
    if contents.first != archive.first or not _is_listed(archive, contents.checkpoint.root):
        raise archives.unreadable(archive, "The database does not list just what it holds.")


def _is_listed(archive: Archive, root: bytes) -> bool:
    """Say whether reading an archive by its rows gives this root, and those same rows."""
    span = (archive.first, archive.last)
    blocks = list(archive.blocks.order_by("last"))
    stored = [_values(block) for block in blocks]
    try:
        growing = tree.as_of(archive.first - 1)
    except tree.MissingSeal:
        return False
    due = Listing()
    for block in blocks:
        held = zip(archives.positions_in(block), archives.read(block), strict=True)
        due.add(block, [archives.as_entry(position, *line) for position, line in held], growing)
    stretches = ArchivedStretch.objects.filter(last__range=span).order_by("last")
    stored += map(_values, stretches)
    rows = [*due.blocks, *sorted(due.stretches, key=lambda stretch: stretch.last)]
    return growing.root == root and stored == [_values(row) for row in rows]


def _values(row: Model) -> list[Any]:
    return [getattr(row, each.attname) for each in row._meta.concrete_fields]
