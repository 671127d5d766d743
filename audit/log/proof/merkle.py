"""The Merkle tree of RFC 6962: growing it, proving things of it, and checking those proofs."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

HASH_BYTES = 32
EMPTY_ROOT = hashlib.sha256().digest()


class Span(NamedTuple):
    """The leaves from ``start`` up to ``end``, counted from 0."""

    start: int
    end: int

    def subtrees(self) -> Iterator["Span"]:
        """The whole subtrees that it is made of, largest first."""
        start = self.start
        while start < self.end:
            width = 1 << ((self.end - start).bit_length() - 1)
            yield Span(start, start + width)
            start += width

    def halves(self) -> tuple["Span", "Span"]:
        middle = self.start + (1 << ((self.end - self.start - 1).bit_length() - 1))
        return Span(self.start, middle), Span(middle, self.end)


def leaf_hash(content: bytes) -> bytes:
    return hashlib.sha256(b"\0" + content).digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    return hashlib.sha256(b"\1" + left + right).digest()


def join(subtrees: Sequence[bytes]) -> bytes:
    """The hash of a span, from those of its whole subtrees."""
    if not subtrees:
        return EMPTY_ROOT
    return reduce(lambda right, left: node_hash(left, right), reversed(subtrees))


@dataclass(slots=True)
class Tree:
    """Only the right edge, which is all that it takes to go on growing."""

    size: int = 0
    edge: list[bytes] = field(default_factory=list)

    def append(self, content: bytes) -> bytes:
        """Gives the leaf's hash, followed by that of each subtree that it completes."""
        nodes = [leaf_hash(content)]
        while self.size >> (len(nodes) - 1) & 1:
            nodes.append(node_hash(self.edge.pop(), nodes[-1]))
        self.edge.append(nodes[-1])
        self.size += 1
        return b"".join(nodes)

    @property
    def root(self) -> bytes:
        return join(self.edge)


def inclusion_path(index: int, size: int) -> list[Span]:
    """The spans whose hashes prove that a leaf is in a tree, from the leaf upward."""
    span, path = Span(0, size), []
    while span.end - span.start > 1:
        left, right = span.halves()
        span, other = (left, right) if index < left.end else (right, left)
        path.append(other)
    return path[::-1]


def consistency_path(earlier: int, size: int) -> list[Span]:
    """The spans whose hashes prove that a tree of ``earlier`` leaves only grew."""
    span, path = Span(0, size), []
    while span.end != earlier:
        left, right = span.halves()
        span, other = (left, right) if earlier <= left.end else (right, left)
        path.append(other)
    return [span] * (span.start > 0) + path[::-1]


def proves_inclusion(
    leaf: bytes, index: int, size: int, proof: Sequence[bytes], root: bytes
) -> bool:
    if not 0 <= index < size or len(leaf) != HASH_BYTES:
        return False
    path = inclusion_path(index, size)
    for span, other in zip(path, proof, strict=False):
        leaf = node_hash(other, leaf) if span.end <= index else node_hash(leaf, other)
    return len(proof) == len(path) and leaf == root


def proves_consistency(
    earlier: int, earlier_root: bytes, size: int, root: bytes, proof: Sequence[bytes]
) -> bool:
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
            old, new = node_hash(other, old), node_hash(other, new)
        else:
            new = node_hash(new, other)
    return (old, new) == (earlier_root, root)
