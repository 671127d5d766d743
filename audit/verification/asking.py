"""Asking for the record to be verified now, ahead of the daily check."""

from ..actors import Actor
from ..log.journal import SETUP, record
from ..log.kinds import EntryKind
from ..policy.permissions import Permission, require


def ask_for_check(actor: Actor) -> None:
    """Log that a check is wanted. The worker reads the log, and starts one within a minute."""
    require(actor, Permission.AUDIT)
    record(SETUP, actor, EntryKind.RECORD_VERIFY_ASKED, {})
