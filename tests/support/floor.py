"""The people of a casino, each with a client, who set things up through the API alone."""

import json
import uuid
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import count

from django.test import Client
from django.test.client import ClientHandler

from audit.actors import SYSTEM, Role
from audit.identity import staff
from tests.support import contract

BLINDS = {"small_blind": 1, "big_blind": 2}
ANTES = {"min_ante": 10, "max_ante": 100}
STAKES = {"caribbean": ANTES, "NT": BLINDS, "draw": {"blind": 1}, "chinese": {}}
STAKES["three-card"] = ANTES
JACKPOT = {"name": "Jackpot", "stake": 3, "share": 7100, "seed": 1000, "approval_above": 500}
JACKPOT |= {"four_of_a_kind": 300, "full_house": 100, "flush": 50}
PIN = "0417"
BORN = "1980-02-29"
_numbers = count(1)


def _stacks(chips):
    return [{"value": value, "count": number} for value, number in chips.items()]


def stakes_of(game):
    """Small stakes that suit any game."""
    stakes = BLINDS | ANTES | {"ante": 1, "blind": 1, "bring_in": 1}
    house = {"point": 1} if game.has_option("point") else {}
    return {"stakes": {n: v for n, v in stakes.items() if n in game.stakes}, "house": house}


@cache
def _handler():
    handler = ClientHandler()
    handler.load_middleware()  # It lists every static file, so it is done once.
    return handler


def client():
    made = Client()
    made.handler = _handler()
    return made


def in_process(method, path, content, headers):
    kind = headers.pop("Content-Type")
    response = client().generic(method.upper(), path, content, kind, headers=headers)
    return response.status_code, response.headers, response.getvalue()


@dataclass
class Reply:
    status: int
    headers: object
    body: dict

    def ok(self):
        assert self.status < 300, self.body
        return self.body


@dataclass
class Caller:
    transport: object
    token: str | None = None
    id: int | None = None
    card: str | None = None
    username: str | None = None
    password: str | None = None
    received: list = field(default_factory=list, repr=False)

    def send(self, method, path, body=None, key=None, headers=None):
        path = f"/api/v1/{path}"
        sent = {"Content-Type": "application/json", "Idempotency-Key": key or str(uuid.uuid4())}
        sent |= {"Authorization": f"Bearer {self.token}"} if self.token else {}
        content = body if isinstance(body, bytes) else json.dumps(body or {}).encode()
        status, answered, raw = self.transport(
            method, path, content if method != "get" else b"", sent | (headers or {})
        )
        is_json = answered["Content-Type"].endswith("json")
        reply = Reply(status, answered, json.loads(raw) if is_json else raw.decode())
        contract.check(method, path, status, answered["Content-Type"], reply.body)
        self.received.append(raw.decode())
        return reply

    def get(self, path):
        return self.send("get", path).ok()

    def post(self, path, **body):
        return self.send("post", path, body).ok()

    def refused(self, path, **body):
        """The code of the problem that a command gets."""
        reply = self.send("post", path, body)
        assert 400 <= reply.status < 500, reply.body
        return reply.body["code"]

    @property
    def balance(self):
        return self.get(f"players/{self.id}/")["balance"]


class Floor:
    def __init__(self, transport=in_process):
        self.transport = transport
        self.anonymous = Caller(transport)

    def hire(self, role):
        username = f"demo-{role}-{next(_numbers)}"
        staff.add_staff(SYSTEM, username, Role(role), "a password")
        return self.sign_in(username, "a password")

    def sign_in(self, username, password):
        session = self.anonymous.post("staff/sign-in/", username=username, password=password)
        return Caller(
            self.transport, session["token"], session["staff"]["id"], None, username, password
        )

    supervisor = cached_property(lambda self: self.hire("supervisor"))
    cashier = cached_property(lambda self: self.hire("cashier"))
    manager = cached_property(lambda self: self.hire("supervisor"))  # The second signature.
    auditor = cached_property(lambda self: self.hire("auditor"))

    @property
    def requests(self):
        """What waits for a second signature, oldest first."""
        return [
            item for item in self.auditor.get("to-sign/")["results"] if item["kind"] == "request"
        ]

    def sign(self):
        """Give the second signature to the latest request."""
        return self.manager.post(f"requests/{self.requests[-1]['number']}/sign/")

    def refuse(self, reason="It is wrong."):
        return self.manager.post(f"requests/{self.requests[-1]['number']}/refuse/", reason=reason)

    def open_drawer(self, cashier=None, float_cash=0):
        """The id of a new drawer, under both signatures."""
        opened = (cashier or self.cashier).post("drawers/", float_cash=float_cash)
        self.sign()
        return opened["drawer"]

    def close_drawer(self, drawer, cash, chips=0, cashier=None):
        (cashier or self.cashier).post(f"drawers/{drawer}/count/", cash=cash, chips=chips)
        self.sign()
        return next(
            each for each in self.auditor.get("drawers/")["results"] if each["id"] == drawer
        )

    def report(self, name):
        return self.auditor.get(f"figures/?report={name}")

    def jackpot(self, **terms):
        """The id of a new jackpot, under both signatures."""
        jackpot = self.supervisor.post("jackpots/", **JACKPOT | terms)["id"]
        self.sign()
        return jackpot

    def device(self, **details):
        added = self.supervisor.post("devices/", name=f"Device {uuid.uuid4()}", **details)
        token = self.anonymous.post("devices/enrol/", code=added["code"])["token"]
        return Caller(self.transport, token, added["device"]["id"])

    def player(self, deposit=1000, **details):
        """A kiosk with a new player signed in."""
        name = f"Demo player {next(_numbers)}"
        player = self.cashier.post("players/", name=name, pin=PIN, birth_date=BORN, **details)
        if deposit:
            self.cashier.post(f"players/{player['id']}/deposits/", amount=deposit)
        kiosk = self.device()
        kiosk.post("kiosk/sign-in/", card=player["card"], pin=PIN)
        return Caller(self.transport, kiosk.token, player["id"], player["card"])

    def table(self, game="NT", kind="electronic", **setup):
        setup.setdefault("stakes", STAKES.get(game, {"ante": 1}))
        setup.setdefault("pause_seconds", 0)
        setup.setdefault("name", f"Table {uuid.uuid4().hex[:8]}")
        view = self.supervisor.post("tables/", kind=kind, game=game, **setup)
        table = Felt(self, view["id"])
        self.supervisor.post(table / "open")
        if kind == "live":
            table.dealer = self.hire("dealer")
            table.dealer.post(table / "sign-on")
        return table

    def electronic(self, players=3, game="NT", stack=200, *, paused=False, **setup):
        """A table whose players all sat down before the first deal."""
        table = self.table(game, **setup)
        self.supervisor.post(table / "pause")
        for seat in range(1, players + 1):
            table.sit(seat, stack)
        if not paused:
            self.supervisor.post(table / "open")
        return table

    def live(self, players=3, game="NT", stack=200, **setup):
        """A table of guests."""
        table = self.table(game, "live", **setup)
        for seat in range(1, players + 1):
            table.dealer.post(table / "seats", seat=seat, amount=stack, paid_in="cash")
        return table

    @property
    def books(self):
        return self.auditor.get("books/")["balances"]


@dataclass
class Felt:
    """One table. ``table / "open"`` is the path of one of its routes."""

    floor: Floor
    id: int
    dealer: Caller | None = None
    kiosks: dict = field(default_factory=dict)

    def __truediv__(self, route):
        return f"tables/{self.id}/{route}/"

    def view(self, viewer=None):
        return (viewer or self.dealer or self.floor.supervisor).get(f"tables/{self.id}/")

    @property
    def turn(self):
        return self.view()["turns"][0]

    @property
    def stacks(self):
        return {seat["seat"]: seat["stack"] for seat in self.view()["seats"]}

    def seat(self, number):
        return next(seat for seat in self.view()["seats"] if seat["seat"] == number)

    def sit(self, seat, amount=200, **details):
        self.kiosks[seat] = self.floor.player()
        return self.kiosks[seat].post(self / "seats", seat=seat, amount=amount, **details)

    def try_to(self, action, **fields):
        """Answer the first open turn, as the dealer or else as its own seat."""
        turn = self.turn
        actor = self.dealer or self.kiosks[turn["seat"]]
        return actor.send(
            "post", self / "actions", {"turn": turn["id"], "action": action, **fields}
        )

    def act(self, action, **fields):
        return self.try_to(action, **fields).ok()

    def count(self, chips, **more):
        """Count the tray, under both signatures."""
        self.dealer.post(self / "counts", chips=_stacks(chips), **more)
        number = self.dealer.get(self / "tray")["count"]["id"]
        self.floor.supervisor.post(self / "counts/sign", count=number)
        return number

    def slip(self, kind, chips, *signers):
        slip = self.floor.supervisor.post("slips/", table=self.id, kind=kind, chips=_stacks(chips))
        for signer in signers:
            slip = signer.post(f"slips/{slip['number']}/sign/")
        return slip

    def caribbean(self, bank, hands, ante=10, *, pay=True):
        """A live round in which each of these seats makes the side bet, and calls."""
        antes = [{"seat": seat, "amount": ante, "side_bet": True} for seat in hands]
        self.dealer.post(self / "hands", antes=antes)
        self.act("deal_unseen")
        self.act("deal_bank", cards=bank)
        for _ in hands:
            self.act("call")
        self.act("show_bank")
        for seat, cards in hands.items():
            view = self.act("show", seat=seat, cards=cards)
        return self.act("pay") if pay else view

    def all_in_for_a_flush(self, all_in, flop="2h7h9d"):
        """Live hold'em for two, up to its payment. With 9h for 9d, seat 1 would have won."""
        self.dealer.post(self / "hands", button=2)
        self.act("deal_unseen")
        self.act("raise", amount=all_in)
        self.act("call")
        for board in (flop, "3c", "Jd"):
            self.act("deal_board", cards=board)
        self.act("show", seat=1, cards="Ah4h")
        self.act("show", seat=2, cards="KsKd")

    def play_hand(self, *preferred):
        """Play the hand to its end, each taking the first of these actions that is legal."""
        view = self.view()
        number = view["hand"]["number"]
        while view["last_hand"] != number:
            actor = self.dealer or self.kiosks[view["turns"][0]["seat"]]
            turn = self.view(actor)["turns"][0]
            legal = [choice["action"] for choice in turn["actions"]]
            action = next(each for each in preferred if each in legal)
            view = actor.post(self / "actions", turn=turn["id"], action=action)
        return view
