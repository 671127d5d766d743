"""Undoing all that a dealer entered with one tap, back to the deal of a banked round."""

from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require

from ..gameplay import clocks, move_limits, moving, settling
from ..rules.moves import Move, Verb
from ..state.hand_in_play import HandInPlay
from ..state.table_state import TableState
from . import irregularities


def undo_whole_entry(state: TableState, turn_id: str) -> None:
    """Take back every move of the dealer's last entry or, if none stands, a banked deal."""
    require(state.actor, Permission.DEAL)
    state.require_dealer("An undo")
    clocks.find_turn(state, turn_id)
    in_play = state.in_play
    if in_play and may_undo_deal(in_play):
        _undo_deal(state, in_play)
        return
    irregularities.undo_moves(state, whole=True)


def may_undo_deal(in_play: HandInPlay) -> bool:
    """Return whether this is a banked round in which nothing stands but the wagers."""
    return in_play.hand.game.banked and not in_play.standing and not move_limits.is_full(in_play)


def _undo_deal(state: TableState, in_play: HandInPlay) -> None:
    """Close the round as void, so that it can be dealt again with other wagers.

    A dealer could reach the same end by reporting a misdeal, and the reports count both alike.
    """
    state.journal.write(EntryKind.HAND_DEAL_UNDONE, {}, hand=in_play.number)
    moving.make_move(state, in_play, Move(Verb.VOID))
    if result := in_play.hand.result:
        settling.settle(state, in_play, result, state.actor)
