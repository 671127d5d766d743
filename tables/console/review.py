"""The review list, one of its items, and the two ways to decide one."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.urls import reverse

from audit.models import HandRecord
from audit.policy import bounds
from audit.policy.permissions import Permission

from ..api.review import find_items, item_view
from ..models import ReviewItem, Table
from ..review import daily, items, wording
from ..templatetags.floor import words
from .pages import CommandPage, Page
from .searches import PlayerField, Search, SearchPage, any_of, dealer_field

_HANDS_A_PAGE = 25


class ReviewSearch(Search):
    """The filters of the review list."""

    status = any_of({status: words(status) for status in items.Status})
    pattern = any_of({pattern: each.title for pattern, each in wording.WORDINGS.items()})
    player = PlayerField()
    dealer = dealer_field()


class ReviewList(SearchPage):
    """The page that lists the patterns that have been found."""

    permission = Permission.REVIEW_PLAY
    title = "Review list"
    template_name = "console/review.html"
    search_class = ReviewSearch

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs, last_run=daily.last_run())

    def results(self, query: dict[str, Any]) -> dict[str, Any]:
        page, cursor = find_items(self.actor, query)
        names = wording.Names(page)
        rows = [(item_view(item, names), wording.how_rare(item)) for item in page]
        return {"rows": rows, "cursor": cursor}


class ItemPage(Page):
    """The page of one item, with its hands, and the other items about the same thing."""

    permission = Permission.REVIEW_PLAY
    template_name = "console/review_item.html"

    def load(self, **path: Any) -> None:
        self.item = items.find_item(self.actor, path["item"])
        self.title = f"Review item {self.item.pk}"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        item = self.item
        records = HandRecord.objects.filter(hand__in=item.hands).order_by("-hand")
        page = Paginator(records, _HANDS_A_PAGE).get_page(self.request.GET.get("page"))
        tables = Table.objects.only("name").in_bulk({record.table for record in page})
        alike = ReviewItem.objects.filter(
            pattern=item.pattern, player=item.player, other=item.other, dealer=item.dealer
        )
        return super().get_context_data(
            **kwargs,
            item=item_view(item),
            how_unlikely=wording.how_unlikely(item),
            is_own=item.dealer == self.actor.staff,
            page=page,
            hands=[(record, tables.get(record.table)) for record in page],
            others=alike.exclude(pk=item.pk).order_by("pk"),
        )


class DismissalForm(forms.Form):
    """The reason for a decision."""

    reason = forms.CharField(max_length=bounds.CASE_TEXT_LENGTH, widget=forms.Textarea({"rows": 4}))


class CaseForm(DismissalForm):
    """The reason for a case, and which of the item's hands it is opened on."""

    hand = forms.TypedChoiceField(label="On hand", coerce=int)

    def __init__(self, hands: list[int], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["hand"].choices = [(hand, hand) for hand in reversed(hands)]  # type: ignore[attr-defined]


class OnAnItem(CommandPage):
    """The base of the pages that decide an item. They show what is being decided."""

    permission = Permission.REVIEW_PLAY
    template_name = "console/review_decision.html"

    def load(self, **path: Any) -> None:
        self.item = item_view(items.find_item(self.actor, path["item"]))
        self.title = f"Review item {self.item.id}: {self.submit.lower()}"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"may_send": self.item.decision is None}

    def get_success_url(self) -> str:
        return reverse("admin:review_item", args=[self.item.id])


class Dismiss(OnAnItem):
    """The page that dismisses an item."""

    submit = "Dismiss"
    about = "It is listed again only if later hands show the same by themselves."
    form_class = DismissalForm

    def run(self, data: dict[str, Any]) -> str:
        items.dismiss(self.actor, self.item.id, data["reason"])
        return "The item is dismissed."


class OpenCase(OnAnItem):
    """The page that opens a case on one of an item's hands."""

    submit = "Open a case"
    about = "No player sees the case. Supervisors read your reason, so name no hidden card in it."
    form_class = CaseForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"hands": self.item.hands}

    def run(self, data: dict[str, Any]) -> str:
        item = items.open_case(self.actor, self.item.id, data["reason"], data["hand"])
        return f"Case {item.decision.case} is open."
