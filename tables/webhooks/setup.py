"""Adding, pausing, resuming and removing webhooks. Each of these is logged."""

from collections.abc import Collection

from django.utils import timezone

from audit.actors import Actor
from audit.db.lookups import find, require_free_name
from audit.log import tree
from audit.log.journal import SETUP, journal_of
from audit.log.kinds import EntryKind
from audit.policy import bounds
from audit.policy.permissions import Permission, require
from audit.problems import INVALID

from ..feed import reading
from ..models import Webhook
from . import addresses, signing


def add_webhook(
    actor: Actor, name: str, url: str, types: Collection[str] = (), after: int | None = None
) -> tuple[Webhook, str]:
    """Add a webhook, and return it with its secret.

    It gets the events of these ``types``, or of all, that follow the position ``after``, or now.
    """
    require(actor, Permission.SET_UP_INTEGRATIONS)
    host = addresses.check_url(url).netloc.decode()
    reading.check_types(types)
    latest = tree.size()
    position = latest if after is None else after
    reading.check_position(position, latest)
    with journal_of(SETUP, actor) as journal:
        journal.lock()  # First, so that two at once cannot take one name, or the last place.
        require_free_name(Webhook.objects.all(), name, "webhook")
        if Webhook.objects.count() >= bounds.WEBHOOKS.most:
            raise INVALID(f"A room can have {bounds.WEBHOOKS.most} webhooks. Remove one first.")
        now = timezone.now()
        webhook = Webhook.objects.create(
            name=name,
            url=url,
            types=sorted(set(types)),
            position=position,
            due_at=now,
            leased_until=now,
        )
        secret = signing.give_secret(webhook)
        # The host alone: a path may hold a receiver's own secret, and the log never forgets.
        added = {"host": host, "types": webhook.types, "after": position}
        journal.write(EntryKind.WEBHOOK_ADDED, _named(webhook) | added)
    return webhook, secret


def find_webhook(webhook_id: int, *, lock: bool = False) -> Webhook:
    return find(Webhook.objects.all(), webhook_id, "webhook", lock=lock)


def pause(actor: Actor, webhook_id: int) -> Webhook:
    """Stop sending, once any turn in progress is over. The webhook keeps its place."""
    require(actor, Permission.SET_UP_INTEGRATIONS)
    with journal_of(SETUP, actor) as journal:
        webhook = find_webhook(webhook_id, lock=True)
        if not webhook.paused:
            webhook.paused = True
            webhook.save(update_fields=["paused"])
            journal.write(EntryKind.WEBHOOK_PAUSED, _named(webhook))
    return webhook


def resume(actor: Actor, webhook_id: int) -> Webhook:
    """Send again at once, from where it stopped. This also cuts short the wait after a failure."""
    require(actor, Permission.SET_UP_INTEGRATIONS)
    with journal_of(SETUP, actor) as journal:
        webhook = find_webhook(webhook_id, lock=True)
        if webhook.paused:
            journal.write(EntryKind.WEBHOOK_RESUMED, _named(webhook))
        webhook.paused = False
        webhook.due_at = timezone.now()
        webhook.save(update_fields=["paused", "due_at"])
    return webhook


def remove(actor: Actor, webhook_id: int) -> None:
    """Delete a webhook, with its secret and its delivery log."""
    require(actor, Permission.SET_UP_INTEGRATIONS)
    with journal_of(SETUP, actor) as journal:
        webhook = find_webhook(webhook_id, lock=True)
        journal.write(EntryKind.WEBHOOK_REMOVED, _named(webhook) | {"after": webhook.position})
        webhook.delete()


def _named(webhook: Webhook) -> dict[str, object]:
    return {"webhook": webhook.pk, "name": webhook.name}
