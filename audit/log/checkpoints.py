"""Signing the tree. Nothing is signed unless it grew from what was signed before."""

from collections.abc import Iterator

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
    """Return the signer for the configured key."""
    if not settings.SIGNING_KEY:
        raise ImproperlyConfigured("CASINO_SIGNING_KEY is not set.")
    return Signer(settings.SIGNING_KEY)


def public_keys() -> list[PublicKey]:
    """Return the public key in use, and then those that signed before it."""
    current = [signer().public] if settings.SIGNING_KEY else []
    return current + [PublicKey.parse(key) for key in settings.RETIRED_PUBLIC_KEYS]


def latest() -> Checkpoint | None:
    """Return the largest checkpoint in the database, if there is one."""
    last = SignedCheckpoint.objects.order_by("size").last()
    return Checkpoint.parse(last.note) if last else None


@transaction.atomic
def sign() -> None:
    """Sign the tree if it has grown, and keep the checkpoint in a file and in the database.

    If signed entries are gone, or the file cannot be written, raise an alarm instead.
    """
    sql.lock(_SIGNERS_LOCK)
    size = tree.size()
    stored = latest()
    for earlier in (checkpoint_files.latest(), stored):
        if earlier and not grew_from(earlier, size):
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
    """Say whether the stored tree of ``size`` entries extends an earlier checkpoint."""
    if earlier.size > size:
        return False
    try:
        proof = tree.hashes(merkle.consistency_path(earlier.size, size))
        return merkle.proves_consistency(earlier.size, earlier.root, size, tree.root(size), proof)
    except tree.MissingSeal:
        return False


@transaction.atomic
def log_loss(actor: Actor, reason: str) -> int:
    """Put it on the record that signed entries are gone, and return how many may have been."""
    sql.lock(_SIGNERS_LOCK)
    size = tree.size()
    lost = []
    intact = 0
    for checkpoint in _filed_newest_first():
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


def _filed_newest_first() -> Iterator[Checkpoint]:
    for path in reversed(checkpoint_files.files()):
        yield from reversed(checkpoint_files.read(path))
