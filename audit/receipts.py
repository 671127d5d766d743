"""A retry never acts twice: a command's first answer is stored with its effect."""

import secrets
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from . import crypto
from .db import sql
from .models import Receipt
from .problems import KEY_REUSED, Refusal

KEPT_FOR = timedelta(days=7)
_PADDING = 256

# The insert waits for any other transaction that holds the same key, and so for its answer.
_CLAIM = """
    INSERT INTO audit_receipt (caller, key, fingerprint, answer, created_at)
    VALUES (%s, %s, %s, '', now())
    ON CONFLICT (caller, key) DO NOTHING
    RETURNING id
"""
_ANSWER = "UPDATE audit_receipt SET answer = %s WHERE id = %s"


@dataclass(frozen=True, slots=True)
class Claim:
    """A caller's use of an idempotency key, with the request that it was used for."""

    caller: str
    key: str
    request: tuple[str, ...]


def once(claim: Claim, act: Callable[[], bytes]) -> tuple[bytes, bool]:
    """Run a command, unless its claim has been answered already.

    Return the answer, and whether it is a repeat. Call it inside the command's transaction.
    """
    context = f"receipt {claim.caller} {claim.key}"
    fingerprints = crypto.fingerprints(*claim.request)
    claimed = sql.run(_CLAIM, [claim.caller, claim.key, fingerprints[0]])
    if not claimed:
        receipt = Receipt.objects.get(caller=claim.caller, key=claim.key)
        if receipt.fingerprint not in fingerprints:
            raise KEY_REUSED(
                "This Idempotency-Key was used for a different request. "
                "Use a new key for each command, and the same key only to retry it."
            )
        packed = crypto.decrypt(bytes(receipt.answer), context)
        return zlib.decompressobj().decompress(packed), True
    (receipt_id,) = claimed[0]
    with sql.holding() as held_writes:
        try:
            answer = act()
        except Refusal as refusal:
            if refusal.problem.recorded:
                Receipt.objects.filter(pk=receipt_id).delete()
            raise
        encrypted = crypto.encrypt(_compress_and_pad(answer), context)
        held_writes.append(sql.Write(_ANSWER, [encrypted, receipt_id]))
    return answer, False


def _compress_and_pad(answer: bytes) -> bytes:
    """Compress an answer and blur its length, which can depend on hidden cards."""
    # Clearing zlib's usual quarter of a megabyte would take longer than the work.
    packer = zlib.compressobj(level=1, wbits=12, memLevel=4)
    padded = packer.compress(answer) + packer.flush() + bytes(secrets.randbelow(_PADDING))
    return padded + bytes(-len(padded) % _PADDING)


def discard_expired() -> None:
    """Delete the receipts that are older than ``KEPT_FOR``."""
    Receipt.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
