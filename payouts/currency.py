"""Money as people read and type it, in the room's one currency, and a tournament's chips."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from decimal import Decimal
from functools import cache

from babel import Locale, numbers
from django.conf import settings

from audit.problems import Problem, Refusal

MOST_DECIMALS = 4
_MOST_DIGITS = 15
# The currencies that do not have two decimals, as in Babel 2.19. Babel's own list changes between
# its versions, and would change what stored amounts mean. So nothing here is ever changed.
_CODES_BY_DECIMALS = {
    0: """
        ADP AFN ALL BIF BYR CLP COP DJF ESP GNF HUF IDR IQD IRR ISK ITL JPY KMF KPW KRW LAK LBP
        LUF MGA MGF MMK MRO PYG RWF SLL SOS STD SYP TMM TRL UGX UYI VND VUV XAF XOF XPF YER ZMK ZWD
    """,
    3: "BHD JOD KWD LYD OMR TND",
    4: "CLF UYW",
}
_DECIMALS = {code: places for places, codes in _CODES_BY_DECIMALS.items() for code in codes.split()}
_IN_CHIPS = ContextVar("in_chips", default=False)


@contextmanager
def amounts_of(tournament: int | None) -> Iterator[None]:
    """Have ``show`` and ``as_decimal`` write a tournament's chips or, given none, money.

    It lasts for the block, as Django's ``translation.override`` does. So all that words a hand
    serves for both.
    """
    token = _IN_CHIPS.set(bool(tournament))
    try:
        yield
    finally:
        _IN_CHIPS.reset(token)


def decimals() -> int:
    """Return how many decimal places the currency has."""
    chosen: int | None = settings.CURRENCY_DECIMALS
    return _DECIMALS.get(settings.CURRENCY, 2) if chosen is None else chosen


def as_decimal(amount: int) -> Decimal:
    """Convert minor units to major ones: 2550 to 25.50."""
    return Decimal(amount).scaleb(0 if _IN_CHIPS.get() else -decimals())


def show(amount: int) -> str:
    """Format minor units as money: 2550 as ``$25.50``."""
    if _IN_CHIPS.get():
        return show_chips(amount)
    return numbers.format_currency(
        as_decimal(amount),
        settings.CURRENCY,
        format=_pattern(settings.LOCALE, decimals()),
        locale=settings.LOCALE,
        currency_digits=False,
    )


def show_chips(amount: int) -> str:
    """Format a tournament's chips, which have no sign: 2550 as ``2,550``."""
    return numbers.format_decimal(amount, locale=settings.LOCALE)


@cache
def _pattern(locale: str, places: int) -> numbers.NumberPattern:
    """Return a locale's way of writing money, with this many decimal places."""
    pattern: numbers.NumberPattern = copy(Locale.parse(locale).currency_formats["standard"])
    pattern.frac_prec = (places, places)
    return pattern


def money_refusal(problem: Problem, sentence: str, **amounts: int) -> Refusal:
    """Make a refusal that names amounts: as money in its words, and as numbers beside them.

    Each ``{name}`` in ``sentence`` stands for one of ``amounts``. Put no user's text in it.
    """
    shown = {name: show(amount) for name, amount in amounts.items()}
    return problem(sentence.format(**shown), amounts=amounts)


def read(text: str) -> int:
    """Parse ``25``, ``25.50`` or ``$1,000`` into minor units.

    Raise ``ValueError`` for anything else, including what could be read two ways.
    """
    number = _without_currency(_plain(text))
    whole, _, fraction = number.partition(numbers.get_decimal_symbol(settings.LOCALE))
    units = whole.replace(_group_symbol(), "")
    is_digits = re.fullmatch("[0-9]+", units + fraction)
    fits = len(units) <= _MOST_DIGITS and len(fraction) <= decimals()
    if not (is_digits and fits and _is_well_grouped(whole, units)):
        raise ValueError(f"Type an amount such as 25 or {show(100_050)}.")
    return int(units + fraction.ljust(decimals(), "0"))


def _plain(text: str) -> str:
    """Drop the invisible marks of direction, and keep one kind of space and of apostrophe."""
    visible = "".join(each for each in text if unicodedata.category(each) != "Cf")
    return " ".join(visible.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())


def _without_currency(text: str) -> str:
    """Take the currency's code or sign off either end. Within the digits it is a mistake."""
    symbol = _plain(numbers.get_currency_symbol(settings.CURRENCY, settings.LOCALE))
    for sign in sorted((settings.CURRENCY, symbol), key=len, reverse=True):
        text = text.removeprefix(sign).removesuffix(sign).strip()
    return text


def _group_symbol() -> str:
    return _plain(numbers.get_group_symbol(settings.LOCALE)) or " "


def _is_well_grouped(whole: str, units: str) -> bool:
    """Say whether a number has no separators, the usual ones, or just those that ``show`` writes.

    A separator anywhere else may be meant as a decimal mark, as in ``1,5``.
    """
    if whole == units:
        return True
    group = re.escape(_group_symbol())
    # Groups of two are for locales that write 1,00,000.
    if re.fullmatch(rf"[1-9][0-9]{{0,2}}(?:{group}[0-9]{{2,3}})*{group}[0-9]{{3}}", whole):
        return True
    shown = _without_currency(_plain(show(int(units or 0) * 10 ** decimals())))
    return whole == shown.partition(numbers.get_decimal_symbol(settings.LOCALE))[0]
