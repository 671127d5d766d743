"""The database's clock: the one source of time for deadlines, whatever each machine's own says."""

from datetime import datetime, timedelta

from django.utils import timezone

from . import sql

# How far the database's clock was ahead of this machine's when it was last read.
_ahead = timedelta()


def now() -> datetime:
    """Ask the database for the time."""
    return reading(sql.run("SELECT clock_timestamp()")[0][0])


def reading(moment: datetime) -> datetime:
    """Return the time that a statement has selected as ``clock_timestamp()``, and take note of it.

    Every reading passes through here, so this is the place to pretend another time.
    """
    global _ahead
    _ahead = moment - timezone.now()
    return moment


def estimate() -> datetime:
    """Work out the database's time without asking it. A running service asks it every second."""
    return timezone.now() + _ahead
