"""A dispute case: what it holds, where it stands, and how anything is added to it."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from .actors import SYSTEM, Actor, Role
from .db import sql
from .db.lookups import find
from .log import entries, integrity
from .log.journal import Journal, canonical, timestamp
from .log.kinds import EntryKind
from .models import Dispute, DisputeEvent
from .problems import CASE_STATE, FORBIDDEN

Kind = DisputeEvent.Kind
OPEN = "open"
AWAITING_APPROVAL = "awaiting_approval"
REJECTED = "rejected"
UPHELD = "upheld"
# The status of a case is that of the last of these events.
STATUS_AFTER: dict[str, str] = {
    Kind.OPENED: OPEN,
    Kind.DECLINED: OPEN,
    Kind.UPHELD: AWAITING_APPROVAL,
    Kind.APPROVED: UPHELD,
    Kind.REJECTED: REJECTED,
}
_CASES_LOCK = 0xCA5E


@dataclass
class Case:
    """A dispute with its events, oldest first."""

    dispute: Dispute
    events: list[DisputeEvent]

    @property
    def status(self) -> str:
        newest_first = (event.kind for event in reversed(self.events))
        return next((STATUS_AFTER[kind] for kind in newest_first if kind in STATUS_AFTER), OPEN)

    def last(self, kind: Kind) -> DisputeEvent | None:
        """Return the latest event of a kind, if there is one."""
        return next((event for event in reversed(self.events) if event.kind == kind), None)

    def require(self, status: str, what: str) -> None:
        """Refuse unless the case has this status. ``what`` ends "so it cannot be ..."."""
        if self.status != status:
            now = self.status.replace("_", " ")
            raise CASE_STATE(f"Case {self.dispute.pk} is {now}, so it cannot be {what}.")

    def add(
        self,
        journal: Journal,
        kind: Kind,
        text: str = "",
        actor: Actor | None = None,
        *,
        in_the_log: Mapping[str, Any] | None = None,
        **data: Any,
    ) -> None:
        """Add an event to the case, and log its hash, with anything that is ``in_the_log``."""
        event = self.dispute.events.create(
            kind=kind,
            at=timezone.now(),
            actor=(actor or journal.actor).as_logged(),
            text=text,
            data=data,
        )
        self.events.append(event)
        # The words may name people, and a replay shows cards, so the log has only their hash.
        logged = {"dispute": self.dispute.pk, "event": event.pk, "kind": kind.value}
        journal.write(
            EntryKind.DISPUTE_ADDED,
            logged | {"hash": digest(event)} | dict(in_the_log or {}),
            hand=self.dispute.hand,
            actor=actor,
        )

    def flag_if_large(self, journal: Journal, amount: int | None) -> None:
        """Flag the case for the regulator, once, if an amount is above the set limit."""
        if (amount or 0) > settings.REGULATOR_AMOUNT and not self.last(Kind.FLAGGED):
            self.add(journal, Kind.FLAGGED, actor=SYSTEM, amount=amount)


def digest(event: DisputeEvent) -> str:
    """Return the hash that the log holds of an event and of the dispute that it belongs to."""
    case = event.dispute
    content = [
        [case.pk, case.hand, case.table, case.seat, case.player, case.claimed],
        [event.kind, timestamp(event.at), event.actor, event.text, event.data],
    ]
    return hashlib.sha256(canonical(content)).hexdigest()


@dataclass(frozen=True)
class CaseCheck:
    """How a case differs from what the log says was added to it."""

    altered: set[int]  # The ids of the events that the log does not vouch for.
    missing: int  # How many events it has lost.

    @property
    def faults(self) -> list[str]:
        """Each thing that is wrong, in a sentence."""
        counts = {"Altered, or not in the log": len(self.altered), "Missing": self.missing}
        return [f"{what}: {count} of its steps." for what, count in counts.items() if count]


def check(found: Collection[Case]) -> dict[int, CaseCheck]:
    """Hold cases to the hashes in the log, and return the outcome for each by its number."""
    logged = entries.of_hands({case.dispute.hand for case in found}, EntryKind.DISPUTE_ADDED)
    broken = integrity.altered(logged)
    added = [entry.data for entry in logged if entry.pk not in broken]
    checks = {}
    for case in found:
        hashes = {
            each["event"]: each["hash"] for each in added if each["dispute"] == case.dispute.pk
        }
        altered = {event.pk for event in case.events if hashes.get(event.pk) != digest(event)}
        absent = hashes.keys() - {event.pk for event in case.events}
        # Some may only have been added since the case was loaded.
        since = case.dispute.events.filter(pk__in=absent).count() if absent else 0
        checks[case.dispute.pk] = CaseCheck(altered, len(absent) - since)
    return checks


def altered_awards(numbers: Collection[int]) -> list[int]:
    """Return those of some upheld cases whose latest award is not the one that was logged."""
    if not numbers:
        return []
    disputes = Dispute.objects.filter(pk__in=numbers).prefetch_related("events")
    found = [Case(dispute, list(dispute.events.all())) for dispute in disputes]
    checks = check(found)
    sound = set()
    for case in found:
        award = case.last(Kind.UPHELD)
        outcome = checks[case.dispute.pk]
        if award and award.pk not in outcome.altered and not outcome.missing:
            sound.add(case.dispute.pk)
    return sorted(set(numbers) - sound)


def find_case(actor: Actor, number: int, *, lock: bool = False) -> Case:
    """Load a case by its number. A player may load only their own."""
    dispute = find(Dispute.objects.all(), number, "case")
    if actor.role == Role.PLAYER and dispute.player != actor.player:
        raise FORBIDDEN(f"Case {number} is not yours.")
    if lock:  # Not by its row: the service may have no right to update that.
        sql.lock(_CASES_LOCK, number)
    return Case(dispute, list(dispute.events.all()))


def with_status(disputes: QuerySet[Dispute], status: str) -> QuerySet[Dispute]:
    """Narrow disputes to those whose case has this status now."""
    changes = DisputeEvent.objects.filter(dispute=OuterRef("pk"), kind__in=STATUS_AFTER)
    last_change = Subquery(changes.order_by("-pk").values("kind")[:1])
    kinds = [kind for kind, after in STATUS_AFTER.items() if after == status]
    return disputes.alias(last=last_change).filter(last__in=kinds)
