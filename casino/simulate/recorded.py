"""Entering recorded hands at a live table, as its dealer would."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass

from tables.rules.moves import BANK, BOARD, DEALERS_VERBS, Move, Verb
from tables.rules.notation.reading import Record
from tables.rules.replay import Outcome, script, written_stacks

from ..demo.access import REPLAYER
from .client import Client, Demo, Json, Refused

# The API's words for each verb. The first is sent where the table offers none of them.
_WORDS = {
    Verb.FOLD: ("fold", "surrender"),
    Verb.CHECK_OR_CALL: ("call", "check"),
    Verb.BET_OR_RAISE: ("raise", "bet"),
}
_SUFFIXES = {BANK: "_bank", BOARD: "_board"}


@dataclass
class ReplayTable:
    dealer: Client
    supervisor: Client
    path: str

    def enter(self, record: Record) -> Outcome:
        number, terms = 0, asdict(record.terms)
        del terms["seats"], terms["decimals"]
        try:
            view = self.dealer.post(f"demo/{self.path}stage/", **terms)
            for number, move in script(record):  # noqa: B007  (A refusal reports the number.)
                view = self._make(view, move)
        except Refused as refusal:
            if refusal.status >= 500:
                raise
            reason = re.sub(r"[Ss]eat (\d+)", r"p\1", refusal.detail)
            return Outcome("refused", refused=number, reason=reason)
        if view["hand"]["status"] == "awaiting_payment":
            view = self._act(view["turns"][0], action="pay")
        if view["hand"]["status"] == "playing":
            return Outcome("unfinished")
        stacks = [seat["stack"] for seat in view["seats"]]
        return Outcome(view["hand"]["status"], written_stacks(record, stacks))

    def _make(self, view: Json, move: Move) -> Json:
        seat = move.player + 1 if move.player >= 0 else None
        if move.verb == Verb.VOID:
            number = view["hand"]["number"]
            return self.supervisor.post(f"{self.path}void/", hand=number, reason="As recorded.")
        if move.verb == Verb.RECOUNT:
            return self.dealer.post(f"{self.path}seats/{seat or 0}/recount/", stack=move.amount)
        # A move out of turn is sent against the turn that is open, for the service to refuse.
        whose = None if move.verb in DEALERS_VERBS else seat
        turns = view["turns"] or [{"id": "none", "seat": None, "actions": []}]
        turn = next((turn for turn in turns if turn["seat"] == whose), turns[0])
        if move.verb == Verb.TIMEOUT and turn["seat"] == seat:
            return self.dealer.post(f"demo/{self.path}expire/", turn=turn["id"])
        fields = {"seat": seat, "cards": "".join(move.cards) or None}
        if move.verb == Verb.BET_OR_RAISE:
            fields["amount"] = move.amount
        given = {name: value for name, value in fields.items() if value is not None}
        return self._act(turn, action=_word(move, turn), **given)

    def _act(self, turn: Json, **action: object) -> Json:
        return self.dealer.post(f"{self.path}actions/", turn=turn["id"], **action)


def _word(move: Move, turn: Json) -> str:
    if move.verb in DEALERS_VERBS:
        return move.verb.name.lower() + _SUFFIXES.get(move.player, "")
    words = _WORDS.get(move.verb, _WORDS[Verb.FOLD])
    return next((each["action"] for each in turn["actions"] if each["action"] in words), words[0])


@contextmanager
def replay_table(demo: Demo) -> Iterator[Callable[[Record], Outcome]]:
    dealer = demo.staff(REPLAYER)
    path = f"tables/{dealer.get('me/')['tables'][0]['id']}/"
    yield ReplayTable(dealer, demo.staff("demo-supervisor"), path).enter
    dealer.post(f"demo/{path}clear/")
