"""Checking the review list's items and decisions against the log."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from audit.log.kinds import EntryKind
from audit.models import Entry
from audit.verification import MOST_FAULTS, Check, Fault

from ..models import ReviewDecision, ReviewItem
from .items import digest


@dataclass
class _Logged:
    items: set[int] = field(default_factory=set)
    decisions: set[int] = field(default_factory=set)


class StoredReview(Check):
    """The check that every item and decision is as logged, and that there is no other."""

    def __init__(self) -> None:
        self.memory: _Logged = _Logged()

    def see(self, position: int | None, entry: Entry) -> Iterator[Fault]:
        model: type[ReviewItem | ReviewDecision]
        if entry.kind == EntryKind.REVIEW_LISTED:
            model, seen = ReviewItem, self.memory.items
        elif entry.kind in (EntryKind.REVIEW_DISMISSED, EntryKind.REVIEW_CASE_OPENED):
            model, seen = ReviewDecision, self.memory.decisions
        else:
            return
        number = int(entry.data["item"])
        seen.add(number)
        row = model.objects.filter(pk=number).first()
        if row is None:
            yield Fault(str(model(pk=number)), f"It is missing, though {entry} has it.")
        elif digest(row) != entry.data["hash"]:
            yield Fault(str(row), f"It is not as {entry} has it.")

    def finish(self) -> Iterator[Fault]:
        items = ReviewItem.objects.exclude(pk__in=self.memory.items)
        decisions = ReviewDecision.objects.exclude(pk__in=self.memory.decisions)
        for row in (*items[:MOST_FAULTS], *decisions[:MOST_FAULTS]):
            yield Fault(str(row), "It is not in the log.")
