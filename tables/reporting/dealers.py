"""Which dealer a hand counts for. A ledger row names only whoever had the table at its close."""

from collections.abc import Iterable

from django.db.models import Min

from audit.log import hand_staff
from audit.log.hand_staff import HandStaff
from audit.models import HandRecord

from .sheet import Period

_HANDS_AT_ONCE = 500


def staff_of(hands: Iterable[int]) -> dict[int, HandStaff]:
    """Return the staff of each hand that had a dealer, reading the log a part at a time."""
    numbers = list(hands)
    found: dict[int, HandStaff] = {}
    for start in range(0, len(numbers), _HANDS_AT_ONCE):
        found |= hand_staff.of_hands(numbers[start : start + _HANDS_AT_ONCE])
    return {hand: staff for hand, staff in found.items() if staff.dealt_by}


def handed_over(period: Period) -> dict[int, HandStaff]:
    """Return the staff of the period's hands in which the dealer may have changed."""
    records = HandRecord.objects.filter(day__range=period.days)
    first_dealt = records.aggregate(at=Min("started_at"))["at"]
    if first_dealt is None:
        return {}
    possible = hand_staff.handed_over(first_dealt, period.end)
    return staff_of(records.filter(hand__in=possible).values_list("hand", flat=True))


def dealing_when_void(staff: HandStaff) -> int | None:
    """Return who was dealing when a hand was made void, which is its last irregularity."""
    return staff.irregularities[-1].dealer if staff.irregularities else staff.dealers[-1]
