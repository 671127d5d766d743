"""Celery tasks that seal and sign the log, and clear out what has expired."""

from celery import shared_task

from . import receipts
from .identity import staff
from .log import checkpoints, sealing


@shared_task
def seal() -> None:
    """Seal the log entries that are waiting."""
    sealing.seal_backlog()


@shared_task
def sign() -> None:
    """Sign a checkpoint, if the log has grown."""
    checkpoints.sign()


@shared_task
def discard_expired() -> None:
    """Delete expired receipts and staff tokens."""
    receipts.discard_expired()
    staff.discard_expired_tokens()
