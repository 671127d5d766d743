"""Turns and their clocks: opening them, charging the time bank, and acting at expiry."""

from dataclasses import replace
from datetime import timedelta

from audit.actors import SYSTEM

from . import hands, mix, pulse
from .desk import Desk
from .problems import ILLEGAL_ACTION, STALE_TURN
from .rules import engine
from .rules.moves import Move, Verb
from .turns import Turn

TIMEOUTS_TO_SIT_OUT = 2


def awaited_seats(desk: Desk) -> list[int | None]:
    """The seats that have a decision to make, with ``None`` for the dealer."""
    if desk.table.taking_antes:
        return [seat.number for seat in hands.ready_seats(desk) if seat.ante is None]
    if desk.play is None:
        return [desk.table.chooser] if desk.table.chooser else []
    hand = desk.play.hand
    if hand.result:
        return [None]
    awaited = (who for who in engine.waiting(hand) if who >= 0 or desk.table.is_live)
    return [hand.terms.seats[who] if who >= 0 else None for who in awaited]


def open_turns(desk: Desk) -> None:
    """Give each awaited seat a turn. One that is still unanswered keeps its id and its clock."""
    unanswered = {turn.seat: turn for turn in desk.turns}
    turns = [unanswered.get(seat) or Turn(desk.next_serial(), seat) for seat in awaited_seats(desk)]
    if desk.table.floor_call:
        turns = [turn.stopped() for turn in turns]
    elif not desk.table.is_live:
        turns = [turn if turn.deadline else _on_the_clock(desk, turn, turns) for turn in turns]
    desk.turns = turns


def _on_the_clock(desk: Desk, turn: Turn, others: list[Turn]) -> Turn:
    """Whoever joins a betting window late has only what is left of it."""
    running = next((other for other in others if other.deadline), None)
    if running and desk.table.taking_antes:
        return replace(running, id=turn.id, seat=turn.seat)
    return _timed(desk, turn)


def find_turn(desk: Desk, turn_id: str) -> Turn:
    desk.require_running()
    for turn in desk.turns:
        if turn.id == turn_id:
            return turn
    raise STALE_TURN("That turn is over. Look at the table again before you act.")


def call_clock(desk: Desk, turn_id: str) -> None:
    desk.require_dealer("Calling the clock")
    turn = find_turn(desk, turn_id)
    if turn.seat is None:
        raise ILLEGAL_ACTION("The clock is called on a player's turn, not on the dealer's.")
    if turn.deadline is None:
        _restart(desk, turn)
        desk.journal.write("clock.called", {"seat": turn.seat}, hand=desk.table.hand)


def answered(desk: Desk, turn: Turn) -> None:
    """End a turn that was answered in time, and charge the time bank for any overrun."""
    _close(desk, turn)
    if turn.seat is None:
        return
    seat = desk.seats[turn.seat]
    seat.timeouts = 0
    if turn.bank_from and desk.now > turn.bank_from and _was_served(desk, turn):
        overrun = (desk.now - turn.bank_from) // timedelta(milliseconds=1)
        seat.time_bank_ms = max(0, seat.time_bank_ms - overrun)


def renew(desk: Desk, turn: Turn) -> None:
    """The seat has still to decide: the turn gets a new id, and keeps its clock."""
    desk.turns[desk.turns.index(turn)] = replace(turn, id=desk.next_serial())


def expire_turns(desk: Desk) -> None:
    """Act for each seat whose time is up, unless an outage may have kept it from acting."""
    for turn in [turn for turn in desk.turns if turn.deadline and turn.deadline <= desk.now]:
        if turn.seat is None or turn not in desk.turns:  # An earlier timeout may have ended it.
            continue
        if _was_served(desk, turn):
            time_out(desk, turn, turn.seat)
        else:
            _restart(desk, turn)
            data = {"seat": turn.seat}
            desk.journal.write("clock.extended", data, hand=desk.table.hand, actor=SYSTEM)


def time_out(desk: Desk, turn: Turn, number: int) -> None:
    seat = desk.seats[number]
    if desk.play:
        move = Move(Verb.TIMEOUT, desk.play.hand.terms.seats.index(number))
        hands.make_move(desk, desk.play, move, SYSTEM)
        seat.time_bank_ms = 0
    elif desk.table.chooser:
        mix.choose(desk, desk.table.game, SYSTEM)
    else:
        seat.ante = 0
    _close(desk, turn)
    if desk.table.is_live:
        return
    seat.timeouts += 1
    if seat.timeouts >= TIMEOUTS_TO_SIT_OUT and not seat.sitting_out:
        seat.sitting_out = True
        desk.journal.write("seat.sat_out", {"seat": number, "cause": "timeouts"}, actor=SYSTEM)


def _close(desk: Desk, turn: Turn) -> None:
    desk.turns = [other for other in desk.turns if other != turn]


def _timed(desk: Desk, turn: Turn) -> Turn:
    banked_ms = desk.seats[turn.seat].time_bank_ms if turn.seat and desk.play else 0
    clock = timedelta(seconds=desk.table.clock_seconds)
    return turn.timed(desk.now, clock, timedelta(milliseconds=banked_ms))


def _restart(desk: Desk, turn: Turn) -> None:
    desk.turns[desk.turns.index(turn)] = _timed(desk, turn)


def _was_served(desk: Desk, turn: Turn) -> bool:
    return turn.started is not None and pulse.served_throughout(turn.started, desk.now)
