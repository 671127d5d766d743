"""Money as people read and type it, in the room's one currency."""

import re
import unicodedata
from decimal import Decimal

from babel import numbers
from django.conf import settings

from audit.problems import Problem, Refusal

_MOST_DIGITS = 15


def decimals() -> int:
    """Return how many decimal places the currency has."""
    return numbers.get_currency_precision(settings.CURRENCY)


def as_decimal(amount: int) -> Decimal:
    """Convert minor units to major ones: 2550 to 25.50."""
    return Decimal(amount).scaleb(-decimals())


def show(amount: int) -> str:
    """Format minor units as money: 2550 as ``$25.50``."""
    return numbers.format_currency(as_decimal(amount), settings.CURRENCY, locale=settings.LOCALE)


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
