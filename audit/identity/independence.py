"""Whether two signatures are really two people's.

Whoever hires somebody, or gives them a new password or PIN, is shown those credentials. Until a
whole gaming day has passed, the account therefore counts as that person's too.
"""

from collections import defaultdict
from datetime import timedelta

from .. import days
from ..actors import Actor
from ..log import entries
from ..log.journal import SETUP
from ..log.kinds import EntryKind
from ..models import Staff
from ..policy import controls
from ..problems import NOT_INDEPENDENT

_CREDENTIALS = (
    EntryKind.STAFF_ADDED,
    EntryKind.STAFF_BADGE_SET,
    EntryKind.STAFF_PASSWORD_SET,
    EntryKind.STAFF_TOTP_SET,
)


def require_independent(actor: Actor, *earlier: int | None) -> None:
    """Under strict controls, refuse a signer who is not independent of these earlier signers."""
    if controls.are_strict(actor) and (reason := why_not_independent(actor, *earlier)):
        raise NOT_INDEPENDENT(reason)


def why_not_independent(actor: Actor, *earlier: int | None) -> str | None:
    """Return why an actor cannot be the second person to these members of staff, if they cannot."""
    others = {staff for staff in earlier if staff}
    if not (actor.staff and others):
        return None
    if actor.staff in others:
        return "You have had a hand in this already, so somebody else must sign."
    givers = _recent_givers()
    shared = _who_can_act_as({actor.staff}, givers) & _who_can_act_as(others, givers)
    if not shared:
        return None
    name = Staff.objects.get(pk=min(shared)).username
    return (
        f"{name} could be behind both signatures, having hired a signer or given one new "
        "credentials today or yesterday. Somebody else must sign."
    )


def _recent_givers() -> dict[int, set[int]]:
    """Return who gave each member of staff credentials in this gaming day or the last.

    It reads the log, which cannot be edited.
    """
    since = days.start_of(days.today() - timedelta(days=1))
    givers = defaultdict(set)
    for entry in entries.since(SETUP, since, *_CREDENTIALS):
        if giver := entry.content["actor"].get("staff"):
            givers[entry.data["staff"]].add(giver)
    return givers


def _who_can_act_as(accounts: set[int], givers: dict[int, set[int]]) -> set[int]:
    """Return the accounts' holders, those who gave them credentials, those who gave those, ..."""
    found = set(accounts)
    while more := {giver for staff in found for giver in givers.get(staff, ())} - found:
        found |= more
    return found
