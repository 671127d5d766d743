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
    """``context`` says what the data is, so that it cannot be passed off as another row's."""
    salt, key = secrets.token_bytes(_SALT_BYTES), _keys("CARD")[0]
    return _header(key) + salt + _cipher(key, salt).encrypt(_NONCE, plain, context.encode())


def decrypt(stored: bytes, context: str) -> bytes:
    for key in _keys("CARD"):
        if (rest := stored.removeprefix(_header(key))) != stored:
            try:
                cipher = _cipher(key, rest[:_SALT_BYTES])
                return cipher.decrypt(_NONCE, rest[_SALT_BYTES:], context.encode())
            except InvalidTag:
                raise WrongKey(f"{context} has been altered.") from None
    raise WrongKey(f"{context} was encrypted under another CASINO_CARD_KEY.")


def fingerprint(*parts: str) -> bytes:
    """Recognises a request again, and gives no way to guess a PIN or a card that was in it."""
    return fingerprints(*parts)[0]


def fingerprints(*parts: str) -> list[bytes]:
    """Under the present key, and then under each earlier one."""
    return [_mac(key, b"fingerprint\0" + "\0".join(parts).encode()) for key in _keys("CARD")]


def hash_pin(pin: str) -> str:
    """Ten thousand PINs are soon tried against a stolen hash, unless a key is needed as well."""
    return make_password(_mac(_keys("PIN")[0], pin.encode()).hex())


def check_pin(pin: str, stored: str) -> str | None:
    """If the PIN is right, the hash to keep: a new one, if it was under an earlier key."""
    for age, key in enumerate(_keys("PIN")):
        if check_password(_mac(key, pin.encode()).hex(), stored):
            return hash_pin(pin) if age else stored
    return None


def new_token(prefix: str) -> tuple[str, bytes]:
    """A bearer token, and the hash that alone is stored."""
    token = f"{prefix}_{secrets.token_urlsafe(32)}"
    return token, token_hash(token)


def token_hash(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


def _keys(name: str) -> list[str]:
    if not (key := getattr(settings, f"{name}_KEY")):
        raise ImproperlyConfigured(f"CASINO_{name}_KEY is not set.")
    return [key, *getattr(settings, f"OLD_{name}_KEYS")]


def _mac(key: str, message: bytes) -> bytes:
    mac = _keyed(key).copy()
    mac.update(message)
    return mac.digest()


@cache
def _keyed(key: str) -> hmac.HMAC:
    return hmac.new(key.encode(), digestmod="sha256")


@cache
def _header(key: str) -> bytes:
    return _FORMAT + _mac(key, b"key id")[:4]


def _cipher(key: str, salt: bytes) -> AESGCM:
    return AESGCM(_mac(key, b"encrypt\0" + salt))
