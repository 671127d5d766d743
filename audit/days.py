"""The casino's own clock, and the gaming day, which runs from the cut-off hour to the next."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone

YEARS = range(2000, 3000)  # Those that a search or a report may name.


def day_of(moment: datetime) -> date:
    """Return the gaming day in which a moment falls."""
    day = _local(moment).date()
    return day if moment.astimezone(UTC) >= start_of(day) else day - timedelta(days=1)


def today() -> date:
    """Return the present gaming day, which before the cut-off hour is yesterday's date."""
    return day_of(timezone.now())


def start_of(day: date) -> datetime:
    """Return the moment at which a gaming day starts, in UTC.

    If the clocks skip the cut-off hour, the day starts as they change. If it comes twice, the day
    starts the first time.
    """
    return moment_of(datetime.combine(day, time(settings.DAY_STARTS_AT)))


def end_of(day: date) -> datetime:
    """Return the first moment after a gaming day, in UTC."""
    return start_of(day + timedelta(days=1))


def moment_of(reading: datetime, *, latest: bool = False) -> datetime:
    """Return, in UTC, the moment at which the casino's clock shows a naive date and time.

    Of a time that comes twice it is the first, or else the ``latest``. For a time that the clocks
    skip, it is the moment at which they change.
    """
    first, second = _by_each_offset(reading)
    if first <= second:
        return second if latest else first
    change = second.replace(second=0, microsecond=0)
    while _local(change).replace(tzinfo=None) < reading:
        change += timedelta(minutes=1)
    return change


def zone_if_repeated(moment: datetime) -> str:
    """Return the zone's name at a moment, such as "EDT", if the clock shows that time twice."""
    local = _local(moment)
    first, second = _by_each_offset(local)
    return "" if first == second else local.tzname() or ""


def on_the_clock(moment: datetime, pattern: str = "%-d %b %H:%M") -> str:
    """Write a moment by the casino's clock, with the zone's name if that time comes twice."""
    return f"{_local(moment):{pattern}} {zone_if_repeated(moment)}".rstrip()


def _local(moment: datetime) -> datetime:
    return moment.astimezone(ZoneInfo(settings.TIME_ZONE))


def _by_each_offset(reading: datetime) -> tuple[datetime, datetime]:
    """Return a reading in UTC by the offset before a change of the clocks, and by that after it."""
    local = reading.replace(tzinfo=ZoneInfo(settings.TIME_ZONE))
    return local.replace(fold=0).astimezone(UTC), local.replace(fold=1).astimezone(UTC)
