"""How a hand is written in the log, and read back. ``docs/record.md`` specifies the entries."""

import hmac
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from audit import days
from audit.db.lookups import MAX_ID
from audit.log import entries
from audit.log.journal import timestamp
from audit.log.kinds import EntryKind
from audit.log.ledger import UNOPENED
from audit.models import Entry
from payouts.currency import show

from ..models import Seat
from ..rules import engine
from ..rules.cards import UNKNOWN
from ..rules.croupier import Pack
from ..rules.dealing_order import burns_cards
from ..rules.errors import Illegal
from ..rules.moves import BANK, BOARD, Event, Move, Verb
from ..rules.notation import NOTATION_VERSION
from ..rules.notation.lines import format_move, parse_move
from ..rules.pots import divide
from ..rules.ranking import by_value
from ..rules.rulings.rulebooks import REPORTS
from ..rules.shuffle import SHUFFLE_VERSION, commit_line, commitment
from ..rules.state import Hand, Result, Ruling
from ..rules.steps.banked import side_stakes
from ..rules.terms import Terms
from ..rules.versions import require_known
from ..rules.visibility import as_seen, is_secret
from ..state.hand_in_play import HandInPlay, terms_as_data, terms_from_data
from ..state.table_state import TableState
from .pack_tree import PackTree

UNVERIFIED = "unverified"  # The status of a hand that was recorded by its result alone.
_INTERVENTIONS = (Verb.VOID, Verb.KILL, Verb.UNDO, Verb.RECOUNT)
IRREGULARITIES = (*REPORTS, *(verb.value for verb in _INTERVENTIONS))
_SUFFIXES = {BANK: "_bank", BOARD: "_board"}


def secret_line(move: Move) -> str:
    """Return all that the log says of a secret choice until the hand closes."""
    return f"p{move.player + 1} {UNKNOWN}"


def event_data(event: Event, terms: Terms) -> dict[str, Any]:
    """Return an event as it is logged, with its player's seat number."""
    return seated_event(event, terms.seats[event.player] if event.player >= 0 else None)


def seated_event(event: Event, seat: int | None) -> dict[str, Any]:
    """Return an event as it is logged, for a seat that is already known."""
    details = {
        "seat": seat,
        "amount": event.amount,
        "cards": event.cards or None,
    }
    kind = event.kind + _SUFFIXES.get(event.player, "")
    return {"kind": kind} | {name: value for name, value in details.items() if value is not None}


def ruling_data(ruling: Ruling) -> dict[str, str]:
    """Return a ruling as it is logged and shown, with its amounts in the room's currency."""
    shown = {name: show(amount) for name, amount in ruling.amounts}
    return {
        "report": ruling.report,
        "rulebook": ruling.rulebook,
        "rule": ruling.rule,
        "effect": ruling.effect,
        "instruction": ruling.template.format(**shown) if shown else ruling.instruction,
        "reason": ruling.reason,
    }


def started_data(state: TableState, in_play: HandInPlay) -> dict[str, Any]:
    """Return the data of the entry that starts a hand."""
    terms = in_play.hand.terms
    shuffled = in_play.pack is not None
    seats = [state.seats[number] for number in terms.seats]
    return {
        **_tournament(state),
        "rules": terms.rules,
        "notation": NOTATION_VERSION,
        "shuffle": in_play.shuffle if shuffled else None,
        "commitment": commitment(in_play.secret) if shuffled else None,
        "terms": terms_as_data(terms),
        "replaces": state.table.replaces,
        "pay_table": state.table.pay_table_id,
        "jackpot": state.table.jackpot_id,
        "side_bets": [
            {"seat": seat, "amount": amount} for seat, amount in in_play.side_bets.items()
        ],
        "button": in_play.positions["button"],
        "seats": [
            {"seat": seat.number, "player": seat.player_id, "account": seat.account_id}
            for seat in seats
        ],
        "events": [event_data(event, terms) for event in in_play.hand.events],
    }


def _tournament(state: TableState) -> dict[str, int]:
    """Return what marks a hand's amounts as a tournament's chips. A cash game's has nothing."""
    return {"tournament": state.table.tournament} if state.table.tournament else {}


def pack_data(hand: Hand, pack: Pack, contributors: Iterable[int]) -> dict[str, Any]:
    """Return what the start of a hand says of its new pack, to which receipts are held."""
    return {
        "pack": PackTree(pack.secret, 0, pack.stub).as_logged(),
        "burns": burns_cards(hand.game),
        "contributors": sorted(contributors),
    }


def packets_data(before: Pack, after: Pack) -> list[dict[str, Any]]:
    """Return the commitments to the packets that were reshuffled between two states of a pack."""
    numbered = list(enumerate(after.packets, start=1))[len(before.packets) :]
    return [PackTree(after.secret, number, cards).as_logged() for number, cards in numbered]


def move_data(in_play: HandInPlay, events: tuple[Event, ...]) -> dict[str, Any]:
    """Return the entry data for the last move. Hidden cards enter only as a salted commitment."""
    number = len(in_play.moves)
    move = in_play.moves[-1]
    line = secret_line(move) if is_secret(move, events) else format_move(as_seen(move, events))
    data = {
        "move": number,
        "line": line,
        "events": [event_data(event, in_play.hand.terms) for event in events],
    }
    if move.verb == Verb.RULE:
        data["ruling"] = ruling_data(in_play.hand.rulings[-1])
    if UNKNOWN in line:
        data["commitment"] = commit_line(_salt(in_play, number), format_move(move))
    return data


def closing_data(
    state: TableState, in_play: HandInPlay, result: Result, charges: Mapping[int, int]
) -> dict[str, Any]:
    """Return the closing entry's data: the result, and all that opens the hand's commitments."""
    hand = in_play.hand
    shares = divide(result.rake, range(len(hand.players)))
    seats = []
    for index, (number, net) in enumerate(nets(hand, result).items()):
        seat = seat_data(state.seats[number], hand.terms.stacks[index], net)
        seat["wager"] = hand.terms.antes[index] if hand.game.banked else hand.players[index].put_in
        seat["paid"] = shares[index] + charges.get(number, 0)
        seat["vouched"] = state.seats[number].vouched
        seat["hand_class"] = _hand_class(hand, index, result)
        if stakes := side_stakes(hand, index):
            seat["side_stakes"] = stakes
        seats.append(seat)
    irregularities = {_irregularity(move) for move in in_play.moves} - {""}
    return summary_data(state, result.status, in_play.started) | {
        "game": hand.game.code,
        "pot": max(hand.pot, sum(pot.amount for pot in result.pots)),
        "carried": hand.terms.carried,
        "carry": result.carry,
        "next": result.next,
        "bank": result.bank,
        "rake": result.rake,
        "max_payout": hand.terms.house.get("max_payout"),
        "call_antes": hand.terms.house.get("call_antes"),
        "irregularities": sorted(irregularities),
        "timeouts": sum(1 for move in in_play.moves if move.verb == Verb.TIMEOUT),
        "seats": seats,
        "secret": None if in_play.pack is None else in_play.secret.hex(),
        "lines": in_play.lines,
        "salts": {str(n): _salt(in_play, n) for n in range(1, len(in_play.moves) + 1)},
    }


def unopened_data(state: TableState, started: Entry) -> dict[str, Any]:
    """Return the closing entry's data for a void hand whose cards cannot be decrypted."""
    terms = started.data["terms"]
    seats = [
        seat_data(state.seats[number], stack, net=0) | {"vouched": state.seats[number].vouched}
        for number, stack in zip(terms["seats"], terms["stacks"], strict=True)
    ]
    return summary_data(state, "void", timestamp(started.time)) | {
        "irregularities": [UNOPENED, Verb.VOID.value],
        "pot": 0,
        "carried": terms["carried"],
        "carry": terms["carried"],
        "bank": 0,
        "seats": seats,
    }


def is_unopened(closed: Entry) -> bool:
    """Say whether a hand was made void without being read, as its key was lost."""
    try:
        return UNOPENED in closed.data.get("irregularities", ())
    except entries.UNREADABLE:  # It has been altered, which whoever reads the rest will find.
        return False


def summary_data(state: TableState, status: str, started: str) -> dict[str, Any]:
    """Return what every closing entry has, as it is for a hand of which nothing more is known."""
    return state.journal.place() | {
        **_tournament(state),
        "status": status,
        "started": started,
        "day": str(days.day_of(state.now)),
        "pay_table": state.table.pay_table_id,
        "max_payout": None,
        "rake": 0,
        "irregularities": [],
        "timeouts": 0,
    }


def seat_data(seat: Seat, stack: int, net: int) -> dict[str, Any]:
    """Return a seat's part of a closing entry, as it is when only its money is known."""
    who = {"seat": seat.number, "player": seat.player_id, "account": seat.account_id}
    return who | {"stack": stack, "net": net, "wager": 0, "paid": 0, "hand_class": None}


def _irregularity(move: Move) -> str:
    """Return the kind of irregularity that a move is, or an empty string."""
    return move.report or (move.verb.value if move.verb in _INTERVENTIONS else "")


def nets(hand: Hand, result: Result) -> dict[int, int]:
    """Return what each seat won or lost by play alone."""
    return {
        number: result.stacks[index] - hand.terms.stacks[index] - hand.players[index].added
        for index, number in enumerate(hand.terms.seats)
    }


def _salt(in_play: HandInPlay, move_number: int) -> str:
    return hmac.digest(in_play.secret, f"salt:{move_number}".encode(), "sha256")[:16].hex()


def _hand_class(hand: Hand, index: int, result: Result) -> str | None:
    """Return the class of a hand whose cards are known, if it faced the bank or a showdown."""
    mucked = {event.player for event in hand.events if event.kind == "muck"}
    at_showdown = {*hand.live, *mucked}
    compared = hand.game.banked or (index in at_showdown and len(at_showdown) > 1)
    cards = hand.players[index].cards + hand.board.cards
    if not result.pots or not compared or UNKNOWN in cards:
        return None
    on_each_board = (hand.game.rank(each, index) for each in hand.on_each_board())
    return max(on_each_board, key=by_value).hand_class


@dataclass(frozen=True)
class FinishedHand:
    """A finished hand, read from the log with no key."""

    started: Entry
    closed: Entry

    @property
    def tournament(self) -> int | None:
        """The tournament whose chips it was played for, if it was not for money."""
        number: int | None = self.started.data.get("tournament")
        return number

    @property
    def moves(self) -> list[Move]:
        return [parse_move(line) for line in self.closed.data["lines"]]

    @property
    def terms(self) -> Terms:
        """The hand's terms, with the version of the rules that it was dealt under."""
        self.require_known_versions()
        return terms_from_data(self.started.data["terms"] | {"rules": self.started.data["rules"]})

    def require_known_versions(self) -> None:
        """Raise ``Illegal`` for a hand that a later release dealt, which this one cannot play."""
        started = self.started.data
        require_known(started["rules"])
        require_known(started["notation"], "notation", NOTATION_VERSION)
        require_known(started["shuffle"] or 1, "shuffle", SHUFFLE_VERSION)

    @property
    def is_playable(self) -> bool:
        """Whether this release knows the versions that the hand was dealt under."""
        try:
            self.require_known_versions()
        except Illegal:
            return False
        return True

    @cached_property
    def replayed(self) -> Hand:
        """The hand's final state, from running its moves through the engine."""
        return engine.run(self.terms, self.moves)

    def index_of(self, player: int | None) -> int | None:
        """Return a player's index in the hand, or ``None`` if they held no cards in it.

        A seat that was named by their card, without their PIN, may have been anybody's.
        """
        for index, seat in enumerate(self.closed.data["seats"]):
            if player and seat["player"] == player and seat.get("vouched", True):
                return index
        return None


def find_finished(number: int) -> FinishedHand | None:
    """Find a hand in the log, if it has both started and closed, and its play can be read."""
    return find_all_finished([number]).get(number)


def find_playable(number: int) -> FinishedHand | None:
    """Find a finished hand, unless a later release dealt it and this one cannot show its play."""
    finished = find_finished(number)
    return finished if finished and finished.is_playable else None


def find_all_finished(numbers: Iterable[int]) -> dict[int, FinishedHand]:
    """Find those of the hands that have finished, by number, in one query."""
    wanted = [number for number in numbers if number <= MAX_ID]
    ends = entries.of_hands(wanted, EntryKind.HAND_STARTED, EntryKind.HAND_CLOSED)
    found = {(entry.hand, entry.kind): entry for entry in ends}
    finished = {}
    for number in wanted:
        started = found.get((number, EntryKind.HAND_STARTED))
        closed = found.get((number, EntryKind.HAND_CLOSED))
        if started and closed and not is_unopened(closed):
            finished[number] = FinishedHand(started, closed)
    return finished
