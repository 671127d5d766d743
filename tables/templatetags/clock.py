"""Times on pages. The settings make this a built-in library, so that every template has it."""

from datetime import datetime
from typing import Any

from django import template
from django.template import defaultfilters
from django.utils import timezone

from audit import days

register = template.Library()


@register.filter(expects_localtime=True)
def date(value: Any, pattern: str | None = None) -> str:
    """Write a date as Django's filter does, and name the zone of a time that comes twice.

    When the clocks go back, Django writes both passes of the hour alike, and leaves ``T`` empty.
    """
    written = defaultfilters.date(value, pattern)
    if isinstance(value, datetime) and timezone.is_aware(value) and "H:i" in (pattern or ""):
        zone = days.zone_if_repeated(value)
        if zone and zone not in written:
            return f"{written.rstrip()} {zone}"
    return written
