"""Paging by a cursor that cannot skip rows."""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from rest_framework import serializers

from ..db.lookups import MAX_ID
from ..presenters.answers import Answer
from .shapes import Body

M = TypeVar("M", bound=Model)


class PageQuery(Body):
    """Which page of a list to return."""

    cursor = serializers.IntegerField(
        required=False, min_value=0, max_value=MAX_ID, help_text="The `next` of the page before."
    )
    limit = serializers.IntegerField(default=50, min_value=1, max_value=500)
    order = serializers.ChoiceField(["oldest", "newest"], default="oldest")


class Page(Answer):
    """One page of a list."""

    next: int | None
    """The cursor of the next page, or null on the last."""


def page_of(rows: QuerySet[M], query: dict[str, Any], by: str = "pk") -> tuple[list[M], int | None]:
    """Return the page that a ``PageQuery`` asks for, and the cursor of the next if there is one.

    The rows must commit in the order of the column ``by``.
    """
    newest = query["order"] == "newest"
    if "cursor" in query:
        rows = rows.filter(**{f"{by}__lt" if newest else f"{by}__gt": query["cursor"]})
    found = list(rows.order_by(f"-{by}" if newest else by)[: query["limit"] + 1])
    page = found[: query["limit"]]
    has_more = len(found) > len(page)
    next_cursor = getattr(page[-1], by) if has_more else None
    return page, next_cursor
