"""The project's own background work."""

from celery import shared_task

from .demo import table_bots
from .operations import nightly


@shared_task
def verify_if_due() -> None:
    nightly.verify_if_due()


@shared_task
def play_demo_bots() -> None:
    table_bots.play_everywhere()
