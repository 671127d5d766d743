"""Checkpoints as C2SP signed notes, under Ed25519 keys."""

import hashlib
import re
from base64 import b64decode, b64encode
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

_ED25519 = b"\x01"
_BASE64 = r"[A-Za-z0-9+/]+=*"
_PUBLIC_KEY = re.compile(rf"([^\s+]+)\+([0-9a-f]{{8}})\+({_BASE64})")
_SIGNATURE = re.compile(rf"— ([^\s+]+) ({_BASE64})\n")
CHECKPOINT = re.compile(
    rf"([^\s+]+)\n(0|[1-9][0-9]{{0,18}})\n([A-Za-z0-9+/]{{43}}=)\n\n(?:{_SIGNATURE.pattern})+"
)


@dataclass(frozen=True)
class PublicKey:
    """A named key that checks the signatures of checkpoints."""

    name: str
    raw: bytes

    @classmethod
    def parse(cls, text: str) -> "PublicKey":
        """Read a key written as ``NAME+ID+KEY``, or raise ``ValueError``."""
        if found := _PUBLIC_KEY.fullmatch(text.strip()):
            key = cls(found[1], _decode(found[3])[1:])
            if len(key.raw) == 32 and str(key) == found[0]:
                return key
        raise ValueError("A public key is written NAME+ID+KEY, and this one is not, or is damaged.")

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{b64encode(_ED25519 + self.raw).decode()}"

    @cached_property
    def id(self) -> bytes:
        """The four bytes that begin each signature made with this key."""
        return hashlib.sha256(self.name.encode() + b"\n" + _ED25519 + self.raw).digest()[:4]

    def signed(self, note: str) -> bool:
        """Say whether a note bears a valid signature by this key."""
        text, _, signatures = note.rpartition("\n\n")
        for name, encoded in _SIGNATURE.findall(signatures):
            signature = _decode(encoded)
            if (name, signature[:4]) == (self.name, self.id):
                try:
                    key = Ed25519PublicKey.from_public_bytes(self.raw)
                    key.verify(signature[4:], f"{text}\n".encode())
                except InvalidSignature:
                    return False
                return True
        return False


@dataclass(frozen=True, order=True)
class Checkpoint:
    """The root of the tree when it had so many entries."""

    size: int
    root: bytes
    note: str

    @classmethod
    def parse(cls, note: str) -> "Checkpoint":
        """Read a signed note, or raise ``ValueError``. Its signature is not checked."""
        if found := CHECKPOINT.fullmatch(note):
            return cls(int(found[2]), b64decode(found[3]), note)
        raise ValueError("That is not a checkpoint.")

    def is_signed_by(self, keys: Collection[PublicKey]) -> bool:
        return any(key.signed(self.note) for key in keys)


class Signer:
    """The private key that signs checkpoints, derived from a secret."""

    def __init__(self, secret: str) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(hashlib.sha256(secret.encode()).digest())
        raw = self._key.public_key().public_bytes_raw()
        self.public = PublicKey(f"casino-tables/{hashlib.sha256(raw).hexdigest()[:16]}", raw)

    def sign(self, size: int, root: bytes) -> Checkpoint:
        """Make the signed checkpoint of a tree with this size and root."""
        text = f"{self.public.name}\n{size}\n{b64encode(root).decode()}\n"
        signature = b64encode(self.public.id + self._key.sign(text.encode())).decode()
        return Checkpoint(size, root, f"{text}\n— {self.public.name} {signature}\n")


def checkpoints_in(text: str) -> list[Checkpoint]:
    """Return every whole checkpoint of a text that has them one after another."""
    return [Checkpoint.parse(found[0]) for found in CHECKPOINT.finditer(text)]


def _decode(encoded: str) -> bytes:
    """Decode base64, or return no bytes if it is malformed.

    Only the one true spelling of some bytes is read, so that no character can be changed.
    """
    try:
        decoded = b64decode(encoded)
    except ValueError:
        return b""
    return decoded if b64encode(decoded).decode() == encoded else b""
