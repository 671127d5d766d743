"""Giving up a seat: when asked, when the table closes, and when the seat is abandoned."""

from datetime import datetime, timedelta

from audit.actors import SYSTEM, Actor
from payouts import players, protection
from payouts.books import Kind
from payouts.currency import show

from . import carried, hands
from .desk import Desk
from .models import Seat, Sitting, Table
from .problems import OUT_OF_RANGE, SEAT_IN_HAND


def leave(desk: Desk, number: int, *, after_hand: bool = False, handed_in: int = 0) -> None:
    if desk.table.is_live:
        desk.require_dealer("Cashing out")
    if handed_in:
        desk.require_kind(Table.Kind.LIVE, "Handing in chips")
    if after_hand:
        desk.require_kind(Table.Kind.ELECTRONIC, "Leaving after the hand")
    seat = desk.controlled_seat(number, "Cashing out")
    if not desk.in_hand(seat):
        cash_out(desk, seat, handed_in if desk.table.is_live else None, "asked")
    elif after_hand:
        seat.leaving = True
        desk.journal.write("seat.leaving", {"seat": number})
    else:
        later = "" if desk.table.is_live else ", or send after_hand"
        raise SEAT_IN_HAND(f"Seat {number} is in this hand. Wait until it has been paid{later}.")


def cash_out(
    desk: Desk, seat: Seat, credit: int | None, cause: str, actor: Actor | None = None
) -> None:
    """Empty and free a seat. ``credit``, or else all, goes to the account; the rest walks away."""
    if credit and seat.player_id is None:
        raise OUT_OF_RANGE("A guest has no account. The cashier redeems a guest's chips.")
    if len(desk.seats) <= 2:
        carried.break_table(desk)
    elif desk.table.carryover.get("buck") == seat.number:
        desk.table.carryover = desk.table.carryover | {"buck": None}
    stack = seat.account.balance
    credit = stack if credit is None else credit
    if credit > stack:
        raise OUT_OF_RANGE(
            f"{show(credit)} is more than the recorded stack, {show(stack)}. "
            "Recount, or add on, first."
        )
    legs = {seat.account_id: -stack, desk.account(Kind.CHIPS): stack - credit}
    if seat.player_id:
        legs[players.account_of(seat.player_id)] = credit
    desk.post("cash_out", legs, actor=actor)
    data = {"seat": seat.number, "player": seat.player_id, "cause": cause}
    desk.journal.write("seat.left", data, actor=actor)
    if desk.play:
        desk.play.debts = [debt for debt in desk.play.debts if debt[0] != seat.number]
    desk.turns = [turn for turn in desk.turns if turn.seat != seat.number]
    Sitting.objects.filter(account=seat.account_id).update(ended=desk.now)
    del desk.seats[seat.number]
    seat.delete()
    if len(desk.seats) < 2:
        desk.table.positions = desk.table.next_button = None


def note_idle_seats(desk: Desk) -> None:
    """A seat is idle if it cannot be dealt in, or has nobody to play against."""
    ready = {seat.number for seat in hands.ready_seats(desk)}
    playing = ready if len(ready) >= desk.game.seats[0] else ()
    for number, seat in desk.seats.items():
        seat.idle_since = None if number in playing else seat.idle_since or desk.now


def abandoned_at(desk: Desk, seat: Seat) -> datetime | None:
    if desk.table.is_live or seat.idle_since is None or desk.in_hand(seat):
        return None
    return seat.idle_since + timedelta(seconds=desk.table.abandon_seconds)


def clear_seats(desk: Desk, *, abandoned: bool) -> None:
    """At an electronic table, send home the chips of whoever is done. Accounts lock in order."""
    if desk.table.is_live:
        return
    note_idle_seats(desk)
    closing = desk.table.status == Table.Status.CLOSING and desk.play is None
    if closing:
        carried.break_table(desk)
    between_hands = [seat for seat in desk.seats.values() if not desk.in_hand(seat)]
    for seat in sorted(between_hands, key=lambda seat: players.account_of(seat.player_id or 0)):
        due = abandoned_at(desk, seat)
        if closing or seat.leaving:
            cash_out(desk, seat, None, "closed" if closing else "asked", SYSTEM)
        elif seat.player and protection.is_excluded(seat.player):
            cash_out(desk, seat, None, "excluded", SYSTEM)
        elif abandoned and due and due <= desk.now:
            cash_out(desk, seat, None, "abandoned", SYSTEM)
