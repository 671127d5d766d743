"""What an award does to the nets of the seats that it pays and takes from."""

from typing import NamedTuple

from audit import cases
from audit.cases import Case, Kind
from audit.log import amending, results
from audit.log.results import Amendment, HandResult
from audit.models import DisputeEvent
from audit.presenters import checked_hands
from payouts.currency import show


class NetChange(NamedTuple):
    """A seat's net for a hand, without an award and with it."""

    seat: int
    before: int
    after: int


def net_changes(case: Case) -> list[NetChange]:
    """Return what a case's latest award does to its payee and its funder, the house aside.

    An award that was paid or sent back is shown as things stood then. One that has been
    altered is not shown.
    """
    award = case.last(Kind.UPHELD)
    if award is None:
        return []
    hand = checked_hands.of_numbers([case.dispute.hand]).get(case.dispute.hand)
    if hand is None or cases.altered_awards([case.dispute.pk]):
        return []
    result = hand.result
    since = _amendments_since(case, award, result)
    if any(seat.in_chips for seat in result.seats.values()):  # Its corrections are not money.
        since = [each for each in since if each.kind == Amendment.Kind.AWARD]
    changes = []
    for seat, gain in results.moved_by(award).items():
        before = result.seats[seat].money - sum(each.moved.get(seat, 0) for each in since)
        changes.append(NetChange(seat, before, before + gain))
    return changes


def amount_of(award: DisputeEvent) -> int | None:
    """Return an award's amount, unless it has been altered into something that is not one."""
    amount = award.data.get("amount") if isinstance(award.data, dict) else None
    return amount if isinstance(amount, int) else None


def before_and_after(case: Case) -> tuple[str, str]:
    """Word how the seats stand without a case's latest award, and how with it."""
    changes = net_changes(case)
    if not changes and cases.altered_awards([case.dispute.pk]):
        return "This award fails its check: it is not the one that was decided.", "Not known."
    if not changes:
        return "The hand stands as it was paid.", "No money moves."
    hand = checked_hands.find(case.dispute.hand)
    standing = _standing_besides_play if hand.result.tally or hand.record.tournament else _standing
    before = " ".join(standing(each.seat, each.before) for each in changes)
    after = " ".join(standing(each.seat, each.after) for each in changes)
    return before, after


def not_allowed_for(award: DisputeEvent, result: HandResult) -> list[Amendment]:
    """Return the amendments that an award which waits for approval should name, and does not."""
    return amending.left_unnamed(
        result.amendments,
        results.moved_by(award),
        awards=award.data.get("earlier_awards", ()),
        corrections=award.data.get("earlier_corrections", ()),
    )


def _amendments_since(case: Case, award: DisputeEvent, result: HandResult) -> list[Amendment]:
    """Return the amendments from the moment when an award was answered, itself included."""
    for place, each in enumerate(result.amendments):
        if each.kind == Amendment.Kind.AWARD and each.number == case.dispute.pk:
            return result.amendments[place:]
    declined = case.last(Kind.DECLINED)
    if declined and declined.pk > award.pk:
        return [each for each in result.amendments if each.at > declined.at]
    return []


def _standing(seat: int, net: int) -> str:
    if not net:
        return f"Seat {seat} is even in the hand."
    return f"Seat {seat} has {'won' if net > 0 else 'lost'} {show(abs(net))} in all."


def _standing_besides_play(seat: int, net: int) -> str:
    """Word a seat's net in a hand that was not followed, where what it bet is unknown."""
    if not net:
        return f"Besides the play, seat {seat} has had nothing."
    return f"Besides the play, seat {seat} has {'had' if net > 0 else 'paid'} {show(abs(net))}."
