"""What a table does by itself after each command, and when a deadline falls."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from audit.actors import SYSTEM, Actor
from audit.problems import Refusal, one_transaction

from ..models import Seat, Table
from ..monitoring import metrics
from ..problems import INVALID_SETUP
from ..seats import agreement, leaving, rated_time, readiness
from ..state.table_state import Phase, TableState, lock_table
from ..wagers import fixed_odds, loss_limits
from . import (
    bomb_pots,
    clocks,
    consent,
    moving,
    next_shuffle,
    settling,
    starting,
    steered,
    table_status,
)


@contextmanager
def at_table(table_id: int, actor: Actor) -> Iterator[TableState]:
    """Run one command at one table: lock it, let the block act, and advance it."""
    with one_transaction():
        state = lock_table(table_id, actor)
        yield state
        advance(state)


def advance(state: TableState, *, by_clock: bool = False) -> None:
    """Carry the table on to its next decision, and save it. Every command ends here."""
    table = state.table
    next_shuffle.keep_committed(state)
    if not table.floor_call:
        _play_on(state)
        if state.in_play is None:
            agreement.note_new_side_bet(state)
            steered.take_level(state)
        leaving.clear_seats(state, abandoned=by_clock)
        if state.in_play is None and table.status == Table.Status.CLOSING:
            table_status.set_status(state, Table.Status.CLOSED, SYSTEM)
        if state.in_play is None and not table.is_live:
            _deal_or_call_the_floor(state)
            _play_on(state)
            _schedule_deal(state)
    if table.is_rated:
        rated_time.keep_up(state)
    clocks.open_turns(state)
    due = [table.next_deal_at, *(turn.deadline for turn in state.turns)]
    due += [leaving.abandoned_at(state, seat) for seat in state.seats.values()]
    table.deadline = None if table.floor_call else min(filter(None, due), default=None)
    state.save()


def meet_deadline(state: TableState) -> None:
    """Do whatever is due. Being called late, early or twice does no harm."""
    if state.table.deadline and state.table.deadline <= state.now:
        metrics.LATENESS.observe((state.now - state.table.deadline).total_seconds())
        clocks.expire_turns(state)
        advance(state, by_clock=True)


def catch_up_with_clock(state: TableState) -> None:
    """Time the open turns and the next deal afresh, after the clock has been put back.

    The table would otherwise wait for as long as the clock went back.
    """
    clocks.restart_those_ahead(state)
    state.table.next_deal_at = None
    advance(state)


def _play_on(state: TableState) -> None:
    """Act on what the players have agreed to.

    At an electronic table, also make the dealer's moves, and settle the hand if it ends.
    """
    in_play = state.in_play
    if in_play is None:
        return
    consent.follow_up(state, in_play)
    if state.table.is_live or state.phase == Phase.ASKING:
        return
    moving.run_croupier(state, in_play, stop=lambda: consent.ask_to_run_twice(state, in_play))
    while steered.act_for_the_absent(state, in_play):
        moving.run_croupier(state, in_play)
    if result := in_play.hand.result:
        settling.settle(state, in_play, result, SYSTEM)
        leaving.note_idle_seats(state)


def _can_deal(state: TableState) -> bool:
    enough = len(readiness.ready_seats(state)) >= state.game.seats[0]
    is_open = state.table.status == Table.Status.OPEN and not state.table.setup_request
    return enough and is_open and state.in_play is None and not steered.hold_on(state)


def _schedule_deal(state: TableState) -> None:
    """Set the time of the next deal, or clear it if there can be none."""
    table = state.table
    if not _can_deal(state) or state.phase != Phase.BETWEEN_HANDS:
        table.next_deal_at = None
    elif table.next_deal_at is None:
        table.next_deal_at = state.now + timedelta(seconds=table.pause_seconds)


def _deal_or_call_the_floor(state: TableState) -> None:
    """Deal if that is due, and freeze the table if the rules refuse the deal.

    Any command can lead to a deal, and a self-exclusion must not fail for the table's trouble.
    """
    try:
        _deal_when_due(state)
    except Refusal as refusal:
        if refusal.problem is not INVALID_SETUP:
            raise
        table_status.freeze(state, f"The table cannot deal. {refusal.detail}", SYSTEM)


def _deal_when_due(state: TableState) -> None:
    """Take the next step towards a deal: open or close the betting window, ask players, or deal.

    At most one deal a command, so that no transaction runs on without bound.
    """
    table = state.table
    if state.phase == Phase.TAKING_ANTES:
        if not _can_deal(state) or not clocks.awaited_seats(state):
            _close_window(state)
        return
    if state.phase == Phase.ASKING:
        if not _can_deal(state) or not consent.yet_to_answer(state):
            _deal_as_agreed(state)
        return
    if _can_deal(state) and _is_ready(state, table.chooser):
        return
    table.chooser = None
    _schedule_deal(state)
    if table.next_deal_at and table.next_deal_at <= state.now:
        table.next_deal_at = None
        if state.game.banked:
            table.taking_antes = True
        elif table.choice_due:
            _ask_the_button(state)
        elif bomb_pots.is_due(state):
            consent.ask(state, consent.Question.BOMB_POT, readiness.ready_seats(state))
        else:
            starting.deal_pot_game(state, SYSTEM)


def _deal_as_agreed(state: TableState) -> None:
    """Deal a bomb pot to those who agreed to it or, if they are too few, an ordinary hand."""
    agreed = [seat.number for seat in consent.agreed(state)]
    consent.close(state)
    if not _can_deal(state):
        return
    if len(agreed) >= state.game.seats[0]:
        starting.deal_bomb_pot(state, agreed, SYSTEM)
    else:
        bomb_pots.start_counting_again(state)
        starting.deal_pot_game(state, SYSTEM)


def _is_ready(state: TableState, number: int | None) -> bool:
    return any(seat.number == number for seat in readiness.ready_seats(state))


def _ask_the_button(state: TableState) -> None:
    """Ask the button to choose the next game.

    A dead button cannot choose, so the choice always moves one player left.
    """
    if not _is_ready(state, state.table.next_button):
        state.table.next_button = None
    state.table.chooser = starting.next_lineup(state, blinds=False).positions.button


def _close_window(state: TableState) -> None:
    """Close the betting window, and deal to the seats whose antes still stand."""
    antes = {
        seat.number: seat.ante
        for seat in readiness.ready_seats(state)
        if seat.ante and _is_covered(state, seat)
    }
    bettors = [number for number in antes if state.seats[number].side_bet]
    side_stakes = {number: state.seats[number].side_stakes or {} for number in antes}
    state.table.taking_antes = False
    for seat in state.seats.values():
        seat.ante = None
        seat.side_bet = 0
        seat.side_stakes = None
    if antes and _can_deal(state):
        starting.deal_banked_game(state, antes, SYSTEM, bettors, side_stakes)


def _is_covered(state: TableState, seat: Seat) -> bool:
    """Return whether a seat can still stake its ante, the call and its side bets.

    A loss limit may have been lowered, or reached elsewhere, since the ante was placed.
    """
    at_risk = fixed_odds.at_risk(state, seat.ante or 0, seat.side_stakes) + seat.side_bet
    return at_risk <= loss_limits.playable_stack(state, seat)
