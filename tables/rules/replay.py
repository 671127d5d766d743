"""Playing a recorded hand through the rules, and comparing the result with the record."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from . import engine
from .cards import UNKNOWN, known
from .errors import Illegal
from .moves import Move, Verb
from .notation.amounts import Number
from .notation.records import UNKNOWN_STACK, Record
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
    try:
        hand = _play_written(record, made)
        while not hand.result:
            show = engine.current_step(hand).implied(hand)
            if show is None:
                break
            made.append((max(record.moves, default=0), show))
            engine.play(hand, show)
    except Illegal as error:
        number = made[-1][0] if made else 0
        return Outcome("refused", refused=number, reason=error.reason)
    if hand.result is None:
        return Outcome("unfinished")
    result = hand.result
    stacks = written_stacks(record, result.stacks)
    return Outcome(result.status, stacks, record.terms.money(result.carry), result.next)


def _play_written(record: Record, made: list[tuple[int, Move]]) -> Hand:
    """Return the hand after the record's last action. A move joins ``made`` before it is tried."""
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
    return hand


def written_stacks(record: Record, stacks: Sequence[int]) -> tuple[Decimal | None, ...]:
    """Convert stacks to the file's own unit. One that began unknown ends unknown."""
    return tuple(
        None if start == UNKNOWN_STACK else record.terms.money(stack)
        for start, stack in zip(record.terms.stacks, stacks, strict=True)
    )


def difference(record: Record, outcome: Outcome) -> str | None:
    """Describe how the outcome departs from what the file recorded, if it does."""
    found = _difference(record, outcome)
    if found and record.terms.old_lines:
        # The first release exported hands without their version.
        old = replace(record, terms=replace(record.terms, rules=1, old_lines=False))
        if not _difference(old, replay(old)):
            return f"{found}, as under version 1 of the rules (write _rules = 1 to play it so)"
    return found


def _difference(record: Record, outcome: Outcome) -> str | None:
    recorded = record.recorded
    if recorded.refused != outcome.refused:
        if recorded.refused is None:
            return "the record expects no refusal"
        return f"the record expects a refusal at action {recorded.refused}"
    if outcome.status == "refused":
        return None
    if recorded.status and recorded.status != outcome.status:
        return f"the record says that the hand is {recorded.status}"
    if recorded.stacks and outcome.status == "void" and not recorded.status:
        return "the record says that the hand is settled"
    if recorded.stacks and not (
        _same_stacks(record, recorded.stacks, outcome.stacks)
        or _fits_where_it_stops(record, recorded.stacks)
    ):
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
    An unknown stack agrees with any.
    """
    chip = record.terms.money(1)
    return len(recorded) == len(played) and all(
        ours is None or theirs == math.inf or abs(theirs - ours) < chip
        for theirs, ours in zip(recorded, played, strict=True)
    )


def _fits_where_it_stops(record: Record, recorded: Sequence[Number]) -> bool:
    """Return whether the actions stop before the hand ends, at a point that these stacks suit."""
    if record.recorded.status in ("settled", "void"):
        return False
    try:
        hand = _play_written(record, [])
    except Illegal:
        return False
    if hand.result:
        return False
    behind = written_stacks(record, [player.stack for player in hand.players])
    if _same_stacks(record, recorded, behind):
        return True
    return _winner_is_unknown(hand) and _shares_the_pot(hand, recorded, behind)


def _winner_is_unknown(hand: Hand) -> bool:
    """Return whether a pot has come to a showdown in which some card has not been named."""
    if hand.game.banked or engine.current_step(hand).label != "showdown":
        return False
    holders = [hand.board, *(hand.players[index] for index in hand.live)]
    return any(UNKNOWN in holder.cards for holder in holders)


def _shares_the_pot(
    hand: Hand, recorded: Sequence[Number], behind: Sequence[Decimal | None]
) -> bool:
    """Return whether the stacks could come of paying at most the pot to those who are still in."""
    if len(recorded) != len(behind):
        return False
    chip = hand.terms.money(1)
    paid = Decimal(0)
    for player, theirs, ours in zip(hand.players, recorded, behind, strict=True):
        if ours is None or theirs == math.inf:
            continue
        gain = theirs - ours
        if gain <= -chip or (gain >= chip and not player.live):
            return False
        paid += gain
    return paid < hand.terms.money(hand.pot) + chip


def _is_needless(hand: Hand, move: Move) -> bool:
    """Return whether a line of a record can be skipped.

    Other programs write lines that change nothing: an idle check, a blank or repeated show, and
    the muck of a hand that has won unopposed.
    """
    if move.verb == Verb.MUCK:
        return _has_won_unopposed(hand, move.player)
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


def _has_won_unopposed(hand: Hand, player: int) -> bool:
    """Return whether everyone else folded to this player in a game of PHH."""
    if not (hand.game.phh and hand.result and hand.result.status == "settled"):
        return False
    return hand.live == [player] and not any(event.kind == "muck" for event in hand.events)
