"""Encryption and fingerprints, under keys that are kept outside the database."""

import hashlib
import hmac
import secrets
from functools import cache

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.conf import settings
from django.contrib.auth.hashers import check_password, make_password
from django.core.exceptions import ImproperlyConfigured

_FORMAT = b"\x01"
_SALT_BYTES = 24
# Each message has a key of its own, so the nonce can be fixed and no key ever wears out.
_NONCE = bytes(12)


class WrongKey(Exception):
    """Stored data does not open under the configured key."""


def encrypt(plain: bytes, context: str) -> bytes:
    """Encrypt data under the present card key.

    ``context`` says what the data is, so that it cannot be passed off as another row's.
    """
    salt = secrets.token_bytes(_SALT_BYTES)
    key = _keys("CARD")[0]
    return _header(key) + salt + _cipher(key, salt).encrypt(_NONCE, plain, context.encode())


def decrypt(stored: bytes, context: str) -> bytes:
    """Decrypt what ``encrypt`` made, under the present key or an earlier one.

    Raise ``WrongKey`` if no key fits, or if the data or its ``context`` has changed.
    """
    for key in _keys("CARD"):
        header = _header(key)
        if not stored.startswith(header):
            continue
        rest = stored.removeprefix(header)
        cipher = _cipher(key, salt=rest[:_SALT_BYTES])
        try:
            return cipher.decrypt(_NONCE, rest[_SALT_BYTES:], context.encode())
        except InvalidTag:
            raise WrongKey(f"{context} has been altered.") from None
    raise WrongKey(f"{context} was encrypted under another CASINO_CARD_KEY.")


def fingerprint(*parts: str) -> bytes:
    """Return a keyed hash by which to recognise a request again.

    It gives no way to guess a PIN or a card that was in the request.
    """
    return fingerprints(*parts)[0]


def fingerprints(*parts: str) -> list[bytes]:
    """Return the fingerprint under the present key, and then under each earlier one."""
    return [_mac(key, b"fingerprint\0" + "\0".join(parts).encode()) for key in _keys("CARD")]


def hash_pin(pin: str) -> str:
    """Hash a PIN for storage, mixing in the PIN key.

    Ten thousand PINs are soon tried against a stolen hash, unless a key is needed as well.
    """
    return make_password(_mac(_keys("PIN")[0], pin.encode()).hex())


def check_pin(pin: str, stored: str) -> str | None:
    """Check a PIN against its stored hash. Return the hash to keep, or ``None`` if it is wrong.

    The hash is a new one if the stored one was made under an earlier key.
    """
    for age, key in enumerate(_keys("PIN")):
        if check_password(_mac(key, pin.encode()).hex(), stored):
            return hash_pin(pin) if age else stored
    return None


def new_token(prefix: str) -> tuple[str, bytes]:
    """Make a bearer token. Return it with its hash, which alone is stored."""
    token = f"{prefix}_{secrets.token_urlsafe(32)}"
    return token, token_hash(token)


def token_hash(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


def _keys(name: str) -> list[str]:
    """Return the present ``CARD`` or ``PIN`` key, followed by the earlier ones."""
    if not (key := getattr(settings, f"{name}_KEY")):
        raise ImproperlyConfigured(f"CASINO_{name}_KEY is not set.")
    return [key, *getattr(settings, f"OLD_{name}_KEYS")]


def _mac(key: str, message: bytes) -> bytes:
    mac = _blank_mac(key).copy()
    mac.update(message)
    return mac.digest()


@cache
def _blank_mac(key: str) -> hmac.HMAC:
    """Return an HMAC that has been given only its key. Copy it before use."""
    return hmac.new(key.encode(), digestmod="sha256")


@cache
def _header(key: str) -> bytes:
    """Return the bytes that begin a ciphertext, and say which format and key it has."""
    return _FORMAT + _mac(key, b"key id")[:4]


def _cipher(key: str, salt: bytes) -> AESGCM:
    """Return the cipher for one message, whose own key is derived from its salt."""
    return AESGCM(_mac(key, b"encrypt\0" + salt))
