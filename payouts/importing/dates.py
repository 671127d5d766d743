"""Dates, as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from datetime import date
from functools import cache

from babel.dates import get_month_names
from django.conf import settings

from ..models import fold
from .faults import Unreadable
from .options import DateOrder

_LONGEST = 60
_TIME = re.compile(r"(t|,? )\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(z|utc|[+-]\d\d(:?\d\d)?)?$")
_WEEKDAY = re.compile(r"^(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b")
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th)\b( of)?")
_PART = re.compile(r"\d+|[a-z]+")
_NOT_A_DATE = "is not a date. Write it like 1980-12-31."


def order_shown(texts: Iterable[str]) -> str:
    """Return the order of day and month that some dates prove, if none of them disagrees."""
    shown = set()
    for text in texts:
        parts = _parts(text)
        if len(parts) == 3 and all(map(str.isdigit, parts)) and len(parts[0]) <= 2:
            shown.add(_only_order(int(parts[0]), int(parts[1])))
    shown.discard("")
    return shown.pop() if len(shown) == 1 else ""


def read_date(text: str, order: str, latest_year: int) -> date:
    """Read a date, or raise ``Unreadable``. A year of two digits is the last to ``latest_year``."""
    parts = _parts(text)
    if len(parts) == 1 and re.fullmatch(r"\d{5}", parts[0]):
        raise Unreadable("is a spreadsheet's number for a day. Format the column as dates.")
    if len(parts) == 1 and re.fullmatch(r"(19|20|21|99)\d{6}", parts[0]):
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    if len(parts) != 3:
        raise Unreadable(_NOT_A_DATE)
    if len(parts[0]) == 4 and parts[0].isdigit():
        year, month, day = parts
    elif parts[0].isalpha():
        month, day, year = parts
    elif parts[1].isalpha() or _is_day_first(int(parts[0]), int(parts[1]), order):
        day, month, year = parts
    else:
        month, day, year = parts
    try:
        month_number = _months(settings.LOCALE).get(month) or int(month)
        return date(_full_year(year, latest_year), month_number, int(day))
    except (ValueError, OverflowError):
        in_order = f", read with the {order.replace('_', ' ')}" if order and month.isdigit() else ""
        raise Unreadable(_NOT_A_DATE.replace(".", f"{in_order}.", 1)) from None


def _parts(text: str) -> list[str]:
    """Return the numbers and words of a date, without a weekday or a time of day."""
    if len(text) > _LONGEST:
        return []
    return _PART.findall(_ORDINAL.sub("", _WEEKDAY.sub("", _TIME.sub("", fold(text)))))


def _only_order(first: int, second: int) -> str:
    """Return the one order in which two numbers can be a day and a month, if there is just one."""
    if second <= 12 < first <= 31:
        return DateOrder.DAY_FIRST
    if first <= 12 < second <= 31:
        return DateOrder.MONTH_FIRST
    return ""


def _is_day_first(first: int, second: int, order: str) -> bool:
    order = order or _only_order(first, second)
    if not order and first != second and 1 <= first <= 12 and 1 <= second <= 12:
        names = get_month_names(locale="en")
        raise Unreadable(
            f"could be {first} {names[second]} or {second} {names[first]}. "
            "Set the date order to day first or month first."
        )
    return order == DateOrder.DAY_FIRST


def _full_year(digits: str, latest: int) -> int:
    if len(digits) == 2:
        return latest - (latest - int(digits)) % 100
    if len(digits) != 4:
        raise ValueError(digits)
    return int(digits)


@cache
def _months(locale: str) -> dict[str, int]:
    """Return each month's number by its names, long and short, in the room's tongue and English."""
    months = {"sept": 9}
    for language in (locale, "en"):
        for names in (
            get_month_names("wide", locale=language),
            get_month_names("abbreviated", locale=language),
        ):
            months |= {fold(name).rstrip("."): number for number, name in names.items()}
    return months
