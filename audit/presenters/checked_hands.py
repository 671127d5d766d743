"""Finished hands as a reader gets them: checked, and told as far as their records can be trusted.

Nothing here fails on an entry that has been altered or lost. It leaves the entry out, and says so.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Model

from .. import cases
from ..db.lookups import MAX_ID
from ..log import hand_staff, integrity, results, search
from ..log.entries import UNREADABLE
from ..log.hand_staff import HandStaff
from ..log.integrity import HandEntries
from ..log.kinds import EntryKind
from ..log.ledger import ledger_rows
from ..log.results import Amendment, HandResult, Tally
from ..models import Entry, HandRecord, HandSeat
from ..problems import NOT_FOUND


@dataclass
class CheckedHand:
    """A finished hand's ledger rows and entries, and all that follows from them."""

    record: HandRecord
    seats: list[HandSeat]
    entries: HandEntries
    result: HandResult
    staff: HandStaff
    faults: list[str]  # Why it fails its check, if it does.

    @property
    def closed(self) -> Entry | None:
        """The entry that closed it, unless that has been altered or lost."""
        return self.entries.first(EntryKind.HAND_CLOSED)

    @property
    def irregularities(self) -> list[str]:
        return self.staff.kinds(self.record.irregularities)

    @property
    def corrected(self) -> bool:
        return any(entry.kind in search.CORRECTIONS for entry in self.entries.logged)

    @property
    def floor(self) -> list[str]:
        """What the floor had to do with it, by the names that a search takes."""
        kinds = {entry.kind for entry in self.entries.logged}
        return [name for name, kind in search.FLOOR_RULINGS.items() if kind in kinds]


def of_records(records: Sequence[HandRecord]) -> list[CheckedHand]:
    """Check a page of the ledger, whose seats have been fetched."""
    logged = integrity.of_hands(record.hand for record in records)
    return _check_all([(record, list(record.seats.all())) for record in records], logged)


def of_numbers(numbers: Iterable[int]) -> dict[int, CheckedHand]:
    """Check those of the hands that have finished, sealed or not, and return them by number."""
    wanted = {number for number in numbers if number <= MAX_ID}
    # The rows first: a hand that closes in between then has no row, rather than no closing entry.
    stored = list(HandRecord.objects.filter(hand__in=wanted).prefetch_related("seats"))
    logged = integrity.of_hands(wanted)
    rows = {record.hand: (record, list(record.seats.all())) for record in stored}
    for number in wanted - rows.keys():
        closing = (each for each in logged[number].logged if each.kind == EntryKind.HAND_CLOSED)
        if from_log := _rows_of(next(closing, None), position=0):
            rows[number] = from_log
    return {hand.record.hand: hand for hand in _check_all(list(rows.values()), logged)}


def find(number: int) -> CheckedHand:
    """Check one hand, or refuse if it has not finished."""
    if hand := of_numbers([number]).get(number):
        return hand
    raise NOT_FOUND(f"There is no finished hand {number}.")


def _check_all(
    rows: list[tuple[HandRecord, list[HandSeat]]], logged: dict[int, HandEntries]
) -> list[CheckedHand]:
    """Check hands, in as many queries for a page of them as for one."""
    found = _results([logged[record.hand] for record, _ in rows])
    hands = [_check(record, seats, logged[record.hand], found) for record, seats in rows]
    awarded = {
        each.number: hand
        for hand in hands
        for each in hand.result.amendments
        if each.kind == Amendment.Kind.AWARD
    }
    for case in cases.altered_awards(awarded):
        awarded[case].faults.append(f"The award in case {case} has been altered.")
    return hands


def _results(logged: list[HandEntries]) -> dict[int, HandResult]:
    """Return the results of hands by number, leaving out any that cannot be read."""
    try:
        return results.from_entries(entry for hand in logged for entry in hand.sound)
    except UNREADABLE:
        if len(logged) == 1:
            return {}
        return {number: each for hand in logged for number, each in _results([hand]).items()}


def _check(
    record: HandRecord, seats: list[HandSeat], logged: HandEntries, found: dict[int, HandResult]
) -> CheckedHand:
    faults = logged.faults
    closed = logged.first(EntryKind.HAND_CLOSED)
    if from_log := _rows_of(closed, record.position):
        if _columns([from_log[0], *from_log[1]]) != _columns([record, *seats]):
            faults.append("Its row in the ledger is not what the log says.")
            record, seats = from_log
    elif not faults:
        faults.append("The entry that closed it is missing, or cannot be read.")
    result = found.get(record.hand)
    if result is None:
        result = _result_by_ledger(record, seats)
        faults = faults or ["What was paid for it cannot all be read."]
    staff = hand_staff.from_entries(logged.sound)[record.hand]
    return CheckedHand(record, seats, logged, result, staff, faults)


def _rows_of(closed: Entry | None, position: int) -> tuple[HandRecord, list[HandSeat]] | None:
    try:
        return ledger_rows(closed, position) if closed else None
    except UNREADABLE:
        return None


def _columns(rows: Iterable[Model]) -> list[list[Any]]:
    return [
        [getattr(row, field.attname) for field in row._meta.fields if field.name != "id"]
        for row in rows
    ]


def _result_by_ledger(record: HandRecord, seats: list[HandSeat]) -> HandResult:
    """Return the result of the play alone, as the sealer copied it."""
    result = HandResult(tally=None if record.tracking == "full" else Tally(record.pot, record.rake))
    for seat in seats:
        result.seats[seat.seat].play = seat.net
    return result
