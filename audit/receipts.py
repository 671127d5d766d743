"""A retry never acts twice: a command's first answer is stored with its effect."""

import secrets
import zlib
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from django.db import IntegrityError
from django.db.models import QuerySet
from django.utils import timezone

from . import crypto
from .db import sql
from .models import Receipt
from .problems import KEY_REUSED, Refusal, one_transaction

KEPT_FOR = timedelta(days=7)
_PADDING = 256
# The wording that a table's views share, which a receipt need not keep. Receipts are read by it,
# so it must never change.
_DICTIONARY = Path(__file__).with_name("receipt_dictionary.txt").read_bytes().strip()

# The insert waits for any other transaction that holds the same key, and so for its answer.
# It also gives way to the key in quotes, which earlier releases stored as it came.
_CLAIM = """
    INSERT INTO audit_receipt (caller, key, fingerprint, answer, created_at)
    SELECT %s, %s, %s, '', now()
    WHERE NOT EXISTS (SELECT FROM audit_receipt WHERE caller = %s AND key = %s)
    ON CONFLICT (caller, key) DO NOTHING
    RETURNING id
"""
_ANSWER = "UPDATE audit_receipt SET answer = %s WHERE id = %s"
_KEEP = """
    INSERT INTO audit_receipt (caller, key, fingerprint, answer, created_at)
    VALUES (%s, %s, %s, %s, now())
"""


@dataclass(frozen=True, slots=True)
class Claim:
    """A caller's use of an idempotency key, with the request that it was used for."""

    caller: str
    key: str
    request: tuple[str, ...]


def in_quotes(key: str) -> str:
    """Write a key as a quoted string."""
    escaped = key.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'


def once(claim: Claim, act: Callable[[], bytes]) -> tuple[bytes, bool]:
    """Run a command, unless its claim has been answered already.

    Return the answer, and whether it is a repeat. Call it inside the command's transaction.
    """
    fingerprints = crypto.fingerprints(*claim.request)
    row = [claim.caller, claim.key, fingerprints[0]]
    claimed = sql.run(_CLAIM, [*row, claim.caller, in_quotes(claim.key)])
    if not claimed:
        return _stored_answer(claim, fingerprints), True
    (receipt_id,) = claimed[0]
    with sql.holding() as held_writes:
        try:
            answer = act()
        except Refusal as refusal:
            if refusal.problem.recorded:
                Receipt.objects.filter(pk=receipt_id).delete()
            raise
        held_writes.append(sql.Write(_ANSWER, [_sealed(claim, answer), receipt_id]))
    return answer, False


def act_first(claim: Claim, act: Callable[[], bytes]) -> tuple[bytes, bool]:
    """Do as ``once`` does with a statement fewer, for a command that refuses its own repeat.

    It opens the transaction itself, and looks for a receipt only if the command fails.
    """
    fingerprints = crypto.fingerprints(*claim.request)
    try:
        with one_transaction(), sql.holding() as held_writes:
            answer = act()
            row = [claim.caller, claim.key, fingerprints[0], _sealed(claim, answer)]
            held_writes.append(sql.Write(_KEEP, row))
    except (Refusal, IntegrityError):
        if not _receipts_of(claim).exists():
            raise
        return _stored_answer(claim, fingerprints), True
    return answer, False


def _receipts_of(claim: Claim) -> QuerySet[Receipt]:
    keys = (claim.key, in_quotes(claim.key))
    return Receipt.objects.filter(caller=claim.caller, key__in=keys).order_by("pk")


def _sealed(claim: Claim, answer: bytes) -> bytes:
    return crypto.encrypt(_compress_and_pad(answer), _context(claim.caller, claim.key))


def _stored_answer(claim: Claim, fingerprints: Collection[bytes]) -> bytes:
    """Return the answer that a claim has had, or refuse if its key was for another request."""
    for receipt in _receipts_of(claim):
        if receipt.fingerprint in fingerprints:
            packed = crypto.decrypt(bytes(receipt.answer), _context(claim.caller, receipt.key))
            return zlib.decompressobj(zdict=_DICTIONARY).decompress(packed)
    raise KEY_REUSED(
        "This Idempotency-Key was used for a different request. "
        "Use a new key for each command, and the same key only to retry it."
    )


def _context(caller: str, key: str) -> str:
    """Return what a receipt's ciphertext is bound to."""
    return f"receipt {caller} {key}"


def _compress_and_pad(answer: bytes) -> bytes:
    """Compress an answer and blur its length, which can depend on hidden cards."""
    # Clearing zlib's usual quarter of a megabyte would take longer than the work.
    packer = zlib.compressobj(level=4, wbits=14, memLevel=5, zdict=_DICTIONARY)
    padded = packer.compress(answer) + packer.flush() + bytes(secrets.randbelow(_PADDING))
    return padded + bytes(-len(padded) % _PADDING)


def discard_expired() -> None:
    """Delete the receipts that are older than ``KEPT_FOR``."""
    Receipt.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
