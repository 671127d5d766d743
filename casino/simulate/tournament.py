"""Bots that play one electronic tournament to its winner, each at a kiosk of its own."""

import random
import secrets
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from ..errors import Failure
from .client import Client, Demo, Json, Refused
from .wagers import MOST_ERRORS, choose

_ENTRY = 2000
_FEE = 200
_LEVEL_SECONDS = 10
_BIG_BLINDS = (200, 400, 600, 1000, 2000, 3000, 5000, 10_000)
_THREADS = 6
_LOOK_SECONDS = 0.3
_STALL_SECONDS = 120


@dataclass
class _Bot:
    """A player at a kiosk."""

    id: int
    card: str
    pin: str
    kiosk: Client

    def sign_in(self) -> None:
        self.kiosk.post("kiosk/sign-in/", card=self.card, pin=self.pin)

    def look(self, path: str) -> Json:
        """Fetch a table. A bot that waited long for a large field to enter signs in again."""
        view = self.kiosk.get(path)
        if view["your_seat"] is None and self.kiosk.get("me/")["player"] is None:
            self.sign_in()
            return self.kiosk.get(path)
        return view


@dataclass
class _Field:
    """The bots, and the tables at which they now play."""

    supervisor: Client
    bots: dict[int, _Bot]
    tables: list[int] = field(default_factory=list)
    stop: threading.Event = field(default_factory=threading.Event)
    chance: random.Random = field(default_factory=random.Random)
    refusals: list[str] = field(default_factory=list)
    acted_at: float = field(default_factory=time.monotonic)

    def play(self, share: int) -> None:
        """Play at one thread's share of the tables, until told to stop."""
        try:
            while not self.stop.is_set():
                acted = [
                    self._play_at(f"tables/{each}/")
                    for each in self.tables
                    if each % _THREADS == share
                ]
                if not any(acted):
                    time.sleep(_LOOK_SECONDS)
        finally:
            self.stop.set()

    def _play_at(self, path: str) -> bool:
        """Answer the turns of the hand in play at a table, and say whether there were any."""
        view = self.supervisor.get(path)
        if not view["turns"]:
            return False
        hand = view["hand"]["number"]
        bots = {seat["seat"]: self.bots[seat["player"]] for seat in view["seats"]}
        try:
            while view["turns"] and view["hand"]["number"] == hand and not self.stop.is_set():
                view = self._answer(bots[view["turns"][0]["seat"]], path)
        except Refused as refusal:
            print(refusal, file=sys.stderr)
            self.refusals.append(refusal.detail)
        self.acted_at = time.monotonic()
        return True

    def _answer(self, bot: _Bot, path: str) -> Json:
        view = bot.look(path)
        turn = next((turn for turn in view["turns"] if turn["actions"]), None)
        if turn is None:
            return view
        # No action of hold'em names cards.
        action = choose(turn["actions"], lambda count: "", self.chance, view["chip"])
        return bot.kiosk.post(f"{path}actions/", turn=turn["id"], **action)


def play_tournament(demo: Demo, entries: int, one_out: Callable[[], None]) -> Json:
    """Enter bots in a new tournament, play it out, and return its totals.

    ``paid`` is read from the bots' accounts, which held nothing once they had entered.
    """
    supervisor = demo.staff("demo-supervisor")
    cashier = demo.staff("demo-cashier")
    path = f"tournaments/{_new_tournament(supervisor, entries)}/"
    with ThreadPoolExecutor(2) as pool:
        added = pool.map(lambda _: _enter_a_bot(demo, supervisor, cashier, path), range(entries))
        bots = _Field(supervisor, {bot.id: bot for bot in added})
    with ThreadPoolExecutor(_THREADS) as pool:
        playing = [pool.submit(bots.play, share) for share in range(_THREADS)]
        try:
            view = _watch(bots, path, one_out)
        finally:
            bots.stop.set()
        for thread in playing:
            thread.result()
    return {
        "entries": view["entries"],
        "places": sum(each["place"] is not None for each in supervisor.every(f"{path}entries/")),
        "pool": view["pool"],
        "paid": sum(cashier.get(f"players/{number}/")["balance"] for number in bots.bots),
        "errors": len(bots.refusals) + (view["status"] != "finished"),
    }


def _watch(bots: _Field, path: str, one_out: Callable[[], None]) -> Json:
    """Keep the list of tables up to date until the tournament ends, and return its last view."""
    left = len(bots.bots)
    while True:
        view = bots.supervisor.get(path)
        bots.tables = [table["id"] for table in view["tables"]]
        for _ in range(left - view["players_left"]):
            one_out()
        left = view["players_left"]
        if view["ended_at"] or bots.stop.is_set() or len(bots.refusals) >= MOST_ERRORS:
            return view
        if time.monotonic() - bots.acted_at > _STALL_SECONDS:
            raise Failure(f"{view['name']} has stood still for {_STALL_SECONDS} seconds.")
        time.sleep(1)


def _new_tournament(supervisor: Client, entries: int) -> int:
    made = supervisor.post(
        "tournaments/",
        name=f"Bots {secrets.token_hex(4)}",
        game="NT",
        kind="electronic",
        most_players=entries,
        entry=_ENTRY,
        fee=_FEE,
        levels=[{"seconds": _LEVEL_SECONDS, "small": big // 2, "big": big} for big in _BIG_BLINDS],
        clock_seconds=600,  # A large field waits long for its few threads.
        pause_seconds=0,
    )
    number: int = made["id"]
    return number


def _enter_a_bot(demo: Demo, supervisor: Client, cashier: Client, path: str) -> _Bot:
    name = f"Demo bot {secrets.token_hex(5)}"
    pin = f"{secrets.randbelow(10**6):06}"
    player = cashier.post("players/", name=name, pin=pin)
    cashier.post(f"players/{player['id']}/deposits/", amount=_ENTRY + _FEE)
    code = supervisor.post("devices/", name=name)["code"]
    kiosk = Client(supervisor.http, demo.anonymous.post("devices/enrol/", code=code)["token"])
    bot = _Bot(player["id"], player["card"], pin, kiosk)
    bot.sign_in()
    kiosk.post(f"{path}entries/")
    return bot
