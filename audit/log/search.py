"""Searching the hand ledger and the log."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, F, Max, Min, OuterRef, Q, QuerySet

from ..db.lookups import matching
from ..models import Dispute, HandRecord, HandSeat, LogIndex
from . import entries, hand_staff, positions
from .kinds import EntryKind
from .positions import Sealed
from .results import BesidesPlay

# No entry is sealed this much out of the order of its time.
_DISORDER = timedelta(hours=1)
_UNINDEXED = F("position") + 0  # Or the planner would walk the primary key to find the least.
_DISPUTED = Q(Exists(Dispute.objects.filter(hand=OuterRef("hand"))))
CORRECTIONS = (EntryKind.HAND_CORRECTED, EntryKind.HAND_RESTATED, EntryKind.HAND_STRUCK)
# What the floor can have had to do with a hand, by the name that a search gives it.
FLOOR_RULINGS = {
    "called": EntryKind.FLOOR_CALLED,
    "resumed": EntryKind.FLOOR_RESUMED,
    "overruled": EntryKind.FLOOR_OVERRULED,
    "killed": EntryKind.FLOOR_KILLED,
    "voided": EntryKind.FLOOR_VOIDED,
}
_OUTCOMES = {"won": Q(in_all__gt=0), "lost": Q(in_all__lt=0), "even": Q(in_all=0)}


def hands(query: dict[str, Any]) -> QuerySet[HandRecord]:
    """Return the ledger's hands that match every filter in a query."""
    found = matching(
        HandRecord.objects.all(),
        query,
        hand="hand",
        table="table",
        status="status",
        tracking="tracking",
        tournament="tournament",
        day="day",
        min_pot="pot__gte",
        max_pot="pot__lte",
    )
    if query.keys() & {"min_pot", "max_pot"} and not query.get("tournament"):
        found = found.filter(tournament=None)  # The sum is money, and their pots are chips.
    if game := query.get("game"):
        found = found.filter(game=game.lower() if _is_in_ledger(game.lower()) else game.upper())
    if dealer := query.get("dealer"):
        found = found.filter(Q(dealer=dealer) | Q(hand__in=hand_staff.left_unfinished(dealer)))
    # These four are all true of one seat.
    if query.keys() & {"seat", "player", "hand_class", "outcome"}:
        found = found.filter(Exists(_seats(query)))
    if query.get("outcome"):  # Nobody knows a seat's net in a hand that was not followed.
        found = found.filter(tracking="full")
    if kind := query.get("irregularity"):
        found = found.filter(~Q(irregularities=[]), _has_irregularity(kind))
    if ruling := query.get("floor"):
        kinds = FLOOR_RULINGS.values() if ruling == "any" else [FLOOR_RULINGS[ruling]]
        found = found.filter(_has_entry(*kinds))
    yes_or_no = {
        "timeout": Q(timeouts__gt=0),
        "disputed": _DISPUTED,
        "corrected": _has_entry(*CORRECTIONS),
    }
    for name, test in yes_or_no.items():
        if query.get(name) is not None:
            found = found.filter(test if query[name] else ~test)
    return _ended_between(found, query.get("since"), query.get("until"))


def _has_entry(*kinds: EntryKind) -> Q:
    """Return a filter for the hands with an entry of these kinds, which the index must list."""
    indexed = LogIndex.objects.filter(kind__in=kinds, seal__entry__hand=OuterRef("hand"))
    return Q(Exists(indexed))


def _has_irregularity(kind: str) -> Q:
    """Return a filter for one kind. A ledger row has "undo" for an overrule too."""
    if kind == "any":
        return Q()
    overruled = _has_entry(EntryKind.FLOOR_OVERRULED)
    if kind == hand_staff.OVERRULE:
        return overruled
    listed = Q(irregularities__contains=[kind])
    if kind != hand_staff.UNDO:
        return listed
    both = HandRecord.objects.filter(listed, overruled).values_list("hand", flat=True)
    undone = [
        hand
        for hand, staff in hand_staff.of_hands(both).items()
        if any(each.kind == hand_staff.UNDO for each in staff.irregularities)
    ]
    return listed & (~overruled | Q(hand__in=undone))


def _seats(query: dict[str, Any]) -> QuerySet[HandSeat]:
    """Return the subquery of a hand's seats that match. An outcome is that of the net in all."""
    seats = HandSeat.objects.filter(record=OuterRef("pk"))
    seats = matching(seats, query, seat="seat", player="player", hand_class="hand_class")
    if outcome := query.get("outcome"):
        in_all = F("net") + BesidesPlay(OuterRef("hand"), F("seat"), F("account"))
        return seats.alias(in_all=in_all).filter(_OUTCOMES[outcome])
    return seats


def _is_in_ledger(game: str) -> bool:
    return HandRecord.objects.filter(game=game).exists()


def _ended_between(
    found: QuerySet[HandRecord], since: datetime | None, until: datetime | None
) -> QuerySet[HandRecord]:
    """Narrow hands to those that ended from ``since`` up to ``until``.

    The times also bound positions, which spares a page the scan of everything newer or older.
    """
    ledger = HandRecord.objects.all()
    if since:
        later = ledger.filter(ended_at__gte=since)
        first = later.aggregate(at=Min("ended_at"))["at"]
        near = later.filter(ended_at__lte=first + _DISORDER) if first else ledger.none()
        bound = near.aggregate(bound=Min(_UNINDEXED))["bound"]
        found = found.filter(ended_at__gte=since, position__gte=bound) if bound else found.none()
    if until:
        earlier = ledger.filter(ended_at__lt=until)
        last = earlier.aggregate(at=Max("ended_at"))["at"]
        near = earlier.filter(ended_at__gte=last - _DISORDER) if last else ledger.none()
        bound = near.aggregate(bound=Max(_UNINDEXED))["bound"]
        found = found.filter(ended_at__lt=until, position__lte=bound) if bound else found.none()
    return found


def sealed(query: dict[str, Any], count: int) -> list[Sealed]:
    """Return the sealed entries of a ``chain``, ``kind`` or ``hand`` that follow a ``cursor``."""
    newest = query["order"] == "newest"
    after, last = 0, positions.LAST
    if "cursor" in query and newest:
        last = query["cursor"] - 1
    elif "cursor" in query:
        after = query["cursor"]
    chain = query.get("chain")
    kinds = [query["kind"]] if "kind" in query else None
    if "hand" not in query:
        return positions.between(after, last, count, kinds=kinds, chain=chain, newest=newest)
    logged = entries.of_hand(query["hand"], *kinds or ())
    placed = positions.of(logged)
    found = [
        Sealed(placed[entry.pk], entry)
        for entry in logged
        if after < placed.get(entry.pk, 0) <= last and chain in (None, entry.chain)
    ]
    return sorted(found, key=lambda each: each.position, reverse=newest)[:count]


def events(query: dict[str, Any]) -> QuerySet[LogIndex]:
    """Return the indexed log entries that match every filter in a query.

    A ``kind`` without a dot stands for a whole family, such as ``floor``.
    """
    found = matching(
        LogIndex.objects.select_related("seal__entry"),
        query,
        chain="chain",
        player="player",
        hand="seal__entry__hand",
        since="at__gte",
        until="at__lt",
    )
    if kind := query.get("kind"):
        found = found.filter(kind=kind) if "." in kind else found.filter(kind__startswith=kind)
    if staff := query.get("staff"):
        found = found.filter(Q(staff=staff) | Q(about=staff))
    return found
