"""Asking players to agree: to run it twice, to chop the blinds, or to play a bomb pot.

Each who is asked gets a turn with a clock, and silence means no. The question is kept on the
table, and names seats by their accounts, so that an answer never passes to a seat's next holder.
"""

from collections.abc import Iterable
from enum import StrEnum

from audit.actors import SYSTEM, Actor
from audit.log.kinds import EntryKind

from ..models import Seat
from ..rules.moves import BOARD, Move, Verb
from ..rules.steps.chopping import may_chop
from ..rules.steps.running_twice import may_run_twice
from ..seats.readiness import is_ready
from ..state.hand_in_play import HandInPlay
from ..state.table_state import TableState
from . import moving


class Question(StrEnum):
    RUN_TWICE = "run_twice"
    CHOP = "chop"
    BOMB_POT = "bomb_pot"


def open_question(state: TableState) -> Question | None:
    return Question(state.table.question["kind"]) if state.table.question else None


def ask(state: TableState, question: Question, seats: Iterable[Seat]) -> None:
    """Put a question to some seats. The turns that were open end."""
    waiting = [seat.account_id for seat in seats]
    state.table.question = {"kind": question.value, "waiting": waiting, "agreed": []}
    state.turns = []
    if state.in_play:
        state.in_play.asked.append(question.value)


def answer(state: TableState, seat: Seat, *, agrees: bool, actor: Actor | None = None) -> None:
    """Record a seat's answer. One refusal ends a question that needs everybody."""
    question = state.table.question or {}
    data = {"seat": seat.number, "question": question["kind"], "agrees": agrees}
    state.journal.write(EntryKind.SEAT_ANSWERED, data, hand=state.table.hand, actor=actor)
    question["waiting"].remove(seat.account_id)
    if agrees:
        question["agreed"].append(seat.account_id)
    elif question["kind"] != Question.BOMB_POT:
        close(state)


def close(state: TableState) -> None:
    state.table.question = None
    state.turns = []


def yet_to_answer(state: TableState) -> list[Seat]:
    return _still_concerned(state, "waiting")


def agreed(state: TableState) -> list[Seat]:
    return _still_concerned(state, "agreed")


def may_propose_chop(state: TableState) -> bool:
    return state.in_play is not None and Question.CHOP not in state.in_play.asked


def propose_chop(state: TableState, in_play: HandInPlay, proposer: Seat) -> None:
    """Ask the big blind to chop, for a small blind who wants to."""
    ask(state, Question.CHOP, _live_seats(state, in_play))
    answer(state, proposer, agrees=True)


def ask_to_run_twice(state: TableState, in_play: HandInPlay) -> bool:
    """Ask all who are in to run it twice, at the first chance. Return whether they were asked."""
    if Question.RUN_TWICE in in_play.asked or not may_run_twice(in_play.hand):
        return False
    ask(state, Question.RUN_TWICE, _live_seats(state, in_play))
    return True


def follow_up(state: TableState, in_play: HandInPlay) -> None:
    """Act on a question in a hand once all agree. Drop one that an undo or a ruling outdates."""
    question = open_question(state)
    if question is None:
        return
    if question == Question.CHOP:
        still_possible = may_chop(in_play.hand) and not in_play.hand.result
        move = Move(Verb.CHOP, player=0)
    else:
        still_possible = may_run_twice(in_play.hand)
        move = Move(Verb.RUN_TWICE, BOARD)
    if not still_possible:
        close(state)
    elif not yet_to_answer(state):
        close(state)
        moving.make_move(state, in_play, move, SYSTEM)


def _live_seats(state: TableState, in_play: HandInPlay) -> list[Seat]:
    hand = in_play.hand
    return [state.seats[hand.terms.seats[index]] for index in hand.live]


def _still_concerned(state: TableState, group: str) -> list[Seat]:
    """List those in one of the question's groups who are still in the hand, or ready for it."""
    if not state.table.question:
        return []
    if state.in_play:
        concerned = _live_seats(state, state.in_play)
    else:
        concerned = [seat for seat in state.seats.values() if is_ready(state, seat)]
    return [seat for seat in concerned if seat.account_id in state.table.question[group]]
