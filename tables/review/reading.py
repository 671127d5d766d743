"""Reading the latest hands into a survey, a page at a time, with no lock and no transaction."""

import time
from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import QuerySet

from audit.actors import Role
from audit.log import entries, hand_staff
from audit.log.entries import UNREADABLE
from audit.log.hand_staff import HandStaff
from audit.log.journal import table_chain
from audit.log.kinds import EntryKind
from audit.models import HandRecord
from payouts.models import Player

from ..gameplay.hand_log import FinishedHand, find_all_finished
from ..models import Table
from ..rules.errors import Illegal
from .patterns.evidence import Pattern
from .patterns.survey import Survey

PAGE = 100


@dataclass
class Reading:
    """A survey, and how far it has got in the ledger."""

    survey: Survey = field(default_factory=Survey)
    hands: int = 0
    unreadable: int = 0  # Hands that could not be played again: altered, or of a later release.
    last_hand: int = 0
    position: int = 0
    # By a table's chain, the dealers who have changed a stack since its last hand closed.
    recounted: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))


def read_latest(most: int) -> Reading:
    """Read the ledger's last ``most`` hands.

    After each page it rests for as long as it worked, which leaves the sealer its turn.
    """
    positions = HandRecord.objects.order_by("-position").values_list("position", flat=True)
    records = HandRecord.objects.filter(position__lte=positions.first() or 0).order_by("position")
    reading = Reading(position=positions[most:].first() or 0)
    worked = 0.0
    while page := list(records.filter(position__gt=reading.position)[:PAGE]):
        time.sleep(worked)
        began = time.thread_time()
        _read_page(reading, page)
        worked = time.thread_time() - began
    return reading


def _read_page(reading: Reading, page: list[HandRecord]) -> None:
    followed = find_all_finished(
        record.hand for record in page if record.tracking == Table.Tracking.FULL
    )
    staff = hand_staff.of_hands(record.hand for record in page if record.irregularities)
    recounts = _recounts(reading.position, page[-1].position)
    merged = _merged(HandRecord.objects.filter(pk__in=[record.pk for record in page]))
    for record in page:
        while recounts and recounts[0][0] < record.position:
            _, chain, dealer = recounts.pop(0)
            reading.recounted[chain].add(dealer)
        recounted = reading.recounted.pop(table_chain(record.table), set())
        incidents = _incidents(record, staff.get(record.hand, HandStaff()), recounted)
        for dealer, own in incidents.items():
            reading.survey.add_dealing(record.hand, dealer, (record.game, record.tracking), own)
        if record.status == "settled" and record.hand in followed and not record.tournament:
            try:
                _read_play(reading.survey, record.hand, followed[record.hand], merged)
            except (Illegal, *UNREADABLE):
                reading.unreadable += 1
        reading.hands += 1
        reading.last_hand = max(reading.last_hand, record.hand)
    reading.position = page[-1].position


def _read_play(survey: Survey, number: int, hand: FinishedHand, merged: dict[int, int]) -> None:
    terms = hand.terms
    in_seat = {seat["seat"]: seat["player"] for seat in hand.closed.data["seats"]}
    players = [merged.get(in_seat[seat], in_seat[seat]) for seat in terms.seats]
    survey.add_play(number, terms, hand.moves, players)


def _merged(records: QuerySet[HandRecord]) -> dict[int, int]:
    """Return the account that was kept, for each player of these hands who has been merged."""
    duplicates = Player.objects.filter(pk__in=records.values("seats__player"))
    return dict(duplicates.exclude(merged_into=None).values_list("pk", "merged_into"))


def _recounts(after: int, last: int) -> list[tuple[int, str, int]]:
    """Return the position, chain and dealer of each recount in a range that changed a stack."""
    found = []
    logged = entries.sealed_between(after, last, [EntryKind.SEAT_RECOUNTED], last - after)
    for position, entry in logged:
        try:
            actor = entry.content["actor"]
            if actor["role"] == Role.DEALER and entry.data["recorded"] != entry.data["counted"]:
                found.append((position, entry.chain, int(actor["staff"])))
        except UNREADABLE:
            continue  # It has been altered, which is for ``verify`` to report.
    return found


def _incidents(
    record: HandRecord, staff: HandStaff, recounted: set[int]
) -> dict[int, set[Pattern]]:
    """Return each dealer who had a part in a hand, with the incidents that are their own.

    A recount between two hands goes with the second. A void goes to whoever was dealing at the
    hand's last irregularity, and not to a relief who only closed it.
    """
    dealers = {record.dealer, *staff.dealers, *recounted}
    incidents: dict[int, set[Pattern]] = {dealer: set() for dealer in dealers if dealer}
    for dealer in recounted:
        incidents[dealer].add(Pattern.RECOUNTS)
    for each in staff.irregularities:
        if each.kind == hand_staff.UNDO and each.staff in incidents:
            incidents[each.staff].add(Pattern.UNDOS)
    if record.status == "void" and staff.irregularities:
        at_fault = staff.irregularities[-1].dealer or staff.dealt_by
        if at_fault:
            incidents[at_fault].add(Pattern.VOIDS)
    return incidents
