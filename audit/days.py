"""The gaming day, which runs from the cut-off hour to the next by the casino's own clock."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone


def day_of(moment: datetime) -> date:
    """Return the gaming day in which a moment falls."""
    local = moment.astimezone(ZoneInfo(settings.TIME_ZONE))
    if local.hour < settings.DAY_STARTS_AT:
        return local.date() - timedelta(days=1)
    return local.date()


def today() -> date:
    """Return the present gaming day, which before the cut-off hour is yesterday's date."""
    return day_of(timezone.now())


def start_of(day: date) -> datetime:
    """Return the moment at which a gaming day starts, in UTC.

    If the clocks skip the cut-off hour, the day starts as they change.
    """
    local = datetime.combine(day, time(settings.DAY_STARTS_AT), ZoneInfo(settings.TIME_ZONE))
    return local.astimezone(UTC)


def end_of(day: date) -> datetime:
    """Return the first moment after a gaming day, in UTC."""
    return start_of(day + timedelta(days=1))
