"""Money, card numbers and PINs in requests."""

from typing import Any

from django.core.validators import RegexValidator

from audit.api.shapes import Body, Text, Whole
from audit.policy import bounds

from ..books import MAX_AMOUNT

CARD_SHAPE = RegexValidator(r"\A[0-9A-Za-z-]+\Z", "A card number has letters, digits and hyphens.")
PIN_SHAPE = RegexValidator(r"\A[0-9]{4,12}\Z", "A PIN is 4 to 12 digits.")


def money(least: int = 1, **kwargs: Any) -> Whole:
    """Return a field for an amount in minor units."""
    kwargs.setdefault("help_text", "In minor units: 2500 is 25.00.")
    return Whole(least, MAX_AMOUNT, **kwargs)


def card_number(**kwargs: Any) -> Text:
    """Return a field for the number on a player's card."""
    return Text(max_length=bounds.CARD_NUMBER_LENGTH, validators=[CARD_SHAPE], **kwargs)


def pin(**kwargs: Any) -> Text:
    """Return a field for a PIN."""
    return Text(validators=[PIN_SHAPE], **kwargs)


class Money(Body):
    """An amount of money."""

    amount = money()
