"""The service's own checks of the record, as the log tells of them."""

from ..log.journal import SETUP
from ..log.kinds import EntryKind
from ..models import Entry


def last_full_check() -> Entry | None:
    """Return the entry of the last check that read the whole record, from its start to its end."""
    checks = Entry.objects.filter(chain=SETUP, kind=EntryKind.RECORD_VERIFIED).order_by("-seq")
    for check in checks.iterator(chunk_size=20):
        # One that broke off has no counts.
        if check.data["counts"] and not check.data.get("resumed_from"):
            return check
    return None
