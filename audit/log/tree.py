"""The Merkle tree as it is stored. A whole subtree's hash is in the seal of its last entry.

Subtrees of under sixteen entries are not stored, but hashed again from their entries.
"""

from collections.abc import Collection, Sequence

from django.db.models import Max

from ..models import Seal
from . import positions
from .proof import merkle
from .proof.merkle import HASH_BYTES, Span

_LOWEST_LEVEL = 4  # Of the subtrees that are stored. A leaf is at level 0.


class MissingSeal(Exception):
    """The tree has a hole, which only tampering can make."""


def size() -> int:
    """Return the number of sealed entries."""
    last: int | None = Seal.objects.aggregate(last=Max("position"))["last"]
    return last or 0


def current() -> merkle.Tree:
    """Load the tree's right edge, ready to be appended to."""
    last = size()
    return merkle.Tree(last, hashes(list(Span(0, last).subtrees())))


def root(at: int) -> bytes:
    """Return the root hash that the tree had with ``at`` entries."""
    return hashes([Span(0, at)])[0]


def to_store(nodes: bytes) -> bytes:
    """Return what a seal keeps of the hashes that ``merkle.Tree.append`` gave for its entry."""
    return nodes[_LOWEST_LEVEL * HASH_BYTES :]


def hashes(spans: Sequence[Span]) -> list[bytes]:
    """Return the hash of each span, or raise ``MissingSeal``."""
    parts = {part for span in spans for part in span.subtrees()}
    small = {part for part in parts if _level(part) < _LOWEST_LEVEL}
    known = _stored(parts - small) | _hashed_again(small)
    return [merkle.join([known[part] for part in span.subtrees()]) for span in spans]


def _level(part: Span) -> int:
    return (part.end - part.start).bit_length() - 1


def _stored(parts: Collection[Span]) -> dict[Span, bytes]:
    """Return the hashes of large subtrees, from their seals."""
    seals = Seal.objects.filter(position__in={part.end for part in parts})
    nodes = {
        seal.position: bytes(seal.nodes) if seal.leaves else to_store(bytes(seal.nodes))
        for seal in seals
    }
    found = {}
    for part in parts:
        if part.end not in nodes:
            raise MissingSeal(f"The seal at position {part.end} is missing.")
        offset = (_level(part) - _LOWEST_LEVEL) * HASH_BYTES
        found[part] = nodes[part.end][offset : offset + HASH_BYTES]
    return found


def _hashed_again(parts: Collection[Span]) -> dict[Span, bytes]:
    """Return the hashes of small subtrees, from their entries."""
    wanted = {index + 1 for part in parts for index in range(part.start, part.end)}
    leaves = positions.at(wanted)
    if missing := wanted - leaves.keys():
        raise MissingSeal(f"The entry at position {min(missing)} is missing.")
    found = {}
    for part in parts:
        subtree = merkle.Tree()
        for index in range(part.start, part.end):
            subtree.append(leaves[index + 1].body)
        found[part] = subtree.root
    return found
