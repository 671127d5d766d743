"""The Merkle tree as it is stored. A whole subtree's hash is in the seal of its last entry.

Subtrees of under sixteen entries are not stored, but hashed again from their entries. An
archive keeps only those of its blocks, and larger ones.
"""

from collections.abc import Collection, Sequence

from ..db import sql
from ..models import ArchivedBlock, Seal
from . import positions
from .proof import merkle
from .proof.merkle import HASH_BYTES, Span

BLOCK_LEVEL = ArchivedBlock.ENTRIES.bit_length() - 1
_LOWEST_LEVEL = 4  # Of the subtrees that are stored. A leaf is at level 0.
_SIZE = """
    SELECT greatest(max(position), (SELECT max(last) FROM audit_archive), 0) FROM audit_seal
"""


class MissingSeal(Exception):
    """The tree has a hole, which only tampering can make."""


def size() -> int:
    """Return the number of sealed entries."""
    ((last,),) = sql.run(_SIZE)
    return int(last)


def current() -> merkle.Tree:
    """Load the tree's right edge, ready to be appended to."""
    return as_of(size())


def as_of(last: int) -> merkle.Tree:
    """Load the right edge that the tree had with so many entries."""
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
    known = _in_seals([part for part in parts if _level(part) >= _LOWEST_LEVEL])
    known |= _in_blocks([part for part in parts - known.keys() if _level(part) >= BLOCK_LEVEL])
    known |= _hashed_again(parts - known.keys())
    return [merkle.join([known[part] for part in span.subtrees()]) for span in spans]


def _level(part: Span) -> int:
    return (part.end - part.start).bit_length() - 1


def _node(nodes: bytes, index: int) -> bytes:
    return nodes[index * HASH_BYTES : (index + 1) * HASH_BYTES]


def _in_seals(parts: Collection[Span]) -> dict[Span, bytes]:
    """Return the hashes of those subtrees whose seals are in the database."""
    seals = Seal.objects.filter(position__in={part.end for part in parts})
    nodes = {
        seal.position: bytes(seal.nodes) if seal.leaves else to_store(bytes(seal.nodes))
        for seal in seals
    }
    return {
        part: _node(nodes[part.end], _level(part) - _LOWEST_LEVEL)
        for part in parts
        if part.end in nodes
    }


def _in_blocks(parts: Collection[Span]) -> dict[Span, bytes]:
    """Return the hashes of subtrees of an archive's block or more."""
    ends = {part.end for part in parts}
    nodes = dict(ArchivedBlock.objects.filter(last__in=ends).values_list("last", "nodes"))
    if missing := ends - nodes.keys():
        raise MissingSeal(f"The seal at position {min(missing)} is missing.")
    return {part: _node(bytes(nodes[part.end]), _level(part) - BLOCK_LEVEL) for part in parts}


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
