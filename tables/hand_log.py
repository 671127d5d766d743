"""How a hand is written in the log, and read back. ``docs/record.md`` specifies the entries."""

import hashlib
import hmac
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from audit.ledger import HAND_CLOSED
from audit.models import Entry

from .desk import Desk
from .play import Play, terms_as_data, terms_from_data
from .rules import RULES_VERSION, engine
from .rules.cards import UNKNOWN
from .rules.moves import BANK, BOARD, Event, Move, Verb
from .rules.notation import NOTATION_VERSION
from .rules.notation.lines import format_move, parse_move
from .rules.shuffle import SHUFFLE_VERSION, commitment
from .rules.sight import as_seen, is_secret
from .rules.state import Hand, Result
from .rules.terms import Terms

HAND_STARTED, HAND_MOVE = "hand.started", "hand.move"
UNVERIFIED = "unverified"  # The status of a hand that was recorded by its result alone.
_SUFFIXES = {BANK: "_bank", BOARD: "_board"}


def commit_line(salt: str, line: str) -> str:
    return hashlib.sha256(f"{salt} {line}".encode()).hexdigest()


def secret_line(move: Move) -> str:
    """All that the log says of a choice until the hand closes."""
    return f"p{move.player + 1} {UNKNOWN}"


def event_data(event: Event, terms: Terms) -> dict[str, Any]:
    details = {
        "seat": terms.seats[event.player] if event.player >= 0 else None,
        "amount": event.amount,
        "cards": event.cards or None,
    }
    kind = event.kind + _SUFFIXES.get(event.player, "")
    return {"kind": kind} | {name: value for name, value in details.items() if value is not None}


def started_data(desk: Desk, play: Play) -> dict[str, Any]:
    terms, shuffled = play.hand.terms, play.pack is not None
    seats = [desk.seats[number] for number in terms.seats]
    return {
        "rules": RULES_VERSION,
        "notation": NOTATION_VERSION,
        "shuffle": SHUFFLE_VERSION if shuffled else None,
        "commitment": commitment(play.secret) if shuffled else None,
        "terms": terms_as_data(terms),
        "replaces": desk.table.replaces,
        "pay_table": desk.table.pay_table_id,
        "button": play.positions["button"],
        "seats": [
            {"seat": s.number, "player": s.player_id, "account": s.account_id} for s in seats
        ],
        "events": [event_data(event, terms) for event in play.hand.events],
    }


def move_data(play: Play, events: tuple[Event, ...]) -> dict[str, Any]:
    """The last move. Its hidden cards enter only as a salted commitment."""
    number, move = len(play.moves), play.moves[-1]
    line = secret_line(move) if is_secret(move, events) else format_move(as_seen(move, events))
    data = {
        "move": number,
        "line": line,
        "events": [event_data(event, play.hand.terms) for event in events],
    }
    if move.verb == Verb.RULE:
        data["ruling"] = play.hand.rulings[-1]._asdict()
    if UNKNOWN in line:
        data["commitment"] = commit_line(_salt(play, number), format_move(move))
    return data


def closing_data(desk: Desk, play: Play, result: Result) -> dict[str, Any]:
    """The result, and all that is needed to open the hand's commitments."""
    hand = play.hand
    return {
        "table": desk.table.pk,
        "game": hand.game.code,
        "status": result.status,
        "started": play.started,
        "dealer": desk.table.dealer_id,
        "pot": max(hand.pot, sum(pot.amount for pot in result.pots)),
        "carried": hand.terms.carried,
        "carry": result.carry,
        "next": result.next,
        "bank": result.bank,
        "seats": [
            {
                "seat": number,
                "player": desk.seats[number].player_id,
                "account": desk.seats[number].account_id,
                "stack": hand.terms.stacks[index],
                "net": net,
                "hand_class": _hand_class(hand, index, result),
            }
            for index, (number, net) in enumerate(nets(hand, result).items())
        ],
        "secret": None if play.pack is None else play.secret.hex(),
        "lines": [format_move(move) for move in play.moves],
        "salts": {str(n): _salt(play, n) for n in range(1, len(play.moves) + 1)},
    }


def nets(hand: Hand, result: Result) -> dict[int, int]:
    """What each seat won or lost by play alone."""
    return {
        number: result.stacks[index] - hand.terms.stacks[index] - hand.players[index].added
        for index, number in enumerate(hand.terms.seats)
    }


def _salt(play: Play, move_number: int) -> str:
    return hmac.digest(play.secret, f"salt:{move_number}".encode(), "sha256")[:16].hex()


def _hand_class(hand: Hand, index: int, result: Result) -> str | None:
    """Of a hand whose cards are known, if it faced the bank or came to a showdown."""
    mucked = {event.player for event in hand.events if event.kind == "muck"}
    at_showdown = {*hand.live, *mucked}
    compared = hand.game.banked or (index in at_showdown and len(at_showdown) > 1)
    cards = hand.players[index].cards + hand.board.cards
    if not result.pots or not compared or UNKNOWN in cards:
        return None
    return hand.game.rank(hand, index).hand_class


@dataclass(frozen=True)
class Finished:
    """A finished hand, read from the log with no key."""

    started: Entry
    closed: Entry

    @property
    def moves(self) -> list[Move]:
        return [parse_move(line) for line in self.closed.data["lines"]]

    @property
    def terms(self) -> Terms:
        return terms_from_data(self.started.data["terms"])

    @cached_property
    def replayed(self) -> Hand:
        return engine.run(self.terms, self.moves)

    def index_of(self, player: int | None) -> int | None:
        players = [seat["player"] for seat in self.started.data["seats"]]
        return players.index(player) if player and player in players else None


def find_finished(number: int) -> Finished | None:
    ends = Entry.objects.filter(hand=number, kind__in=(HAND_STARTED, HAND_CLOSED))
    found = {entry.kind: entry for entry in ends}
    return Finished(found[HAND_STARTED], found[HAND_CLOSED]) if len(found) == 2 else None
