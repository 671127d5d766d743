"""Calling the floor, and what a supervisor can then do to a hand. Each takes a reason."""

from collections.abc import Sequence

from audit.actors import Role
from audit.problems import FORBIDDEN

from . import floor, hands, reports
from .choices import index_in
from .desk import Desk
from .problems import CANNOT_UNDO, NOT_FROZEN, NOT_YOUR_SEAT, by_the_rules
from .rules.moves import Move, Verb


def call_floor(desk: Desk, reason: str) -> None:
    if desk.actor.role != Role.PLAYER:
        desk.require_in_charge("Calling the floor")
    elif desk.seat_of(desk.actor.player) is None:
        raise NOT_YOUR_SEAT("Only a player at this table can call the floor to it.")
    desk.require_running()
    floor.freeze(desk, reason)


def resume(desk: Desk, reason: str) -> None:
    if not desk.table.floor_call:
        raise NOT_FROZEN("The floor has not been called to this table.")
    _decide(desk, "floor.resumed", reason)


def overrule(desk: Desk, number: int, reason: str) -> None:
    """Take back the last ruling, and all that was entered after it."""
    play = desk.hand_in_play(number)
    if not (rulings := len(play.hand.rulings)):
        raise CANNOT_UNDO("This hand has no ruling to overrule.")
    _decide(desk, "floor.overruled", reason)
    while len(play.hand.rulings) == rulings:
        reports.take_back(desk, play)


def kill_hands(desk: Desk, number: int, seats: Sequence[int], reason: str) -> None:
    play = desk.hand_in_play(number)
    _decide(desk, "floor.killed", reason)
    with by_the_rules():
        players = tuple(index_in(play, seat) for seat in seats)
        hands.make_move(desk, play, Move(Verb.KILL, players=players))
    desk.turns = [turn for turn in desk.turns if turn.seat not in seats]


def void_hand(desk: Desk, number: int, reason: str) -> None:
    """Give back everything staked. The same button deals again."""
    play = desk.hand_in_play(number)
    _decide(desk, "floor.voided", reason)
    if not play.hand.result or play.hand.result.status != "void":
        hands.make_move(desk, play, Move(Verb.VOID))
    if result := play.hand.result:
        hands.settle(desk, play, result, desk.actor)


def _decide(desk: Desk, kind: str, reason: str) -> None:
    table = desk.table
    if (
        table.floor_call
        and desk.actor.role == Role.SUPERVISOR
        and table.floor_caller == desk.actor.staff
    ):
        raise FORBIDDEN("You called the floor yourself, so another supervisor must answer.")
    table.floor_call, table.floor_caller = "", None
    desk.journal.write(kind, {"reason": reason}, hand=table.hand)
