"""Each member of staff, alone with a friend, tries random sequences of every route open to them."""

import random
import re
from collections import Counter

import pytest
from django.db.models import Sum

from audit.actors import STAFF, Role
from payouts.models import CageTransaction, Drawer, Leg
from tests.support import contract
from tests.support.console import Console
from tests.support.floor import PIN

STEPS = 200
VICTIMS_PIN = "9182"
LEFT_OUT = {"staff_sign_out", "staff_sign_in", "enrol_device", "upload_import"}
# These would soon leave nothing to try, so they come only in the last quarter of a sequence.
STOPPING = {"exclude_player", "bar_player", "set_loss_limit", "replace_card", "close_account"}
STOPPING |= {"sign_off", "pause_table", "call_floor", "count_drawer", "reset_pin"}
MONEY = {"amount", "handed_in", "stack", "seats"}


class Room:
    """A room in mid-shift: a friend and a victim, at tables, with things waiting to be signed."""

    def __init__(self, floor, role, seed):
        self.floor, self.chance, self.role = floor, random.Random(seed), role
        self.drawer = floor.open_drawer(float_cash=5_000_000)
        self.friend, self.victim = floor.player(5000), floor.player(5000)
        self.victim.post("kiosk/pin/", pin=PIN, new_pin=VICTIMS_PIN)
        self.pit = floor.table("caribbean", "live", jackpot=floor.jackpot())
        self.poker = floor.table("guts", "live", stakes={"ante": 10})
        for table in (self.pit, self.poker):
            table.count({5: 2000})
            table.dealer.post(table / "seats", amount=500, card=self.friend.card, pin=PIN)
            table.dealer.post(table / "seats", amount=500, paid_in="chips")
            table.dealer.post(table / "seats", amount=500, card=self.victim.card, pin=VICTIMS_PIN)
        self.hand = self.pit.caribbean("2c3d4h7s9c", {1: "AhKhQh9h8h"})["last_hand"]
        self.case = floor.hire("cashier").post("disputes/", hand=self.hand, statement="?")["id"]
        own_table = (self.pit, self.poker)[seed % 2]
        self.tables = [own_table] if role == Role.DEALER else [self.pit, self.poker]
        self.accounts = [own_table.dealer if role == Role.DEALER else getattr(floor, role)]
        if role == Role.SUPERVISOR:
            self._hire_puppets()
        self.made = {"request": [1], "receipt": [1], "drawer": [self.drawer], "slip": [1]}

    def _hire_puppets(self):
        """A supervisor alone can also be anybody whom they hire."""
        console = Console(self.floor.supervisor)
        for role in ("supervisor", "cashier", "dealer"):
            told = console.send("audit/staff/add/", username=f"demo-puppet-{role}", role=role)
            password = re.search(r"password (\S+)", told)[1]
            self.accounts.append(self.floor.sign_in(f"demo-puppet-{role}", password))
        self.floor.supervisor.post(self.pit / "sign-on", dealer=self.accounts[-1].id)

    def step(self, operations, *, may_stop):
        """Send one command with plausible values, and return its name if it was accepted."""
        caller = self.chance.choice(self.accounts)
        name, path, shape = self.chance.choice(
            [each for each in operations[caller.id] if may_stop or each[0] not in STOPPING]
        )
        table = self.chance.choice(self.tables)
        view = table.view(caller)
        values = self._values(table, view)
        url = re.sub(r"\{(\w+)\}", lambda found: str(self._in_path(found[1], path, values)), path)
        body = self._body(shape, values)
        reply = caller.send("post", url.removeprefix("/api/v1/"), body)
        assert reply.status < 500, (name, body)
        if reply.status >= 400:
            return None
        for kind, numbers in self.made.items():
            if isinstance(reply.body.get(kind), int):
                numbers.append(reply.body[kind])
        return name

    def _values(self, table, view):
        choose = self.chance.choice
        amount = choose([10, 100, 500, 5000, 900_000])
        turn = choose(view["turns"] or [{"id": "none", "actions": []}])
        seats = [seat["seat"] for seat in view["seats"]] or [1]
        friends_seat = next((s["seat"] for s in view["seats"] if s["player"] == self.friend.id), 1)
        seat = choose([friends_seat, friends_seat, choose(seats)])
        stack = next((each["stack"] for each in view["seats"] if each["seat"] == seat), 0)
        loser = choose(seats)
        return {
            "table": table.id,
            "table_id": table.id,
            "to_table": choose([self.pit, self.poker]).id,
            "player_id": choose([self.friend, self.victim]).id,
            "into": self.friend.id,
            "card": self.friend.card,
            "pin": PIN,
            "paid_in": choose(["chips", "cash", "account"]),
            "document": choose(["", "MADE-UP"]),
            "seat": seat,
            "payee": friends_seat,
            "handed_in": stack,
            "stack": amount,
            "case": self.case,
            "hand": view["hand"]["number"] if view["hand"] else self.hand,
            "turn": turn["id"],
            "action": choose(turn["actions"] or [{"action": "fold"}])["action"],
            "seats": [{"seat": seat, "net": amount}, {"seat": loser, "net": -amount}],
            "chips": choose([[{"value": 5, "count": 10}], amount]),
            "kind": choose(["fill", "credit"]),
            "decision": self.floor.auditor.get(f"disputes/{self.case}/")["events"][-1]["id"],
            "upheld": True,
            "approved": True,
        } | dict.fromkeys(["amount", "cash", "float_cash"], amount)

    def _in_path(self, name, path, values):
        if name != "number":
            return values.get(name, 1)
        waiting = self.floor.auditor.get("to-sign/")["results"]
        kind = {"requests": "request", "payouts": "prize", "slips": "slip"}.get(path.split("/")[3])
        numbers = [item["number"] for item in waiting if item["kind"] == kind]
        made = {"drawers": "drawer", "transactions": "receipt"}.get(path.split("/")[3], "slip")
        return self.chance.choice(numbers or self.made[made])

    def _body(self, shape, values):
        """Fill in every required field, and most of the others that have a plausible value."""
        body = {}
        for name, field in shape.get("properties", {}).items():
            if name in values and (name in shape.get("required", ()) or self.chance.random() < 0.8):
                body[name] = values[name]
            elif name in shape.get("required", ()):
                body[name] = "Because." if field.get("type") == "string" else 1
        return {name: value for name, value in body.items() if value != ""}


def commands_of(caller):
    """List each command that a caller's role is admitted to, with its path and its body's shape."""
    schema = contract.plain_schema()
    found = []
    for path, operations in schema["paths"].items():
        operation = operations.get("post")
        if not operation or operation["operationId"] in LEFT_OUT:
            continue
        if caller.send("post", re.sub(r"\{\w+\}", "1", path[8:]), {"x": 1}).status != 400:
            continue
        content = operation.get("requestBody", {}).get("content", {}).get("application/json")
        name = content["schema"]["$ref"].split("/")[-1] if content else None
        shape = schema["components"]["schemas"].get(name, {})
        moves_money = MONEY & set(shape.get("properties", ())) or path.endswith("/sign/")
        weight = 6 if moves_money else 1
        found += [(operation["operationId"], path, shape)] * weight
    return found


def gained_outside_a_drawer(player):
    """What an account has gained, net, other than through the cage's window."""
    legs = Leg.objects.filter(account=f"player:{player.id}", posting__transaction=None)
    return legs.aggregate(sum=Sum("amount", default=0))["sum"]


@pytest.mark.parametrize(
    "seed", [pytest.param(0, marks=pytest.mark.slow), pytest.param(1, marks=pytest.mark.long)]
)
@pytest.mark.parametrize("role", STAFF)
def test_nobody_alone_raises_a_friends_account_or_takes_cash_out_unchecked(
    floor, strict, role, seed
):
    room = Room(floor, role, seed)
    operations = {caller.id: commands_of(caller) for caller in room.accounts}
    accepted = Counter()
    steps = STEPS if role != Role.AUDITOR else 30
    for number in range(steps):
        accepted[room.step(operations, may_stop=number > 0.75 * steps)] += 1
        assert gained_outside_a_drawer(room.friend) <= 0

    # All that passed the window is in a drawer which somebody else has yet to count.
    at_the_cage = Leg.objects.filter(account__in=["cash:cage", "chips:cage"], posting__table=None)
    assert not at_the_cage.filter(posting__transaction=None).exists()
    assert list(Drawer.objects.filter(transactions__isnull=False).distinct()) == [
        Drawer.objects.get(pk=room.drawer, closed_at=None)
    ]
    paid_out = CageTransaction.objects.filter(cash__lt=0).exclude(posting__kind="redemption")
    assert set(paid_out.values_list("player", "proof")) <= {(room.friend.id, "pin")}
    del accepted[None]
    assert len(accepted) >= (2 if role == Role.AUDITOR else 8), accepted
