"""Witnesses' keys and their cosignatures: the Ed25519 kind of C2SP tlog-cosignature."""

from datetime import UTC, datetime
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from .notes import NamedKey, text_of

_TIME_BYTES = 8
_COSIGNATURE_BYTES = _TIME_BYTES + 64
_LAST_TIME = 253_402_214_400  # The last day that a datetime can hold.


class WrongCosignature(Exception):
    """A note has a line in a witness's name that the witness did not make for it."""


class Cosigned(NamedTuple):
    """A witness's word that, at this time, a checkpoint was the largest it had seen of a log."""

    at: datetime
    line: str


class WitnessKey(NamedKey):
    """A named key that checks a witness's cosignatures."""

    TYPE = b"\x04"

    def cosigned(self, note: str) -> Cosigned | None:
        """Return this key's latest cosignature on a note, if any. Raise ``WrongCosignature``.

        One that is cut short counts as none.
        """
        found = []
        for signature in self.signatures_on(note):
            if len(signature) < _COSIGNATURE_BYTES:
                continue
            time = int.from_bytes(signature[:_TIME_BYTES])
            is_right = self.verifies(signature[_TIME_BYTES:], _message(note, time))
            if not is_right or not 0 < time <= _LAST_TIME:
                raise WrongCosignature
            found.append(Cosigned(datetime.fromtimestamp(time, UTC), self.line(signature)))
        return max(found, default=None)


class Witness(NamedTuple):
    """A witness as a log knows it: its key, and the URL that its routes begin with."""

    key: WitnessKey
    url: str


class Cosigner:
    """The private key with which a witness cosigns."""

    def __init__(self, name: str, seed: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(seed)
        self.public = WitnessKey(name, self._key.public_key().public_bytes_raw())

    def cosign(self, note: str, time: int) -> str:
        """Return the line that cosigns a checkpoint at a time, in seconds since 1970."""
        signature = self._key.sign(_message(note, time).encode())
        return self.public.line(time.to_bytes(_TIME_BYTES) + signature)


def _message(note: str, time: int) -> str:
    return f"cosignature/v1\ntime {time}\n{text_of(note)}"
