"""Delivering the feed to each webhook: in order, at least once, and never in anything's way.

A Celery task calls ``start_due`` every second. It gives each webhook that is behind a thread of its
own, and returns, so no worker's thread waits for a receiver and no receiver waits for another.

A sender works in turns. It leases the webhook and reads its next events, sends them while it holds
no transaction, lock or database connection, and then saves how far it got. If it dies meanwhile,
the lease runs out and those events are sent again.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from audit import crypto
from audit.actors import SYSTEM
from audit.log import tree

from ..feed import reading
from ..models import Delivery, Webhook
from . import sending, setup, signing
from .sending import Attempt

EVENTS_A_TURN = 200
KEPT_DELIVERIES = 1000  # Of each webhook.
LONGEST_WAIT_SECONDS = 900
LEASE = timedelta(minutes=1)  # Far longer than a turn can take.
_GONE = 410
_LOST_SECRET = "Its secret was stored under another CASINO_CARD_KEY. Add it again."  # noqa: S105
# The senders share the sealer's pool of connections, and take no more than these.
_CONNECTIONS = threading.BoundedSemaphore(2)

logger = logging.getLogger(__name__)


def start_due() -> list[threading.Thread]:
    """Start a sender for each webhook that has something to be sent, and return without waiting."""
    due = dict(_due().values_list("pk", "position"))
    latest = tree.size() if due else 0
    senders = [
        threading.Thread(target=_catch_up, args=[number], name=f"webhook {number}", daemon=True)
        for number, position in due.items()
        if position < latest
    ]
    for sender in senders:
        sender.start()
    return senders


def back_off(failures: int, asked_for: int = 0) -> timedelta:
    """Return the wait after so many failures running: 2 seconds, then 4, 8 and so on.

    A receiver can ask for longer, though never for more than the longest wait.
    """
    doubled = 2 ** min(failures, 30)
    return timedelta(seconds=min(max(doubled, asked_for), LONGEST_WAIT_SECONDS))


def _due() -> QuerySet[Webhook]:
    now = timezone.now()
    return Webhook.objects.filter(paused=False, due_at__lte=now, leased_until__lte=now)


def _catch_up(webhook_id: int) -> None:
    """Take turns until a webhook is up to date, fails, or is paused or removed."""
    try:
        while _take_turn(webhook_id):
            pass
    except Exception:
        logger.exception("Webhook %s could not be delivered to.", webhook_id)


def _take_turn(webhook_id: int) -> bool:
    """Send a webhook its next events if it is still due, and say whether any may be left."""
    with _connected():
        webhook = _lease(webhook_id)
        if webhook is None:
            return False
        stretch = reading.read(webhook.position, EVENTS_A_TURN, webhook.types)
    attempts = _send(webhook, stretch)
    accepted = [attempt.event.position for attempt in attempts if not attempt.error]
    if len(accepted) == len(stretch.events):
        reached = stretch.reached
    else:
        reached = max(accepted, default=webhook.position)
    with _connected():
        _save(webhook, attempts, reached)
    return reached < stretch.latest


@contextmanager
def _connected() -> Iterator[None]:
    """Borrow a database connection for the block alone."""
    with _CONNECTIONS:
        try:
            yield
        finally:
            connection.close()


@transaction.atomic
def _lease(webhook_id: int) -> Webhook | None:
    """Take a webhook for one turn, unless it is no longer due or another sender has it."""
    webhook = _due().select_for_update(no_key=True, skip_locked=True).filter(pk=webhook_id).first()
    if webhook:
        webhook.leased_until = timezone.now() + LEASE
        webhook.save(update_fields=["leased_until"])
    return webhook


def _send(webhook: Webhook, stretch: reading.Stretch) -> list[Attempt]:
    if not stretch.events:
        return []
    try:
        key = signing.key_of(webhook)
    except crypto.WrongKey:
        return [Attempt(stretch.events[0], timezone.now(), error=_LOST_SECRET)]
    return sending.send_in_order(webhook.url, key, stretch.events)


@transaction.atomic
def _save(leased: Webhook, attempts: list[Attempt], reached: int) -> None:
    """End a turn. It counts for nothing if the webhook has gone, or has a later sender."""
    still_ours = Webhook.objects.filter(pk=leased.pk, leased_until=leased.leased_until)
    webhook = still_ours.select_for_update(no_key=True).first()
    if webhook is None:
        return
    now = timezone.now()
    webhook.position = reached
    webhook.leased_until = now
    for attempt in attempts:
        webhook.failures = webhook.failures + 1 if attempt.error else 0
        if attempt.error:
            webhook.due_at = now + back_off(webhook.failures, attempt.retry_after)
    webhook.save(update_fields=["position", "leased_until", "failures", "due_at"])
    if attempts:
        _log(webhook, attempts)
        if attempts[-1].status == _GONE:  # The standard's way for a receiver to say "stop".
            setup.pause(SYSTEM, webhook.pk)


def _log(webhook: Webhook, attempts: list[Attempt]) -> None:
    """Add attempts to a webhook's delivery log, and drop its oldest."""
    Delivery.objects.bulk_create(
        Delivery(
            webhook=webhook,
            position=attempt.event.position,
            type=attempt.event.type,
            at=attempt.at,
            milliseconds=attempt.milliseconds,
            status=attempt.status,
            error=attempt.error,
        )
        for attempt in attempts
    )
    too_old = webhook.deliveries.order_by("-pk").values("pk")[KEPT_DELIVERIES:]
    Delivery.objects.filter(pk__in=too_old).delete()
