"""Playing a recorded hand through the rules, and comparing the result with the record."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from . import engine
from .cards import UNKNOWN, known
from .errors import Illegal
from .moves import Move, Verb
from .notation.reading import UNKNOWN_STACK, Number, Record
from .state import Hand


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a replay ended. ``refused`` is the number of the move that the rules refused, if any."""

    status: str
    stacks: tuple[Decimal | None, ...] = ()
    carry: Decimal = Decimal(0)
    next: str | None = None
    refused: int | None = None
    reason: str | None = None


def replay(record: Record) -> Outcome:
    """Play a record through the rules, and return how it ends."""
    return _play(record, [])


def script(record: Record) -> list[tuple[int, Move]]:
    """Return the moves to enter at a table, each with its number in the record.

    Lines that say nothing are left out, and shows that the record implies are added. The script
    stops after the first move that the rules refuse.
    """
    moves: list[tuple[int, Move]] = []
    _play(record, moves)
    return moves


def _play(record: Record, made: list[tuple[int, Move]]) -> Outcome:
    """Replay a record, appending each move and its number to ``made``."""
    number = 0
    try:
        hand = engine.start(record.terms)
        for number, move in record.moves.items():
            if move.verb == Verb.UNDO:
                made.append((number, move))
                hand = engine.run(record.terms, [each for _, each in made])
            elif not _is_needless(hand, move):
                made.append((number, move))
                engine.play(hand, move)
                if move.verb == Verb.SHOW and not move.cards:
                    made[-1] = (number, replace(move, cards=hand.holder(move.player).up))
        while not hand.result:
            show = engine.current_step(hand).implied(hand)
            if show is None:
                break
            made.append((number, show))
            engine.play(hand, show)
    except Illegal as error:
        return Outcome("refused", refused=number, reason=error.reason)
    if hand.result is None:
        return Outcome("unfinished")
    result = hand.result
    stacks = written_stacks(record, result.stacks)
    return Outcome(result.status, stacks, record.terms.money(result.carry), result.next)


def written_stacks(record: Record, stacks: Sequence[int]) -> tuple[Decimal | None, ...]:
    """Convert stacks to the file's own unit. One that began unknown ends unknown."""
    return tuple(
        None if start == UNKNOWN_STACK else record.terms.money(stack)
        for start, stack in zip(record.terms.stacks, stacks, strict=True)
    )


def difference(record: Record, outcome: Outcome) -> str | None:
    """Describe how the outcome departs from what the file recorded, if it does."""
    recorded = record.recorded
    if recorded.refused != outcome.refused:
        if recorded.refused is None:
            return "the record expects no refusal"
        return f"the record expects a refusal at action {recorded.refused}"
    if outcome.status == "refused":
        return None
    status = recorded.status or ("settled" if recorded.stacks else outcome.status)
    if status != outcome.status:
        return f"the record says that the hand is {status}"
    if recorded.stacks and not _same_stacks(record, recorded.stacks, outcome.stacks):
        return f"the recorded stacks are {', '.join(map(str, recorded.stacks))}"
    if (recorded.stacks or recorded.carry is not None) and outcome.carry != (recorded.carry or 0):
        return f"the record carries {recorded.carry or 0}"
    if (recorded.stacks or recorded.next) and outcome.next != recorded.next:
        return f"the record says that the next deal is {recorded.next or 'an ordinary one'}"
    return None


def _same_stacks(
    record: Record, recorded: Sequence[Number], played: Sequence[Decimal | None]
) -> bool:
    """Return whether the recorded stacks agree with those that the replay gave.

    Some records split the odd chip. Either whole chip beside such a fraction agrees with it.
    """
    chip = record.terms.money(1)
    return len(recorded) == len(played) and all(
        theirs == math.inf if ours is None else abs(theirs - ours) < chip
        for theirs, ours in zip(recorded, played, strict=True)
    )


def _is_needless(hand: Hand, move: Move) -> bool:
    """Return whether a line of a record can be skipped.

    Other programs write lines that change nothing: an idle check, a blank or repeated show.
    """
    if move.verb == Verb.CHECK_OR_CALL:
        return move.player == hand.excused and move.player not in engine.waiting(hand)
    if move.verb != Verb.SHOW or (move.player >= 0 and move.player not in hand.live):
        return False
    if not engine.may_show_freely(hand) and engine.current_step(hand).label != "showdown":
        return False
    holder = hand.holder(move.player)
    cards = move.cards or holder.cards
    if not cards or len(cards) != len(holder.cards):
        return False
    could_be_held = len({*known(cards), *known(holder.cards)}) <= len(cards)
    return could_be_held and (UNKNOWN in cards or (holder.tabled and set(cards) == set(holder.up)))
