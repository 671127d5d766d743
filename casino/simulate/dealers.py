"""A bot that deals a live table of guests, and now and then has something to report."""

import random
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from tables.rules.games import GAMES
from tables.rules.rulings.rulebooks import REPORTS

from ..errors import Failure
from .client import Client, Json, Refused
from .wagers import MOST_ERRORS, TOP_UP_BELOW, buy_in, choose, side_stakes

_MOST_ENTRIES = 2000  # In one hand.
_PREFERRED_ACTIONS = (
    "pay",
    "deal_unseen",
    "deal_bank",
    "deal_board",
    "deal",
    "turn_up",
    "show_bank",
    "show",
    "prove",
)


@dataclass
class BotDealer:
    """The dealer of one live table, who also chooses for its guests."""

    path: str
    dealer: Client
    wanted: int
    rate: float  # The share of hands with an irregularity.
    chance: random.Random = field(default_factory=random.Random)
    hands: dict[int, str] = field(default_factory=dict)
    latencies: list[float] = field(default_factory=list)
    errors: int = 0
    # The cards that have not been named in this hand, and those that a seat is known to hold.
    pack: list[str] = field(default_factory=list)
    exposed: dict[int | None, list[str]] = field(default_factory=dict)

    def play(self, hand_done: Callable[[], None], stop: threading.Event) -> None:
        """Deal the hands that are wanted, cash out the guests, and close the table."""
        view = self.dealer.get(self.path)
        while len(self.hands) < self.wanted and not stop.is_set():
            view = self._play_hand(self._start(view))
            self.hands[view["hand"]["number"]] = view["hand"]["status"]
            hand_done()
        for seat in view["seats"]:
            self.dealer.post(f"{self.path}seats/{seat['seat']}/leave/")
        self.dealer.post(f"{self.path}close/")

    def _start(self, view: Json) -> Json:
        """Shuffle, take the antes or top up short stacks, and start a hand."""
        game = GAMES[view["game"]]
        seats = view["seats"]
        self.pack = self.chance.sample(game.pack, len(game.pack))
        self.exposed = {}
        if game.banked:
            ante = view["stakes"]["min_ante"]
            antes = [
                {
                    "seat": seat["seat"],
                    "amount": ante,
                    "side_stakes": side_stakes(view, ante, self.chance),
                }
                for seat in seats
            ]
            return self.dealer.post(f"{self.path}hands/", antes=antes)
        for seat in seats:
            if seat["stack"] < TOP_UP_BELOW:
                path = f"{self.path}seats/{seat['seat']}/add-on/"
                self.dealer.post(path, amount=buy_in(self.chance, view["chip"]), paid_in="cash")
        may_straddle = view["straddle"]["next"] if view["straddle"] else []
        if may_straddle and self.chance.random() < 0.5:
            self.dealer.post(f"{self.path}seats/{self.chance.choice(may_straddle)}/straddle/")
        return self.dealer.post(f"{self.path}hands/")

    def _play_hand(self, view: Json) -> Json:
        """Play a hand to its end, perhaps with irregularities, and return the table's view."""
        irregular = self.chance.random() < self.rate
        for _ in range(_MOST_ENTRIES):
            if not view["turns"]:
                return view
            try:
                ruled = None
                if irregular and self.chance.random() < 0.5:
                    ruled = self._report(view)
                if ruled:
                    view = ruled
                    irregular = self.chance.random() < 0.3
                else:
                    view = self._act(view)
            except Refused as refusal:
                print(refusal, file=sys.stderr)
                self.errors += 1
                if self.errors >= MOST_ERRORS:
                    raise
                view = self.dealer.get(self.path)
        raise Failure(f"Hand {view['hand']['number']} does not end.")

    def _act(self, view: Json) -> Json:
        """Answer one open turn: the dealer's own, or else that of the lowest seat."""
        turn = min(view["turns"], key=lambda turn: turn["seat"] or 0)
        if turn["seat"]:
            body = choose(turn["actions"], lambda count: "??" * count, self.chance, view["chip"])
            if "cards" in body:
                self.exposed.pop(turn["seat"], None)
        else:
            offered = {each["action"]: each for each in reversed(turn["actions"])}
            choice = next(offered[action] for action in _PREFERRED_ACTIONS if action in offered)
            if "run_twice" in offered and self.chance.random() < 0.5:
                choice = offered["run_twice"]
            body = self._handle_cards(view["hand"], choice)
        began = time.perf_counter()
        view = self.dealer.post(f"{self.path}actions/", turn=turn["id"], **body)
        self.latencies.append(time.perf_counter() - began)
        return view

    def _handle_cards(self, hand: Json, choice: Json) -> Json:
        """Build the body of a dealer's action, naming cards from the pack if it needs any."""
        action = choice["action"]
        seat = choice["seat"]
        body = {"action": action}
        if seat:
            body["seat"] = seat
        if action in ("deal", "deal_bank"):
            return body | {"cards": self.pack.pop()}  # What is face down next goes unseen.
        if not choice["cards"] or action == "prove":
            return body
        holder = next(
            (player for player in hand["players"] if player["seat"] == seat), hand["bank"]
        )
        held = [*holder["up"], *self.exposed.get(seat, [])] if action.startswith("show") else []
        cards = held + [self.pack.pop() for _ in range(choice["cards"] - len(held))]
        return body | {"cards": "".join(cards)}

    def _act_and_undo(self, view: Json) -> Json | None:
        """Enter a player's action by mistake, and take it back. Return None if none is due."""
        turns = view["turns"]
        if len(turns) != 1 or not turns[0]["seat"]:
            return None
        pack_before = list(self.pack)
        exposed_before = dict(self.exposed)
        view = self._act(view)
        self.pack = pack_before
        self.exposed = exposed_before
        return self.dealer.post(f"{self.path}undo/", turn=view["turns"][0]["id"])

    def _report(self, view: Json) -> Json | None:
        """Report something at random, if a preview says that it can have happened now."""
        kind = self.chance.choice([*REPORTS, "slip"])
        if kind == "slip":
            return self._act_and_undo(view)
        hand = view["hand"]
        seat = self.chance.choice(hand["players"])["seat"]
        card = self.pack[-1]
        number = self.chance.randint(1, 5)
        details: dict[str, Json] = {
            "exposed": {"seat": seat, "cards": card, "count": number},
            "count": {"seat": seat, "count": number, "lifted": self.chance.random() < 0.5},
            "misdealt": {},
            "early": {"seat": seat, "action": self.chance.choice(["fold", "call"])},
            "miscount": {
                "seat": view["turns"][0]["seat"] or seat,
                "cards": "????",
                "count": number,
            },
            "ask": {"seat": seat, "count": 2},
        }
        report = {"hand": hand["number"], "kind": kind} | details.get(kind, {"cards": card})
        try:
            self.dealer.post(f"{self.path}reports/preview/", **report)
        except Refused as refusal:
            if refusal.status >= 500:
                raise
            return None
        view = self.dealer.post(f"{self.path}reports/", **report)
        if kind in ("exposed", "faced"):
            self.pack.pop()
        if view["hand"]["rulings"][-1]["effect"] == "keep":
            self.exposed.setdefault(seat, []).append(card)
        elif kind == "miscount":
            self.exposed.pop(report["seat"], None)
        return view
