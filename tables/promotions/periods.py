"""The periods of a high hand. They run from the start of each gaming day."""

from datetime import UTC, datetime, timedelta

from audit import days

# How long after its end a period is decided, so that its last hands can be entered.
GRACE = timedelta(minutes=2)


def end_of_period(moment: datetime, minutes: int) -> datetime:
    """Return when the period that a moment is in ends. A day's last one ends with the day."""
    day = days.day_of(moment)
    start = days.start_of(day).astimezone(UTC)
    length = timedelta(minutes=minutes)
    end = start + length * ((moment - start) // length + 1)
    return min(end, days.end_of(day).astimezone(UTC))
