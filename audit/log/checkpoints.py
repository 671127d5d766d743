"""Signing the tree. Nothing is signed unless it grew from what was signed before."""

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import transaction
from django.utils import timezone

from ..actors import Actor
from ..db import sql
from ..models import SignedCheckpoint
from ..problems import INVALID
from . import alarms, checkpoint_files, tree
from .journal import SETUP, record
from .kinds import EntryKind
from .proof import merkle
from .proof.notes import Checkpoint, PublicKey, Signer

_SIGNERS_LOCK = 0x5167


def signer() -> Signer:
    if not settings.SIGNING_KEY:
        raise ImproperlyConfigured("CASINO_SIGNING_KEY is not set.")
    return Signer(settings.SIGNING_KEY)


def public_keys() -> list[PublicKey]:
    """The one in use, and then those that signed before it."""
    current = [signer().public] if settings.SIGNING_KEY else []
    return current + [PublicKey.parse(key) for key in settings.RETIRED_PUBLIC_KEYS]


def latest() -> Checkpoint | None:
    last = SignedCheckpoint.objects.order_by("size").last()
    return Checkpoint.parse(last.note) if last else None


@transaction.atomic
def sign() -> None:
    sql.lock(_SIGNERS_LOCK)
    size, stored = tree.size(), latest()
    for earlier in filter(None, (checkpoint_files.latest(), stored)):
        if not grew_from(earlier, size):
            alarms.raise_alarm(
                "signing",
                f"Signing has stopped: the log no longer holds the {earlier.size:,} entries that "
                "were last signed. Run `casino verify`, and after a restore `casino log-loss`.",
            )
            return
    if size > (stored.size if stored else 0):
        checkpoint = signer().sign(size, tree.root(size))
        try:
            checkpoint_files.add(checkpoint)
        except OSError as error:
            alarms.raise_alarm("signing", f"Signing has stopped: {error}")
            return
        SignedCheckpoint.objects.create(size=size, note=checkpoint.note, at=timezone.now())
    alarms.clear_alarm("signing")


def grew_from(earlier: Checkpoint, size: int) -> bool:
    if earlier.size > size:
        return False
    try:
        proof = tree.hashes(merkle.consistency_path(earlier.size, size))
        return merkle.proves_consistency(earlier.size, earlier.root, size, tree.root(size), proof)
    except tree.MissingSeal:
        return False


@transaction.atomic
def log_loss(actor: Actor, reason: str) -> int:
    """Put it on the record that signed entries are gone. Says how many may have been."""
    sql.lock(_SIGNERS_LOCK)
    size, lost, intact = tree.size(), [], 0
    for checkpoint in (
        each
        for path in reversed(checkpoint_files.files())
        for each in checkpoint_files.read(path)[::-1]
    ):
        if grew_from(checkpoint, size):
            intact = checkpoint.size
            break
        lost.append(checkpoint)
    if not lost:
        raise INVALID("The log holds everything that was signed, so there is no loss to log.")
    data = {"intact": intact, "signed": lost[0].size, "checkpoint": lost[0].note, "reason": reason}
    record(SETUP, actor, EntryKind.RECORD_LOSS, data)
    # Only once the loss is on the record, or a crash here would hide it.
    transaction.on_commit(lambda: checkpoint_files.set_aside(lost[::-1]))
    return lost[0].size - intact
