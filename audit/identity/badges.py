"""A badge and a PIN: how staff step in at a console where somebody else is signed in."""

import secrets

from .. import crypto
from ..actors import Actor, Role
from ..log.journal import ACCESS, SETUP, journal_of, record
from ..log.kinds import EntryKind
from ..models import Staff
from ..policy import controls
from ..policy.permissions import Permission, require
from ..problems import BAD_BADGE, FORBIDDEN, NAME_TAKEN, one_transaction

MOST_WRONG_PINS = 5


def set_badge(actor: Actor, staff_id: int, badge: str | None, pin: str | None) -> None:
    """Give a badge, or take it away. A new PIN also lifts a lock-out."""
    if staff_id != actor.staff:
        require(actor, Permission.SET_UP_STAFF)
    with journal_of(SETUP, actor) as journal:
        member = Staff.objects.select_for_update(no_key=True).get(pk=staff_id)
        journal.lock()
        if badge and Staff.objects.filter(badge=badge).exclude(pk=staff_id).exists():
            raise NAME_TAKEN(f"Badge {badge} belongs to somebody else.")
        if badge == member.badge and not pin:
            return
        change = {"before": member.badge, "after": badge, "pin_set": bool(pin)}
        member.badge = badge
        if pin:
            member.pin_hash = crypto.hash_pin(pin)
            member.wrong_pins = 0
        member.save(update_fields=["badge", "pin_hash", "wrong_pins"])
        journal.write(EntryKind.STAFF_BADGE_SET, {"staff": staff_id} | change)


def new_pin() -> str:
    """Make a random PIN of four digits."""
    return f"{secrets.randbelow(10**4):04}"


def check_badge(host: Actor, badge: str, pin: str) -> Staff:
    """Check a badge and PIN shown at ``host``'s console, and return the badge's holder.

    Call it before any other write, as a miss is committed.
    """
    with one_transaction():
        active = Staff.objects.select_for_update(no_key=True).filter(is_active=True)
        member = active.filter(badge=badge).first()
        accepted_hash = crypto.check_pin(pin, member.pin_hash if member else "")
        if member and member.wrong_pins < MOST_WRONG_PINS:
            member.wrong_pins = 0 if accepted_hash else member.wrong_pins + 1
            member.pin_hash = accepted_hash or member.pin_hash
            member.save(update_fields=["wrong_pins", "pin_hash"])
            if accepted_hash:
                return member
        record(ACCESS, host, EntryKind.STAFF_BADGE_REFUSED, {"staff": member and member.pk})
        if member and member.wrong_pins >= MOST_WRONG_PINS:
            raise BAD_BADGE("Too many wrong PINs. A supervisor can give this badge a new one.")
        raise BAD_BADGE("The badge or the PIN is wrong.")


def countersigner(host: Actor, badge: str, pin: str) -> Actor:
    """Return the supervisor who countersigns with a badge and PIN at ``host``'s screen."""
    member = check_badge(host, badge, pin)
    if member.role != Role.SUPERVISOR:
        raise FORBIDDEN("Only a supervisor can countersign.")
    return controls.strictly(member.actor)
