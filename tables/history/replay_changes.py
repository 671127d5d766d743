"""How a replay differs from the recorded hand: which card or action, from what to what."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from payouts.currency import show

from ..gameplay.hand_log import FinishedHand
from ..rules.cards import known
from ..rules.moves import BANK, BOARD, Move, Verb
from ..rules.notation.lines import format_move, parse_move
from ..rules.rulings.rulebooks import REPORTS

_HOLDERS = {BANK: "the bank", BOARD: "the board"}
_ACTIONS = {
    Verb.BET_OR_RAISE: "bets or raises to",
    Verb.BORROW: "borrows",
    Verb.BRING_IN: "brings it in",
    Verb.CHECK_OR_CALL: "checks or calls",
    Verb.CHOP: "chops the blinds",
    Verb.DEAD: "has a dead hand",
    Verb.DEAL: "is dealt",
    Verb.DISCARD: "discards",
    Verb.FOLD: "folds",
    Verb.KILL: "kills a hand",
    Verb.MAKE_JACK: "makes it a jack pot",
    Verb.MATCH: "matches",
    Verb.MUCK: "mucks",
    Verb.NATURAL: "claims a natural",
    Verb.PASS: "passes",
    Verb.PROVE: "proves openers",
    Verb.RECOUNT: "is recounted at",
    Verb.RUN_TWICE: "is run twice",
    Verb.SET: "sets",
    Verb.SHOW: "shows",
    Verb.TIMEOUT: "runs out of time",
    Verb.TURN_UP: "turns up",
    Verb.UNDO: "undoes a move",
    Verb.VOID: "makes the hand void",
}


@dataclass(frozen=True, slots=True)
class ReplayChange:
    """One move that a replay corrects, adds or leaves out."""

    move: int  # Its number in the recorded hand. One that is added goes before that move.
    recorded: str  # In words. Empty for a move that is added.
    corrected: str  # Empty for a move that is left out.
    recorded_cards: list[str]  # Only those that differ.
    corrected_cards: list[str]


def changes(finished: FinishedHand, lines: Sequence[str]) -> list[ReplayChange]:
    """List the moves in which a replay's lines differ from the hand's."""
    return list(_differences(finished.moves, [parse_move(line) for line in lines], finished))


def are_public(finished: FinishedHand, found: Sequence[ReplayChange]) -> bool:
    """Say whether these changes name no card but those that the table saw, or their corrections."""
    seen = {card for event in finished.replayed.events for card in event.cards}
    for each in found:
        recorded = known(tuple(each.recorded_cards))
        corrected = known(tuple(each.corrected_cards))
        if not seen.issuperset(recorded):
            return False
        if len(corrected) > len(recorded) and not seen.issuperset(corrected):
            return False
    return True


def _differences(
    recorded: list[Move], corrected: list[Move], finished: FinishedHand
) -> Iterator[ReplayChange]:
    seats = finished.terms.seats
    matcher = SequenceMatcher(
        a=list(map(format_move, recorded)), b=list(map(format_move, corrected)), autojunk=False
    )
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        if tag == "equal":
            continue
        pairs = zip_longest(recorded[start:end], corrected[new_start:new_end])
        for place, (was, now) in enumerate(pairs, start):
            old_cards = list(was.cards) if was else []
            new_cards = list(now.cards) if now else []
            gone = [card for card in old_cards if card not in new_cards]
            come = [card for card in new_cards if card not in old_cards]
            if gone and come:
                old_cards, new_cards = gone, come
            words = _in_words(was, seats), _in_words(now, seats)
            yield ReplayChange(min(place, end) + 1, *words, old_cards, new_cards)


def _in_words(move: Move | None, seats: Sequence[int]) -> str:
    """Word a move, without its cards."""
    if move is None:
        return ""
    if move.verb == Verb.RULE:
        return f"it is reported that {REPORTS[move.report].lower()}"
    if move.player >= 0:
        who = f"seat {seats[move.player]}"
    else:
        who = _HOLDERS.get(move.player, "the dealer")
    stands_pat = move.verb == Verb.DISCARD and not move.cards
    told = f"{who} {'stands pat' if stands_pat else _ACTIONS[move.verb]}"
    return f"{told} {show(move.amount)}" if move.amount else told
