"""Rates as people write them, in percent. The service keeps them in basis points."""

from decimal import Decimal
from typing import Any

from django import forms

_BASIS_POINTS_IN_PERCENT = 100


def show_percent(basis_points: int) -> str:
    """Write a rate as a number of percent, with no sign: 250 becomes "2.5"."""
    return str(Decimal(basis_points) / _BASIS_POINTS_IN_PERCENT)


class PercentField(forms.DecimalField):
    """A rate, typed in percent and cleaned to basis points. ``most`` is in basis points."""

    def __init__(self, most: int, **kwargs: Any) -> None:
        greatest = Decimal(show_percent(most))
        super().__init__(min_value=0, max_value=greatest, decimal_places=2, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return show_percent(value) if isinstance(value, int) else value

    def clean(self, value: Any) -> int | None:
        percent = super().clean(value)
        return None if percent is None else int(percent * _BASIS_POINTS_IN_PERCENT)
