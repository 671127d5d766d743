"""Who dealt a hand, who made each of its irregularities, and who closed it.

A ledger row's ``dealer`` is only whoever had the table when the hand closed, and its
``irregularities`` call a supervisor's overrule an undo. The actors of the hand's entries tell the
rest, for the hands of every release, so nothing more is stored.

To count by dealer over many hands, go by the ledger's rows, and ask ``of_hands`` only about those
that have irregularities or are among ``handed_over``.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.db.models import BigIntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Cast, Substr

from ..actors import Role
from ..models import Entry, HandRecord, LogIndex
from . import entries
from .entries import UNREADABLE
from .kinds import EntryKind

UNDO = "undo"
OVERRULE = "overrule"
# The words of the hand notation for the moves that are irregular without being a report.
_INTERVENTIONS = frozenset({"void", "kill", "recount"})
_CHANGES_OF_DEALER = (EntryKind.DEALER_SIGNED_ON, EntryKind.DEALER_SIGNED_OFF)


class Irregularity(NamedTuple):
    """One report, undo, recount, overrule, kill or void."""

    kind: str
    staff: int | None  # Who entered it: a dealer or a supervisor. None for the service.
    dealer: int | None  # Who was dealing then.
    at: datetime


@dataclass
class HandStaff:
    """The staff who had a part in one hand. An electronic table has no dealer."""

    dealt_by: int | None = None
    closed_by: int | None = None  # Who paid it, or the supervisor who made it void.
    dealers: list[int] = field(default_factory=list)  # All who had a part, in order.
    irregularities: list[Irregularity] = field(default_factory=list)

    def kinds(self, logged: Iterable[str]) -> list[str]:
        """Return a ledger row's ``irregularities``, with overrules told apart from undos."""
        made = {each.kind for each in self.irregularities}
        if OVERRULE not in made:
            return list(logged)
        return sorted((set(logged) - {UNDO}) | (made & {UNDO, OVERRULE}))


def of_hands(hands: Iterable[int]) -> dict[int, HandStaff]:
    """Return the staff of finished hands by number, in one query."""
    return from_entries(entries.of_hands(hands))


def from_entries(logged: Iterable[Entry]) -> dict[int, HandStaff]:
    """Return the staff of the hands of these entries, which come in the order of writing."""
    found: dict[int, HandStaff] = defaultdict(HandStaff)
    overruling = set()
    closed = set()
    for entry in logged:
        hand = entry.hand or 0
        if hand in closed:
            continue
        if entry.kind == EntryKind.HAND_CLOSED:
            closed.add(hand)
        elif entry.kind == EntryKind.FLOOR_OVERRULED:
            overruling.add(hand)
        with suppress(*UNREADABLE):
            _see(found[hand], entry, overruling=hand in overruling)
    return found


def _see(staff: HandStaff, entry: Entry, *, overruling: bool) -> None:
    actor = entry.content["actor"]
    who = _id(actor.get("staff"))
    if actor["role"] == Role.DEALER:
        _add_dealer(staff, who)
    if entry.kind == EntryKind.HAND_CLOSED:
        staff.closed_by = who
        _add_dealer(staff, _id(entry.data["dealer"]))
    kind = _irregularity(entry)
    if kind == UNDO and overruling and actor["role"] == Role.SUPERVISOR:
        return  # It is a step of the overrule, which is counted once.
    if kind:
        dealing = who if actor["role"] == Role.DEALER else next(reversed(staff.dealers), None)
        staff.irregularities.append(Irregularity(kind, who, dealing, entry.time))


def _id(logged: int | None) -> int | None:
    return None if logged is None else int(logged)


def _add_dealer(staff: HandStaff, dealer: int | None) -> None:
    if dealer and dealer not in staff.dealers:
        staff.dealers.append(dealer)
        staff.dealt_by = staff.dealers[0]


def _irregularity(entry: Entry) -> str | None:
    """Return the kind of irregularity that an entry is, if it is one."""
    if entry.kind == EntryKind.FLOOR_OVERRULED:
        return OVERRULE
    if entry.kind not in (EntryKind.HAND_MOVE, EntryKind.HAND_RULED):
        return None
    data = entry.data
    if "ruling" in data:
        return str(data["ruling"]["report"])
    if "undoes" in data:
        return UNDO
    return next((word for word in data["line"].split()[:2] if word in _INTERVENTIONS), None)


def handed_over(since: datetime, until: datetime) -> set[int]:
    """Return the hands that may have changed dealers in a period, to ask ``of_hands`` about."""
    changes = LogIndex.objects.filter(kind__in=_CHANGES_OF_DEALER, at__gte=since, at__lt=until)
    return _in_play_at(changes)


def left_unfinished(dealer: int) -> set[int]:
    """Return the hands in which a dealer made an entry, and which closed after they had gone."""
    later = LogIndex.objects.filter(
        kind__in=_CHANGES_OF_DEALER, chain=OuterRef("chain"), seal__gt=OuterRef("seal")
    )
    arrivals = LogIndex.objects.filter(kind=EntryKind.DEALER_SIGNED_ON, about=dealer)
    departures = arrivals.values(departure=Subquery(later.order_by("seal").values("seal")[:1]))
    candidates = _in_play_at(LogIndex.objects.filter(seal__in=departures))
    staff = of_hands(candidates)
    return {hand for hand in candidates if dealer in staff[hand].dealers}


def _in_play_at(changes: QuerySet[LogIndex]) -> set[int]:
    """Return the hand that may have been in play at the table of each of these entries."""
    table = Cast(Substr("chain", len("table:") + 1), BigIntegerField())
    later = HandRecord.objects.filter(table=OuterRef("table"), position__gt=OuterRef("seal"))
    next_closed = Subquery(later.order_by("position").values("position")[:1])
    # The start of a hand that was not followed is not known.
    begun = HandRecord.objects.filter(
        Q(started_at__lte=OuterRef("at")) | ~Q(tracking="full"), position=OuterRef("next_closed")
    )
    found = changes.annotate(table=table).annotate(next_closed=next_closed)
    hands = found.annotate(hand=Subquery(begun.values("hand"))).values_list("hand", flat=True)
    return {hand for hand in hands if hand}
