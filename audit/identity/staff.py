"""Staff accounts and their tokens."""

import secrets
from collections.abc import Collection
from datetime import datetime, timedelta

from django.contrib.auth.hashers import check_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from .. import crypto
from ..actors import ANONYMOUS, Actor, Role
from ..db import sql
from ..log.journal import ACCESS, SETUP, journal_of, record
from ..log.kinds import EntryKind
from ..models import Staff, StaffToken
from ..policy.permissions import Permission, require
from ..problems import (
    BAD_CREDENTIALS,
    CODE_NEEDED,
    INVALID,
    NOT_FOUND,
    SIGN_IN_LOCKED,
    one_transaction,
)
from . import second_factor

TOKEN_PREFIX = "staff"  # noqa: S105
TOKEN_LIFE = timedelta(hours=16)
MOST_FAILURES = 10
LOCKED_FOR = timedelta(minutes=15)
_LOCKED = "Too many failed sign-ins. Wait 15 minutes, or ask a supervisor."
_HOLDERS = """
    SELECT hash, staff_id, role, used_at
    FROM audit_stafftoken JOIN audit_staff ON audit_staff.id = staff_id
    WHERE expires_at > %s AND is_active AND hash
"""


def new_password() -> str:
    return secrets.token_urlsafe(12)


def add_staff(actor: Actor, username: str, role: Role, password: str) -> Staff:
    """Create a staff account with one role."""
    require(actor, Permission.SET_UP_STAFF)
    member = Staff(username=username, role=role)
    member.set_password(password)
    with journal_of(SETUP, actor) as journal:
        journal.lock()
        try:
            member.full_clean()
        except ValidationError as error:
            raise INVALID(" ".join(error.messages)) from None
        if namesake := Staff.objects.filter(username__iexact=member.username).first():
            raise INVALID(f"That differs only by case from {namesake.username}, so it is taken.")
        member.save()
        journal.write(EntryKind.STAFF_ADDED, {"staff": member.pk, "role": member.role})
    return member


def set_password(actor: Actor, username: str, password: str | None) -> None:
    """Replace a password, or with ``None`` shut the account. Either ends its sign-ins."""
    with journal_of(SETUP, actor) as journal:
        member = find_staff(username)
        if member.pk != actor.staff or password is None:
            require(actor, Permission.SET_UP_STAFF)
        change = {"staff": member.pk, "was_active": member.is_active}
        member.set_password(password)
        member.is_active = password is not None
        member.failed_sign_ins = 0
        member.locked_until = None
        member.save()
        member.tokens.all().delete()
        journal.write(
            EntryKind.STAFF_PASSWORD_SET if password else EntryKind.STAFF_DISABLED, change
        )


def sign_in(username: str, password: str, attempt: str, code: str = "") -> tuple[str, StaffToken]:
    """Issue a token. Repeating an ``attempt`` replaces the token that it issued before."""
    with one_transaction():
        member = _lock_by_name(username)
        password_matches = check_password(
            password, member.password if member and member.is_active else ""
        )
        locked = member and _is_locked(member)
        if member and password_matches and not locked:
            if member.totp_secret and not code:
                raise CODE_NEEDED("Give the code from your authenticator app too.")
            if _is_a_repeat(member, attempt, code) or second_factor.accepts(member, code):
                member.failed_sign_ins = 0
                member.save()
                return issue_token(member, f"{attempt} {code}")
        if member and not locked:
            _count_failure(member)
        record(ACCESS, ANONYMOUS, EntryKind.STAFF_SIGN_IN_FAILED, {"staff": member and member.pk})
        if locked:
            raise SIGN_IN_LOCKED(_LOCKED)
        raise BAD_CREDENTIALS("The user name, the password or the code is wrong.")


def confirm_password(actor: Actor, password: str) -> Staff:
    """Check the password of somebody who is signed in, and return their account.

    A miss counts as at sign-in, or an open console would be a way to guess it. Call it before any
    other write, as a miss is committed.
    """
    with one_transaction():
        member = Staff.objects.select_for_update(no_key=True).get(pk=actor.staff or 0)
        if _is_locked(member):
            raise SIGN_IN_LOCKED(_LOCKED)
        if check_password(password, member.password):
            return member
        _count_failure(member)
        record(ACCESS, actor, EntryKind.STAFF_SIGN_IN_FAILED, {"staff": member.pk})
        raise BAD_CREDENTIALS("The present password is wrong.")


@transaction.atomic
def find_staff(username: str) -> Staff:
    """Return the account with a name, in any case, or refuse."""
    if member := _lock_by_name(username):
        return member
    raise NOT_FOUND(f"There is no member of staff named {username!r}.")


def _lock_by_name(username: str) -> Staff | None:
    """Lock and return the account with a name, in any case.

    Accounts from before names were compared so may differ by case alone. Those need the very name.
    """
    found = list(Staff.objects.select_for_update(no_key=True).filter(username__iexact=username))
    if len(found) == 1:
        return found[0]
    return next((member for member in found if member.username == username), None)


def _is_locked(member: Staff) -> bool:
    return member.locked_until is not None and member.locked_until > timezone.now()


def _is_a_repeat(member: Staff, attempt: str, code: str) -> bool:
    """Say whether this very sign-in, with this code, succeeded in the last two minutes.

    A code works once, but the request that used it may be sent again if its answer was lost.
    """
    recent = timezone.now() + TOKEN_LIFE - timedelta(minutes=2)
    first = _attempt_fingerprint(member, f"{attempt} {code}")
    return bool(code) and member.tokens.filter(attempt=first, expires_at__gt=recent).exists()


def _attempt_fingerprint(member: Staff, attempt: str) -> bytes:
    return crypto.fingerprint("staff sign-in", str(member.pk), attempt)


def _count_failure(member: Staff) -> None:
    """Count a failed sign-in, and lock the account after too many.

    The count is by account, and not by address: every dealer may be behind one proxy.
    """
    member.failed_sign_ins += 1
    if member.failed_sign_ins >= MOST_FAILURES:
        member.failed_sign_ins = 0
        member.locked_until = timezone.now() + LOCKED_FOR
    member.save(update_fields=["failed_sign_ins", "locked_until"])


def issue_token(member: Staff, attempt: str) -> tuple[str, StaffToken]:
    """Issue a token, and return it with its row. The member must have proved who they are."""
    token, digest = crypto.new_token(TOKEN_PREFIX)
    now = timezone.now()
    with journal_of(ACCESS, member.actor) as journal:
        issued, first = StaffToken.objects.update_or_create(
            attempt=_attempt_fingerprint(member, attempt),
            defaults={
                "staff": member,
                "hash": digest,
                "used_at": now,
                "expires_at": now + TOKEN_LIFE,
            },
        )
        journal.write(EntryKind.STAFF_SIGNED_IN, {"staff": member.pk, "repeat": not first})
    return token, issued


def sign_out(actor: Actor, token: str) -> None:
    """Revoke one token, and log it."""
    with journal_of(ACCESS, actor) as journal:
        StaffToken.objects.filter(hash=crypto.token_hash(token)).delete()
        journal.write(EntryKind.STAFF_SIGNED_OUT, {"staff": actor.staff})


def sessions(hashes: Collection[bytes]) -> list[tuple[bytes, Actor, datetime]]:
    """Look up tokens by hash. Return each valid one's hash, holder and time of last use."""
    among, param = sql.among(hashes)
    found = sql.run(f"{_HOLDERS} {among}", [timezone.now(), param])
    return [(digest, Actor(Role(role), staff=staff), used) for digest, staff, role, used in found]


def note_use(digest: bytes) -> None:
    """Record that the token with this hash has just been used."""
    StaffToken.objects.filter(hash=digest).update(used_at=timezone.now())


def discard_expired_tokens() -> None:
    with one_transaction():
        StaffToken.objects.filter(expires_at__lt=timezone.now()).delete()
