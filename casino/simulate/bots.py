"""Bots at electronic tables, and the run that sets bots of either kind to play."""

import random
import secrets
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from tables.rules.games import GAMES

from ..errors import Failure
from .client import Client, Demo, Json, Refused
from .dealers import BotDealer
from .wagers import MOST_ERRORS, TOP_UP_BELOW, buy_in, choose, side_stakes

_STAKES = {
    "small_blind": 100,
    "big_blind": 200,
    "blind": 100,
    "ante": 25,
    "bring_in": 50,
    "min_ante": 100,
    "max_ante": 1000,
}
_HOUSE = {"point": 100, "match_cap": 2000}
_MOST_SEATS = 6
_STRADDLE_CHANCE = 0.02  # For each seat, at each step of play.
_BANKROLL = 10**11
_STALL_SECONDS = 30


@dataclass
class BotTable:
    """An electronic table of bots, with a kiosk for each of its seats."""

    path: str
    supervisor: Client
    kiosks: dict[int, Client]
    wanted: int
    chance: random.Random = field(default_factory=random.Random)
    hands: dict[int, str] = field(default_factory=dict)  # The last status seen of each.
    latencies: list[float] = field(default_factory=list)
    errors: int = 0

    def play(self, hand_done: Callable[[], None], stop: threading.Event) -> None:
        """Open the table, play the hands that are wanted, and close it.

        It ends early if ``stop`` is set, or after too many refusals.
        """
        view = self.supervisor.post(f"{self.path}open/")
        moved = time.monotonic()
        while view["status"] != "closed":
            self._note_hands(view, hand_done)
            finished = len(self.hands) >= self.wanted or self.errors >= MOST_ERRORS
            version = view["version"]
            try:
                if view["status"] == "open" and (finished or stop.is_set()):
                    view = self.supervisor.post(f"{self.path}close/")
                elif stop.is_set() or self.errors >= MOST_ERRORS:
                    return  # The clocks finish the hand, and then the table closes.
                else:
                    view = self._step(view)
            except Refused as refusal:
                print(refusal, file=sys.stderr)
                self.errors += 1
                view = self.supervisor.get(self.path)
            if view["version"] != version:
                moved = time.monotonic()
            elif time.monotonic() - moved > _STALL_SECONDS:
                raise Failure(f"{view['name']} has stood still for {_STALL_SECONDS} seconds.")
        self._note_hands(view, hand_done)

    def _note_hands(self, view: Json, hand_done: Callable[[], None]) -> None:
        """Record each hand's status, and call ``hand_done`` once for each that has ended."""
        hand = view["hand"]
        last = view["last_hand"]
        if hand:
            self.hands.setdefault(hand["number"], "playing")
        if last and self.hands.get(last, "playing") == "playing":
            self.hands[last] = hand["status"] if hand["number"] == last else "settled"
            hand_done()

    def _step(self, view: Json) -> Json:
        """Top up or bring back one seat, or else answer one turn. Return the table's new view."""
        for seat in view["seats"]:
            kiosk = self.kiosks[seat["seat"]]
            path = f"{self.path}seats/{seat['seat']}/"
            if seat["stack"] < TOP_UP_BELOW and not seat["in_hand"]:
                return kiosk.post(f"{path}add-on/", amount=buy_in(self.chance, view["chip"]))
            may_straddle = view["straddle"] and not seat["straddles"]
            if may_straddle and self.chance.random() < _STRADDLE_CHANCE:
                return kiosk.post(f"{path}straddle/")
            if seat["sitting_out"]:
                return kiosk.post(f"{path}come-back/")
        if not view["turns"]:
            time.sleep(0.05)
            return self.supervisor.get(self.path)
        seat = self.chance.choice(view["turns"])["seat"]
        own = self.kiosks[seat].get(self.path)
        turn = next((turn for turn in own["turns"] if turn["seat"] == seat), None)
        if turn is None:
            return own
        players = own["hand"]["players"] if own["hand"] else []
        down: list[str] = next((player["down"] for player in players if player["seat"] == seat), [])
        action = choose(
            turn["actions"],
            lambda count: "".join(self.chance.sample(down, count)),
            self.chance,
            own["chip"],
        )
        if action["action"] == "ante":
            action["side_stakes"] = self._side_stakes(own, seat, action["amount"])
        began = time.perf_counter()
        answer = self.kiosks[seat].post(f"{self.path}actions/", turn=turn["id"], **action)
        self.latencies.append(time.perf_counter() - began)
        return answer

    def _side_stakes(self, view: Json, seat: int, ante: int) -> dict[str, int]:
        """Pick the side bets to go with an ante, or none if the stack would not cover them."""
        stakes = side_stakes(view, ante, self.chance)
        stack = next(each["stack"] for each in view["seats"] if each["seat"] == seat)
        to_play = ante * GAMES[view["game"]].the_bank.antes_to_play(view["house"])
        return stakes if to_play + sum(stakes.values()) <= stack else {}


def play_with_bots(
    demo: Demo,
    code: str,
    hands: int,
    tables: int,
    rate: float | None,
    hand_done: Callable[[], None],
    house: Json | None = None,
) -> Json:
    """Play hands of one game, shared among new tables, and return the run's totals.

    With a ``rate`` the tables are live, and that share of the hands has an irregularity.
    ``house`` are options for the tables, besides the bots' usual ones.
    """
    supervisor = demo.staff("demo-supervisor")
    cashier = demo.staff("demo-cashier")
    games = {game["code"].lower(): game for game in supervisor.get("games/")["results"]}
    game = games.get(code.lower())
    if game is None:
        codes = ", ".join(game["code"] for game in games.values())
        raise Failure(f"There is no game {code!r}. There are: {codes}.")
    options = [option["name"] for option in game["options"]]
    game["house"] = {name: _HOUSE[name] for name in options if name in _HOUSE} | (house or {})
    tables = min(tables, hands)
    hands_each, left_over = divmod(hands, tables)
    bots: list[BotTable | BotDealer] = []
    for number in range(tables):
        share = hands_each + 1 if number < left_over else hands_each
        if rate is None:
            bots.append(_set_up_electronic(demo, supervisor, cashier, game, share))
        else:
            bots.append(_set_up_live(demo, supervisor, game, share, rate))
    began = time.perf_counter()
    stop = threading.Event()
    with ThreadPoolExecutor(tables) as pool:
        try:
            list(pool.map(lambda table: table.play(hand_done, stop), bots))
        finally:
            stop.set()
    seconds = time.perf_counter() - began
    latencies = sorted(each for table in bots for each in table.latencies)
    statuses = [status for table in bots for status in table.hands.values()]
    return {
        "hands": len(statuses),
        "void": statuses.count("void"),
        "actions": len(latencies),
        "errors": sum(table.errors for table in bots),
        "actions_per_s": round(len(latencies) / seconds, 1),
        "p99_ms": round(1000 * latencies[int(0.99 * len(latencies))], 1) if latencies else None,
    }


def _new_table(supervisor: Client, game: Json, kind: str) -> Json:
    return supervisor.post(
        "tables/",
        name=f"Bots {secrets.token_hex(4)}",
        kind=kind,
        game=game["code"],
        seat_count=min(game["most_seats"], _MOST_SEATS),
        stakes={name: amount for name, amount in _STAKES.items() if name in game["stakes"]},
        house=game["house"],
        pause_seconds=0,
    )


def _set_up_live(demo: Demo, supervisor: Client, game: Json, hands: int, rate: float) -> BotDealer:
    """Create a live table, sign on a new dealer, and fill the seats with guests."""
    table = _new_table(supervisor, game, "live")
    session = demo.anonymous.post("staff/sign-in/", **supervisor.post("demo/dealers/"))
    dealer = Client(supervisor.http, session["token"])
    bot = BotDealer(f"tables/{table['id']}/", dealer, wanted=hands, rate=rate)
    bot.dealer.post(f"{bot.path}sign-on/")
    bot.dealer.post(f"{bot.path}open/")
    for _ in range(table["seat_count"]):
        bot.dealer.post(
            f"{bot.path}seats/", amount=buy_in(bot.chance, table["chip"]), paid_in="cash"
        )
    return bot


def _set_up_electronic(
    demo: Demo, supervisor: Client, cashier: Client, game: Json, hands: int
) -> BotTable:
    """Create an electronic table, and fill each seat with a new player at a new kiosk."""
    table = _new_table(supervisor, game, "electronic")
    bots = BotTable(f"tables/{table['id']}/", supervisor, kiosks={}, wanted=hands)
    supervisor.post(f"{bots.path}open/")
    supervisor.post(f"{bots.path}pause/")  # So that all are seated before the first deal.
    for seat in range(1, table["seat_count"] + 1):
        name = f"Demo bot {table['id']}-{seat}"
        pin = f"{secrets.randbelow(10**6):06}"
        player = cashier.post("players/", name=name, pin=pin)
        cashier.post(f"players/{player['id']}/deposits/", amount=_BANKROLL)
        code = supervisor.post("devices/", name=name)["code"]
        kiosk = Client(supervisor.http, demo.anonymous.post("devices/enrol/", code=code)["token"])
        kiosk.post("kiosk/sign-in/", card=player["card"], pin=pin)
        kiosk.post(f"{bots.path}seats/", seat=seat, amount=buy_in(bots.chance, table["chip"]))
        bots.kiosks[seat] = kiosk
    return bots
