"""The fields that take a value in the shape in which answers give it."""

from collections.abc import Mapping
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from audit.api.shapes import Body, Text, Whole
from audit.policy import bounds
from payouts.api.fields import money

from ..presenters.types import CHIP_COUNTS, HOUSE, STAKES


class Cards(Text):
    """Cards, as an array such as ``["As", "Td"]`` or as people type them. It gives the text."""

    default_error_messages = {"invalid": 'Give cards as "AsTd", or as ["As", "Td"].'}

    def run_validation(self, data: Any = serializers.empty) -> Any:
        if isinstance(data, list) and all(isinstance(card, str) for card in data):
            data = " ".join(data) if data else serializers.empty
        return super().run_validation(data)


class _CardsSchema(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    target_class = Cards

    def map_serializer_field(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        text = {"type": "string", "maxLength": self.target.max_length}
        return {"oneOf": [text, {"type": "array", "items": {"type": "string"}}]}


@extend_schema_field(dict(STAKES.json_schema or {}))
class StakesField(serializers.DictField):
    """A game's stakes, by name."""

    child = money(0)


@extend_schema_field(dict(HOUSE.json_schema or {}))
class HouseField(serializers.DictField):
    """A game's house options, by name."""


class Stack(Body):
    """A number of chips of one value."""

    value = money()
    count = Whole(*bounds.CHIPS_OF_ONE_VALUE)


class Chips(serializers.ListSerializer[Any]):
    """Chips, as a list of stacks or as counts by value: ``{"500": 20}``. It gives the list."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(child=Stack(), **kwargs)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            data = [{"value": _number(value), "count": count} for value, count in data.items()]
        return super().to_internal_value(data)


def _number(key: str) -> int | str:
    """Return a JSON key as a whole number if it is one. Otherwise ``Stack`` will refuse it."""
    return int(key) if key.isascii() and key.isdecimal() and len(key) < 20 else key


class _ChipsSchema(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    target_class = Chips

    def map_serializer_field(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        stack = auto_schema.resolve_serializer(Stack, direction).ref
        return {"oneOf": [{"type": "array", "items": stack}, dict(CHIP_COUNTS.json_schema or {})]}
