"""Who holds a bearer token, be it staff, a device or a service account, and how fast it is used."""

import time
from collections import Counter
from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from audit.actors import Actor
from audit.crypto import token_hash
from audit.identity import service_accounts, staff
from audit.problems import TOO_MANY

from ..models import Table
from . import devices, idle

_NOTED_EVERY = timedelta(minutes=1)
_uses: dict[int, Counter[str]] = {}  # In this process, and this second.


def holders(tokens: Collection[str], *, in_use: bool = False) -> dict[str, Actor]:
    """Return the holder of each token that is good.

    ``in_use`` says that a person is at the other end, which keeps a staff session from going idle.
    """
    found: dict[str, Actor] = {}
    if hashes := _hashes(tokens, devices.TOKEN_PREFIX):
        found |= {hashes[digest]: actor for digest, actor in idle.actors_of(hashes).items()}
    if hashes := _hashes(tokens, staff.TOKEN_PREFIX):
        now = timezone.now()
        for digest, actor, used in staff.sessions(hashes):
            if now - used < timedelta(minutes=settings.STAFF_IDLE_MINUTES) or _is_dealing(actor):
                found[hashes[digest]] = actor
                if in_use and now - used > _NOTED_EVERY:
                    staff.note_use(digest)
    if hashes := _hashes(tokens, service_accounts.TOKEN_PREFIX):
        for digest, account in service_accounts.by_token(hashes).items():
            found[hashes[digest]] = account.actor
            if in_use and (not account.used_at or timezone.now() - account.used_at > _NOTED_EVERY):
                service_accounts.note_use(account)
    return found


def holder(token: str, *, in_use: bool = True, is_activity: bool = False) -> Actor | None:
    """Return the holder of a request's token, or None. The request counts against its rate.

    ``is_activity`` says that it is a person's doing, which keeps a player signed in at a kiosk.
    """
    _count_use(token)
    if token.startswith(f"{devices.TOKEN_PREFIX}_"):
        return idle.actor_of_request(token_hash(token), is_activity=is_activity)
    return holders([token], in_use=in_use).get(token)


def _hashes(tokens: Collection[str], prefix: str) -> dict[bytes, str]:
    """Return the tokens of one kind, by their hashes."""
    return {token_hash(token): token for token in tokens if token.startswith(f"{prefix}_")}


def _is_dealing(actor: Actor) -> bool:
    return Table.objects.filter(dealer=actor.staff).exclude(status=Table.Status.CLOSED).exists()


def _count_use(token: str) -> None:
    """Count a request, and refuse it if the token has made too many this second."""
    second = int(time.monotonic())
    if second not in _uses:
        _uses.clear()
    uses = _uses.setdefault(second, Counter())
    uses[token] += 1
    if token and uses[token] > settings.REQUESTS_PER_SECOND:
        raise TOO_MANY(f"A token may make {settings.REQUESTS_PER_SECOND} requests a second.")
