"""Encryption and fingerprints, under keys that are kept outside the database."""

import hashlib
import hmac
import secrets

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

_FORMAT = b"\x01"
_SALT_BYTES = 24
# Each message has a key of its own, so the nonce can be fixed and no key ever wears out.
_NONCE = bytes(12)


class WrongKey(Exception):
    """Stored data does not open under the configured key."""


def encrypt(plain: bytes, context: str) -> bytes:
    """``context`` says what the data is, so that it cannot be passed off as another row's."""
    salt = secrets.token_bytes(_SALT_BYTES)
    return _header() + salt + _cipher(salt).encrypt(_NONCE, plain, context.encode())


def decrypt(stored: bytes, context: str) -> bytes:
    header = _header()
    salt, rest = stored[len(header) :][:_SALT_BYTES], stored[len(header) + _SALT_BYTES :]
    if not stored.startswith(header):
        raise WrongKey(f"{context} was encrypted under another CASINO_CARD_KEY.")
    try:
        return _cipher(salt).decrypt(_NONCE, rest, context.encode())
    except InvalidTag:
        raise WrongKey(f"{context} has been altered.") from None


def fingerprint(*parts: str) -> bytes:
    """Recognises a request again, and gives no way to guess a PIN or a card that was in it."""
    return keyed("CARD_KEY", b"fingerprint\0" + "\0".join(parts).encode())


def keyed(key_name: str, message: bytes) -> bytes:
    key: str = getattr(settings, key_name)
    if not key:
        raise ImproperlyConfigured(f"CASINO_{key_name} is not set.")
    return hmac.digest(key.encode(), message, "sha256")


def peppered(pin: str) -> str:
    """Ten thousand PINs are soon tried against a stolen hash, unless a key is needed as well."""
    return keyed("PIN_KEY", pin.encode()).hex()


def new_token(prefix: str) -> tuple[str, bytes]:
    """A bearer token, and the hash that alone is stored."""
    token = f"{prefix}_{secrets.token_urlsafe(32)}"
    return token, token_hash(token)


def token_hash(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


def _header() -> bytes:
    return _FORMAT + keyed("CARD_KEY", b"key id")[:4]


def _cipher(salt: bytes) -> AESGCM:
    return AESGCM(keyed("CARD_KEY", b"encrypt\0" + salt))
