"""Adding and revoking service accounts, and finding one by its token.

An account acts as itself, never as whoever added it, and holds only what its scopes grant.
"""

from collections.abc import Collection

from django.utils import timezone

from .. import crypto
from ..actors import Actor
from ..db.lookups import find, require_free_name
from ..log.journal import ACCESS, SETUP, journal_of
from ..log.kinds import EntryKind
from ..models import ServiceAccount
from ..policy.permissions import Permission, Scope, require
from ..problems import INVALID

TOKEN_PREFIX = "service"  # noqa: S105


def add_account(actor: Actor, name: str, scopes: Collection[str]) -> tuple[ServiceAccount, str]:
    """Add an account, and return it with its token, of which only the hash is kept."""
    require(actor, Permission.SET_UP_INTEGRATIONS)
    if not scopes or not set(scopes) <= set(Scope):
        raise INVALID(f"Give one or more of these scopes: {', '.join(Scope)}.")
    token, digest = crypto.new_token(TOKEN_PREFIX)
    with journal_of(SETUP, actor) as journal:
        journal.lock()  # First, so that accounts commit in the order of their ids.
        require_free_name(ServiceAccount.objects.all(), name, "service account")
        account = ServiceAccount.objects.create(
            name=name,
            scopes=[scope.value for scope in Scope if scope in scopes],
            token_hash=digest,
            added_by_id=actor.staff,
            added_at=timezone.now(),
        )
        added = {"service": account.pk, "name": name, "scopes": account.scopes}
        journal.write(EntryKind.SERVICE_ACCOUNT_ADDED, added)
    return account, token


def find_account(account_id: int, *, lock: bool = False) -> ServiceAccount:
    return find(ServiceAccount.objects.all(), account_id, "service account", lock=lock)


def revoke(actor: Actor, account_id: int) -> ServiceAccount:
    """End an account's token for good. Revoking it again changes nothing."""
    require(actor, Permission.SET_UP_INTEGRATIONS)
    with journal_of(ACCESS, actor) as journal:
        account = find_account(account_id, lock=True)
        if account.revoked_at is None:
            account.token_hash = None
            account.revoked_at = timezone.now()
            account.save(update_fields=["token_hash", "revoked_at"])
            revoked = {"service": account.pk, "name": account.name}
            journal.write(EntryKind.SERVICE_ACCOUNT_REVOKED, revoked)
    return account


def by_token(hashes: Collection[bytes]) -> dict[bytes, ServiceAccount]:
    """Return the account of each token that is good, by the token's hash."""
    found = ServiceAccount.objects.filter(token_hash__in=list(hashes))
    return {bytes(account.token_hash or b""): account for account in found}


def note_use(account: ServiceAccount) -> None:
    ServiceAccount.objects.filter(pk=account.pk).update(used_at=timezone.now())
