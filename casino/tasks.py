"""The project's own background work."""

from celery import shared_task

from . import nightly
from .demo import companions


@shared_task
def verify_if_due() -> None:
    nightly.verify_if_due()


@shared_task
def play_demo_bots() -> None:
    companions.play_everywhere()
