"""Checking each finished hand: its commitments, its pack, its replay and its settlement."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from django.db.models import Exists, OuterRef

from audit.ledger import HAND_CLOSED
from audit.models import Entry
from audit.verification import BATCH, Fault, batches
from payouts.books import POSTING, Kind, account_name

from .hand_log import HAND_MOVE, HAND_STARTED, UNVERIFIED, Finished, commit_line, nets, secret_line
from .models import Table
from .rules import croupier, engine
from .rules.cards import UNKNOWN
from .rules.errors import Illegal
from .rules.moves import Move
from .rules.notation.lines import format_move, parse_move
from .rules.shuffle import commitment
from .rules.state import Hand


def check_hands() -> Iterator[Fault]:
    closings = Entry.objects.filter(kind=HAND_CLOSED).order_by("chain", "seq")
    for batch in batches(closings.iterator(BATCH)):
        entries = defaultdict(list)
        for entry in Entry.objects.filter(hand__in=[c.hand for c in batch]).order_by("seq"):
            entries[entry.hand].append(entry)
        for closed in batch:
            if fault := _check_hand(closed, entries[closed.hand]):
                yield fault
    unclosed = Entry.objects.filter(kind=HAND_STARTED).exclude(
        Exists(closings.filter(hand=OuterRef("hand")))
        | Exists(Table.objects.filter(hand=OuterRef("hand")))
    )
    for entry in unclosed:
        yield Fault(str(entry), f"Hand {entry.hand} is neither closed nor in play.")


def _check_hand(closed: Entry, entries: list[Entry]) -> Fault | None:
    postings = [entry for entry in entries if entry.kind == POSTING]
    if closed.data["status"] == UNVERIFIED:
        return _check_settlement(closed, postings)
    started = [entry for entry in entries if entry.kind == HAND_STARTED]
    if len(started) != 1:
        return Fault(str(closed), f"Hand {closed.hand} has {len(started)} opening entries.")
    finished = Finished(started[0], closed)
    try:
        return (
            _check_openings(finished, [entry for entry in entries if entry.kind == HAND_MOVE])
            or _check_settlement(closed, postings)
            or _check_replay(finished)
        )
    except Illegal as error:
        what = f"Today's rules refuse hand {closed.hand}: {error.reason}"
        return Fault(str(closed), what, tampering=False)


def _check_openings(finished: Finished, logged: list[Entry]) -> Fault | None:
    """The closing entry must open to just what was committed to, and shown, during play."""
    closed, data = finished.closed, finished.closed.data
    secret = data["secret"]
    if finished.started.data["commitment"] != (secret and commitment(bytes.fromhex(secret))):
        return Fault(str(closed), "The secret is not the one committed to before the deal.")
    if len(logged) != len(data["lines"]):
        return Fault(str(closed), "The hand closes with other moves than were logged.")
    for number, (entry, line) in enumerate(zip(logged, data["lines"], strict=True), start=1):
        public, salt = entry.data["line"], data["salts"][str(number)]
        committed = UNKNOWN not in public or entry.data["commitment"] == commit_line(salt, line)
        if not committed or not _agree(public, parse_move(line)):
            return Fault(str(entry), f"The move does not open to what {closed} says.")
    return None


def _agree(line: str, opened: Move) -> bool:
    if line == secret_line(opened):
        return True
    public = parse_move(line)
    return (
        replace(public, cards=opened.cards) == opened
        and len(public.cards) == len(opened.cards)
        and all(
            seen in (UNKNOWN, card) for seen, card in zip(public.cards, opened.cards, strict=True)
        )
    )


def _check_settlement(closed: Entry, postings: list[Entry]) -> Fault | None:
    data = closed.data
    due = {seat["account"]: seat["net"] for seat in data["seats"]}
    due[account_name(Kind.HOUSE, data["table"])] = data["bank"]
    due[account_name(Kind.CARRY, data["table"])] = data["carry"] - data["carried"]
    due = {account: amount for account, amount in due.items() if amount}
    posted = [entry.data["legs"] for entry in postings if entry.data["kind"] == "settlement"]
    if posted != ([due] if due else []):
        return Fault(str(closed), "The hand was not paid as its result says.")
    return None


def _check_replay(finished: Finished) -> Fault | None:
    closed = finished.closed
    hand = finished.replayed
    recorded = (closed.data["status"], {seat["seat"]: seat["net"] for seat in closed.data["seats"]})
    if hand.result is None or (hand.result.status, nets(hand, hand.result)) != recorded:
        return Fault(str(closed), f"Hand {closed.hand} replays to another result.", tampering=False)
    if closed.data["secret"] and not _dealt_from_pack(finished, hand):
        return Fault(str(closed), "The cards dealt are not those of the committed pack.")
    return None


def _dealt_from_pack(finished: Finished, played: Hand) -> bool:
    pack = croupier.Pack.shuffled(played.game, bytes.fromhex(finished.closed.data["secret"]))
    hand = engine.start(finished.terms)
    due: list[Move] = []
    for move in finished.moves:
        if not due:
            due, pack = croupier.next_moves(hand, pack)
        if due and format_move(due.pop(0)) != format_move(move):
            return False
        engine.play(hand, move)
    return True
