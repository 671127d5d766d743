"""The entries of a hand's log, each put into an English sentence."""

from collections.abc import Iterable, Mapping
from typing import Any

from audit.actors import Role
from audit.log.kinds import EntryKind
from audit.models import DisputeEvent, Entry
from payouts.books import Kind
from payouts.currency import show

from ..gameplay.consent import Question
from ..gameplay.hand_log import FinishedHand, is_unopened
from ..rules import engine
from ..rules.cards import UNKNOWN
from ..rules.errors import Illegal
from ..rules.moves import Verb
from ..rules.notation.lines import parse_move
from ..templatetags.floor import pips, signed_money, words
from .names import Names
from .promotion_captions import promotion_caption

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
    "kill": "posts the kill of",
    "match": "matches",
    "miscount": "asked for the wrong number of cards",
    "muck": "mucks",
    "out": "is out",
    "play": "plays for",
    "prove": "proves openers with",
    "raise": "raises to",
    "recount": "is recounted at",
    "returned": "takes back an uncalled",
    "show": "shows",
    "stand_pat": "stands pat",
    "straddle": "straddles for",
    "surrender": "surrenders",
    "taken_back": "takes back",
    "timeout": "runs out of time",
    "turn_up": "turns up",
    "win": "collects",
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
    "promotional_drop": "the promotional drop is",
    "rake": "the rake is",
    "run_twice": "all agree to run it twice",
    "second_board": "the first board is complete",
    "show_bank": "the bank shows",
    "show_board": "the board shows",
    "void": "the hand is void",
}
# The events that are told by how many cards they move.
_CARD_EVENTS = {
    "deal": "seat {seat} is dealt",
    "deal_bank": "the bank is dealt",
    "deal_board": "the board is dealt",
    "deal_first_board": "the first board is dealt",
    "deal_second_board": "the second board is dealt",
    "discard": "seat {seat} discards",
    "draw": "seat {seat} draws",
}
_QUESTIONS = {
    Question.BOMB_POT: "to play a bomb pot",
    Question.CHOP: "to chop the blinds",
    Question.RUN_TWICE: "to run it twice",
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
    EntryKind.HAND_CANCELLED: "Every hand in play is made void: {reason}",
    EntryKind.HAND_CLOSED: "The hand closes, {status}.",
    EntryKind.HAND_CORRECTED: "A supervisor corrects the hand: {reason}",
    EntryKind.HAND_DEAL_UNDONE: "The dealer takes back the deal, to enter the wagers again.",
    EntryKind.JACKPOT_APPROVED: "A held prize is approved.",
    EntryKind.JACKPOT_HELD: "The prize of seat {seat}, {amount}, is held for approval.",
    EntryKind.JACKPOT_REFUSED: "A held prize is refused: {reason}",
    EntryKind.PRIZE_FLAGGED: "The win of seat {seat}, {prize}, needs a tax form.",
    EntryKind.SEAT_RECOUNTED: "Seat {seat} is counted at {counted}. The record had {recorded}.",
    EntryKind.SEAT_TIP_UNDONE: "A tip of {amount} is undone.",
}
_MONEY_FIELDS = ("amount", "prize", "counted", "recorded")
_ACCOUNTS: dict[str, str] = {
    Kind.ADJUSTMENTS: "the house",
    Kind.CARRY: "the carried pot",
    Kind.CHIPS: "players' chips",
    Kind.CLAIM: "the held prizes",
    Kind.CONTRIBUTION: "the jackpot's meter",
    Kind.DUE: "due in cash",
    Kind.HOUSE: "the house",
    Kind.METER: "the jackpot's meter",
    Kind.OWED: "owed to the house",
    Kind.PAYOUT: "the held prize",
    Kind.PLAYER: "a player's account",
    Kind.RAKE: "the rake",
    Kind.SEAT: "a stack",
}


def caption(
    entry: Entry, closed: Entry | None, *, every_card: bool, finished: FinishedHand | None = None
) -> str | None:
    """Describe one entry of the hand that ``closed`` ends, unless its kind has no wording here.

    Without ``every_card``, it tells only of the cards that an onlooker saw. With the ``finished``
    hand, it also tells a straddle or a kill from a blind, and one board from the other. ``closed``
    is None if it has been altered or lost.
    """
    data = entry.data
    seats = closed.data["seats"] if closed else []
    if entry.kind == EntryKind.HAND_MOVE:
        return _move(data, closed, finished, every_card=every_card)
    if entry.kind == EntryKind.HAND_STARTED:
        return _start(data, finished)
    if entry.kind == EntryKind.POSTING:
        return _posting(data, seats)
    if entry.kind == EntryKind.DISPUTE_ADDED:
        return describe_case_step(data)
    if entry.kind == EntryKind.JACKPOT_HIT:
        return " ".join(
            f"{words(hit['hand_class'])}: the side bet of seat {hit['seat']} wins "
            f"{show(hit['amount'])}."
            for hit in data["hits"]
        )
    if told := promotion_caption(entry):
        return told
    if entry.kind == EntryKind.SEAT_ANSWERED:
        return describe_answer(entry, small_blind=seats[0]["seat"] if seats else None)
    money = {name: show(data[name]) for name in _MONEY_FIELDS if name in data}
    try:
        return _SENTENCES[entry.kind].format_map(data | money)
    except KeyError:
        return None


def describe_case_step(data: Mapping[str, Any]) -> str:
    """Describe what a ``dispute.added`` entry adds to its case."""
    return f"Case {data['dispute']} {_CASE_EVENTS.get(data['kind'], 'is added to')}."


def describe_answer(entry: Entry, small_blind: int | None = None) -> str:
    """Describe a seat's answer to a question. A chop begins with the offer of ``small_blind``."""
    seat = entry.data["seat"]
    question = entry.data["question"]
    asked = _QUESTIONS.get(question, f"to {words(question).lower()}")
    if entry.data["agrees"]:
        offers = question == Question.CHOP and seat == small_blind
        return f"Seat {seat} {'offers' if offers else 'agrees'} {asked}."
    if entry.content["actor"].get("role") == Role.SYSTEM:
        return f"Seat {seat} does not answer in time, and so declines {asked}."
    return f"Seat {seat} declines {asked}."


def special_pot(finished: FinishedHand) -> str | None:
    """Return "a bomb pot" or "a kill pot", if the hand was one."""
    if finished.terms.house.get("bomb"):
        return "a bomb pot"
    return "a kill pot" if finished.started.data.get("killer") else None


def _start(data: dict[str, Any], finished: FinishedHand | None) -> str:
    special = special_pot(finished) if finished else None
    kind = f" as {special}" if special else ""
    again = f" in place of void hand {data['replaces']}" if data["replaces"] else ""
    return (
        f"The hand starts{kind}{again}. {_events(_named_posts(data['events'], finished))}".strip()
    )


def _named_posts(
    events: list[dict[str, Any]], finished: FinishedHand | None
) -> list[dict[str, Any]]:
    """Give a straddle and a kill kinds of their own. The rules announce both as blinds.

    Against the bank, give a call, a surrender and a side bet the game's own words.
    """
    if finished is None:
        return events
    if bank := finished.replayed.game.bank:
        return [event | {"kind": bank.words.get(event["kind"], event["kind"])} for event in events]
    kinds = dict.fromkeys(_straddlers(finished), "straddle")
    if killer := finished.started.data.get("killer"):
        kinds[killer] = "kill"
    return [
        event | {"kind": kinds.get(event["seat"], "blind")} if event["kind"] == "blind" else event
        for event in events
    ]


def _straddlers(finished: FinishedHand) -> list[int]:
    """List the seats that straddled. An older log leaves that to be told from the blinds."""
    started = finished.started.data
    if "straddlers" in started:
        return list(started["straddlers"])
    terms = finished.terms
    posted = [seat for seat, blind in zip(terms.seats, terms.blinds, strict=False) if blind > 0]
    return posted[2:] if finished.replayed.game.has_blinds else posted[1:]


def _named_boards(data: dict[str, Any], finished: FinishedHand | None) -> list[dict[str, Any]]:
    """Return a move's events, saying which board is dealt once the hand is being run twice."""
    events: list[dict[str, Any]] = data["events"]
    if finished is None or not any(event["kind"] == "deal_board" for event in events):
        return events
    before = engine.run(finished.terms, finished.moves[: data["move"] - 1])
    if not before.rerun:
        return events
    kind = "deal_second_board" if before.first_board else "deal_first_board"
    return [event | {"kind": kind} if event["kind"] == "deal_board" else event for event in events]


def _move(
    data: dict[str, Any], closed: Entry | None, finished: FinishedHand | None, *, every_card: bool
) -> str:
    if "undoes" in data:
        return f"Move {data['undoes']} is undone."
    told = [_events(_named_posts(_named_boards(data, finished), finished))]
    if every_card and closed and "commitment" in data and not is_unopened(closed):
        shown = {card for event in data["events"] for card in event.get("cards", ())}
        told.append(_hidden(closed.data["lines"][data["move"] - 1], shown))
    if ruling := data.get("ruling"):
        told.append(f"The ruling: {ruling['instruction']}")
    return " ".join(filter(None, told))


def _hidden(line: str, shown: set[str]) -> str:
    """Tell what the table did not see of a move, if the service knew it."""
    try:
        move = parse_move(line)
    except Illegal:  # A later release wrote it.
        return ""
    if cards := [card for card in _seen(move.cards) if card not in shown]:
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
        parts = [f"seat {seat}, {kind.replace('_', ' ')}:"]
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


def _posting(data: dict[str, Any], seats: list[dict[str, Any]]) -> str:
    """Describe a posting, with a name for each of its accounts."""
    names = {}
    for seat in seats:
        names[seat["account"]] = f"seat {seat['seat']}"
        names[f"{Kind.PLAYER}:{seat['player']}"] = f"the account of seat {seat['seat']}"
    legs = []
    for account, amount in data["legs"].items():
        kind = account.partition(":")[0]
        if kind in (Kind.POOL, Kind.POOL_DROP):
            names[account] = Names().account(account)
        legs.append(f"{names.get(account) or _ACCOUNTS.get(kind, kind)} {signed_money(amount)}")
    return f"{words(data['kind'])} (posting {data['posting']}): {', '.join(legs)}."
