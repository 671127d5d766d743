"""Setting the replay table for a recorded hand. Chips come and go by ordinary postings."""

from dataclasses import replace

from audit.problems import FORBIDDEN
from payouts.books import Kind
from tables import carried, clocks, hands, leaving, overrides, seating
from tables.desk import Desk
from tables.problems import ILLEGAL_ACTION, by_the_rules
from tables.rules import engine
from tables.rules.button import Lineup, Positions, Sitter
from tables.rules.terms import Terms

from .seed import REPLAY_TABLE, is_demo


def clear(desk: Desk) -> None:
    """Void any hand left unfinished, and send the guests home."""
    _require_replay_table(desk)
    if desk.play:
        overrides.void_hand(desk, desk.play.number, "The recorded hand stops here.")
    carry = carried.carried_pot(desk)
    desk.post("chips_taken", {desk.account(Kind.CARRY): -carry, desk.account(Kind.CHIPS): carry})
    for seat in list(desk.seats.values()):
        leaving.cash_out(desk, seat, 0, "asked")


def stage(desk: Desk, terms: Terms) -> None:
    """Seat a guest for each stack, p1 in seat 1 and the button last, and start the hand."""
    clear(desk)
    seats = tuple(range(1, len(terms.stacks) + 1))
    with by_the_rules():
        terms = engine.start(replace(terms, seats=seats)).terms
    desk.table.game = terms.variant
    desk.journal.write("demo.staged", {"game": terms.variant})
    legs = {
        seating.add_seat(desk, number, None).account_id: stack
        for number, stack in zip(seats, terms.stacks, strict=True)
    }
    legs[desk.account(Kind.CARRY)] = terms.carried
    desk.post("buy_in", legs | {desk.account(Kind.CHIPS): -sum(legs.values())})
    carried.note_carriers(desk, seats if terms.carried else ())
    lineup = Lineup(Positions(seats[-1]), tuple(Sitter(seat, ready=True) for seat in seats))
    hands.begin(desk, terms, lineup, desk.actor)


def expire(desk: Desk, turn_id: str) -> None:
    _require_replay_table(desk)
    turn = clocks.find_turn(desk, turn_id)
    if turn.seat is None:
        raise ILLEGAL_ACTION("The dealer's turn has no clock.")
    clocks.time_out(desk, turn, turn.seat)


def _require_replay_table(desk: Desk) -> None:
    desk.require_dealer("Staging a hand")
    if desk.table.name != REPLAY_TABLE or not is_demo():
        raise FORBIDDEN("Hands are staged only at the demo's replay table.")
