"""The entries of a hand's log, each put into an English sentence."""

from collections.abc import Iterable, Mapping
from typing import Any

from audit.log.kinds import EntryKind
from audit.models import DisputeEvent, Entry
from payouts.books import Kind
from payouts.currency import show

from ..rules.cards import UNKNOWN
from ..rules.errors import Illegal
from ..rules.moves import Verb
from ..rules.notation.lines import parse_move
from ..templatetags.floor import pips, signed_money, words

# What a seat does, by the kind of event. Any amount and any cards that were seen follow it.
_SEAT_EVENTS = {
    "ante": "antes",
    "ask": "corrects how many cards to draw",
    "bet": "bets",
    "blind": "posts a blind of",
    "borrow": "borrows",
    "bring_in": "brings it in for",
    "call": "calls",
    "check": "checks",
    "chose": "makes a choice",
    "count": "has the wrong number of cards",
    "dead": "has a dead hand",
    "discard_extra": "discards down to a full hand",
    "drew": "has drawn",
    "drop": "drops",
    "early": "acts out of turn",
    "early_chips": "acted out of turn, and forfeits",
    "exposed": "has a card exposed",
    "false_openers": "opened without openers",
    "fold": "folds",
    "in": "is in",
    "match": "matches",
    "miscount": "asked for the wrong number of cards",
    "muck": "mucks",
    "out": "is out",
    "prove": "proves openers with",
    "raise": "raises to",
    "recount": "is recounted at",
    "returned": "takes back an uncalled",
    "show": "shows",
    "stand_pat": "stands pat",
    "surrender": "surrenders",
    "taken_back": "takes back",
    "timeout": "runs out of time",
    "turn_up": "turns up",
    "win": "takes",
}
_TABLE_EVENTS = {
    "all_passed": "all pass, and take back their chips",
    "carry": "the pot is carried on:",
    "chop": "the blinds are chopped",
    "count_bank": "the bank has the wrong number of cards",
    "duplicate": "a card is there twice, or is foreign",
    "exposed_bank": "the bank has a card exposed",
    "faced": "a card is face up in the pack",
    "make_jack": "the age makes it a jack pot",
    "misdealt": "it is a misdeal",
    "passed": "the cards are passed",
    "premature": "a card of the board is turned too soon",
    "rake": "the rake is",
    "run_twice": "all agree to run it twice",
    "second_board": "the second board is begun",
    "show_bank": "the bank shows",
    "show_board": "the board shows",
    "void": "the hand is void",
}
# The events that are told by how many cards they move.
_CARD_EVENTS = {
    "deal": "seat {seat} is dealt",
    "deal_bank": "the bank is dealt",
    "deal_board": "the board is dealt",
    "discard": "seat {seat} discards",
    "draw": "seat {seat} draws",
}
_SECRET_CHOICES = {Verb.CHECK_OR_CALL: "in", Verb.FOLD: "out"}
_CASE_EVENTS = {
    DisputeEvent.Kind.OPENED: "is opened",
    DisputeEvent.Kind.RECHECK: "has the hand re-checked",
    DisputeEvent.Kind.STATEMENT: "takes a statement",
    DisputeEvent.Kind.NOTE: "takes a note",
    DisputeEvent.Kind.SURVEILLANCE: "takes a surveillance reference",
    DisputeEvent.Kind.REPLAY: "takes a replay",
    DisputeEvent.Kind.FLAGGED: "is flagged for the regulator",
    DisputeEvent.Kind.UPHELD: "is upheld",
    DisputeEvent.Kind.REJECTED: "is rejected",
    DisputeEvent.Kind.APPROVED: "has its award approved",
    DisputeEvent.Kind.DECLINED: "is sent back",
    DisputeEvent.Kind.CASH_PAID: "is paid in cash",
    DisputeEvent.Kind.COLLECTED: "has what was owed collected",
}
# The entries that need no more than their own fields. Those in ``_MONEY_FIELDS`` are amounts.
_SENTENCES: dict[str, str] = {
    EntryKind.CLOCK_CALLED: "The clock is called on seat {seat}.",
    EntryKind.CLOCK_EXTENDED: "Seat {seat} is given more time, as the service was away.",
    EntryKind.FLOOR_CALLED: "The floor is called: {reason}",
    EntryKind.FLOOR_KILLED: "A supervisor kills a hand: {reason}",
    EntryKind.FLOOR_OVERRULED: "A supervisor overrules an entry: {reason}",
    EntryKind.FLOOR_RESUMED: "A supervisor resumes play: {reason}",
    EntryKind.FLOOR_VOIDED: "A supervisor makes the hand void: {reason}",
    EntryKind.HAND_CLOSED: "The hand closes, {status}.",
    EntryKind.HAND_CORRECTED: "A supervisor corrects the hand: {reason}",
    EntryKind.JACKPOT_APPROVED: "A held prize is approved.",
    EntryKind.JACKPOT_HELD: "The prize of seat {seat}, {amount}, is held for approval.",
    EntryKind.PRIZE_FLAGGED: "The win of seat {seat}, {prize}, needs a tax form.",
    EntryKind.SEAT_RECOUNTED: "Seat {seat} is counted at {counted}. The record had {recorded}.",
}
_MONEY_FIELDS = ("amount", "prize", "counted", "recorded")
_ACCOUNTS: dict[str, str] = {
    Kind.ADJUSTMENTS: "the house",
    Kind.CARRY: "the carried pot",
    Kind.CONTRIBUTION: "the jackpot's meter",
    Kind.DUE: "due in cash",
    Kind.HOUSE: "the house",
    Kind.METER: "the jackpot's meter",
    Kind.PAYOUT: "the held prize",
    Kind.PLAYER: "a player's account",
    Kind.RAKE: "the rake",
}


def caption(entry: Entry, closed: Entry, *, every_card: bool) -> str | None:
    """Describe one entry of the hand that ``closed`` ends, unless its kind has no wording here.

    Without ``every_card``, it tells only of the cards that an onlooker saw.
    """
    data = entry.data
    if entry.kind == EntryKind.HAND_MOVE:
        return _move(data, closed, every_card=every_card)
    if entry.kind == EntryKind.HAND_STARTED:
        again = f" in place of void hand {data['replaces']}" if data["replaces"] else ""
        return f"The hand starts{again}. {_events(data['events'])}".strip()
    if entry.kind == EntryKind.POSTING:
        return _posting(data, closed)
    if entry.kind == EntryKind.DISPUTE_ADDED:
        return f"Case {data['dispute']} {_CASE_EVENTS.get(data['kind'], 'is added to')}."
    if entry.kind == EntryKind.JACKPOT_HIT:
        return " ".join(
            f"{words(hit['hand_class'])}: the side bet of seat {hit['seat']} wins "
            f"{show(hit['amount'])}."
            for hit in data["hits"]
        )
    if entry.kind == EntryKind.SEAT_ANSWERED:
        answer = "yes" if data["agrees"] else "no"
        return f"{words(data['question'])}? Seat {data['seat']} says {answer}."
    money = {name: show(data[name]) for name in _MONEY_FIELDS if name in data}
    try:
        return _SENTENCES[entry.kind].format_map(data | money)
    except KeyError:
        return None


def _move(data: dict[str, Any], closed: Entry, *, every_card: bool) -> str:
    if "undoes" in data:
        return f"Move {data['undoes']} is undone."
    told = [_events(data["events"])]
    if every_card and "commitment" in data:
        told.append(_hidden(closed.data["lines"][data["move"] - 1]))
    if ruling := data.get("ruling"):
        told.append(f"Ruling {ruling['rule']}: {ruling['instruction']}")
    return " ".join(filter(None, told))


def _hidden(line: str) -> str:
    """Tell what the table did not see of a move, if the service knew it."""
    try:
        move = parse_move(line)
    except Illegal:  # A later release wrote it.
        return ""
    if cards := _seen(move.cards):
        return f"Known only to the service: {pips(cards)}."
    if move.verb in _SECRET_CHOICES:
        return f"Known only to the service: {_SECRET_CHOICES[move.verb]}."
    return ""


def _events(events: Iterable[Mapping[str, Any]]) -> str:
    return " ".join(f"{told[0].upper()}{told[1:]}." for told in map(_event, events))


def _event(event: Mapping[str, Any]) -> str:
    kind = event["kind"]
    seat = event.get("seat")
    cards = event.get("cards", ())
    if kind in _CARD_EVENTS:
        return f"{_CARD_EVENTS[kind].format(seat=seat)} {_dealt(cards)}"
    if seat is None:
        parts = [_TABLE_EVENTS.get(kind, words(kind))]
    elif kind in _SEAT_EVENTS:
        parts = [f"seat {seat} {_SEAT_EVENTS[kind]}"]
    else:  # A bet that its game names, such as Pair Plus.
        parts = [f"seat {seat}, {words(kind).lower()}:"]
    if "amount" in event:
        parts.append(show(event["amount"]))
    if seen := _seen(cards):
        parts.append(f"({pips(seen)})" if "card" in parts[0] else pips(seen))
    return " ".join(parts).removesuffix(":")


def _dealt(cards: list[str]) -> str:
    """Name the cards that were seen, and count the others."""
    seen = _seen(cards)
    down = len(cards) - len(seen)
    parts = [pips(seen)] if seen else []
    if down:
        parts.append(f"{down} card{'s' if down > 1 else ''} face down")
    return " and ".join(parts) or "no cards"


def _seen(cards: Iterable[str]) -> list[str]:
    return [card for card in cards if card != UNKNOWN]


def _posting(data: dict[str, Any], closed: Entry) -> str:
    """Describe a posting, with a name for each of its accounts."""
    names = {}
    for seat in closed.data["seats"]:
        names[seat["account"]] = f"seat {seat['seat']}"
        names[f"{Kind.PLAYER}:{seat['player']}"] = f"the account of seat {seat['seat']}"
    legs = []
    for account, amount in data["legs"].items():
        kind = account.partition(":")[0]
        legs.append(f"{names.get(account) or _ACCOUNTS.get(kind, kind)} {signed_money(amount)}")
    return f"{words(data['kind'])} (posting {data['posting']}): {', '.join(legs)}."
