"""The project's own Celery tasks."""

from celery import shared_task

from audit.tasks import seal
from audit.witnessing import sending
from payouts.importing import imports
from tables.webhooks import delivery

from .demo import table_bots, tournaments
from .operations import nightly


@shared_task
def seal_and_deliver() -> None:
    """Seal the log, and then start the webhooks that are behind it, without waiting for them.

    Sharing the sealer's task, delivery costs a room that has no webhook just one query.
    """
    seal()
    delivery.start_due()


@shared_task
def send_to_witnesses() -> None:
    """Start sending the latest checkpoint to each witness, without waiting for any."""
    sending.start_due()


@shared_task
def verify_if_due() -> None:
    """Verify the record, if today's check is still to do or an auditor has asked for one."""
    nightly.verify_if_due()


@shared_task
def play_demo_bots() -> None:
    """Let the demo's bots take their turns, at every table, and enter the next sit and go."""
    tournaments.keep_a_sit_and_go_open()
    table_bots.play_everywhere()


@shared_task
def drop_unconfirmed_imports() -> None:
    """Drop the rows of each file of players that was uploaded and then left."""
    imports.drop_unconfirmed()
