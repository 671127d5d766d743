"""Taking back the last move of the hand in play."""

from audit.log import entries
from audit.log.kinds import EntryKind
from payouts.books import Kind
from payouts.models import PostingKind

from ..problems import CANNOT_UNDO
from ..rules import engine
from ..rules.cards import known
from ..rules.moves import Move, Verb
from ..rules.state import Hand
from ..seats import seating
from ..state.hand_in_play import HandInPlay
from ..state.table_state import TableState
from . import hand_log


def log_undo(state: TableState, in_play: HandInPlay, before: Hand, undone: int) -> None:
    """Put the hand back to ``before``, and log the undo. The undone move stays in the log."""
    in_play.hand = before
    state.turns = []
    in_play.moves.append(Move(Verb.UNDO))
    data = hand_log.move_data(in_play, ()) | {"undoes": undone}
    state.journal.write(EntryKind.HAND_MOVE, data, hand=in_play.number)


def take_back(state: TableState, in_play: HandInPlay) -> None:
    """Undo the last move that stands, and reverse any posting that came with it."""
    number = in_play.standing[-1]
    after = in_play.hand
    move = in_play.moves[number - 1]
    before = engine.run(after.terms, [*in_play.moves, Move(Verb.UNDO)])
    if _told_a_secret(in_play, before, move):
        raise CANNOT_UNDO("That entry brought hidden cards or choices to light. Call the floor.")
    log_undo(state, in_play, before, number)
    if move.verb == Verb.BORROW:
        seating.take_back_loan(state, state.seats[after.terms.seats[move.player]], move.amount)
    elif move.verb == Verb.RECOUNT:
        seat = state.seats[after.terms.seats[move.player]]
        found = _found_by_recount(in_play, number, seat.number)
        legs = {seat.account_id: -found, state.account(Kind.VARIANCE): found}
        state.post(PostingKind.REVERSAL, legs, hand=in_play.number)


def _found_by_recount(in_play: HandInPlay, move_number: int, seat: int) -> int:
    """Return what a recount posted to a stack, with any of that seat before the next move.

    The move itself cannot tell, as it leaves out the chips that were added during the hand.
    """
    found = 0
    last_move = 0
    for entry in entries.of_hand(in_play.number, EntryKind.HAND_MOVE, EntryKind.SEAT_RECOUNTED):
        if entry.kind == EntryKind.HAND_MOVE:
            last_move = entry.data["move"]
        elif last_move == move_number and entry.data["seat"] == seat:
            found += entry.data["counted"] - entry.data["recorded"]
    return found


def _told_a_secret(in_play: HandInPlay, before: Hand, move: Move) -> bool:
    """Return whether a move brought hidden cards or choices to light.

    Such a move cannot be undone, or a dealer could play on to a showdown, look, and go back.
    """
    events = in_play.hand.events[len(before.events) :]
    seen = {card for event in before.events for card in event.cards}
    seen.update(move.cards)
    all_the_dealers = set(in_play.standing) <= set(in_play.by_dealer)
    return any(
        not seen.issuperset(known(event.cards))
        or (event.kind in ("in", "out", "passed") and not all_the_dealers)
        for event in events
    )
