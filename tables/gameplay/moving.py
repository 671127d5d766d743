"""Making a move in the hand in play, and writing it to the log."""

from collections.abc import Callable, Sequence
from typing import Any

from audit.actors import SYSTEM, Actor, Role
from audit.log.kinds import EntryKind

from ..rules import croupier, engine
from ..rules.moves import Move
from ..state.hand_in_play import HandInPlay
from ..state.table_state import TableState
from . import hand_log, move_limits


def make_move(
    state: TableState,
    in_play: HandInPlay,
    move: Move,
    actor: Actor | None = None,
    packets: Sequence[dict[str, Any]] = (),
) -> None:
    """Apply a move to the hand, and log it. If it raises ``Illegal``, nothing has changed.

    ``packets`` are the commitments to any that the croupier has just reshuffled.
    """
    move_limits.require_room(in_play, move.verb, move.player)
    step = in_play.hand.step
    in_play.hand, events = engine.apply(in_play.hand, move)
    if in_play.hand.step != step:
        state.turns = []  # A turn never outlives its decision.
    in_play.moves.append(move)
    if (actor or state.actor).role == Role.DEALER:
        in_play.by_dealer.append(len(in_play.moves))
        if in_play.mid_entry:
            in_play.joined.append(len(in_play.moves))
        in_play.mid_entry = True
    data = hand_log.move_data(in_play, events)
    if packets:
        data["packets"] = packets
    state.journal.write(EntryKind.HAND_MOVE, data, hand=in_play.number, actor=actor)


def run_croupier(
    state: TableState, in_play: HandInPlay, stop: Callable[[], bool] = lambda: False
) -> None:
    """At an electronic table, make the dealer's moves until a player has to choose, or ``stop``."""
    while in_play.pack and not stop():
        before = in_play.pack
        moves, in_play.pack = croupier.next_moves(in_play.hand, before)
        if not moves:
            return
        packets = hand_log.packets_data(before, in_play.pack) if in_play.shuffle > 1 else []
        make_move(state, in_play, moves[0], SYSTEM, packets)
        for move in moves[1:]:
            make_move(state, in_play, move, SYSTEM)
