"""Checking each finished hand: its commitments, its pack, its replay and its settlement."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from audit.log import results
from audit.log.journal import GENESIS, table_chain
from audit.log.kinds import EntryKind
from audit.models import DisputeEvent, Entry
from audit.verification import MOST_FAULTS, Check, Fault, KeptEntry, Report
from audit.verification.log import Chains
from payouts.books import Kind, account_name
from payouts.models import PostingKind

from ..gameplay.hand_log import (
    UNVERIFIED,
    FinishedHand,
    is_unopened,
    nets,
    secret_line,
)
from ..models import Table
from ..promotions import drops
from ..rules import progressive
from ..rules.cards import UNKNOWN
from ..rules.errors import Illegal
from ..rules.moves import Move
from ..rules.notation.lines import parse_move
from ..rules.shuffle import commit_line, commitment
from . import old_rules, shuffles

_PLAY_ENTRIES = (
    EntryKind.HAND_STARTED,
    EntryKind.HAND_MOVE,
    EntryKind.JACKPOT_HIT,
    EntryKind.JACKPOT_HELD,
)
_PAYMENT_POSTINGS = (PostingKind.SETTLEMENT, PostingKind.SIDE_BETS, PostingKind.JACKPOT)


@dataclass
class _OldHand:
    """A hand that today's rules would pay otherwise, and what its seats have gained since."""

    started: KeptEntry
    closed: KeptEntry
    differences: list[old_rules.SeatDifference]
    amended: Counter[int] = field(default_factory=Counter)
    # By case, what each award's posting added to the accounts of the hand's players.
    to_accounts: dict[int, dict[int, int]] = field(default_factory=dict)

    def see(self, entry: Entry) -> None:
        """Count an entry that was written after the hand closed, if it amends the hand."""
        closed = self.closed
        data = entry.data
        if results.posting_kind(entry) == PostingKind.CORRECTION:
            self._add(results.legs_by_seat(entry, closed))
        elif results.posting_kind(entry) == PostingKind.ADJUSTMENT:
            self.to_accounts[data["dispute"]] = {
                seat["seat"]: data["legs"].get(account_name(Kind.PLAYER, seat["player"]), 0)
                for seat in closed.data["seats"]
            }
        elif entry.kind == EntryKind.DISPUTE_ADDED and data["kind"] == DisputeEvent.Kind.APPROVED:
            moved = self.to_accounts.pop(data["dispute"], {})
            if "seats" in data:  # Earlier releases did not log them.
                moved = {each["seat"]: each["amount"] for each in data["seats"]}
            self._add(moved)

    def _add(self, moved: dict[int, int]) -> None:
        for seat, amount in moved.items():
            self.amended[seat] += amount


@dataclass
class _Unfinished:
    """What ``Hands`` has seen, and is not done with."""

    open: dict[int, list[KeptEntry]] = field(default_factory=dict)  # By hand.
    in_play: dict[str, int] = field(default_factory=dict)  # By chain.
    next_shuffles: shuffles.NextShuffles = field(default_factory=shuffles.NextShuffles)
    old: dict[int, _OldHand] = field(default_factory=dict)
    unopened: list[int] = field(default_factory=list)


class Hands(Check):
    """The check of every hand in the log.

    It keeps the entries of each hand in play, and checks them when the hand closes.
    """

    def __init__(self, report: Report | None = None) -> None:
        self.report = report or Report()
        self.memory: _Unfinished = _Unfinished()

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        """Keep an entry for its hand. If it closes the hand, report the hand's first fault."""
        if entry.kind in shuffles.SHUFFLE_ENTRIES:
            return self.memory.next_shuffles.see(entry)
        if entry.hand is None:
            return ()
        if old := self.memory.old.get(entry.hand):
            old.see(entry)
        if entry.kind in _PLAY_ENTRIES or results.posting_kind(entry) in _PAYMENT_POSTINGS:
            self.memory.open.setdefault(entry.hand, []).append(entry)
        if entry.kind == EntryKind.HAND_STARTED:
            self.memory.open[entry.hand] += self.memory.next_shuffles.take(entry)
            last = self.memory.in_play.get(entry.chain)
            self.memory.in_play[entry.chain] = entry.hand
            if last and self.memory.open.pop(last, None):
                return [Fault(str(entry), f"Hand {last}, before it, was never closed.")]
        if entry.kind == EntryKind.HAND_CLOSED:
            self.memory.in_play.pop(entry.chain, None)
            entries = self.memory.open.pop(entry.hand, [])
            faults = check_hand(entry, entries)
            if entries and entries[0].kind == EntryKind.HAND_STARTED and not faults:
                self._keep_for_notes(entry.hand, entries[0], entry)
            return list(faults.values())[:1]
        return ()

    def _keep_for_notes(self, number: int, started: Entry, closed: Entry) -> None:
        """Remember a sound hand that an auditor should hear of all the same."""
        if is_unopened(closed):
            self.memory.unopened.append(number)
        elif differences := old_rules.paid_otherwise(FinishedHand(started, closed)):
            self.memory.old[number] = _OldHand(started, closed, differences)

    def _note_old_rules(self, old: _OldHand) -> None:
        """List an old hand unless it has been put right. That is no fault of the record."""
        finished = FinishedHand(old.started, old.closed)
        differences = old_rules.still_to_put_right(old.differences, old.amended)
        if not differences:
            return
        listed = self.report.paid_otherwise
        listed.append({"hand": finished.closed.hand, "seats": [d._asdict() for d in differences]})
        if len(listed) <= MOST_FAULTS:
            self.report.notes.append(old_rules.in_words(finished, differences))
        elif len(listed) == MOST_FAULTS + 1:
            self.report.notes.append("There are more such hands: `casino verify --json` lists all.")

    def finish(self) -> Iterator[Fault]:
        """List the old hands, and report those with entries that are neither closed nor in play."""
        for old in self.memory.old.values():
            self._note_old_rules(old)
        self.report.notes += self.memory.next_shuffles.notes()
        if unopened := ", ".join(map(str, self.memory.unopened)):
            self.report.notes.append(
                f"These hands were made void with their key lost, so their cards are not checked: "
                f"{unopened}."
            )
        for number in self.memory.open.keys() - self.memory.in_play.values():
            yield Fault(
                str(self.memory.open[number][0]), f"Hand {number} is neither closed nor in play."
            )


class StoredTables(Check):
    """The check that each table's row agrees with the log.

    A table's own row knows where its chain ends, which hand is in play, and its next shuffle.
    """

    def __init__(self, chains: Chains, hands: Hands) -> None:
        self.chains = chains
        self.hands = hands

    def finish(self) -> Iterator[Fault]:
        """Report each table whose last entry, hand in play or next shuffle is not the log's."""
        rows = Table.objects.values_list("pk", "hand", "last_entry", "last_hash", "next_shuffle")
        for table_id, hand, last, digest, next_shuffle in rows:
            chain = table_chain(table_id)
            if (last, digest) != self.chains.heads.get(chain, (0, GENESIS)):
                yield Fault(chain, f"It does not end with the #{last} that its table has.")
            elif hand != self.hands.memory.in_play.get(chain):
                yield Fault(chain, "Its hand in play is not the one that its table has.")
            elif next_shuffle != self.hands.memory.next_shuffles.as_stored(chain):
                yield Fault(chain, "Its next shuffle is not the one that its table has.")


def has_play(closed: Entry) -> bool:
    """Say whether a hand's moves were entered, and not just its result or its tally."""
    return closed.data["status"] != UNVERIFIED and "tracking" not in closed.data


def check_hand(closed: Entry, entries: list[Entry]) -> dict[str, Fault]:
    """Return what is wrong with a hand, by the part of the check that found it.

    ``entries`` are the hand's own, and those of the shuffle that came before it.
    """
    faults = {"payout": _check_settlement(closed, _legs(entries, PostingKind.SETTLEMENT))}
    started = [entry for entry in entries if entry.kind == EntryKind.HAND_STARTED]
    expected_starts = 1 if has_play(closed) else 0
    if len(started) != expected_starts:
        faults["record"] = Fault(str(closed), f"Hand {closed.hand} has {len(started)} openings.")
    elif is_unopened(closed):
        faults["payout"] = faults["payout"] or _check_nothing_moved(closed, entries)
    elif started:
        finished = FinishedHand(started[0], closed)
        try:
            finished.require_known_versions()
            moves = [entry for entry in entries if entry.kind == EntryKind.HAND_MOVE]
            faults = {"record": _check_openings(finished, moves)} | faults
            faults["replay"] = _check_replay(finished)
            faults["payout"] = faults["payout"] or _check_side_bets(finished, entries)
            faults["pack"] = (
                shuffles.check_pack(finished, entries) if _is_shuffled(finished) else None
            )
        except Illegal as error:
            what = f"Hand {closed.hand} cannot be replayed: {error.reason}"
            faults["replay"] = Fault(str(closed), what, tampering=False)
    return {part: fault for part, fault in faults.items() if fault}


def _check_nothing_moved(closed: Entry, entries: list[Entry]) -> Fault | None:
    """Check that a hand which cannot be replayed is void, and that nothing was paid for it."""
    is_paid = any(_legs(entries, kind) for kind in _PAYMENT_POSTINGS)
    if is_paid or closed.data["status"] != "void":
        return Fault(str(closed), f"Hand {closed.hand} was paid without being opened.")
    return None


def _is_shuffled(finished: FinishedHand) -> bool:
    return bool(finished.closed.data["secret"] or finished.started.data["shuffle"])


def _legs(entries: list[Entry], kind: PostingKind) -> list[dict[str, int]]:
    """Return the legs, as amounts by account name, of each posting of one kind."""
    return [entry.data["legs"] for entry in entries if results.posting_kind(entry) == kind]


def _check_openings(finished: FinishedHand, logged: list[Entry]) -> Fault | None:
    """Check that the closing entry opens to just what was committed to, and shown, during play."""
    closed = finished.closed
    data = closed.data
    secret = data["secret"]
    expected = commitment(bytes.fromhex(secret)) if secret else secret
    if finished.started.data["commitment"] != expected:
        return Fault(str(closed), "The secret is not the one committed to before the deal.")
    if len(logged) != len(data["lines"]):
        return Fault(str(closed), "The hand closes with other moves than were logged.")
    for number, (entry, line) in enumerate(zip(logged, data["lines"], strict=True), start=1):
        public = entry.data["line"]
        salt = data["salts"][str(number)]
        committed = UNKNOWN not in public or entry.data["commitment"] == commit_line(salt, line)
        if not committed or not _line_matches(public, parse_move(line)):
            return Fault(str(entry), f"The move does not open to what {closed} says.")
    return None


def _line_matches(line: str, opened: Move) -> bool:
    """Say whether a line logged during play is the opened move, perhaps with cards hidden."""
    if line == secret_line(opened):
        return True
    public = parse_move(line)
    if replace(public, cards=opened.cards) != opened or len(public.cards) != len(opened.cards):
        return False
    pairs = zip(public.cards, opened.cards, strict=True)
    return all(seen in (UNKNOWN, card) for seen, card in pairs)


def _check_settlement(closed: Entry, posted: list[dict[str, int]]) -> Fault | None:
    """Check that the hand's settlement posted exactly what its closing entry says."""
    data = closed.data
    due = {seat["account"]: seat["net"] for seat in data["seats"]}
    due[account_name(Kind.HOUSE, data["table"])] = data["bank"]
    due[account_name(Kind.RAKE, data["table"])] = data["rake"]
    due[account_name(Kind.CARRY, data["table"])] = data["carry"] - data["carried"]
    due |= drops.legs_of(data, data["table"])
    if "tracking" in data:
        taken = data["rake"] + data.get("promotional_drop", 0)
        due[account_name(Kind.CHIPS, data["table"])] = -taken
        pushed = sum(winner["amount"] for winner in data["winners"])
        if data["pot"] and pushed + taken != data["pot"]:
            return Fault(str(closed), "The winners' shares and the rake do not make up the pot.")
    due = {account: amount for account, amount in due.items() if amount}
    expected = [due] if due else []
    if posted != expected:
        return Fault(str(closed), "The hand was not paid as its result says.")
    return None


def _check_side_bets(finished: FinishedHand, entries: list[Entry]) -> Fault | None:
    """Check that the side bets were taken, won and paid as the cards say.

    It takes the meter and the fixed prizes as logged. ``Jackpots`` checks those.
    """
    closed = finished.closed
    started = finished.started.data
    accounts = {seat["seat"]: seat["account"] for seat in started["seats"]}
    bets = started["side_bets"] if closed.data["status"] == "settled" else []

    taken = [
        {account: amount for account, amount in legs.items() if amount < 0}
        for legs in _legs(entries, PostingKind.SIDE_BETS)
    ]
    staked = {accounts[bet["seat"]]: -bet["amount"] for bet in bets}
    expected = [staked] if bets else []
    if taken != expected:
        return Fault(str(closed), "The side bets taken are not those that were made.")

    logged = next((entry.data for entry in entries if entry.kind == EntryKind.JACKPOT_HIT), {})
    hits = [progressive.Hit(**hit) for hit in logged.get("hits", ())]
    prizes = dict.fromkeys(progressive.FIXED, -1) | {hit.hand_class: hit.amount for hit in hits}
    classes = progressive.paying_hands(finished.replayed, {bet["seat"] for bet in bets})
    if hits != progressive.hits(classes, logged.get("meter", 0), prizes, finished.terms.chip):
        return Fault(str(closed), "The jackpot prizes are not those that the cards won.")

    held = {
        entry.data["payout"]: entry.data["seat"]
        for entry in entries
        if entry.kind == EntryKind.JACKPOT_HELD
    }
    seat_of_account = {account: seat for seat, account in accounts.items()}
    for payout, seat in held.items():
        seat_of_account[account_name(Kind.PAYOUT, payout)] = seat
    paid = [
        (seat_of_account.get(account), amount)
        for legs in _legs(entries, PostingKind.JACKPOT)
        for account, amount in legs.items()
        if amount > 0
    ]
    won = [(hit.seat, hit.amount) for hit in hits if hit.amount]
    if paid != won:
        return Fault(str(closed), "The jackpot prizes were not paid as they were won.")
    return None


def _check_replay(finished: FinishedHand) -> Fault | None:
    """Check that the moves replay to the recorded result."""
    closed = finished.closed
    hand = finished.replayed
    status = closed.data["status"]
    recorded_nets = {seat["seat"]: seat["net"] for seat in closed.data["seats"]}
    result = hand.result
    if result is None or result.status != status or nets(hand, result) != recorded_nets:
        return Fault(str(closed), f"Hand {closed.hand} replays to another result.", tampering=False)
    if result.promotional_drop != closed.data.get("promotional_drop", 0):
        return Fault(str(closed), f"Hand {closed.hand} replays to another promotional drop.")
    return None
