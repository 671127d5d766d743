"""The review list: reading its items, and dismissing one or opening a case on it."""

from datetime import datetime
from typing import Any

from django.db.models import Q
from rest_framework import serializers

from audit.actors import Actor
from audit.api.endpoint import Call, Endpoint, operation
from audit.api.paging import Page, PageQuery, page_of
from audit.api.shapes import Body, Text, Whole, id_filter
from audit.db.lookups import matching
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import DECIDED, NOT_FOUND

from ..models import ReviewItem
from ..review import daily, items, wording
from ..review.patterns.evidence import Pattern
from ..review.wording import Names


class ReviewQuery(PageQuery):
    """Which items to list."""

    status = serializers.ChoiceField([each.value for each in items.Status], required=False)
    pattern = serializers.ChoiceField([each.value for each in Pattern], required=False)
    player = id_filter(help_text="Alone, or as either of a pair.")
    dealer = id_filter()


class DismissalBody(Body):
    """Why an item needs nothing more."""

    reason = Text(max_length=bounds.CASE_TEXT_LENGTH)


class ReviewCaseBody(Body):
    """Why an item needs a case, and on which of its hands."""

    reason = Text(
        max_length=bounds.CASE_TEXT_LENGTH, help_text="It opens the case, which supervisors read."
    )
    hand = Whole(required=False, help_text="One of the item's `hands`. Left out, the last.")


class ReviewDecisionView(Answer):
    """What an auditor made of an item."""

    at: datetime
    staff: int
    staff_name: str
    reason: str
    case: int | None


class ReviewItemView(Answer):
    """A pattern in the hands of a player, a pair or a dealer. It accuses nobody."""

    id: int
    pattern: str
    title: str
    status: str
    """`waiting`, `dismissed` or `case_opened`."""
    listed_at: datetime
    player: int | None
    other: int | None
    """The second of a pair. For `chips_lost`, the one who won the chips."""
    dealer: int | None
    names: list[str]
    counted: str
    """What was counted, in words."""
    may_be: str
    """How the pattern can come about honestly."""
    hands: list[int]
    """The hands in which it happened."""
    chances: int
    usual: int
    """How often it would usually happen in so many chances."""
    chips: int | None
    """For `chips_lost`: what `player` lost to `other`, net, in all the hands that were read."""
    one_in: int
    """The chance of this one test's result is at most 1 in this many."""
    tests: int
    """How many tests of this pattern the review made."""
    years: int
    """Over all its tests, chance lists something so marked at most once in this many years."""
    decision: ReviewDecisionView | None


class ReviewRunView(Answer):
    """One daily review."""

    at: datetime
    hands: int
    unreadable: int
    """How many of the hands could not be played again."""
    tests: int
    listed: int
    failed: bool


class ReviewPage(Page):
    """A page of the review list."""

    results: list[ReviewItemView]
    last_run: ReviewRunView | None


def item_view(item: ReviewItem, names: Names | None = None) -> ReviewItemView:
    """Show an item. ``names`` saves looking up its people."""
    names = names or Names([item])
    words = wording.WORDINGS[Pattern(item.pattern)]
    decided = None
    if decision := items.decision_on(item):
        decided = ReviewDecisionView(
            at=decision.at,
            staff=decision.staff,
            staff_name=names.staff.get(decision.staff, "Unknown"),
            reason=decision.reason,
            case=decision.case,
        )
    return ReviewItemView(
        id=item.pk,
        pattern=item.pattern,
        title=words.title,
        status=items.status_of(item),
        listed_at=item.listed_at,
        player=item.player,
        other=item.other,
        dealer=item.dealer,
        names=list(names.of(item).values()),
        counted=wording.what_was_counted(item, names),
        may_be=words.may_be,
        hands=item.hands,
        chances=item.chances,
        usual=item.usual,
        chips=item.chips,
        one_in=item.one_in,
        tests=item.tests,
        years=item.years,
        decision=decided,
    )


def find_items(actor: Actor, query: dict[str, Any]) -> tuple[list[ReviewItem], int | None]:
    """Return a page of the items that match a ``ReviewQuery``, and the cursor of the next."""
    found = matching(items.every_item(actor), query, pattern="pattern", dealer="dealer")
    if "status" in query:
        found = found.filter(items.WITH_STATUS[query["status"]])
    if "player" in query:
        found = found.filter(Q(player=query["player"]) | Q(other=query["player"]))
    return page_of(found, query)


class Items(Endpoint):
    @operation(
        "list_review_items", permission=Permission.REVIEW_PLAY, takes=ReviewQuery, gives=ReviewPage
    )
    def get(self, call: Call) -> ReviewPage:
        """List the patterns that the daily review of play has found."""
        page, cursor = find_items(call.actor, call.data)
        names = Names(page)
        run = daily.last_run()
        return ReviewPage(
            results=[item_view(item, names) for item in page],
            next=cursor,
            last_run=ReviewRunView(**run._asdict()) if run else None,
        )


class OneItem(Endpoint):
    @operation(
        "get_review_item",
        permission=Permission.REVIEW_PLAY,
        gives=ReviewItemView,
        refuses=[NOT_FOUND],
    )
    def get(self, call: Call, number: int) -> ReviewItemView:
        """Read an item of the review list."""
        return item_view(items.find_item(call.actor, number))


class Dismiss(Endpoint):
    @operation(
        "dismiss_review_item",
        permission=Permission.REVIEW_PLAY,
        takes=DismissalBody,
        gives=ReviewItemView,
        refuses=[NOT_FOUND, DECIDED],
        example={"reason": "The shoe at table 4 was misfeeding, and has been replaced."},
    )
    def post(self, call: Call, number: int) -> ReviewItemView:
        """Dismiss an item. Only later hands can list the same pattern and people again."""
        return item_view(items.dismiss(call.actor, number, call.data["reason"]))


class OpenCase(Endpoint):
    @operation(
        "open_review_case",
        permission=Permission.REVIEW_PLAY,
        takes=ReviewCaseBody,
        gives=ReviewItemView,
        refuses=[NOT_FOUND, DECIDED],
        example={"reason": "Ask surveillance for these hands."},
    )
    def post(self, call: Call, number: int) -> ReviewItemView:
        """Open a case on one of an item's hands. It is the house's, so no player sees it."""
        return item_view(items.open_case(call.actor, number, **call.data))
