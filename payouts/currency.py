"""Money as people read and type it, in the room's one currency."""

import re
from decimal import Decimal

from babel import numbers
from django.conf import settings

from audit.problems import Problem, Refusal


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
    symbol = numbers.get_currency_symbol(settings.CURRENCY, settings.LOCALE)
    point = re.escape(numbers.get_decimal_symbol(settings.LOCALE))
    group = re.escape(numbers.get_group_symbol(settings.LOCALE).strip() or " ")
    bare = " ".join(text.replace(settings.CURRENCY, "").replace(symbol, "").split())
    whole = rf"[0-9]{{1,15}}|[1-9][0-9]{{0,2}}(?:(?:{group}[0-9]{{2,3}}){{0,4}}{group}[0-9]{{3}})"
    found = re.fullmatch(rf"(?=.*[0-9])({whole})?(?:{point}([0-9]{{0,{decimals()}}}))?", bare)
    if found is None:
        raise ValueError(f"Type an amount such as 25 or {show(100_050)}.")
    units = re.sub(r"\D", "", found[1] or "0")
    fraction = (found[2] or "").ljust(decimals(), "0")
    return int(units + fraction)
