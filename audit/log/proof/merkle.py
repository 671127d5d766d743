"""The Merkle tree of RFC 6962: growing it, proving things of it, and checking those proofs."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

HASH_BYTES = 32
EMPTY_ROOT = hashlib.sha256().digest()


class Span(NamedTuple):
    """The leaves from ``start`` up to ``end``, counted from 0."""

    start: int
    end: int

    def subtrees(self) -> Iterator["Span"]:
        """Yield the whole subtrees that the span is made of, largest first."""
        start = self.start
        while start < self.end:
            width = 1 << ((self.end - start).bit_length() - 1)
            yield Span(start, start + width)
            start += width

    def halves(self) -> tuple["Span", "Span"]:
        """Split the span as the tree does: the left part is the largest power of two that fits."""
        middle = self.start + (1 << ((self.end - self.start - 1).bit_length() - 1))
        return Span(self.start, middle), Span(middle, self.end)


def leaf_hash(content: bytes) -> bytes:
    return hashlib.sha256(b"\0" + content).digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    return hashlib.sha256(b"\1" + left + right).digest()


def join(subtrees: Sequence[bytes]) -> bytes:
    """Return the hash of a span, from those of its whole subtrees."""
    if not subtrees:
        return EMPTY_ROOT
    joined = subtrees[-1]
    for left in reversed(subtrees[:-1]):
        joined = node_hash(left, joined)
    return joined


@dataclass(slots=True)
class Tree:
    """A growing Merkle tree. It keeps only its right edge, which is all that growing takes."""

    size: int = 0
    edge: list[bytes] = field(default_factory=list)

    def append(self, content: bytes) -> bytes:
        """Add a leaf. Return its hash, followed by that of each subtree that it completes."""
        nodes = [leaf_hash(content)]
        # Each 1 at the low end of the size, in binary, is a subtree that the new leaf doubles.
        while self.size >> (len(nodes) - 1) & 1:
            nodes.append(node_hash(self.edge.pop(), nodes[-1]))
        self.edge.append(nodes[-1])
        self.size += 1
        return b"".join(nodes)

    @property
    def root(self) -> bytes:
        return join(self.edge)


def inclusion_path(index: int, size: int) -> list[Span]:
    """Return the spans whose hashes prove that a leaf is in a tree, from the leaf upward."""
    span = Span(0, size)
    path = []
    while span.end - span.start > 1:
        left, right = span.halves()
        if index < left.end:
            span = left
            path.append(right)
        else:
            span = right
            path.append(left)
    return path[::-1]


def consistency_path(earlier: int, size: int) -> list[Span]:
    """Return the spans whose hashes prove that a tree of ``earlier`` leaves only grew."""
    span = Span(0, size)
    path = []
    while span.end != earlier:
        left, right = span.halves()
        if earlier <= left.end:
            span = left
            path.append(right)
        else:
            span = right
            path.append(left)
    if span.start > 0:  # Otherwise its hash is the earlier root, which the checker has.
        path.append(span)
    return path[::-1]


def proves_inclusion(
    leaf: bytes, index: int, size: int, proof: Sequence[bytes], root: bytes
) -> bool:
    """Say whether a proof puts a leaf's hash at ``index`` in the tree with this root."""
    if not 0 <= index < size or len(leaf) != HASH_BYTES:
        return False
    path = inclusion_path(index, size)
    for span, other in zip(path, proof, strict=False):
        leaf = node_hash(other, leaf) if span.end <= index else node_hash(leaf, other)
    return len(proof) == len(path) and leaf == root


def proves_consistency(
    earlier: int, earlier_root: bytes, size: int, root: bytes, proof: Sequence[bytes]
) -> bool:
    """Say whether a proof shows that the later tree begins with all of the earlier one."""
    if not 0 < earlier <= size:
        return False
    path = consistency_path(earlier, size)
    if len(proof) != len(path):
        return False
    old = new = earlier_root
    for span, other in zip(path, proof, strict=True):
        if span.end == earlier:
            old = new = other
        elif span.end < earlier:
            old = node_hash(other, old)
            new = node_hash(other, new)
        else:
            new = node_hash(new, other)
    return old == earlier_root and new == root
