"""The project's own background work."""

from celery import shared_task

from .demo import companions


@shared_task
def play_demo_bots() -> None:
    companions.play_everywhere()
