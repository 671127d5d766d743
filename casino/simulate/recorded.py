"""Entering recorded hands at a live table, as its dealer would."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace

from tables.rules.moves import BANK, DEALERS_VERBS, HOLDERS, VERBS, Move, Verb
from tables.rules.notation.reading import Record
from tables.rules.replay import Outcome, replay, script, written_stacks

from ..embedded.demo_access import REPLAYER
from .client import Client, Demo, Json, Refused


class NotAsRecorded(Exception):
    """The table accepted a move, but played it as another."""


@dataclass
class ReplayTable:
    """The demo's replay table, with the staff who enter hands at it."""

    dealer: Client
    supervisor: Client
    path: str

    def enter(self, record: Record) -> Outcome:
        """Enter one recorded hand, move by move, and return how it ended."""
        number = 0
        record = _as_a_table_plays_it(record)
        terms = asdict(record.terms)
        if terms.pop("promotional_drop"):
            return _refusal(0, "The replay table has no promotion to pay this hand's drop into.")
        del terms["seats"], terms["decimals"], terms["old_lines"]
        try:
            view = self.dealer.post(f"demo/{self.path}stage/", **terms)
            for number, move in script(record):  # noqa: B007  (A refusal reports the number.)
                view = self._send_move(view, move)
        except Refused as refusal:
            if refusal.status >= 500:
                raise
            return _refusal(number, refusal.detail)
        except NotAsRecorded as error:
            return _refusal(number, str(error))
        if view["hand"]["status"] == "awaiting_payment":
            view = self._act(view["turns"][0], action="pay")
        if view["hand"]["status"] == "playing":
            return Outcome("unfinished")
        stacks = written_stacks(record, [seat["stack"] for seat in view["seats"]])
        carry = record.terms.money(view["carried"])
        following = view["hand"]["result"]["next"]
        return Outcome(view["hand"]["status"], stacks, carry, following)

    def _send_move(self, view: Json, move: Move) -> Json:
        """Send a move to the route that takes it, and return the table's new view."""
        seat = move.player + 1 if move.player >= 0 else None
        hand = view["hand"]["number"]
        if move.verb in (Verb.VOID, Verb.KILL):
            seats = {"seats": [index + 1 for index in move.players]} if move.players else {}
            path = f"{self.path}{move.verb}/"
            return self.supervisor.post(path, hand=hand, reason="As recorded.", **seats)
        if move.verb == Verb.RULE:
            return self.dealer.post(f"{self.path}reports/", hand=hand, **_report_fields(move, seat))
        if move.verb == Verb.UNDO:
            turn_id = view["turns"][0]["id"] if view["turns"] else "none"
            return self.dealer.post(f"{self.path}undo/", turn=turn_id)
        if move.verb == Verb.RECOUNT:
            return self.dealer.post(f"{self.path}seats/{seat or 0}/recount/", stack=move.amount)
        # A move out of turn is sent against the turn that is open, for the service to refuse.
        whose = None if move.verb in DEALERS_VERBS else seat
        turns = view["turns"] or [{"id": "none", "seat": None, "actions": []}]
        turn = next((turn for turn in turns if turn["seat"] == whose), turns[0])
        if move.verb == Verb.TIMEOUT and turn["seat"] == seat:
            return self.dealer.post(f"demo/{self.path}expire/", turn=turn["id"])
        fields = {"seat": seat, "cards": "".join(move.cards) or None}
        if move.verb in (Verb.BET_OR_RAISE, Verb.BORROW):
            fields["amount"] = move.amount
        given = {name: value for name, value in fields.items() if value is not None}
        after = self._act(turn, action=_action_word(move, turn), **given)
        if move.verb == Verb.BET_OR_RAISE and _raises(after) == _raises(view):
            raise NotAsRecorded(f"Seat {seat} cannot raise: the table took the all-in as a call.")
        return after

    def _act(self, turn: Json, **action: object) -> Json:
        return self.dealer.post(f"{self.path}actions/", turn=turn["id"], **action)


def _refusal(number: int, reason: str) -> Outcome:
    """Report a refused move, with the players named as a hand file names them."""
    return Outcome("refused", refused=number, reason=re.sub(r"[Ss]eat (\d+)", r"p\1", reason))


def _raises(view: Json) -> int:
    """Count the bets and raises of the hand so far."""
    return sum(event["kind"] in ("bet", "raise") for event in view["hand"]["events"])


def _as_a_table_plays_it(record: Record) -> Record:
    """Give a record the first rules if it uses a line that a table of today's would refuse."""
    if not record.terms.old_lines:
        return record
    todays = replace(record, terms=replace(record.terms, old_lines=False))
    if replay(todays).refused == replay(record).refused:
        return todays
    return replace(record, terms=replace(record.terms, old_lines=False, rules=1))


def _report_fields(move: Move, seat: int | None) -> Json:
    """Translate a recorded irregularity into the body of a dealer's report."""
    fields = {
        "kind": move.report,
        "seat": seat,
        "bank": True if move.player == BANK else None,
        "cards": "".join(move.cards) or None,
        "count": move.count,
        "lifted": move.lifted or None,
        "action": next((word for word, verb in VERBS.items() if verb == move.early), None),
        "amount": move.amount or None,
    }
    return {name: value for name, value in fields.items() if value is not None}


def _action_word(move: Move, turn: Json) -> str:
    """Find the API's word for a move: the one that the table offers, if it offers any."""
    if move.verb == Verb.DISCARD:
        return "discard" if move.cards else "stand_pat"
    holder = move.player if move.player < 0 else None
    words = [
        word for word, verb in VERBS.items() if verb == move.verb and HOLDERS.get(word) == holder
    ]
    offered = (each["action"] for each in turn["actions"] if each["action"] in words)
    return next(offered, words[0] if words else "fold")


@contextmanager
def replay_table(demo: Demo) -> Iterator[Callable[[Record], Outcome]]:
    """Yield a function that enters a hand at the replay table, and clear the table afterwards."""
    dealer = demo.staff(REPLAYER)
    path = f"tables/{dealer.get('me/')['tables'][0]['id']}/"
    yield ReplayTable(dealer, demo.staff("demo-supervisor"), path).enter
    dealer.post(f"demo/{path}clear/")
