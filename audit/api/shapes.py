"""The base of every request, and the fields and answers that many routes share.

A request is a DRF serializer, which checks what comes in. An answer is a Pydantic model (see
``audit.presenters.answers``), so that one declaration is type-checked where it is built, rendered
quickly, and published in the schema.
"""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from django.core.validators import RegexValidator
from django.utils import timezone
from rest_framework import serializers

from .. import days
from ..db.lookups import MAX_ID
from ..policy import ranges
from ..presenters.answers import Answer

CARD_SHAPE = RegexValidator(r"\A[0-9A-Za-z-]+\Z", "A card number has letters, digits and hyphens.")
PIN_SHAPE = RegexValidator(r"\A[0-9]{4,12}\Z", "A PIN is 4 to 12 digits.")


class Body(serializers.Serializer[Any]):
    """The fields of a request. An unknown one is refused, so a misspelling is never ignored."""

    def to_internal_value(self, data: Any) -> Any:
        given = data if isinstance(data, Mapping) else ()
        unknown = [key for key in given if key not in self.fields]
        if unknown:
            takes = ", ".join(self.fields) or "none"
            message = f"There is no such field. The fields are: {takes}."
            raise serializers.ValidationError({ascii(key)[1:-1][:60]: [message] for key in unknown})
        return super().to_internal_value(data)


class RangeQuery(Body):
    """Filters that include a range, which is refused if it starts beyond its end."""

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        errors = {
            each.end: [each.in_words(f"`{each.start}`", f"`{each.end}`")]
            for each in ranges.backwards(attrs)
        }
        if errors:
            raise serializers.ValidationError(errors)
        return attrs


class EchoBody(Body):
    """A request that is made from the fields of an answer, which has null for what is absent.

    Null in a field that allows it is the same as leaving the field out.
    """

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in attrs.items() if value is not None}


class Whole(serializers.IntegerField):
    """A JSON integer. Text and fractions are refused, never rounded."""

    default_error_messages = {"invalid": "A whole number is required, with no quotes or fraction."}

    def __init__(self, least: int = 1, most: int = MAX_ID, **kwargs: Any) -> None:
        super().__init__(min_value=least, max_value=most, **kwargs)

    def to_internal_value(self, data: Any) -> int:
        if type(data) is not int:
            self.fail("invalid")
        return data


class Text(serializers.CharField):
    """A JSON string. A number is refused, as it would lose the leading zeros of a PIN."""

    def __init__(self, **kwargs: Any) -> None:
        # A generated client sends the default that the schema gives.
        kwargs.setdefault("allow_blank", kwargs.get("default") == "")
        super().__init__(**kwargs)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Done(Answer):
    """The answer of a command that has nothing more to tell."""

    done: bool = True


def id_filter(**kwargs: Any) -> serializers.IntegerField:
    """Return an optional field for an id in a query string."""
    return serializers.IntegerField(required=False, min_value=1, max_value=MAX_ID, **kwargs)


class Moment(serializers.DateTimeField):
    """A time in ISO 8601. With no offset, it is the casino's own time.

    Of a time that comes twice, it is the first.
    """

    latest = False

    def enforce_timezone(self, value: datetime) -> datetime:
        if value.year not in days.YEARS:
            self.fail("overflow")
        if timezone.is_aware(value):
            return value.astimezone(UTC)
        return days.moment_of(value, latest=self.latest)


class ClosingMoment(Moment):
    """The end of a period. Of a time that comes twice it is the second, so both are covered."""

    latest = True
