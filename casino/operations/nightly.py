"""Verifying the record once in each gaming day, and when an auditor asks."""

from dataclasses import asdict

from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone

from audit import days
from audit.actors import SYSTEM
from audit.db import sql
from audit.log import alarms
from audit.log.journal import SETUP, record
from audit.models import Entry
from audit.verification import Fault, Report

from .verification import verify

_VERIFIERS_LOCK = 0x7E51


def verify_if_due() -> None:
    """Asking the log, and not the scheduler, makes up for a night on which the service was down."""
    last = Entry.objects.filter(chain=SETUP, kind__in=("record.verified", "record.verify_asked"))
    entry = last.order_by("seq").last()
    done = entry and entry.kind == "record.verified"
    if not (entry and done and days.day_of(entry.time) == days.today()):
        _verify_alone()


def _verify_alone() -> None:
    if not sql.run("SELECT pg_try_advisory_lock(%s)", [_VERIFIERS_LOCK])[0][0]:
        return
    try:
        try:
            report = verify()
        except (OperationalError, InterfaceError):
            raise  # It is tried again in a minute.
        except Exception as error:
            report = Report(faults=[Fault("the check itself", f"It failed: {error!r}")])
        if report.faults:
            first, when = report.faults[0], f"{timezone.localtime():%-d %B at %H:%M}"
            alarms.raise_alarm(
                "verify", f"The record failed its check of {when}. {first.where}: {first.what}"
            )
        else:
            alarms.clear_alarm("verify")
        record(SETUP, SYSTEM, "record.verified", asdict(report))
    finally:
        if connection.is_usable():
            sql.run("SELECT pg_advisory_unlock(%s)", [_VERIFIERS_LOCK])
