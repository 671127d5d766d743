"""Bringing the record into line with a live table: corrections, bare results, and gaps."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import datetime

from audit.journal import timestamp
from audit.ledger import HAND_CLOSED
from audit.models import Entry
from audit.problems import INVALID, NOT_FOUND
from payouts.books import Kind
from payouts.currency import show

from . import carried, chips, hands
from .desk import Desk
from .hand_log import UNVERIFIED, seat_data, summary_data
from .models import Table
from .problems import HAND_IN_PLAY, NOT_IN_HAND, NOT_OPEN, OUT_OF_RANGE, SEAT_IN_HAND


def correct_hand(desk: Desk, number: int, reason: str, moved: Mapping[int, int]) -> None:
    """Add to a paid hand's record. ``moved`` is what each seat gained, if any chips moved."""
    desk.require_kind(Table.Kind.LIVE, "A correction")
    closed = Entry.objects.filter(hand=number, kind=HAND_CLOSED, chain=desk.journal.chain).first()
    if closed is None:
        raise NOT_FOUND(f"This table has no paid hand {number}.")
    accounts = {seat["seat"]: seat["account"] for seat in closed.data["seats"]}
    for seat in map(desk.seat, moved):
        if accounts.get(seat.number) != seat.account_id:
            raise NOT_IN_HAND(f"Whoever is in seat {seat.number} was not in hand {number}.")
        if desk.in_hand(seat):
            raise SEAT_IN_HAND(f"Seat {seat.number} is in a hand. Wait until it has been paid.")
    data = {"reason": reason, "chips_moved": bool(moved)}
    desk.journal.write("hand.corrected", data, hand=number)
    desk.post("correction", _balanced(desk, moved), hand=number)


def record_result(desk: Desk, nets: Mapping[int, int], carry: int = 0, rake: int = 0) -> None:
    """A hand that was played without the software. Only its money is known."""
    desk.require_dealer("Recording a result")
    desk.require_running()
    _require_no_hand(desk)
    table = desk.table
    if table.status != Table.Status.OPEN:
        raise NOT_OPEN(f"The table is {table.status}.")
    if carry and not (desk.game.carries or desk.game.next_deal):
        raise INVALID(f"{desk.game.name} carries no pot.")
    carried_in = carried.carried_pot(desk)
    if rake and desk.game.banked:
        raise INVALID(f"{desk.game.name} is not raked.")
    legs = _balanced(desk, nets, carry - carried_in, rake)
    seats = [desk.seat(number) for number in sorted(nets)]
    data = summary_data(desk, UNVERIFIED, timestamp(desk.now)) | {
        "carried": carried_in,
        "carry": carry,
        "rake": rake,
        "pot": sum(net for net in nets.values() if net > 0),
        "bank": legs[desk.account(Kind.HOUSE)],
        "seats": [seat_data(seat, seat.account.balance, nets[seat.number]) for seat in seats],
    }
    if not desk.game.banked and len(hands.ready_seats(desk)) > 1:
        lineup = hands.next_lineup(desk, blinds=desk.game.has_blinds)
        table.positions, table.next_button = asdict(lineup.positions), None
    table.last_hand, table.replaces = hands.next_hand_number(), None
    desk.post("settlement", legs, hand=table.last_hand)
    desk.journal.write(HAND_CLOSED, data, hand=table.last_hand)
    carried.note_carriers(desk, tuple(sorted(nets)) if carry else ())
    jack = "jackpot" if carry and desk.game.next_deal else None
    table.carryover = table.carryover | {"next": jack}


def record_gap(
    desk: Desk, began: datetime, ended: datetime, reason: str, stacks: Mapping[int, int]
) -> None:
    """Play went on while the service was away. Say when, and count every stack again."""
    desk.require_kind(Table.Kind.LIVE, "Recording a gap")
    _require_no_hand(desk)
    if not began < ended <= desk.now:
        raise INVALID("A gap ends after it begins, and not in the future.")
    if uncounted := sorted(set(desk.seats) - set(stacks)):
        raise INVALID(f"Recount every seat. Missing: {', '.join(map(str, uncounted))}.")
    data = {"began": timestamp(began), "ended": timestamp(ended), "reason": reason}
    desk.journal.write("table.gap", data)
    for number, counted in sorted(stacks.items()):
        chips.set_stack(desk, number, counted)


def _require_no_hand(desk: Desk) -> None:
    if desk.play:
        raise HAND_IN_PLAY(f"Hand {desk.play.number} is in play. Finish it, or have it made void.")


def _balanced(
    desk: Desk, nets: Mapping[int, int], to_carry: int = 0, rake: int = 0
) -> dict[str, int]:
    """The legs for these gains and losses. Only a bank can make up a difference."""
    difference = sum(nets.values()) + to_carry + rake
    if difference and not desk.game.banked:
        raise OUT_OF_RANGE(f"What is won and what is lost differ by {show(abs(difference))}.")
    for number, net in nets.items():
        chips.cover_wager(desk, desk.seat(number), -net)
    legs = {desk.seats[number].account_id: net for number, net in nets.items()}
    legs[desk.account(Kind.RAKE)] = rake
    return legs | {desk.account(Kind.HOUSE): -difference, desk.account(Kind.CARRY): to_carry}
