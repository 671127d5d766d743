"""The format of an archive file, which ``docs/record.md`` specifies. It needs no Django.

A file is a series of gzip members, so that ``zcat`` reads all of it and the service one block.
"""

import gzip
import zlib
from base64 import b64decode, b64encode
from collections.abc import Collection, Iterable, Sequence
from typing import BinaryIO, NamedTuple

import orjson

from .merkle import Tree
from .notes import Checkpoint, PublicKey

ARCHIVE_VERSION = 1
MAGIC = b"\x1f\x8b"
_LONGEST_LINE = 2**24
_MALFORMED = (ValueError, LookupError, TypeError, EOFError, gzip.BadGzipFile, zlib.error)


class BadArchive(Exception):
    """The file is not a whole, signed archive. The message says why."""


class Contents(NamedTuple):
    """What a file was found to hold: entries from ``first`` up to a checkpoint."""

    first: int
    checkpoint: Checkpoint


def heading(before: Tree, key: PublicKey) -> bytes:
    """Return the member that begins a file, whose entries follow those of the tree ``before``."""
    edge = [b64encode(node).decode() for node in before.edge]
    members = {"archive": ARCHIVE_VERSION, "after": before.size, "edge": edge}
    return _member([orjson.dumps(members | {"public_key": str(key)})])


def block(ids: Sequence[int], bodies: Sequence[bytes]) -> bytes:
    """Return the member that holds some entries, and the ids that they had in the database."""
    return _member([orjson.dumps(ids), *bodies])


def closing(checkpoint: Checkpoint) -> bytes:
    """Return the member that ends a file."""
    return _member([orjson.dumps({"checkpoint": checkpoint.note})])


def read_block(member: bytes) -> list[tuple[int, bytes]]:
    """Return the id and the bytes of each entry in a block."""
    ids, *bodies = gzip.decompress(member).splitlines()
    return list(zip(orjson.loads(ids), bodies, strict=True))


def check(file: BinaryIO, keys: Collection[PublicKey]) -> Contents:
    """Check that a file's entries are those that its checkpoint signs, or raise ``BadArchive``.

    With no ``keys``, the signature is held only to the key that the file names.
    """
    try:
        with gzip.open(file) as text:
            lines = iter(lambda: text.readline(_LONGEST_LINE), b"")
            begins = orjson.loads(next(lines, b""))
            if begins["archive"] != ARCHIVE_VERSION:
                raise BadArchive(f"Its format ({begins['archive']!r}) is not known here.")
            key = PublicKey.parse(str(begins["public_key"]))
            tree = Tree(begins["after"], [b64decode(node) for node in begins["edge"]])
            checkpoint = _grow(tree, lines)
            if next(lines, None):
                raise BadArchive("Something follows its checkpoint.")
    except _MALFORMED:
        raise BadArchive("It is damaged, or is not an archive.") from None
    if not checkpoint.is_signed_by(keys or [key]):
        raise BadArchive("It is not signed by the log's key.")
    if (checkpoint.size, checkpoint.root) != (tree.size, tree.root):
        raise BadArchive("These are not the entries that were signed.")
    return Contents(begins["after"] + 1, checkpoint)


def _grow(tree: Tree, lines: Iterable[bytes]) -> Checkpoint:
    """Add a file's entries to the tree, and return the checkpoint that follows them."""
    for line in lines:
        if line.startswith(b'{"checkpoint":'):
            return Checkpoint.parse(orjson.loads(line)["checkpoint"])
        if not line.startswith(b"["):
            tree.append(line.removesuffix(b"\n"))
    raise BadArchive("It is cut off: its checkpoint is missing.")


def _member(lines: Sequence[bytes]) -> bytes:
    return gzip.compress(b"".join(line + b"\n" for line in lines), mtime=0)
