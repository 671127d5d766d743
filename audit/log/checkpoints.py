"""Signing the tree. Nothing is signed unless it grew from what was signed before."""

from collections.abc import Iterator

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import transaction
from django.db.models import Max
from django.db.models.functions import TruncDate
from django.utils import timezone

from ..actors import Actor
from ..db import sql
from ..models import SignedCheckpoint
from ..problems import INVALID
from . import alarms, checkpoint_files, naming, tree
from .journal import SETUP, record
from .kinds import EntryKind
from .proof import merkle
from .proof.notes import Checkpoint, PublicKey, Signer

_SIGNERS_LOCK = 0x5167


class _CannotSign(Exception):
    """Something stops the signing. The message says what."""


def signer() -> Signer:
    """Return the signer for the configured key."""
    if not settings.SIGNING_KEY:
        raise ImproperlyConfigured("CASINO_SIGNING_KEY is not set.")
    return Signer(settings.SIGNING_KEY, naming.origin(_latest_readable))


def public_keys() -> list[PublicKey]:
    """Return the public key in use, and then those that signed before it."""
    current = [signer().public] if settings.SIGNING_KEY else []
    return current + [PublicKey.parse(key) for key in settings.RETIRED_PUBLIC_KEYS]


def latest() -> Checkpoint | None:
    """Return the largest checkpoint in the database, if there is one."""
    last = SignedCheckpoint.objects.order_by("size").last()
    return Checkpoint.parse(last.note) if last else None


def last_of_each_day() -> list[str]:
    """Return the note of each day's last checkpoint, oldest first."""
    by_day = SignedCheckpoint.objects.values(day=TruncDate("at")).annotate(last=Max("size"))
    rows = SignedCheckpoint.objects.filter(size__in=by_day.values("last")).order_by("size")
    return list(rows.values_list("note", flat=True))


def _latest_readable() -> Checkpoint | None:
    try:
        return latest()
    except ValueError:  # Signing and verifying each report that.
        return None


@transaction.atomic
def sign() -> None:
    """Sign the tree if it has grown, and keep the checkpoint in a file and in the database.

    If anything stops that, raise an alarm that names it. The alarm clears once signing goes on.
    """
    sql.lock(_SIGNERS_LOCK)
    try:
        _sign_if_grown()
    except _CannotSign as error:
        alarms.raise_alarm("signing", f"Signing has stopped: {error}")
    else:
        alarms.clear_alarm("signing")


def _sign_if_grown() -> None:
    size = tree.size()
    try:
        stored = latest()
    except ValueError:
        raise _CannotSign(
            "the database's last checkpoint is damaged. Run `casino verify`."
        ) from None
    try:
        filed = checkpoint_files.latest()
    except OSError as error:
        raise _CannotSign(f"cannot read {checkpoint_files.cause_of(error)}.") from None
    for earlier in (filed, stored):
        if earlier and not grew_from(earlier, size):
            raise _CannotSign(
                f"the log no longer holds the {earlier.size:,} entries that were last signed. "
                "Run `casino verify`, and after a restore `casino log-loss`."
            )
    if size <= (stored.size if stored else 0):
        return
    if not settings.SIGNING_KEY:
        raise _CannotSign("CASINO_SIGNING_KEY is not set.")
    if stored and settings.LOG_ORIGIN not in ("", stored.origin):
        raise _CannotSign(f"a log keeps its name, so CASINO_LOG_ORIGIN must be {stored.origin}.")
    checkpoint = signer().sign(size, tree.root(size))
    try:
        checkpoint_files.add(checkpoint)
    except OSError as error:
        raise _CannotSign(f"cannot write {checkpoint_files.cause_of(error)}.") from None
    SignedCheckpoint.objects.create(size=size, note=checkpoint.note, at=timezone.now())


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
