"""Background work on the log and its surroundings."""

from celery import shared_task

from . import receipts
from .identity import staff
from .log import checkpoints, sealing


@shared_task
def seal() -> None:
    sealing.seal_backlog()


@shared_task
def sign() -> None:
    checkpoints.sign()


@shared_task
def discard_expired() -> None:
    receipts.discard_expired()
    staff.discard_expired_tokens()
