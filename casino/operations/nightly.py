"""Verifying the record once in each gaming day, and when an auditor asks."""

from dataclasses import asdict
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone

from audit import days
from audit.actors import SYSTEM
from audit.db import sql
from audit.log import alarms, entries
from audit.log.journal import SETUP, record
from audit.log.kinds import EntryKind
from audit.verification import Fault, Report
from audit.verification.bookmarks import Bookmark

from .verification import verify

_VERIFIERS_LOCK = 0x7E51


def verify_if_due() -> None:
    """Verify the record, unless that has been done today and no auditor has asked since.

    The daily check goes on from the one before. One that was asked for reads everything.
    Asking the log, and not the scheduler, makes up for a night on which the service was down.
    """
    asked = False
    for last in entries.latest(SETUP, EntryKind.RECORD_VERIFIED, EntryKind.RECORD_VERIFY_ASKED):
        if last.kind == EntryKind.RECORD_VERIFIED and days.day_of(last.time) == days.today():
            return
        asked = last.kind == EntryKind.RECORD_VERIFY_ASKED
    _verify_alone(None if asked else _fresh_bookmark())


def _bookmark_path() -> Path:
    return Path(settings.CHECKPOINT_DIR) / "verified.bookmark"


def _fresh_bookmark() -> Bookmark | None:
    """Return where the last check got to, unless it failed or a full one is due."""
    try:
        bookmark = Bookmark.read(_bookmark_path())
    except (OSError, ValueError):
        return None
    age = days.today() - days.day_of(bookmark.full_check_at)
    if age >= timedelta(days=settings.FULL_CHECK_DAYS):
        return None
    # Going on could miss what the last check found, and so clear its alarm.
    last = entries.latest(SETUP, EntryKind.RECORD_VERIFIED)
    return None if any(check.data["faults"] for check in last) else bookmark


def _verify_alone(bookmark: Bookmark | None) -> None:
    """Verify the record, log the result, and set or clear the alarm, unless another run is on."""
    if not sql.run("SELECT pg_try_advisory_lock(%s)", [_VERIFIERS_LOCK])[0][0]:
        return
    try:
        try:
            report = verify(resume_from=bookmark, save_to=_bookmark_path())
        except (OperationalError, InterfaceError):
            raise  # It is tried again in a minute.
        except Exception as error:
            report = Report(faults=[Fault("the check itself", f"It failed: {error!r}")])
        if report.faults:
            first = report.faults[0]
            when = f"{timezone.localtime():%-d %B at %H:%M}"
            text = f"The record failed its check of {when}. {first.where}: {first.what}"
            if others := len(report.faults) - 1:
                text += f" The Proof page has {others:,} more."
            alarms.raise_alarm("verify", text)
        else:
            alarms.clear_alarm("verify")
        record(SETUP, SYSTEM, EntryKind.RECORD_VERIFIED, asdict(report))
    finally:
        if connection.is_usable():
            sql.run("SELECT pg_advisory_unlock(%s)", [_VERIFIERS_LOCK])
