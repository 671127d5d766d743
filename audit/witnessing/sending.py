"""Sending the latest checkpoint to each witness, never in the way of play or of signing.

Each witness has a thread of its own, which holds no lock or database connection while it waits.
A log that is not growing sends its checkpoint again each minute, so that there is always a recent
cosignature, and an auditor can take an old one as a sign that later ones are being withheld.
"""

import logging
import threading
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.db.models import Q
from django.utils import timezone

from ..log import alarms, checkpoints, cosignatures, tree
from ..log.cosignatures import WitnessState
from ..log.proof import merkle
from ..log.proof.cosigning import Cosigned, Witness, WitnessKey
from ..log.proof.notes import Checkpoint
from ..log.proof.witness_protocol import AddCheckpoint
from ..models import Alarm
from . import client

RENEW_AFTER = timedelta(minutes=1)
_MOST_TRIES = 4
_MOST_SKEW = timedelta(minutes=2)
_TROUBLES = (WitnessState.FAILING, WitnessState.REFUSED)

logger = logging.getLogger(__name__)
_senders: dict[WitnessKey, threading.Thread] = {}
_starting = threading.Lock()


def start_due() -> list[threading.Thread]:
    """Start a sender for each witness that has none at work, and return them all at once."""
    _clear_alarms_of_former_witnesses()
    with _starting:
        for witness in settings.WITNESSES:
            if witness.key not in _senders or not _senders[witness.key].is_alive():
                sender = threading.Thread(target=_run_sender, args=[witness], daemon=True)
                _senders[witness.key] = sender
                sender.start()
        return [_senders[witness.key] for witness in settings.WITNESSES]


def cosign_latest() -> Checkpoint | None:
    """Send the latest checkpoint now and wait, and return it with the cosignatures that it has."""
    for _ in range(_MOST_TRIES):
        checkpoint = checkpoints.latest()
        for sender in start_due() if settings.WITNESSES else ():
            sender.join()
        if checkpoint is None:
            return None
        cosigned = cosignatures.with_cosignatures(checkpoint)
        sizes = [each.checkpoint.size for each in cosignatures.standings() if each.checkpoint]
        if max(sizes, default=0) <= checkpoint.size:
            break  # Otherwise the service signed another meanwhile, and that one was sent.
    return cosigned


def _run_sender(witness: Witness) -> None:
    try:
        _send(witness)
    except Exception:
        logger.exception("The witness %s could not be sent a checkpoint.", witness.key.name)
    finally:
        connection.close()


def _send(witness: Witness) -> None:
    """Have a witness cosign the latest checkpoint if that is due, and set or clear its alarms."""
    key = witness.key
    checkpoint = checkpoints.latest()
    if checkpoint is None:
        return
    held, cosigned = cosignatures.latest(key) or (None, None)
    is_current = held is not None and held.note.startswith(checkpoint.note)
    try:
        if not (is_current and cosigned and timezone.now() - cosigned.at < RENEW_AFTER):
            cosigned = _obtain(witness, checkpoint, held.size if held else 0)
        if abs(timezone.now() - cosigned.at) > _MOST_SKEW:
            raise client.NotCosigned("its clock and the service's are minutes apart")
    except (client.NotCosigned, tree.MissingSeal) as error:
        alarms.raise_alarm(
            WitnessState.FAILING.alarm(key),
            f"The witness {key.name} is not vouching for the record: {str(error).rstrip('.')}. "
            "Play and signing go on, and it is tried again every few seconds.",
        )
    except client.Inconsistent:
        alarms.clear_alarm(WitnessState.FAILING.alarm(key))
        alarms.raise_alarm(
            WitnessState.REFUSED.alarm(key),
            f"The witness {key.name} REFUSES the record: it has cosigned entries that the log no "
            "longer holds. The record was rewritten, or restored from a backup. Tell whoever runs "
            "the witness, and run `casino verify`.",
        )
    else:
        for trouble in _TROUBLES:
            alarms.clear_alarm(trouble.alarm(key))


def _obtain(witness: Witness, checkpoint: Checkpoint, old: int) -> Cosigned:
    """Get a cosignature and keep it, learning from the witness which size to prove growth from."""
    if old > checkpoint.size:
        old = 0
    for _ in range(_MOST_TRIES):
        proof = tree.hashes(merkle.consistency_path(old, checkpoint.size)) if old else []
        connection.close()
        try:
            cosigned = client.add_checkpoint(witness, AddCheckpoint(old, proof, checkpoint))
        except client.HoldsAnotherSize as held:
            old = held.size
            # Another process, such as an export, may have sent it a later one.
            checkpoint = checkpoints.latest() or checkpoint
            if old > checkpoint.size:
                raise client.Inconsistent from None
        else:
            cosignatures.keep(witness.key, checkpoint, cosigned)
            return cosigned
    raise client.NotCosigned("it names another size each time that it is asked")


def _clear_alarms_of_former_witnesses() -> None:
    present = [trouble.alarm(key) for key, _ in settings.WITNESSES for trouble in _TROUBLES]
    of_witnesses = Q()
    for trouble in _TROUBLES:
        of_witnesses |= Q(name__startswith=f"{trouble}:")
    Alarm.objects.filter(of_witnesses).exclude(name__in=present).delete()
