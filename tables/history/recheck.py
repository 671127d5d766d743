"""Going over one finished hand again: as it was recorded, and as it might have been."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from audit.log import entries
from audit.log.kinds import EntryKind
from audit.models import Entry
from audit.policy import bounds
from audit.problems import INVALID, NOT_FOUND
from audit.verification import run_checks
from audit.verification.log import Chains
from payouts.verification import LoggedBooks, StoredBooks

from ..gameplay.hand_log import UNVERIFIED, FinishedHand, find_finished, find_playable, nets
from ..problems import REPLAY_REFUSED, by_the_rules, refusal_for
from ..rules import engine
from ..rules.cards import parse_cards
from ..rules.errors import Illegal
from ..rules.moves import Move, Verb
from ..rules.notation.lines import format_move, parse_move, words_of
from ..rules.progressive import paying_hands
from ..rules.state import Hand
from .verification import check_hand

LIVE_CAVEAT = "This was a live hand: its cards and actions are as the dealer entered them."
UNVERIFIED_CAVEAT = "This hand was recorded by its result alone, so there is no play to check."
_PASSED = {
    "record": "Its entries are whole, and open to what was committed during play.",
    "pack": "The pack, rebuilt from its committed secret, gives the cards that were dealt.",
    "replay": "The hand replays to its recorded result.",
    "payout": "The books paid each seat what that result says.",
}


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    passed: bool | None  # None where there is nothing to check.
    says: str


def closing_entry(number: int) -> Entry:
    if closed := entries.first_of_hand(number, EntryKind.HAND_CLOSED):
        return closed
    raise NOT_FOUND(f"There is no finished hand {number}.")


def finished_hand(number: int) -> FinishedHand:
    if finished := find_finished(number):
        with by_the_rules():
            finished.require_known_versions()
        return finished
    raise NOT_FOUND(f"There is no finished hand {number} whose play was recorded.")


def recheck(closed: Entry) -> list[Finding]:
    logged = [entry for entry in entries.of_hand(closed.hand or 0) if entry.chain == closed.chain]
    logged.sort(key=lambda entry: entry.seq)
    faults = {part: fault.what for part, fault in check_hand(closed, logged).items()}
    books = StoredBooks(LoggedBooks())
    for entry in logged:
        books.see(None, entry)
    for fault in books.end_batch():
        faults["payout"] = fault.what
    before = entries.at(closed.chain, logged[0].seq - 1)
    chains = Chains({closed.chain: (before.seq, bytes(before.hash))} if before else {})
    span = entries.between(closed.chain, logged[0].seq, closed.seq + 1)
    for fault in run_checks([chains], [[(None, entry) for entry in span]]):
        faults["record"] = f"{fault.where}: {fault.what}"
    moot = {} if closed.data.get("secret") else {"pack": LIVE_CAVEAT}
    if closed.data["status"] == UNVERIFIED:
        moot["replay"] = UNVERIFIED_CAVEAT
    elif "replay" in faults and not find_playable(closed.hand or 0):
        moot |= {part: faults["replay"] for part in ("record", "pack") if part not in faults}
    return [
        Finding(part, None, moot[part])
        if part in moot
        else Finding(part, part not in faults, faults.get(part, passed))
        for part, passed in _PASSED.items()
    ]


def what_if(number: int, lines: Sequence[str] | None, swap: str | None) -> dict[str, Any]:
    """What each seat should have been paid, with other lines, or with two cards exchanged."""
    bounds.REPLAY_LINES.check(len(lines or ()), "The number of lines")
    finished = finished_hand(number)
    moves = _swapped(_read(lines) if lines else list(enumerate(finished.moves, 1)), swap)
    hand = _play(finished, moves)
    if hand.result is None:
        due = " and ".join(map(hand.terms.name, engine.waiting(hand)))
        raise REPLAY_REFUSED(f"With that change the hand does not end: it waits for {due}.")
    bettors = {each["seat"] for each in finished.started.data["side_bets"]}
    side = [
        f"The side bet of seat {seat} wins with a {name.replace('_', ' ')}."
        for seat, name in paying_hands(hand, bettors).items()
    ] + ["These figures leave out side bets."] * bool(bettors)
    paid = {seat["seat"]: seat["net"] for seat in finished.closed.data["seats"]}
    return {
        "lines": [format_move(move) for _, move in moves],
        "explanations": [pot.explanation for pot in hand.result.pots] + side,
        "seats": [
            {"seat": seat, "paid": paid[seat], "due": net, "difference": net - paid[seat]}
            for seat, net in sorted(nets(hand, hand.result).items())
        ],
    }


def _read(lines: Sequence[str]) -> list[tuple[int, Move]]:
    moves = []
    for number, line in enumerate(lines, start=1):
        try:
            moves += [(number, parse_move(line))] if words_of(line) else []
        except Illegal as error:
            raise REPLAY_REFUSED(f"Line {number}: {error.reason}") from None
    return moves


def _swapped(moves: list[tuple[int, Move]], swap: str | None) -> list[tuple[int, Move]]:
    if not swap:
        return moves
    with by_the_rules():
        cards = parse_cards(swap)
    if len(set(cards)) != 2 or len(cards) != 2 or not any({*cards} & {*m.cards} for _, m in moves):
        raise INVALID("Name two cards to exchange, at least one of which is in the hand.")
    other = dict(zip(cards, cards[::-1], strict=True))
    return [(n, replace(m, cards=tuple(other.get(c, c) for c in m.cards))) for n, m in moves]


def _play(finished: FinishedHand, moves: list[tuple[int, Move]]) -> Hand:
    hand, number = engine.start(finished.terms), 0
    try:
        for place, (number, move) in enumerate(moves, start=1):  # noqa: B007  (A refusal names it.)
            if move.verb == Verb.UNDO:
                hand = engine.run(finished.terms, [made for _, made in moves[:place]])
            elif not (hand.result and move.verb == Verb.MUCK):
                engine.play(hand, move)
        while not hand.result and (show := engine.current_step(hand).implied(hand)):
            engine.play(hand, show)
    except Illegal as error:
        refusal = refusal_for(error)
        raise REPLAY_REFUSED(f"Line {number}: {refusal.detail}", **refusal.members) from None
    return hand
