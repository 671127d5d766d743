"""The console's form fields, and how a form is drawn."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from django import forms
from django.conf import settings
from django.core.validators import MaxLengthValidator
from django.forms.renderers import DjangoTemplates
from django.utils import timezone

from audit import days
from audit.api.shapes import CARD_SHAPE, PIN_SHAPE
from audit.db.lookups import MAX_ID
from audit.policy import bounds, ranges
from payouts import currency
from payouts.books import MAX_AMOUNT
from payouts.models import Player

LARGE_CASH_HINT = f"Needed above {currency.show(settings.CASH_FLAG_AMOUNT)} in a gaming day."


class Renderer(DjangoTemplates):
    """The form renderer that draws with the console's templates."""

    form_template_name = "console/form_fields.html"
    field_template_name = "console/field.html"


class MoneyField(forms.Field):
    """An amount, typed as people write money and cleaned to minor units."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})

    def __init__(self, least: int = 1, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.least = least

    def prepare_value(self, value: Any) -> Any:
        return currency.show(value) if isinstance(value, int) else value

    def to_python(self, value: str | None) -> int | None:
        if not (value or "").strip():
            return None
        try:
            amount = currency.read(value or "")
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        if not self.least <= amount <= MAX_AMOUNT:
            span = f"{currency.show(self.least)} to {currency.show(MAX_AMOUNT)}"
            raise forms.ValidationError(f"The amount must be from {span}.")
        return amount


class MomentField(forms.DateTimeField):
    """A date and time by the casino's clock, cleaned to UTC.

    Of a time that comes twice it is the first, or for the end of a period the ``latest``.
    """

    widget = forms.DateTimeInput({"type": "datetime-local"})

    def __init__(self, *, latest: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.latest = latest

    def to_python(self, value: Any) -> datetime | None:
        if value in self.empty_values:
            return None
        try:
            typed = datetime.fromisoformat(value.strip())
        except ValueError:
            raise forms.ValidationError(self.error_messages["invalid"]) from None
        if typed.year not in days.YEARS:
            raise forms.ValidationError("The year must be from 2000 to 2999.")
        if timezone.is_aware(typed):
            return typed.astimezone(UTC)
        return days.moment_of(typed, latest=self.latest)


class RangeForm(forms.Form):
    """A form of filters that refuses any range which starts beyond its end."""

    def clean(self) -> dict[str, Any]:
        for each in list(ranges.backwards(self.cleaned_data)):
            start, end = self[each.start].label, self[each.end].label
            self.add_error(each.end, each.in_words(f"“{start}”", f"“{end}”"))
        return self.cleaned_data


class IdField(forms.IntegerField):
    """A row's id or a hand's number, within what the database can hold."""

    def __init__(self, least: int = 1, **kwargs: Any) -> None:
        super().__init__(min_value=least, max_value=MAX_ID, **kwargs)


class WholeField(forms.IntegerField):
    """A whole number within one of the declared ranges."""

    def __init__(self, within: bounds.Range, **kwargs: Any) -> None:
        super().__init__(min_value=within.least, max_value=within.most, **kwargs)


class PinField(forms.CharField):
    """A PIN, hidden as it is typed."""

    widget = forms.PasswordInput(attrs={"inputmode": "numeric", "autocomplete": "one-time-code"})
    default_validators = [PIN_SHAPE]


class CardField(forms.CharField):
    """A player's card, or a member of staff's badge."""

    widget = forms.TextInput(attrs={"autocomplete": "off"})
    default_validators = [MaxLengthValidator(bounds.CARD_NUMBER_LENGTH), CARD_SHAPE]


class CardHolderField(CardField):
    """A player, by their card alone."""

    def clean(self, value: Any) -> Player | None:
        card = super().clean(value)
        if not card:
            return None
        alike = Player.objects.filter(card__iexact=card)
        if player := (alike.first() if len(alike) == 1 else alike.filter(card=card).first()):
            return player
        raise forms.ValidationError("No player has that card.")


class DocumentField(forms.CharField):
    """The number of an identity document, which the browser must not remember."""

    widget = forms.TextInput(attrs={"autocomplete": "off"})

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("label", "Identity document's number")
        super().__init__(max_length=bounds.DOCUMENT_LENGTH, required=False, **kwargs)


class ReasonForm(forms.Form):
    """Why something is done."""

    reason = forms.CharField(max_length=bounds.REASON_LENGTH)


class GuestForm(forms.Form):
    """Who a guest is. It is needed for large cash."""

    guest = forms.CharField(
        label="Guest's name, or a description",
        max_length=bounds.PLAYER_NAME_LENGTH,
        required=False,
        widget=forms.TextInput(attrs={"autocomplete": "off"}),
        help_text=f"Needed from {currency.show(settings.CASH_NOTE_AMOUNT)}.",
    )
    document = DocumentField(help_text=LARGE_CASH_HINT)


class _Numbers(forms.MultiWidget):
    """The widget of an ``OddsField``: a row of number boxes."""

    def decompress(self, value: Sequence[int] | None) -> list[Any]:
        return list(value or ())


class OddsField(forms.MultiValueField):
    """A row of payouts, with a box for each."""

    def __init__(self, names: Sequence[str], **kwargs: Any) -> None:
        boxes = [forms.NumberInput({"aria-label": name, "title": name}) for name in names]
        numbers = [WholeField(bounds.ODDS) for _ in names]
        super().__init__(numbers, widget=_Numbers(boxes), **kwargs)

    def compress(self, data_list: list[int]) -> list[int]:
        return data_list
