"""A page of filters and results, which takes the same query as the API's own list."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.db.models import Model

from payouts.models import Player

from .fields import IdField
from .pages import Page

_PAGE = 50


def any_of(choices: dict[str, str], **kwargs: Any) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[("", "Any"), *choices.items()], **kwargs)


def moment_field(label: str) -> forms.DateTimeField:
    return forms.DateTimeField(label=label, widget=forms.DateTimeInput({"type": "datetime-local"}))


class PlayerField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(widget=forms.TextInput({"placeholder": "Card or name"}), **kwargs)

    def clean(self, value: Any) -> Player | None:
        if not (text := super().clean(value)):
            return None
        for lookup in ("card", "name__iexact", "name__icontains"):
            if found := Player.objects.filter(**{lookup: text})[:2]:
                if len(found) > 1:
                    raise forms.ValidationError("Several players have that name. Give the card.")
                return found[0]
        raise forms.ValidationError("Nobody has that card or name.")


class Search(forms.Form):
    """Every filter is optional. The first few are always in sight."""

    in_sight = 5

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["cursor"] = IdField(0, widget=forms.HiddenInput)
        for field in self.fields.values():
            field.required = False

    @property
    def usual(self) -> list[forms.BoundField]:
        return self.visible_fields()[: self.in_sight]

    @property
    def further(self) -> list[forms.BoundField]:
        return self.visible_fields()[self.in_sight :]

    @property
    def uses_further(self) -> bool:
        return any(field.data not in ("", None) for field in self.further)

    def query(self) -> dict[str, Any]:
        return {
            name: value.pk if isinstance(value, Model) else value
            for name, value in self.cleaned_data.items()
            if value not in ("", None)
        }


class SearchPage(Page):
    search_class: type[Search]

    def results(self, query: dict[str, Any]) -> dict[str, Any]:
        raise NotImplementedError

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        form, found = self.search_class(self.request.GET), {}
        if form.is_valid():
            query = form.query()
            found = self.results(query | {"order": "newest", "limit": _PAGE})
            query.pop("cursor", None)
            found["api_query"] = urlencode(query)
        return super().get_context_data(**kwargs, **found, form=form)
