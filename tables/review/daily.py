"""The review of the latest hands, which runs once in each gaming day."""

import logging
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.db.models import Max

from audit import days
from audit.actors import SYSTEM
from audit.db import sql
from audit.log import alarms, entries
from audit.log.journal import DISPUTES, SETUP, journal_of, record
from audit.log.kinds import EntryKind

from ..models import ReviewItem
from . import items, reading
from .patterns.evidence import Pattern, Subject

_REVIEWERS_LOCK = 0x4E71
_ALARM = "review"

logger = logging.getLogger(__name__)


class Run(NamedTuple):
    """One review: when it ended, how much it read and tested, and how many items it added."""

    at: datetime
    hands: int = 0
    unreadable: int = 0
    tests: int = 0
    listed: int = 0
    failed: bool = False


def last_run() -> Run | None:
    """Return the latest review, as the log has it."""
    ran = entries.latest(DISPUTES, EntryKind.REVIEW_RAN)
    return Run(ran[0].time, **ran[0].data) if ran else None


def review_if_due() -> None:
    """Review the play, unless that has been done today or is under way.

    It waits for the day's check of the record, so that the two do not hold two workers at once.
    """
    if not _was_today(SETUP, EntryKind.RECORD_VERIFIED):
        return
    if not sql.run("SELECT pg_try_advisory_lock(%s)", [_REVIEWERS_LOCK])[0][0]:
        return
    try:
        if not _was_today(DISPUTES, EntryKind.REVIEW_RAN):
            review()
            alarms.clear_alarm(_ALARM)
    except (OperationalError, InterfaceError):
        raise  # It is tried again in a minute.
    except Exception:
        logger.exception("The review of play failed.")
        alarms.raise_alarm(_ALARM, "Today's review of play failed. The error log says why.")
        record(DISPUTES, SYSTEM, EntryKind.REVIEW_RAN, {"failed": True})
    finally:
        if connection.is_usable():
            sql.run("SELECT pg_advisory_unlock(%s)", [_REVIEWERS_LOCK])


def _was_today(chain: str, kind: EntryKind) -> bool:
    return any(days.day_of(last.time) == days.today() for last in entries.latest(chain, kind))


def review() -> list[ReviewItem]:
    """Read the latest hands, list what stands out, and return the new items.

    A subject whose item still waits is not listed twice. One whose item has been decided is
    judged only on the hands that have been dealt since it was listed.
    """
    read = reading.read_latest(settings.REVIEW_HANDS)
    by_subject = ReviewItem.objects.values_list("pattern", "player", "other", "dealer")
    reviewed = {
        Subject(Pattern(pattern), player, other, dealer): hand
        for pattern, player, other, dealer, hand in by_subject.annotate(Max("read_up_to"))
    }
    findings = read.survey.findings(reviewed)
    waiting = set(by_subject.filter(decision=None))
    with journal_of(DISPUTES, SYSTEM) as journal:
        listed = [
            items.add(journal, finding, read.last_hand)
            for finding in findings.found
            if finding.evidence.subject not in waiting
        ]
        counts = {"hands": read.hands, "unreadable": read.unreadable, "tests": findings.tests}
        journal.write(EntryKind.REVIEW_RAN, counts | {"listed": len(listed)})
    return listed
