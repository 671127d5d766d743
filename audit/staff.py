"""Staff accounts and their tokens."""

from collections.abc import Collection
from datetime import timedelta

from django.contrib.auth import authenticate
from django.core.exceptions import ValidationError
from django.utils import timezone

from . import crypto, sql
from .actors import ANONYMOUS, Actor, Role
from .journal import ACCESS, SETUP, journal_of, record
from .models import Staff, StaffToken
from .problems import BAD_CREDENTIALS, INVALID, NOT_FOUND

TOKEN_PREFIX = "staff"  # noqa: S105
TOKEN_LIFE = timedelta(hours=16)
_HOLDERS = """
    SELECT hash, staff_id, role FROM audit_stafftoken JOIN audit_staff ON audit_staff.id = staff_id
    WHERE hash = ANY(%s) AND expires_at > %s AND is_active
"""


def add_staff(actor: Actor, username: str, role: Role, password: str) -> Staff:
    member = Staff(username=username, role=role)
    member.set_password(password)
    with journal_of(SETUP, actor) as journal:
        journal.lock()
        try:
            member.full_clean()
        except ValidationError as error:
            raise INVALID(" ".join(error.messages)) from None
        member.save()
        journal.write("staff.added", {"staff": member.pk, "role": member.role})
    return member


def set_password(actor: Actor, username: str, password: str | None) -> None:
    """Replace a password, or with ``None`` shut the account. Either ends its sign-ins."""
    with journal_of(SETUP, actor) as journal:
        member = Staff.objects.select_for_update(no_key=True).filter(username=username).first()
        if member is None:
            raise NOT_FOUND(f"There is no member of staff named {username!r}.")
        change = {"staff": member.pk, "was_active": member.is_active}
        member.set_password(password)
        member.is_active = password is not None
        member.save()
        member.tokens.all().delete()
        journal.write("staff.password_set" if password else "staff.disabled", change)


def sign_in(username: str, password: str, attempt: str) -> tuple[str, StaffToken]:
    """Issue a token. Repeating an ``attempt`` replaces the token that it issued before."""
    member = authenticate(username=username, password=password)
    if not isinstance(member, Staff):
        known = Staff.objects.filter(username=username).values_list("pk", flat=True).first()
        record(ACCESS, ANONYMOUS, "staff.sign_in_failed", {"staff": known})
        raise BAD_CREDENTIALS("The user name or the password is wrong.")
    return issue_token(member, attempt)


def issue_token(member: Staff, attempt: str) -> tuple[str, StaffToken]:
    """For one who has proved who they are."""
    token, digest = crypto.new_token(TOKEN_PREFIX)
    with journal_of(ACCESS, member.actor) as journal:
        issued, first = StaffToken.objects.update_or_create(
            attempt=crypto.fingerprint("staff sign-in", str(member.pk), attempt),
            defaults={"staff": member, "hash": digest, "expires_at": timezone.now() + TOKEN_LIFE},
        )
        journal.write("staff.signed_in", {"staff": member.pk, "repeat": not first})
    return token, issued


def sign_out(actor: Actor, token: str) -> None:
    with journal_of(ACCESS, actor) as journal:
        StaffToken.objects.filter(hash=crypto.token_hash(token)).delete()
        journal.write("staff.signed_out", {"staff": actor.staff})


def actors_of(hashes: Collection[bytes]) -> dict[bytes, Actor]:
    found = sql.run(_HOLDERS, [list(hashes), timezone.now()])
    return {digest: Actor(Role(role), staff=staff) for digest, staff, role in found}


def discard_expired_tokens() -> None:
    StaffToken.objects.filter(expires_at__lt=timezone.now()).delete()
