"""Calling the floor, and what a supervisor can then do to a hand. Each takes a reason."""

from collections.abc import Sequence

from audit.actors import Role
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from audit.problems import FORBIDDEN

from ..gameplay import moving, settling, table_status, undoing
from ..gameplay.legal_actions import index_in
from ..problems import CANNOT_UNDO, NOT_FROZEN, NOT_YOUR_SEAT, by_the_rules
from ..rules.moves import Move, Verb
from ..state.table_state import TableState


def call_floor(state: TableState, reason: str) -> None:
    """Call a supervisor to the table, which freezes it until one answers."""
    require(state.actor, Permission.CALL_FLOOR)
    if state.actor.role != Role.PLAYER:
        state.require_in_charge("Calling the floor")
    elif state.own_seat is None:
        raise NOT_YOUR_SEAT("Only a player at this table can call the floor to it.")
    state.require_running()
    table_status.freeze(state, reason)


def resume(state: TableState, reason: str) -> None:
    """Answer a floor call by letting play go on."""
    require(state.actor, Permission.OVERRIDE)
    if not state.table.floor_call:
        raise NOT_FROZEN("The floor has not been called to this table.")
    _decide(state, EntryKind.FLOOR_RESUMED, reason)


def overrule(state: TableState, number: int, reason: str) -> None:
    """Take back the last ruling, and all that was entered after it."""
    require(state.actor, Permission.OVERRIDE)
    in_play = state.hand_in_play(number)
    rulings = len(in_play.hand.rulings)
    if not rulings:
        raise CANNOT_UNDO("This hand has no ruling to overrule.")
    _decide(state, EntryKind.FLOOR_OVERRULED, reason)
    while len(in_play.hand.rulings) == rulings:
        undoing.take_back(state, in_play)


def kill_hands(state: TableState, number: int, seats: Sequence[int], reason: str) -> None:
    """Declare these seats' hands dead."""
    require(state.actor, Permission.OVERRIDE)
    in_play = state.hand_in_play(number)
    _decide(state, EntryKind.FLOOR_KILLED, reason)
    with by_the_rules():
        players = tuple(index_in(in_play, seat) for seat in seats)
        moving.make_move(state, in_play, Move(Verb.KILL, players=players))
    state.turns = [turn for turn in state.turns if turn.seat not in seats]


def void_hand(state: TableState, number: int, reason: str) -> None:
    """Void the hand and give back everything staked. The same button deals again."""
    require(state.actor, Permission.OVERRIDE)
    in_play = state.hand_in_play(number)
    _decide(state, EntryKind.FLOOR_VOIDED, reason)
    if not in_play.hand.result or in_play.hand.result.status != "void":
        moving.make_move(state, in_play, Move(Verb.VOID))
    if result := in_play.hand.result:
        settling.settle(state, in_play, result, state.actor)


def _decide(state: TableState, kind: EntryKind, reason: str) -> None:
    """Log a supervisor's decision, and end any floor call. Nobody may answer their own call."""
    table = state.table
    if (
        table.floor_call
        and state.actor.role == Role.SUPERVISOR
        and table.floor_caller == state.actor.staff
    ):
        raise FORBIDDEN("You called the floor yourself, so another supervisor must answer.")
    table.floor_call = ""
    table.floor_caller = None
    state.journal.write(kind, {"reason": reason}, hand=table.hand)
