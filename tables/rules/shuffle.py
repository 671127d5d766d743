"""The shuffle: a pack's order as a function of a secret. ``docs/record.md`` specifies it."""

import hashlib
import hmac
from collections.abc import Iterator, Mapping
from itertools import count

from .cards import Cards
from .dealing_order import Place

SHUFFLE_VERSION = 2
SECRET_BYTES = 32


def commitment(secret: bytes) -> str:
    """Return the hash that commits to a secret without revealing it."""
    return hashlib.sha256(secret).hexdigest()


def commit_line(salt: str, line: str) -> str:
    """Return the salted hash that commits to a move without revealing it."""
    return hashlib.sha256(f"{salt} {line}".encode()).hexdigest()


def seed_of(secret: bytes, randomness: Mapping[int, str]) -> bytes:
    """Mix the table's secret with each seat's randomness, into what shuffles the pack."""
    added = "".join(f" {seat}:{randomness[seat]}" for seat in sorted(randomness))
    return hmac.digest(secret, f"seed{added}".encode(), "sha256")


def salt_of(seed: bytes, place: Place) -> str:
    """Return the salt that hides the card at one place. It tells nothing of any other."""
    return hmac.digest(seed, f"place:{place.packet}:{place.depth}".encode(), "sha256")[:16].hex()


def shuffle(cards: Cards, secret: bytes, label: str = "pack") -> Cards:
    """Return the cards in the order that the secret and the label decide.

    It is a Fisher-Yates shuffle, drawing without bias from a stream keyed by the secret.
    """
    order = list(cards)
    stream = _stream(secret, label)
    for last in range(len(order) - 1, 0, -1):
        chosen = _below(last + 1, stream)
        order[last], order[chosen] = order[chosen], order[last]
    return tuple(order)


def _stream(secret: bytes, label: str) -> Iterator[int]:
    """Yield an endless stream of bytes, keyed by the secret."""
    for block in count():
        yield from hmac.digest(secret, f"{label}:{block}".encode(), "sha256")


def _below(bound: int, stream: Iterator[int]) -> int:
    """Draw a number from 0 to ``bound - 1``, each equally likely."""
    # Bytes past the last whole multiple of the bound would favour the low numbers.
    usable = 256 - 256 % bound
    return next(byte for byte in stream if byte < usable) % bound
