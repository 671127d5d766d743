"""Checkpoints as C2SP signed notes, under Ed25519 keys."""

import hashlib
import re
from base64 import b64decode, b64encode
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

NAME_PREFIX = "casino-tables/"
_KEY_TYPES = {b"\x01": "a log's", b"\x04": "a witness's"}
_BASE64 = r"[A-Za-z0-9+/]+=*"
_PUBLIC_KEY = re.compile(rf"([^\s+]+)\+([0-9a-f]{{8}})\+({_BASE64})")
_SIGNATURE = re.compile(rf"— ([^\s+]+) ({_BASE64})\n")
CHECKPOINT = re.compile(
    rf"([^\s+]+)\n(0|[1-9][0-9]{{0,18}})\n([A-Za-z0-9+/]{{43}}=)\n\n(?:{_SIGNATURE.pattern})+"
)


@dataclass(frozen=True)
class NamedKey:
    """An Ed25519 public key, with the name that its signatures bear."""

    name: str
    raw: bytes

    TYPE: ClassVar[bytes]  # The byte by which signed notes know its kind of signature.

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a key written as ``NAME+ID+KEY``, or raise ``ValueError``."""
        if found := _PUBLIC_KEY.fullmatch(text.strip()):
            material = decode_base64(found[3])
            key = cls(found[1], material[1:])
            if len(key.raw) == 32 and str(key) == found[0]:
                return key
            if material[:1] != cls.TYPE and (whose := _KEY_TYPES.get(material[:1])):
                raise ValueError(f"That is {whose} key, and {_KEY_TYPES[cls.TYPE]} is needed.")
        raise ValueError("A public key is written NAME+ID+KEY, and this one is not, or is damaged.")

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{b64encode(self.TYPE + self.raw).decode()}"

    @cached_property
    def id(self) -> bytes:
        """The four bytes that begin each signature made with this key."""
        return hashlib.sha256(self.name.encode() + b"\n" + self.TYPE + self.raw).digest()[:4]

    def signatures_on(self, note: str) -> list[bytes]:
        """Return the signatures of a note that bear this key's name and id, unchecked."""
        lines = _SIGNATURE.findall(note.rpartition("\n\n")[2])
        named = [decode_base64(encoded) for name, encoded in lines if name == self.name]
        return [signature[4:] for signature in named if signature[:4] == self.id]

    def verifies(self, signature: bytes, message: str) -> bool:
        try:
            Ed25519PublicKey.from_public_bytes(self.raw).verify(signature, message.encode())
        except InvalidSignature:
            return False
        return True

    def line(self, signature: bytes) -> str:
        """Write a signature by this key as a line of a note."""
        return f"— {self.name} {b64encode(self.id + signature).decode()}\n"


class PublicKey(NamedKey):
    """A named key that checks the signatures of checkpoints."""

    TYPE = b"\x01"

    def signed(self, note: str) -> bool:
        """Say whether a note bears a signature by this key, and none in its name that is wrong."""
        signatures = self.signatures_on(note)
        return bool(signatures) and all(self.verifies(each, text_of(note)) for each in signatures)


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

    @property
    def origin(self) -> str:
        """The name of the log."""
        return self.note.partition("\n")[0]

    def is_signed_by(self, keys: Collection[PublicKey]) -> bool:
        return any(key.signed(self.note) for key in keys)


class Signer:
    """The private key that signs checkpoints, derived from a secret.

    It signs for the log named ``origin``, or else under a name that is derived from the key.
    """

    def __init__(self, secret: str, origin: str = "") -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(hashlib.sha256(secret.encode()).digest())
        raw = self._key.public_key().public_bytes_raw()
        self.public = PublicKey(origin or NAME_PREFIX + hashlib.sha256(raw).hexdigest()[:16], raw)

    def sign(self, size: int, root: bytes) -> Checkpoint:
        """Make the signed checkpoint of a tree with this size and root."""
        text = f"{self.public.name}\n{size}\n{b64encode(root).decode()}\n"
        signature = self.public.line(self._key.sign(text.encode()))
        return Checkpoint(size, root, f"{text}\n{signature}")


def is_name(text: str) -> bool:
    """Say whether a text can name a log or a key, in a note and in a list with commas."""
    return text.isprintable() and bool(re.fullmatch(r"[^\s+,]{1,200}", text))


def text_of(note: str) -> str:
    """Return the part of a note that is signed."""
    return note.rpartition("\n\n")[0] + "\n"


def checkpoints_in(text: str) -> list[Checkpoint]:
    """Return every whole checkpoint of a text that has them one after another."""
    return [Checkpoint.parse(found[0]) for found in CHECKPOINT.finditer(text)]


def decode_base64(encoded: str) -> bytes:
    """Decode base64, or return no bytes if it is malformed.

    Only the one true spelling of some bytes is read, so that no character can be changed.
    """
    try:
        decoded = b64decode(encoded)
    except ValueError:
        return b""
    return decoded if b64encode(decoded).decode() == encoded else b""
