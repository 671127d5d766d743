"""The fields that several routes share: money, card numbers, PINs and identity."""

from collections.abc import Mapping
from typing import Any

from audit.api.shapes import CARD_SHAPE, PIN_SHAPE, Body, Text, Whole
from audit.policy import bounds
from audit.presenters.answers import Answer

from ..books import MAX_AMOUNT
from ..identity.checks import Identity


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


def document(**kwargs: Any) -> Text:
    """Return an optional field for the number of an identity document."""
    kwargs.setdefault("help_text", "The number of the identity document that was shown.")
    return Text(max_length=bounds.DOCUMENT_LENGTH, default="", **kwargs)


class Guest(Body):
    """Who a guest is. It is needed for large cash."""

    guest = Text(
        max_length=bounds.PLAYER_NAME_LENGTH, default="", help_text="A name or description."
    )
    document = document()


def identity_in(data: Mapping[str, Any]) -> Identity:
    """Return what a ``Guest`` body gave."""
    return Identity(data["guest"], data["document"])


class Why(Body):
    """Why something is done."""

    reason = Text(max_length=bounds.REASON_LENGTH)


class Asked(Answer):
    """An act that waits under To sign."""

    request: int
    """A supervisor answers it at `requests/{number}/sign/` or `refuse/`."""
