"""A property: as players come and go at the same seats and kiosks, none sees another's cards.

Every answer and streamed event is kept, with who was signed in at the kiosk that got it. At the end
each card in them is checked against the auditor's record of its hand.
"""

import json
import random
import re
from collections import defaultdict
from dataclasses import dataclass, field

import pytest

from audit.log import checkpoints, sealing
from casino.simulate.wagers import choose
from tables.access import tokens
from tables.gameplay.hand_log import find_finished
from tables.rules import engine
from tables.rules.games import GAMES
from tables.streams import hub
from tables.streams.subscriptions import END, Subscription
from tests.support.events import read_events
from tests.support.floor import PIN, Caller, stakes_of

CARDS = re.compile(r"(?<![\w+/-])(?:[2-9TJQKA][cdhs]|\?\?)+(?![\w+/=-])")
# Between them: a bank, discards, passed cards, up cards, a hidden board, and rows that are set.
MORE_GAMES = ("caribbean", "draw", "anaconda", "baseball", "criss-cross", "chinese")
PLAYERS, KIOSKS, SEATS, HANDS = 4, 2, 3, 3


@dataclass
class Kiosk:
    caller: Caller
    player: int | None = None
    commands: list = field(default_factory=list)  # Each path, body and key that it has sent.


class Room:
    """One table, with more players than seats, and more seats than kiosks."""

    def __init__(self, floor, code, chance):
        self.floor, self.chance = floor, chance
        self.table = floor.table(code, seat_count=SEATS, **stakes_of(GAMES[code]))
        self.path = f"tables/{self.table.id}/"
        players = [floor.player(100_000) for _ in range(PLAYERS)]
        self.cards = {player.id: player.card for player in players}
        self.kiosks = [Kiosk(floor.device()) for _ in range(KIOSKS)]
        self.seated = {}  # Players, by seat.
        self.hands = {}  # Each hand's players, by seat.
        self.streams = {}  # The kiosk of each open stream.
        self.seen = []  # Each answer, with the player who was at its kiosk.
        self.streams_ended = 0

    def send(self, kiosk, method, path, body=None, **more):
        reply = kiosk.caller.send(method, path, body, **more)
        self.seen.append((kiosk.player, reply.body))
        return reply

    def command(self, kiosk, path, **body):
        key = self.chance.randbytes(8).hex()
        kiosk.commands.append((path, body, key))
        answer = self.send(kiosk, "post", path, body, key=key).ok()
        self.feed_streams()
        return answer

    def kiosk_of(self, player):
        """Sign a player in if need be, over whoever is at the kiosk, and open a stream."""
        for kiosk in self.kiosks:
            if kiosk.player == player:
                return kiosk
        kiosk = self.chance.choice(self.kiosks)
        kiosk.player = player
        self.send(kiosk, "post", "kiosk/sign-in/", {"card": self.cards[player], "pin": PIN}).ok()
        token = kiosk.caller.token
        self.streams[Subscription(self.table.id, token, tokens.holder(token), 0)] = kiosk
        return kiosk

    def feed_streams(self):
        """Do the hub's work. A stream is seen by its opener, and by whoever is at its kiosk."""
        told = []
        hub._send_updates(list(self.streams), told.extend)
        for stream, events in told:
            if events == END:
                del self.streams[stream]
                self.streams_ended += 1
                continue
            for event in read_events(events.decode().split("\n")):
                for viewer in {stream.actor.player, self.streams[stream].player}:
                    self.seen.append((viewer, event.data))

    def look_around(self):
        """At any kiosk, look at something, repeat an old command, or sign out."""
        kiosk = self.chance.choice(self.kiosks)
        match self.chance.choice(["me", "hand", "repeat", "sign out"]):
            case "me":
                self.send(kiosk, "get", "me/")
            case "hand":
                self.send(kiosk, "get", f"hands/{self.chance.choice(list(self.hands))}/")
            case "repeat" if kiosk.commands:
                path, body, key = self.chance.choice(kiosk.commands)
                self.send(kiosk, "post", path, body, key=key)
            case "sign out":
                kiosk.player = None
                self.send(kiosk, "post", "kiosk/sign-out/").ok()

    def change_seats(self):
        """Two leave. The one who stood takes a seat, and a leaver takes the other."""
        standing = [player for player in self.cards if player not in self.seated.values()]
        for seat in self.chance.sample(list(self.seated), min(len(self.seated), 2)):
            standing.append(self.seated.pop(seat))
            self.command(self.kiosk_of(standing[-1]), self.table / f"seats/{seat}/leave")
        free = [seat for seat in range(1, SEATS + 1) if seat not in self.seated]
        self.chance.shuffle(free)
        for seat, player in zip(free, standing, strict=False):
            self.seated[seat] = player
            self.command(self.kiosk_of(player), self.table / "seats", seat=seat, amount=2000)

    def play_hand(self):
        view = self.floor.supervisor.post(self.table / "open")
        before, paused = view["last_hand"], False
        while view["last_hand"] == before:
            if view["phase"] == "playing" and not paused:
                self.hands[view["hand"]["number"]] = dict(self.seated)
                paused = self.floor.supervisor.post(self.table / "pause")
            kiosk = self.kiosk_of(self.seated[view["turns"][0]["seat"]])
            view = self.command(kiosk, self.table / "actions", **self.choose_action(kiosk))
            if self.hands and self.chance.random() < 0.5:
                self.look_around()

    def choose_action(self, kiosk):
        view = self.send(kiosk, "get", self.path).ok()
        turn = next(turn for turn in view["turns"] if turn["actions"])
        players = view["hand"]["players"] if view["hand"] else []
        held = next((each["down"] for each in players if each["seat"] == turn["seat"]), [])
        # Nobody skips a hand or stakes much, so that each is dealt and nobody goes broke.
        offers = [
            offer | {"most": offer["least"]}
            for offer in turn["actions"]
            if offer["action"] not in ("skip", "chop")
        ]
        body = choose(offers, lambda count: "".join(self.chance.sample(held, count)), self.chance)
        return body | {"turn": turn["id"]}

    def look_back(self):
        """Each player asks for all that there is of every hand, theirs or not."""
        sealing.seal_backlog()
        checkpoints.sign()
        for player in self.cards:
            kiosk = self.kiosk_of(player)
            self.send(kiosk, "get", f"players/{player}/hands/").ok()
            for number in self.hands:
                status = 200 if player in self.hands[number].values() else 403
                assert self.send(kiosk, "get", f"hands/{number}/").status == status
                assert self.send(kiosk, "get", f"hands/{number}/receipt/").status == status
            self.send(kiosk, "post", "disputes/", {"hand": number, "statement": "Look again."})
            self.send(kiosk, "get", "disputes/").ok()


def cards_by_hand(value, hand=None):
    """Yield each card in an answer, in a field or in a sentence, with the hand that it is under."""
    if isinstance(value, dict):
        if "players" in value and "number" in value:
            hand = value["number"]
        elif isinstance(value.get("hand"), int):
            hand = value["hand"]
        elif isinstance(value.get("hand"), dict):
            hand = value["hand"]["number"]
        for each in value.values():
            yield from cards_by_hand(each, hand)
    elif isinstance(value, list):
        for each in value:
            yield from cards_by_hand(each, hand)
    elif isinstance(value, str):
        for card in re.findall(r"[2-9TJQKA][cdhs]", "".join(CARDS.findall(value))):
            yield hand, card


def dealt_and_shown(number):
    """Replay a hand, and return the cards that each seat ever held, and those ever face up."""
    finished = find_finished(number)
    held, shown = defaultdict(set), set()
    hand = engine.start(finished.terms)
    for move in finished.moves:
        engine.play(hand, move)
        for seat, player in zip(finished.terms.seats, hand.players, strict=True):
            held[seat] |= {*player.down, *player.up}
        shown |= {card for holder in hand.holders for card in holder.up} | {*hand.set_aside}
    return held, shown


@pytest.mark.parametrize(
    "code", ["NT", *(pytest.param(code, marks=pytest.mark.slow) for code in MORE_GAMES)]
)
def test_no_answer_or_stream_has_a_card_that_its_viewer_was_not_dealt_or_shown(
    floor, code, monkeypatch
):
    chance = random.Random(code)
    lots = random.Random(code)  # For the shuffles, and the first button.
    monkeypatch.setattr("secrets.token_bytes", lots.randbytes)
    monkeypatch.setattr("secrets.choice", lots.choice)
    room = Room(floor, code, chance)
    floor.supervisor.post(room.table / "pause")
    for _ in range(HANDS):
        room.change_seats()
        room.play_hand()
    room.change_seats()
    room.look_back()

    allowed, public = defaultdict(set), {}
    for number, players in room.hands.items():
        held, public[number] = dealt_and_shown(number)
        for seat, player in players.items():
            allowed[number, player] = held[seat]
    private = 0
    for viewer, answer in room.seen:
        for number, card in cards_by_hand(answer):
            if card not in public[number]:
                private += 1
                assert card in allowed[number, viewer], (viewer, card, json.dumps(answer))

    # The run had what it is meant to test: hidden cards, old streams, and seats that changed hands.
    assert private or code == "chinese"  # There every card is shown in the end.
    assert room.streams_ended
    assert len({pair for players in room.hands.values() for pair in players.items()}) > SEATS
