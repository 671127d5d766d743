"""The commitment to a pack, card by card: a Merkle tree with a salted leaf for each place.

One place can be opened without telling anything of another. It needs no database.
"""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any

from audit.log.proof import merkle

from ..rules.cards import Card, Cards
from ..rules.dealing_order import Place
from ..rules.shuffle import salt_of


def leaf_of(salt: str, card: Card) -> bytes:
    """Return the hash that stands for one card in the tree."""
    return merkle.leaf_hash(f"{salt} {card}".encode())


class PackTree:
    """The tree of the pack, which is packet 0, or of a packet that was reshuffled."""

    def __init__(self, seed: bytes, packet: int, cards: Cards) -> None:
        self.cards = cards
        self.salts = [salt_of(seed, Place(packet, depth)) for depth in range(len(cards))]
        self._leaves = list(map(leaf_of, self.salts, cards))

    def as_logged(self) -> dict[str, Any]:
        """Return the commitment as the log holds it."""
        return {"root": b64encode(_root(self._leaves)).decode(), "size": len(self.cards)}

    def proof(self, depth: int) -> list[bytes]:
        """Return the hashes that tie the card at one place to the root."""
        path = merkle.inclusion_path(depth, len(self.cards))
        return [_root(self._leaves[span.start : span.end]) for span in path]


def _root(leaves: Sequence[bytes]) -> bytes:
    """Join the leaves in pairs, level by level. An odd one out goes up as it is."""
    level = list(leaves)
    while len(level) > 1:
        joined = list(map(merkle.node_hash, level[::2], level[1::2]))
        level = joined + level[2 * len(joined) :]
    return level[0] if level else merkle.EMPTY_ROOT
