"""Turns and their clocks: opening them, charging the time bank, and acting at expiry."""

from dataclasses import replace
from datetime import timedelta

from audit.actors import SYSTEM
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require

from ..monitoring import heartbeat
from ..problems import ILLEGAL_ACTION, STALE_TURN
from ..rules import engine
from ..rules.moves import Move, Verb
from ..seats import readiness
from ..state.table_state import Phase, TableState
from ..state.turns import Turn
from . import consent, mixed_games, move_limits, moving

TIMEOUTS_TO_SIT_OUT = 2


def awaited_seats(state: TableState) -> list[int | None]:
    """List the seats that have a decision to make, with ``None`` for the dealer."""
    match state.phase:
        case Phase.CHOOSING_GAME:
            return [state.table.chooser]
        case Phase.TAKING_ANTES:
            return [seat.number for seat in readiness.ready_seats(state) if seat.ante is None]
        case Phase.ASKING:
            return [seat.number for seat in consent.yet_to_answer(state)]
        case Phase.AWAITING_PAYMENT:
            return [None]
        case Phase.PLAYING if state.in_play:
            hand = state.in_play.hand
            awaited = (who for who in engine.waiting(hand) if who >= 0 or state.table.is_live)
            return [hand.terms.seats[who] if who >= 0 else None for who in awaited]
    return []


def open_turns(state: TableState) -> None:
    """Give each awaited seat a turn. One that is still unanswered keeps its id and its clock."""
    unanswered = {turn.seat: turn for turn in state.turns}
    turns = [
        unanswered.get(seat) or Turn(state.next_serial(), seat) for seat in awaited_seats(state)
    ]
    if state.table.floor_call:
        turns = [turn.stopped() for turn in turns]
    elif not state.table.is_live:
        turns = [turn if turn.deadline else _on_the_clock(state, turn, turns) for turn in turns]
    state.turns = turns


def _on_the_clock(state: TableState, turn: Turn, others: list[Turn]) -> Turn:
    """Start a new turn's clock. Whoever joins a betting window late has only what is left of it."""
    running = next((other for other in others if other.deadline), None)
    if running and state.phase == Phase.TAKING_ANTES:
        return replace(running, id=turn.id, seat=turn.seat)
    return _timed(state, turn)


def find_turn(state: TableState, turn_id: str) -> Turn:
    """Return an open turn. Refuse if it is over, or if the table is frozen."""
    state.require_running()
    for turn in state.turns:
        if turn.id == turn_id:
            return turn
    raise STALE_TURN("That turn is over. Look at the table again before you act.")


def call_clock(state: TableState, turn_id: str) -> None:
    """Start the clock on a player's turn at a live table, unless it is running already."""
    require(state.actor, Permission.DEAL)
    state.require_dealer("Calling the clock")
    turn = find_turn(state, turn_id)
    if turn.seat is None:
        raise ILLEGAL_ACTION("The clock is called on a player's turn, not on the dealer's.")
    if state.in_play and move_limits.is_full(state.in_play):
        raise ILLEGAL_ACTION(move_limits.TOO_LONG)
    if turn.deadline is None:
        _restart_clock(state, turn)
        state.journal.write(EntryKind.CLOCK_CALLED, {"seat": turn.seat}, hand=state.table.hand)


def answered(state: TableState, turn: Turn) -> None:
    """End a turn that was answered in time, and charge the time bank for any overrun."""
    _close_turn(state, turn)
    if turn.seat is None:
        return
    seat = state.seats[turn.seat]
    seat.timeouts = 0
    if turn.bank_from and state.now > turn.bank_from and _was_served(state, turn):
        overrun = (state.now - turn.bank_from) // timedelta(milliseconds=1)
        seat.time_bank_ms = max(0, seat.time_bank_ms - overrun)


def renew(state: TableState, turn: Turn) -> None:
    """Give a turn a new id and keep its clock, as the seat has still to decide."""
    state.turns[state.turns.index(turn)] = replace(turn, id=state.next_serial())


def expire_turns(state: TableState) -> None:
    """Act for each seat whose time is up, unless an outage may have kept it from acting."""
    for turn in [turn for turn in state.turns if turn.deadline and turn.deadline <= state.now]:
        if turn.seat is None or turn not in state.turns:  # An earlier timeout may have ended it.
            continue
        if _was_served(state, turn):
            time_out(state, turn, turn.seat)
        else:
            _extend(state, turn)


def restart_those_ahead(state: TableState) -> None:
    """Start again each clock that began in the future, as the time has since been put back."""
    for turn in state.turns.copy():
        if turn.started and turn.started > state.now:
            _extend(state, turn)


def _extend(state: TableState, turn: Turn) -> None:
    """Give a turn its whole time again, and log that."""
    _restart_clock(state, turn)
    data = {"seat": turn.seat}
    state.journal.write(EntryKind.CLOCK_EXTENDED, data, hand=state.table.hand, actor=SYSTEM)


def time_out(state: TableState, turn: Turn, number: int) -> None:
    """Act for a seat whose time is up. An electronic table sits it out if that keeps happening.

    In a hand, the step's ``automatic`` move decides what is done: in a round of betting,
    ``rules/steps/betting.py`` checks if that is free, and otherwise folds.
    """
    seat = state.seats[number]
    if state.phase == Phase.ASKING:
        consent.answer(state, seat, agrees=False, actor=SYSTEM)
        _close_turn(state, turn)
        return  # Silence is an answer here, and is not held against the player.
    if state.in_play:
        move = Move(Verb.TIMEOUT, state.in_play.hand.terms.seats.index(number))
        moving.make_move(state, state.in_play, move, SYSTEM)
        seat.time_bank_ms = 0
    elif state.phase == Phase.CHOOSING_GAME:
        mixed_games.choose(state, state.table.game, SYSTEM)
    else:
        seat.ante = 0
    _close_turn(state, turn)
    if state.table.is_live:
        return
    seat.timeouts += 1
    if seat.timeouts >= TIMEOUTS_TO_SIT_OUT and not seat.sitting_out:
        seat.sitting_out = True
        state.journal.write(
            EntryKind.SEAT_SAT_OUT, {"seat": number, "cause": "timeouts"}, actor=SYSTEM
        )


def _close_turn(state: TableState, turn: Turn) -> None:
    state.turns = [other for other in state.turns if other != turn]


def _timed(state: TableState, turn: Turn) -> Turn:
    """Return the turn with a full clock and, during a hand, the seat's time bank."""
    has_time_bank = state.phase == Phase.PLAYING
    banked_ms = state.seats[turn.seat].time_bank_ms if turn.seat and has_time_bank else 0
    clock = timedelta(seconds=state.table.clock_seconds)
    return turn.timed(state.now, clock, timedelta(milliseconds=banked_ms))


def _restart_clock(state: TableState, turn: Turn) -> None:
    state.turns[state.turns.index(turn)] = _timed(state, turn)


def _was_served(state: TableState, turn: Turn) -> bool:
    """Return whether the service has been up for the whole of the turn."""
    began = turn.started
    return began is not None and heartbeat.served_throughout(began, state.now, state.table.pk)
