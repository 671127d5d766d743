"""The Merkle tree as it is stored. A whole subtree's hash is in the seal of its last entry."""

from collections.abc import Sequence

from django.db.models import Max

from ..models import Seal
from .proof import merkle
from .proof.merkle import HASH_BYTES, Span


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


def hashes(spans: Sequence[Span]) -> list[bytes]:
    """Return the hash of each span in one query, or raise ``MissingSeal``."""
    ends = {part.end for span in spans for part in span.subtrees()}
    nodes = dict(Seal.objects.filter(position__in=ends).values_list("position", "nodes"))
    if missing := ends - set(nodes):
        raise MissingSeal(f"The seal at position {min(missing)} is missing.")

    def stored(part: Span) -> bytes:
        level = (part.end - part.start).bit_length() - 1
        offset = level * HASH_BYTES
        return bytes(nodes[part.end])[offset : offset + HASH_BYTES]

    return [merkle.join([stored(part) for part in span.subtrees()]) for span in spans]
