"""A page of filters and results, which takes the same query as the API's own list."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.db.models import Model

from payouts import players
from payouts.models import Player, fold

from .fields import IdField
from .pages import Page

_PAGE_SIZE = 50


def any_of(choices: dict[str, str], **kwargs: Any) -> forms.ChoiceField:
    """Return a filter of these choices, with "Any" first."""
    return forms.ChoiceField(choices=[("", "Any"), *choices.items()], **kwargs)


def moment_field(label: str) -> forms.DateTimeField:
    """Return a field for a date and time."""
    return forms.DateTimeField(label=label, widget=forms.DateTimeInput({"type": "datetime-local"}))


class PlayerField(forms.CharField):
    """A player, found by card, else by whole name, else by part of a name.

    Part of a name is too little for a command. One that names a player says ``whole_name``.
    """

    def __init__(self, *, whole_name: bool = False, **kwargs: Any) -> None:
        super().__init__(widget=forms.TextInput({"placeholder": "Card or name"}), **kwargs)
        self.whole_name = whole_name

    def clean(self, value: Any) -> Player | None:
        text = super().clean(value)
        if not text:
            return None
        tries = [Player.objects.filter(card=text)]
        if fold(text):
            tries.append(Player.objects.filter(search_name=fold(text), merged_into=None))
        if not self.whole_name:
            tries.append(players.named(text).filter(merged_into=None))
        for rows in tries:
            found = list(rows[:2])
            if len(found) > 1:
                raise forms.ValidationError("Several players have that name. Give the card.")
            if found:
                return found[0]
        raise forms.ValidationError("Nobody has that card or name.")


class Search(forms.Form):
    """A form of filters. Every one is optional, and the first few are always shown."""

    in_sight = 5

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["cursor"] = IdField(0, widget=forms.HiddenInput)
        for field in self.fields.values():
            field.required = False

    @property
    def usual(self) -> list[forms.BoundField]:
        """The filters that are always shown."""
        return self.visible_fields()[: self.in_sight]

    @property
    def further(self) -> list[forms.BoundField]:
        """The filters that are folded away."""
        return self.visible_fields()[self.in_sight :]

    @property
    def uses_further(self) -> bool:
        """Whether any filter that is folded away has been filled in."""
        return any(field.data not in ("", None) for field in self.further)

    def query(self) -> dict[str, Any]:
        """Return the filters that were filled in, as the API's list takes them."""
        return {
            name: value.pk if isinstance(value, Model) else value
            for name, value in self.cleaned_data.items()
            if value not in ("", None)
        }


class SearchPage(Page):
    """A page of filters, with one page of results, newest first."""

    search_class: type[Search]

    def results(self, query: dict[str, Any]) -> dict[str, Any]:
        """Run the search, and return the template context that shows what it found."""
        raise NotImplementedError

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        form = self.search_class(self.request.GET)
        found = {}
        if form.is_valid():
            query = form.query()
            found = self.results(query | {"order": "newest", "limit": _PAGE_SIZE})
            query.pop("cursor", None)
            found["api_query"] = urlencode(query)
        return super().get_context_data(**kwargs, **found, form=form)
