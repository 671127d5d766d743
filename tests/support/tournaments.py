"""A tournament, set up and played through the API."""

import uuid
from dataclasses import dataclass, field

from tables.tournaments import running
from tests.support.floor import Felt, Floor

LEVELS = [
    {"seconds": 600, "small": 25, "big": 50},
    {"seconds": 600, "small": 50, "big": 100},
    {"seconds": 300},
    {"seconds": 600, "small": 100, "big": 200},
]
TERMS = {"game": "NT", "chips": 1000, "entry": 100, "fee": 10, "levels": LEVELS, "pause_seconds": 0}


@dataclass
class Event:
    """One tournament. ``event / "draw"`` is the path of one of its routes."""

    floor: Floor
    id: int
    kiosks: dict = field(default_factory=dict)  # By the entry's number.
    dealers: dict = field(default_factory=dict)  # By the table's id.

    def __truediv__(self, route):
        return f"tournaments/{self.id}/{route}/"

    @property
    def view(self):
        return self.floor.supervisor.get(f"tournaments/{self.id}/")

    @property
    def entries(self):
        listed = self.floor.supervisor.get(f"{self / 'entries'}?limit=500")["results"]
        return {each["number"]: each for each in listed}

    def column(self, name):
        return {number: each[name] for number, each in self.entries.items()}

    def direct(self, route, **body):
        return self.floor.supervisor.post(self / route, **body)

    def enter(self, kiosk=None):
        kiosk = kiosk or self.floor.player()
        ticket = kiosk.post(self / "entries")
        self.kiosks[ticket["number"]] = kiosk
        return ticket

    def tick(self):
        running.tick(self.id)

    def table(self, number=1):
        """An open table, by its number in the tournament, with its dealer or its kiosks."""
        (found,) = [each for each in self.view["tables"] if each["number"] == number]
        table = Felt(self.floor, found["id"])
        table.kiosks = {seat: self.kiosks[entry] for seat, entry in self.seats(number).items()}
        if self.view["terms"]["kind"] == "live":
            table.dealer = self.dealers.setdefault(table.id, None) or self.floor.hire("dealer")
            self.dealers[table.id] = table.dealer
            table.dealer.post(table / "sign-on")
        return table

    def seats(self, table=1):
        """The numbers of the entries at a table, by seat."""
        here = (each for each in self.entries.values() if each["table_number"] == table)
        return dict(sorted((each["seat"], each["number"]) for each in here))

    def knock_out(self, table=1):
        """A live table's first seat goes out to its last. Returns both entries."""
        seats = self.seats(table)
        felt = self.table(table)
        felt.dealer.post(felt / "knockouts", out=[{"seat": min(seats), "by": [max(seats)]}])
        return seats[min(seats)], seats[max(seats)]

    def sign_all(self):
        while self.floor.requests:
            self.floor.sign()


def set_up(floor, players=0, kind="electronic", **terms):
    """A tournament that these many have entered. With no other limit, it is then full."""
    terms = TERMS | {"name": f"Event {uuid.uuid4().hex[:6]}", "most_players": players} | terms
    event = Event(floor, floor.supervisor.post("tournaments/", kind=kind, **terms)["id"])
    if terms.get("guarantee"):
        floor.sign()
    for _ in range(players):
        event.enter()
    return event


def live(floor, players, **terms):
    event = set_up(floor, players, "live", **terms)
    event.direct("clock/start")
    return event


def shove(table):
    """Play an electronic table's hand out, with everybody all-in."""
    view = table.view()
    number = view["hand"]["number"]
    while view["last_hand"] != number:
        kiosk = table.kiosks[view["turns"][0]["seat"]]
        turn = table.view(kiosk)["turns"][0]
        choices = {each["action"]: each for each in turn["actions"]}
        action = next((each for each in ("raise", "bet", "call") if each in choices), None)
        body = {"action": action or next(iter(choices))}
        if action in ("raise", "bet"):
            body["amount"] = choices[action]["most"]
        elif count := choices[body["action"]]["cards"]:
            (own,) = [p for p in table.view(kiosk)["hand"]["players"] if p["seat"] == turn["seat"]]
            body["cards"] = "".join(own["down"][:count])
        view = kiosk.post(table / "actions", turn=turn["id"], **body)
    return view
