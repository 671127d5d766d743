"""Going over one finished hand again: as it was recorded, and as it might have been."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

from audit.db.lookups import MAX_ID
from audit.log import entries, integrity, results
from audit.log.entries import UNREADABLE
from audit.log.kinds import EntryKind
from audit.log.results import SeatNet
from audit.models import Entry
from audit.policy import bounds
from audit.presenters.checked_hands import CheckedHand
from audit.problems import INVALID, NOT_FOUND
from audit.verification import run_checks
from audit.verification.log import Chains
from payouts.currency import show
from payouts.verification import LoggedBooks, StoredBooks

from ..gameplay.hand_log import FinishedHand, find_finished, find_playable, is_unopened, nets
from ..problems import FAILS_CHECK, REPLAY_REFUSED, by_the_rules, refusal_for
from ..rules import engine
from ..rules.cards import parse_cards
from ..rules.errors import Illegal
from ..rules.moves import Move, Verb
from ..rules.notation.lines import format_move, parse_move, words_of
from ..rules.progressive import Hit
from ..rules.state import Hand, Result
from . import old_rules, prizes, replay_changes, shuffles
from .verification import check_hand, has_play

LIVE_CAVEAT = "This was a live hand: its cards and actions are as the dealer entered them."
UNVERIFIED_CAVEAT = "This hand was recorded by its result alone, so there is no play to check."
UNOPENED_CAVEAT = "The key to this hand's cards was lost, so it was made void unread."
_PASSED = {
    "record": "Its entries are whole, and open to what was committed during play.",
    "pack": "The pack, rebuilt from its committed secret, gives the cards that were dealt.",
    "replay": "The hand replays to its recorded result.",
    "payout": "The books paid each seat what that result says.",
}
_PASSED_UNOPENED = {"record": "Its entries are whole.", "payout": "No chip changed hands."}
_PASSED_AS_A_TALLY = {
    "record": "Its entries are whole.",
    "payout": "The books took the rake that was tallied.",
}


class _NumberedMove(NamedTuple):
    """A move, with the line number by which a refusal names it."""

    line: int
    move: Move


@dataclass(frozen=True, slots=True)
class Finding:
    """The outcome of one check of a finished hand."""

    check: str
    passed: bool | None  # None where there is nothing to check.
    says: str


def closing_entry(number: int) -> Entry:
    """Return the log entry that closed a hand, or refuse if the hand has not finished."""
    if closed := entries.first_of_hand(number, EntryKind.HAND_CLOSED):
        return closed
    raise NOT_FOUND(f"There is no finished hand {number}.")


def finished_hand(number: int) -> FinishedHand:
    """Return a finished hand, or refuse if this release cannot replay its record."""
    if number <= MAX_ID and integrity.of_hands([number])[number].faults:
        raise FAILS_CHECK(f"Hand {number} fails its check, so its play cannot be shown.")
    if finished := find_finished(number):
        with by_the_rules():
            finished.require_known_versions()
        if not _replays(finished):
            raise FAILS_CHECK(f"Hand {number} fails its check: its moves do not replay.")
        return finished
    raise NOT_FOUND(f"There is no finished hand {number} whose play was recorded.")


def play_of(hand: CheckedHand) -> FinishedHand | None:
    """Return a hand's play, if its start and its close are sound and this release replays them."""
    started = hand.entries.first(EntryKind.HAND_STARTED)
    if started is None or hand.closed is None:
        return None
    finished = FinishedHand(started, hand.closed)
    return finished if _replays(finished) else None


def _replays(finished: FinishedHand) -> bool:
    try:
        return finished.replayed is not None
    except (Illegal, *UNREADABLE):
        return False


def findings_of(hand: CheckedHand) -> list[Finding]:
    """Re-check a hand, however its record has been damaged."""
    faults = hand.faults
    if hand.closed and not faults:
        try:
            return recheck(hand.closed)
        except (Illegal, *UNREADABLE):
            faults = ["Its entries cannot all be read."]
    return [Finding("record", passed=False, says=" ".join(faults))]


def faults_of(hand: CheckedHand, findings: Sequence[Finding]) -> list[str]:
    """Return why a hand fails its check. That only a later release can replay it is no fault."""
    failed = [finding for finding in findings if finding.passed is False]
    if is_of_a_later_release(hand):
        failed = [finding for finding in failed if finding.check != "replay"]
    return hand.faults or [finding.says for finding in failed]


def is_of_a_later_release(hand: CheckedHand) -> bool:
    started = hand.entries.first(EntryKind.HAND_STARTED)
    with suppress(*UNREADABLE):
        return bool(started and hand.closed and not FinishedHand(started, hand.closed).is_playable)
    return False


def replaced(hand: CheckedHand) -> int | None:
    """Return the number of the void hand that this one was dealt in place of."""
    started = hand.entries.first(EntryKind.HAND_STARTED)
    if started:
        return started.data.get("replaces")
    closed = hand.closed
    if closed is None or hand.record.tracking == "full":
        return None
    before = entries.last_before(closed.chain, closed.seq, EntryKind.HAND_CLOSED)
    facts = _data_of(before)
    return before.hand if before and facts.get("status") == "void" and "tracking" in facts else None


def replacement(hand: CheckedHand) -> int | None:
    """Return the number of the hand that was dealt in place of a void one."""
    closed = hand.closed
    if closed is None or hand.record.status != "void":
        return None
    if hand.record.tracking != "full":  # Such a hand has no start. The next tally is its re-deal.
        following = entries.next_after(closed.chain, closed.seq, EntryKind.HAND_CLOSED)
        return following.hand if following and "tracking" in _data_of(following) else None
    following = entries.next_after(closed.chain, closed.seq, EntryKind.HAND_STARTED)
    return (
        following.hand if following and _data_of(following).get("replaces") == closed.hand else None
    )


def _data_of(entry: Entry | None) -> dict[str, Any]:
    data = integrity.readable(entry).get("data") if entry else None
    return data if isinstance(data, dict) else {}


def recheck(closed: Entry) -> list[Finding]:
    """Check a finished hand's record, pack, replay and payout, and give a finding for each."""
    logged = [entry for entry in entries.of_hand(closed.hand or 0) if entry.chain == closed.chain]
    logged.sort(key=lambda entry: entry.seq)
    faults = _faults_by_check(closed, logged)
    skipped = _skipped_checks(closed, faults)
    findings = []
    passed = _PASSED | _PASSED_AS_A_TALLY if "tracking" in closed.data else _PASSED
    if is_unopened(closed):
        passed = _PASSED | _PASSED_UNOPENED
    for check, all_is_well in passed.items():
        if check in skipped:
            findings.append(Finding(check, passed=None, says=skipped[check]))
        elif check in faults:
            findings.append(Finding(check, passed=False, says=faults[check]))
        else:
            findings.append(Finding(check, passed=True, says=all_is_well))
    finished = None if faults else find_playable(closed.hand or 0)
    if finished and (differences := old_rules.paid_otherwise(finished)):
        findings.append(Finding("rules", None, says=_under_old_rules(finished, differences)))
    return findings


def _under_old_rules(finished: FinishedHand, differences: list[old_rules.SeatDifference]) -> str:
    """Say what today's rules would still pay otherwise, or that the hand has been put right."""
    seats = results.of_hand(finished.closed.hand or 0).seats
    amended = {number: seat.corrections + seat.awards for number, seat in seats.items()}
    if left := old_rules.still_to_put_right(differences, amended):
        return old_rules.in_words(finished, left)
    return f"{old_rules.in_words(finished, differences)} It has since been put right."


def _faults_by_check(closed: Entry, logged: list[Entry]) -> dict[str, str]:
    """Verify a hand, its postings and its stretch of the hash chain, and say what is wrong."""
    starts = [entry for entry in logged if entry.kind == EntryKind.HAND_STARTED]
    of_shuffle = shuffles.shuffle_entries(starts[0]) if starts else []
    found = check_hand(closed, of_shuffle + logged)
    faults = {check: fault.what for check, fault in found.items()}

    books = StoredBooks(LoggedBooks())
    for entry in logged:
        books.see(None, entry)
    for fault in books.end_batch():
        faults["payout"] = fault.what

    before = entries.at(closed.chain, logged[0].seq - 1)
    chains = Chains({closed.chain: (before.seq, bytes(before.hash))} if before else {})
    span = entries.between(closed.chain, logged[0].seq, closed.seq + 1)
    batch = [(None, entry) for entry in span]
    for fault in run_checks([chains], [batch]):
        faults["record"] = f"{fault.where}: {fault.what}"
    return faults


def _skipped_checks(closed: Entry, faults: dict[str, str]) -> dict[str, str]:
    """Return the checks that cannot be made of this hand, each with the reason."""
    skipped = {}
    if not closed.data.get("secret"):
        skipped["pack"] = LIVE_CAVEAT
    if "tracking" in closed.data:
        skipped["pack"] = "No cards were entered."
        skipped["replay"] = "The hand was not followed, so there is no play to check."
    elif is_unopened(closed):
        skipped["pack"] = skipped["replay"] = UNOPENED_CAVEAT
    elif not has_play(closed):
        skipped["replay"] = UNVERIFIED_CAVEAT
    elif "replay" in faults and not find_playable(closed.hand or 0):
        for check in ("record", "pack"):
            if check not in faults:
                skipped[check] = faults["replay"]
    return skipped


def what_if(number: int, lines: Sequence[str] | None, swap: str | None) -> dict[str, Any]:
    """Work out what each seat is due, with other lines or two cards exchanged.

    Beside that is what the seat has had in all so far, so the difference is what is left to pay.
    """
    bounds.REPLAY_LINES.check(len(lines or ()), "The number of lines")
    finished = finished_hand(number)
    if lines:
        moves = _parse_lines(lines)
    else:
        moves = [_NumberedMove(line, move) for line, move in enumerate(finished.moves, start=1)]
    if swap:
        moves = _swap_cards(moves, swap)
    hand = _replay(finished, moves)
    if hand.result is None:
        due = " and ".join(map(hand.terms.name, engine.waiting(hand)))
        raise REPLAY_REFUSED(f"With that change the hand does not end: it waits for {due}.")
    hits = prizes.hits_due(finished, hand)
    explanations = [pot.explanation for pot in hand.result.pots]
    for hit in hits:
        name = hit.hand_class.replace("_", " ")
        explanations.append(f"The side bet of seat {hit.seat} wins {show(hit.amount)}: {name}.")
    had = results.of_hand(number).seats
    owed = _nets_due(finished, hand, hand.result, hits, had)
    replayed = [format_move(move) for _, move in moves]
    return {
        "lines": replayed,
        "changes": [asdict(each) for each in replay_changes.changes(finished, replayed)],
        "explanations": explanations,
        "seats": [
            {
                "seat": seat,
                "paid": had[seat].net,
                "due": owed[seat].net,
                "difference": owed[seat].net - had[seat].net,
                "paid_parts": asdict(had[seat]),
                "due_parts": asdict(owed[seat]),
            }
            for seat in sorted(owed)
        ],
    }


def _nets_due(
    finished: FinishedHand, hand: Hand, result: Result, hits: list[Hit], had: dict[int, SeatNet]
) -> dict[int, SeatNet]:
    """Return what each seat comes to in a replay. A void hand takes no side bet or time charge."""
    due = {seat: SeatNet(play=net) for seat, net in nets(hand, result).items()}
    if result.status == "settled":
        stakes = prizes.side_bets(finished)
        for number, seat in due.items():
            seat.side_bet = -stakes.get(number, 0)
            seat.time_charge = had[number].time_charge
    for hit in hits:
        due[hit.seat].prize = hit.amount
    return due


def _parse_lines(lines: Sequence[str]) -> list[_NumberedMove]:
    moves = []
    for number, line in enumerate(lines, start=1):
        try:
            if words_of(line):
                moves.append(_NumberedMove(number, parse_move(line)))
        except Illegal as error:
            raise REPLAY_REFUSED(f"Line {number}: {error.reason}") from None
    return moves


def _swap_cards(moves: list[_NumberedMove], swap: str) -> list[_NumberedMove]:
    """Exchange the two cards that ``swap`` names, in every move."""
    with by_the_rules():
        cards = parse_cards(swap)
    two_different = len(cards) == 2 and cards[0] != cards[1]
    in_hand = {card for _, move in moves for card in move.cards}
    if not two_different or in_hand.isdisjoint(cards):
        raise INVALID("Name two cards to exchange, at least one of which is in the hand.")
    first, second = cards
    other = {first: second, second: first}
    swapped = []
    for line, move in moves:
        new_cards = tuple(other.get(card, card) for card in move.cards)
        swapped.append(_NumberedMove(line, replace(move, cards=new_cards)))
    return swapped


def _replay(finished: FinishedHand, moves: list[_NumberedMove]) -> Hand:
    """Play the moves under the hand's terms, then any shows that they leave implied."""
    hand = engine.start(finished.terms)
    number = 0  # Of the line being played, for a refusal to name.
    try:
        for place, (line, move) in enumerate(moves, start=1):
            number = line
            if move.verb == Verb.UNDO:
                hand = engine.run(finished.terms, [made for _, made in moves[:place]])
            elif not (hand.result and move.verb == Verb.MUCK):
                engine.play(hand, move)
        while not hand.result:
            show = engine.current_step(hand).implied(hand)
            if not show:
                break
            engine.play(hand, show)
    except Illegal as error:
        refusal = refusal_for(error)
        raise REPLAY_REFUSED(f"Line {number}: {refusal.detail}", **refusal.members) from None
    return hand
