"""A page of filters and results, which takes the same query as the API's own list."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.db.models import Exists, Model, OuterRef, Q

from audit.actors import Role
from audit.models import HandRecord, Staff

from .fields import IdField, MomentField, RangeForm
from .pages import Page
from .player_field import PlayerField

__all__ = ["PlayerField", "Search", "SearchPage", "any_of", "moment_field"]

_PAGE_SIZE = 50


def any_of(choices: dict[str, str], **kwargs: Any) -> forms.ChoiceField:
    """Return a filter of these choices, with "Any" first."""
    return forms.ChoiceField(choices=[("", "Any"), *choices.items()], **kwargs)


def moment_field(label: str) -> forms.DateTimeField:
    """Return a field for a date and time."""
    return MomentField(label=label)


class Search(RangeForm):
    """A form of filters. Every one is optional, and the first few are always shown."""

    in_sight = 5

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["cursor"] = IdField(0, widget=forms.HiddenInput)
        for field in self.fields.values():
            field.required = False
        if isinstance(until := self.fields.get("until"), MomentField):
            until.latest = True  # So that neither pass of a repeated hour is left out.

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


def dealer_field() -> "forms.ModelChoiceField[Staff]":
    """Make a filter of those who are dealers, or have dealt in some earlier role."""
    has_dealt = Exists(HandRecord.objects.filter(dealer=OuterRef("pk")))
    dealers = Staff.objects.filter(Q(role=Role.DEALER) | has_dealt).order_by("username")
    return forms.ModelChoiceField(dealers, empty_label="Any")
