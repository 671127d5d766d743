"""One player of a file, and how a file's players are kept until they are posted."""

import hashlib
import zlib
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import orjson

from audit import crypto

from ..identity.details import FIELDS, Details
from ..identity.recognition import name_key, plain


class Row(NamedTuple):
    """A player to import. With no ``card``, a number is made up."""

    line: int
    name: str
    card: str
    balance: int
    excluded_until: date | None  # The exclusion's last gaming day.
    details: Details


def number_key(number: str) -> str:
    """Return a card or an id as it is compared: a spreadsheet drops zeros, and people vary case."""
    return number.upper().lstrip("0") or number[:1]


def digests_of(rows: Sequence[Row]) -> list[str]:
    """Return what a file is known by, however it was sorted or saved: under each key, newest first.

    It is keyed, as it goes in the log and must not confirm a guess at who was in the file.
    """
    people = sorted(
        (
            name_key(row.name),
            number_key(row.card),
            row.balance,
            str(row.details.birth_date),
            plain(row.details.document),
            number_key(row.details.other_id),
        )
        for row in rows
    )
    whole = hashlib.sha256(orjson.dumps(people)).hexdigest()
    return [digest.hex() for digest in crypto.fingerprints("import", whole)]


def pack(rows: Sequence[Row]) -> bytes:
    flat = [(*row[:-1], *(getattr(row.details, name) for name in FIELDS)) for row in rows]
    return zlib.compress(orjson.dumps(flat), level=1)


def unpack(packed: bytes, most: int | None = None) -> list[Row]:
    """Return the rows that ``pack`` was given: all, or the first few."""
    flat = orjson.loads(zlib.decompress(packed))[:most]
    return [
        Row(line, name, card, balance, _day(until), Details(_day(born), *details))
        for line, name, card, balance, until, born, *details in flat
    ]


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None
