"""Setting the replay table for a recorded hand. Chips come and go by ordinary postings."""

from dataclasses import replace

from audit.actors import SYSTEM
from audit.log.kinds import EntryKind
from audit.problems import FORBIDDEN
from payouts.books import Kind
from payouts.models import PostingKind
from tables.gameplay import clocks, starting
from tables.pit import overrides
from tables.problems import ILLEGAL_ACTION, by_the_rules
from tables.rules import engine
from tables.rules.button import Lineup, Positions, Sitter
from tables.rules.terms import Terms
from tables.seats import leaving, seating
from tables.state.table_state import TableState
from tables.wagers import carried_pots

from .seed import REPLAY_TABLE, is_demo


def clear(state: TableState) -> None:
    """Void any hand left unfinished, and send the guests home."""
    _require_replay_table(state)
    if state.in_play:
        dealer = state.actor
        state.act_as(SYSTEM)  # A dealer may not void a hand.
        overrides.void_hand(state, state.in_play.number, "The recorded hand stops here.")
        state.act_as(dealer)
    carry = carried_pots.carried_pot(state)
    state.post(
        PostingKind.CHIPS_TAKEN,
        {state.account(Kind.CARRY): -carry, state.account(Kind.CHIPS): carry},
    )
    for seat in list(state.seats.values()):
        leaving.cash_out(state, seat, 0, "asked")


def stage(state: TableState, terms: Terms) -> None:
    """Seat a guest for each stack, p1 in seat 1 and the button last, and start the hand."""
    clear(state)
    seats = tuple(range(1, len(terms.stacks) + 1))
    with by_the_rules():
        terms = engine.start(replace(terms, seats=seats)).terms
    state.table.game = terms.variant
    state.journal.write(EntryKind.DEMO_STAGED, {"game": terms.variant})
    legs = {
        seating.add_seat(state, number, None).account_id: stack
        for number, stack in zip(seats, terms.stacks, strict=True)
    }
    legs[state.account(Kind.CARRY)] = terms.carried
    state.post(PostingKind.BUY_IN, legs | {state.account(Kind.CHIPS): -sum(legs.values())})
    carried_pots.note_carriers(state, seats if terms.carried else ())
    lineup = Lineup(Positions(seats[-1]), tuple(Sitter(seat, ready=True) for seat in seats))
    starting.start_hand(state, terms, lineup, state.actor)


def expire(state: TableState, turn_id: str) -> None:
    """Time out a player's turn now, without waiting for its clock."""
    _require_replay_table(state)
    turn = clocks.find_turn(state, turn_id)
    if turn.seat is None:
        raise ILLEGAL_ACTION("The dealer's turn has no clock.")
    clocks.time_out(state, turn, turn.seat)


def _require_replay_table(state: TableState) -> None:
    state.require_dealer("Staging a hand")
    if state.table.name != REPLAY_TABLE or not is_demo():
        raise FORBIDDEN("Hands are staged only at the demo's replay table.")
