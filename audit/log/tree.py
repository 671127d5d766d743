"""The Merkle tree as it is stored. A whole subtree's hash is in the seal of its last entry.

Subtrees of under sixteen entries are stored only on the edge at which a batch ended. Others are
hashed again from their entries. An archive keeps only the subtrees of its blocks, and larger ones.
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


def small_edge(grown: merkle.Tree) -> bytes:
    """Return the hashes of the subtrees of under sixteen entries on a tree's right edge."""
    count = (grown.size % 2**_LOWEST_LEVEL).bit_count()
    return b"".join(grown.edge[len(grown.edge) - count :])


def hashes(spans: Sequence[Span]) -> list[bytes]:
    """Return the hash of each span, or raise ``MissingSeal``."""
    parts = {part for span in spans for part in span.subtrees()}
    known = _in_seals(parts)
    known |= _in_blocks([part for part in parts - known.keys() if _level(part) >= BLOCK_LEVEL])
    known |= _hashed_again(parts - known.keys())
    return [merkle.join([known[part] for part in span.subtrees()]) for span in spans]


def _level(part: Span) -> int:
    return (part.end - part.start).bit_length() - 1


def _node(nodes: bytes, index: int) -> bytes:
    return nodes[index * HASH_BYTES : (index + 1) * HASH_BYTES]


def _in_seals(parts: Collection[Span]) -> dict[Span, bytes]:
    """Return the hashes that are in the seals at which these subtrees end."""
    found = {}
    for seal in Seal.objects.filter(position__in={part.end for part in parts}):
        lowest = _LOWEST_LEVEL if seal.leaves else 0
        for index in range(len(seal.nodes) // HASH_BYTES):
            width = 2 ** (lowest + index)
            found[Span(seal.position - width, seal.position)] = _node(bytes(seal.nodes), index)
        if seal.edge:
            small = Span(seal.position - seal.position % 2**_LOWEST_LEVEL, seal.position)
            for index, part in enumerate(small.subtrees()):
                found[part] = _node(bytes(seal.edge), index)
    return found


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
