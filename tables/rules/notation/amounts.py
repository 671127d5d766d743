"""Amounts as files write them: read exactly, but for the noise of binary floating point."""

from collections.abc import Iterable
from decimal import Decimal
from typing import TypeAlias

Number: TypeAlias = int | Decimal

MOST_DIGITS = 24
_MOST_DECIMALS = 8
# A double holds 15 digits faithfully. Subtraction leaves noise beside small results too.
_FAITHFUL_DIGITS = 15
_RELATIVE_NOISE = Decimal("1e-14")
_ABSOLUTE_NOISE = Decimal("1e-10")


def without_noise(amount: Decimal) -> Decimal | None:
    """Return the amount that was meant: 0.3 for 0.30000000000000004.

    Return ``None`` for one that is too large, or is not a finite number.
    """
    if not amount.is_finite() or amount.adjusted() >= MOST_DIGITS:
        return None
    places = _places(amount)
    if places <= _MOST_DECIMALS and len(amount.as_tuple().digits) <= _FAITHFUL_DIGITS:
        return amount
    noise = max(_ABSOLUTE_NOISE, abs(amount) * _RELATIVE_NOISE)
    for fewer in range(1, min(places, _MOST_DECIMALS + 1)):
        rounded = round(amount, fewer)
        if abs(amount - rounded) <= noise:
            return rounded
    return amount


def playable(amount: Decimal) -> Decimal | None:
    """Return the amount that was meant, or ``None`` if no chip is fine enough to make it up."""
    meant = without_noise(amount)
    if meant is None or _places(meant) > _MOST_DECIMALS:
        return None
    return meant


def chip_decimals(amounts: Iterable[Number]) -> int:
    """Return the decimal places of the smallest chip in a hand with these amounts.

    Whole numbers are whole chips. One decimal place makes the chip a cent, or finer.
    """
    fractional = (each for each in amounts if isinstance(each, Decimal) and each.is_finite())
    places = max(map(_places, fractional), default=0)
    return max(places, 2) if places > 0 else 0


def _places(amount: Decimal) -> int:
    return -int(amount.as_tuple().exponent)
