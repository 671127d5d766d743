"""The items of the review list: adding one, finding them, and deciding one."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from enum import StrEnum

from django.db.models import Q, QuerySet
from django.utils import timezone

from audit.actors import Actor
from audit.db import sql
from audit.db.lookups import find
from audit.log.journal import DISPUTES, Journal, canonical, journal_of, timestamp
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from audit.problems import DECIDED, FORBIDDEN, INVALID

from ..history import disputes
from ..models import ReviewDecision, ReviewItem
from .patterns.survey import Finding

MOST_ODDS = 10**15  # Nothing is claimed to be less likely than one in this many.
_ITEMS_LOCK = 0x4E72


class Status(StrEnum):
    """Where an item stands. The values are in the API."""

    WAITING = "waiting"
    DISMISSED = "dismissed"
    CASE_OPENED = "case_opened"


WITH_STATUS = {
    Status.WAITING: Q(decision=None),
    Status.DISMISSED: Q(decision__isnull=False, decision__case=None),
    Status.CASE_OPENED: Q(decision__case__isnull=False),
}


def decision_on(item: ReviewItem) -> ReviewDecision | None:
    return getattr(item, "decision", None)


def status_of(item: ReviewItem) -> Status:
    decision = decision_on(item)
    if decision is None:
        return Status.WAITING
    return Status.CASE_OPENED if decision.case else Status.DISMISSED


def digest(row: ReviewItem | ReviewDecision) -> str:
    """Return the hash that the log holds of a row. A reason may name people, so it holds no more.

    The columns are named here, so that one which is added later changes no hash.
    """
    if isinstance(row, ReviewDecision):
        content: list[object] = [row.pk, row.at, row.staff, row.reason, row.case]
    else:
        content = [row.pk, row.listed_at, row.pattern, row.player, row.other, row.dealer]
        content += [row.read_up_to, row.hands, row.chances, row.usual, row.chips]
        content += [row.one_in, row.tests, row.years]
    plain = [timestamp(each) if isinstance(each, datetime) else each for each in content]
    return hashlib.sha256(canonical(plain)).hexdigest()


def add(journal: Journal, finding: Finding, read_up_to: int) -> ReviewItem:
    """Put a finding on the list, and log it."""
    evidence = finding.evidence
    item = ReviewItem.objects.create(
        **evidence.subject._asdict(),
        listed_at=timezone.now(),
        read_up_to=read_up_to,
        hands=list(evidence.hands),
        chances=evidence.chances,
        usual=round(evidence.expected),
        chips=finding.chips,
        one_in=round(1 / max(evidence.p_value, 1 / MOST_ODDS)),
        tests=finding.tests,
        years=finding.years,
    )
    journal.write(EntryKind.REVIEW_LISTED, {"item": item.pk, "hash": digest(item)})
    return item


def every_item(actor: Actor) -> QuerySet[ReviewItem]:
    """Return the items with their decisions, for one who may see every card."""
    require(actor, Permission.REVIEW_PLAY)
    return ReviewItem.objects.select_related("decision")


def find_item(actor: Actor, number: int) -> ReviewItem:
    return find(every_item(actor), number, "review item")


def dismiss(actor: Actor, number: int, reason: str) -> ReviewItem:
    """Decide that an item needs nothing more."""
    with _deciding(actor, number) as (item, journal):
        _decide(journal, item, reason, case=None)
    return item


def open_case(actor: Actor, number: int, reason: str, hand: int | None = None) -> ReviewItem:
    """Open a case of the house's own on one of an item's hands, by default the last.

    Supervisors read cases, and a pattern tells of hidden cards, so the case does not name it.
    """
    with _deciding(actor, number) as (item, journal):
        hand = hand or item.hands[-1]
        if hand not in item.hands:
            raise INVALID(f"Hand {hand} is not one of this item's hands.")
        statement = f"From item {number} of the review list. {reason}"
        case = disputes.open_case(actor, hand, statement)
        _decide(journal, item, reason, case=case.dispute.pk)
    return item


@contextmanager
def _deciding(actor: Actor, number: int) -> Iterator[tuple[ReviewItem, Journal]]:
    """Lock an item that this actor may decide, and yield it with the journal for the decision."""
    with journal_of(DISPUTES, actor) as journal:
        sql.lock(_ITEMS_LOCK, number)  # Not its row: the service has no right to update that.
        item = find_item(actor, number)
        if item.dealer and item.dealer == actor.staff:
            raise FORBIDDEN("This item is about hands that you dealt, so another must decide it.")
        if decision_on(item):
            raise DECIDED(f"Item {number} has been decided already.")
        yield item, journal


def _decide(journal: Journal, item: ReviewItem, reason: str, case: int | None) -> None:
    decision = ReviewDecision.objects.create(
        item=item, at=timezone.now(), staff=journal.actor.staff or 0, reason=reason, case=case
    )
    logged = {"item": item.pk, "hash": digest(decision)}
    if case:
        journal.write(EntryKind.REVIEW_CASE_OPENED, logged | {"dispute": case})
    else:
        journal.write(EntryKind.REVIEW_DISMISSED, logged)
