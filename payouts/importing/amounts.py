"""Amounts, as spreadsheets write them in any country.

``payouts.currency.read`` takes only what is typed in the room's own way.
"""

import re
from collections.abc import Iterable
from functools import cache

from babel import numbers
from django.conf import settings

from .. import currency
from ..books import MAX_AMOUNT
from .faults import Unreadable
from .options import DecimalMark

_LONGEST = 40
_ZEROES = ("", "-", "\N{EN DASH}", "\N{EM DASH}")  # The accounting format writes zero as a dash.
_SCIENTIFIC = re.compile(r"[\d.,]+[Ee][-+]?\d+")
_NEGATIVE = re.compile(r"[-\N{MINUS SIGN}(] ?[\d.,' ]+\)?|[\d.,' ]+-")


def _shape(group: str, point: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{group}' ]\d{{2,3}})*[{group}' ]\d{{3}}"
    return re.compile(rf"(?=.*\d)(\d*|{grouped})(?:[{point}](\d*))?", re.ASCII)


_SHAPES: dict[str, re.Pattern[str]] = {
    DecimalMark.POINT: _shape(group=",", point="."),
    DecimalMark.COMMA: _shape(group=".", point=","),
}


def mark_shown(texts: Iterable[str]) -> str:
    """Return the decimal mark that some amounts prove, if none of them disagrees."""
    shown: set[str] = set()
    for text in texts:
        readings = _readings(_bare(text))
        if len(readings) == 1:
            shown.update(readings)
    return shown.pop() if len(shown) == 1 else ""


def read_amount(text: str, mark: str) -> int:
    """Read an amount into minor units, or raise ``Unreadable``. An empty cell is zero."""
    bare = _bare(text)
    if bare in _ZEROES:
        return 0
    readings = _readings(bare)
    if not readings:
        if _NEGATIVE.fullmatch(bare):
            raise Unreadable("is below zero. An account cannot open in debt: make it 0.")
        if _SCIENTIFIC.fullmatch(bare):
            raise Unreadable("may have been rounded. Format the column as numbers, and save again.")
        raise Unreadable(f"is not an amount in {settings.CURRENCY}. Write it like 1234.50.")
    if mark and mark not in readings:
        raise Unreadable(f"does not have a {mark} as its decimal mark. Write it as the others are.")
    if not mark and len(set(readings.values())) > 1:
        raise Unreadable(
            "could have thousands or decimals. Set the decimal mark to point or comma."
        )
    whole, fraction = readings[mark] if mark else next(iter(readings.values()))
    places = currency.decimals()
    if len(fraction) > places:
        raise Unreadable(f"has more than {places} decimal places. Round it.")
    amount = int(whole + fraction.ljust(places, "0"))
    if amount > MAX_AMOUNT:
        raise Unreadable(f"is above {currency.show(MAX_AMOUNT)}, the most that an account holds.")
    return amount


def _bare(text: str) -> str:
    """Take off the room's currency sign. Any other stays, so that the amount is refused."""
    if len(text) > _LONGEST:
        return text
    unsigned = _signs(settings.CURRENCY, settings.LOCALE).sub("", text, count=1)
    return unsigned.strip().removeprefix("+")


def _readings(bare: str) -> dict[str, tuple[str, str]]:
    """Return an amount's whole digits and its decimals, under each decimal mark that fits it."""
    if len(bare) > _LONGEST:
        return {}
    return {
        mark: (re.sub(r"\D", "", found[1]) or "0", (found[2] or "").rstrip("0"))
        for mark, shape in _SHAPES.items()
        if (found := shape.fullmatch(bare))
    }


@cache
def _signs(code: str, locale: str) -> re.Pattern[str]:
    """Return what matches a currency's code or sign: CAD, CA$ or $."""
    signs = {code} | {numbers.get_currency_symbol(code, each) for each in (locale, "en", "en_001")}
    signs |= {sign[-1] for sign in signs if not sign[-1].isalpha() and sign[-1] != "."}
    either = "|".join(map(re.escape, sorted(signs, key=len, reverse=True)))
    return re.compile(rf"(?<!\d)(?:{either})|(?:{either})(?! ?\d)", re.IGNORECASE)
