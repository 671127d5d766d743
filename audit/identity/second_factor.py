"""Optional one-time codes (RFC 6238) for staff."""

import pyotp
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from .. import crypto
from ..actors import Actor
from ..log.journal import SETUP, journal_of
from ..log.kinds import EntryKind
from ..models import Staff
from ..policy.permissions import Permission, require
from ..problems import INVALID

_STEP_SECONDS = 30


def new_secret() -> str:
    """Make a secret to put in an authenticator app."""
    return pyotp.random_base32()


def turn_on(actor: Actor, secret: str, code: str) -> None:
    """Turn on one-time codes for the actor's own account.

    A code must be given first, so that nobody is locked out by a secret that they lack.
    """
    require(actor, Permission.KEEP_OWN_ACCOUNT)
    if (step := _step_of(secret, code)) is None:
        raise INVALID("That is not the app's present code.")
    member = Staff(pk=actor.staff)
    _save_and_log(actor, member.pk, totp_secret=_encrypt_secret(member, secret), totp_step=step)


def turn_off(actor: Actor, staff_id: int) -> None:
    """Turn off one-time codes for a member of staff."""
    require(actor, Permission.SET_UP_STAFF)
    _save_and_log(actor, staff_id, totp_secret=None)


def accepts(member: Staff, code: str) -> bool:
    """Check a member's one-time code, and use it up. An account without codes always passes.

    The caller holds the member's row, and saves it.
    """
    if member.totp_secret is None:
        return True
    secret = crypto.decrypt(bytes(member.totp_secret), f"totp {member.pk}").decode()
    if (step := _step_of(secret, code)) is None or step <= member.totp_step:
        return False
    member.totp_step = step
    member.totp_secret = _encrypt_secret(member, secret)  # Under the present key.
    return True


def _step_of(secret: str, code: str) -> int | None:
    """Return the time step that a code belongs to, if that is now or one step either side."""
    now = int(timezone.now().timestamp()) // _STEP_SECONDS
    app = pyotp.TOTP(secret)
    digits = "".join(code.split())
    for step in (now - 1, now, now + 1):
        if constant_time_compare(app.generate_otp(step), digits):
            return step
    return None


def _encrypt_secret(member: Staff, secret: str) -> bytes:
    return crypto.encrypt(secret.encode(), f"totp {member.pk}")


def _save_and_log(actor: Actor, staff_id: int, **columns: bytes | int | None) -> None:
    with journal_of(SETUP, actor) as journal:
        Staff.objects.filter(pk=staff_id).update(**columns)
        journal.write(
            EntryKind.STAFF_TOTP_SET, {"staff": staff_id, "on": bool(columns["totp_secret"])}
        )
