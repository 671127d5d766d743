"""Hiring staff and changing their accounts, as the console and the API both do it."""

from dataclasses import dataclass
from typing import NamedTuple

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from ..actors import Actor, Role
from ..db.lookups import find
from ..models import Staff
from ..policy.permissions import Permission, require
from ..problems import FORBIDDEN, INVALID, one_transaction
from . import badges, second_factor, staff


class Issued(NamedTuple):
    """An account, with any password and PIN that were just made for it. Show them once."""

    member: Staff
    password: str | None
    pin: str | None


@dataclass(frozen=True)
class Changes:
    """What a supervisor changes in an account. ``None`` leaves a thing as it is."""

    badge: str | None = None  # Empty takes it away.
    is_active: bool | None = None
    new_password: bool = False
    new_pin: bool = False
    no_codes: bool = False


def hire(actor: Actor, username: str, role: Role, badge: str = "") -> Issued:
    """Add a member of staff with a random password and, if they have a badge, a random PIN."""
    password = staff.new_password()
    pin = badges.new_pin() if badge else None
    with one_transaction():
        member = staff.add_staff(actor, username, role, password)
        badges.set_badge(actor, member.pk, badge or None, pin)
    member.refresh_from_db()
    return Issued(member, password, pin)


def change(actor: Actor, staff_id: int, changes: Changes) -> Issued:
    """Change an account. One that is reopened gets a new password, and a first badge a PIN."""
    require(actor, Permission.SET_UP_STAFF)
    with one_transaction():
        member = find(Staff.objects.all(), staff_id, "member of staff", lock=True)
        active = member.is_active if changes.is_active is None else changes.is_active
        badge = member.badge if changes.badge is None else changes.badge or None
        weakens = changes.new_password or changes.no_codes or not active
        if weakens and member.pk == actor.staff:
            raise FORBIDDEN(
                "Another supervisor must do that. Your own password is under your name."
            )
        renew = active and (changes.new_password or not member.is_active)
        password = staff.new_password() if renew else None
        needs_pin = badge and (changes.new_pin or not member.pin_hash)
        pin = badges.new_pin() if needs_pin else None
        badges.set_badge(actor, member.pk, badge, pin)
        if changes.no_codes and member.totp_secret:
            second_factor.turn_off(actor, member.pk)
        if renew or active != member.is_active:
            staff.set_password(actor, member.username, password)
    member.refresh_from_db()
    return Issued(member, password, pin)


def change_own(actor: Actor, password: str, new_password: str = "", new_pin: str = "") -> None:
    """Change one's own password or PIN, on giving the present password."""
    require(actor, Permission.KEEP_OWN_ACCOUNT)
    if new_password:
        try:
            validate_password(new_password)
        except ValidationError as error:
            raise INVALID(" ".join(error.messages)) from None
    with one_transaction():
        member = staff.confirm_password(actor, password)
        if new_pin:
            badges.set_badge(actor, member.pk, member.badge, new_pin)
        if new_password:
            staff.set_password(actor, member.username, new_password)
