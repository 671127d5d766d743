"""The gaming day, which runs from the cut-off hour to the next by the casino's own clock."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone


def day_of(moment: datetime) -> date:
    local = moment.astimezone(ZoneInfo(settings.TIME_ZONE))
    return local.date() - timedelta(days=local.hour < settings.DAY_STARTS_AT)


def today() -> date:
    return day_of(timezone.now())


def start_of(day: date) -> datetime:
    """If the clocks skip the cut-off hour, the day starts as they change."""
    local = datetime.combine(day, time(settings.DAY_STARTS_AT), ZoneInfo(settings.TIME_ZONE))
    return local.astimezone(UTC)


def end_of(day: date) -> datetime:
    return start_of(day + timedelta(days=1))
