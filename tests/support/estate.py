"""A real service with many tables, and a client cheap enough to load it from the same machine."""

import asyncio
import random
import uuid
from contextlib import contextmanager

import orjson
from django.test import override_settings

from audit.actors import Actor, Role
from audit.problems import one_transaction
from casino.cli.django_setup import close_connections
from casino.embedded.data_dir import DataDir
from payouts import cage, players
from tables.access import devices
from tables.gameplay import table_status
from tables.gameplay.advance import advance, at_table
from tables.pit import overrides
from tables.pit.table_setup import create_table
from tables.seats import seating
from tables.state.table_state import lock_table
from tests.support.service import CASINO, Service

STACK = 10**9


@contextmanager
def running_service(**env):
    """`casino up` on the database that this process's Django is connected to."""
    with Service(DataDir.from_environment().path.parent, (*CASINO, "up"), **env) as service:
        try:
            yield service
        finally:
            close_connections()


def seat_players(tables, seats=6, game="NT", **setup):
    """Paused tables, full of players. Gives each table's kiosk tokens by seat."""
    boss, estate = Actor(Role.SUPERVISOR), {}
    cashier = Actor(Role.CASHIER)
    setup = {"stakes": {"small_blind": 1, "big_blind": 2}, "pause_seconds": 0} | setup
    with override_settings(PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"]):
        for _ in range(tables):
            with one_transaction():
                table = create_table(
                    boss, name=uuid.uuid4().hex, kind="electronic", game=game, **setup
                )
                state, estate[table.pk] = lock_table(table.pk, boss), {}
                table_status.set_status(state, table.Status.PAUSED)
                for seat in range(1, seats + 1):
                    player = players.register(cashier, "Demo bot", "0000")
                    cage.deposit(cashier, player.pk, STACK)
                    device, code = devices.add_device(boss, uuid.uuid4().hex, "kiosk")
                    estate[table.pk][seat] = devices.enrol(code, code)[1]
                    state.actor = devices.sign_in(
                        Actor(Role.KIOSK, None, device.pk), player.card, "0000", code
                    )
                    seating.sit_down(state, seating.Payment(STACK), seat)
                advance(state)
    return estate


def open_table(table_id):
    with at_table(table_id, Actor(Role.SUPERVISOR)) as state:
        table_status.open_table(state)


def pause_table(table_id):
    """At once, as its hand is made void."""
    with at_table(table_id, Actor(Role.SUPERVISOR)) as state:
        table_status.pause_table(state)
        overrides.void_hand(state, state.in_play.number, "The benchmark stops here.")


def next_action(view, chance=random):
    """The seat that is due in a hold'em view, whoever's it is, and a legal action for it."""
    turn, players = view["turns"][0], view["hand"]["players"]
    own = next(player["bet"] for player in players if player["seat"] == turn["seat"])
    owes = own < max(player["bet"] for player in players)
    return turn["seat"], {"turn": turn["id"], "action": choose_action(owes, chance)}


def choose_action(owes, chance=random):
    return "fold" if chance.random() < 0.25 else "call" if owes else "check"


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


class Wire:
    """One keep-alive connection on loopback."""

    def __init__(self, port):
        self.port, self.writer, self.refusals = port, None, 0

    async def _ask(self, method, path, token, body=b"", key=None, minimal=False):
        if self.writer is None or self.reader.at_eof():
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        prefer = "Prefer: return=minimal\r\n" if minimal else ""
        head = (
            f"{method} /api/v1/{path} HTTP/1.1\r\nHost: localhost\r\n{prefer}"
            f"Authorization: Bearer {token}\r\nIdempotency-Key: {key or uuid.uuid4()}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        self.writer.write(head.encode() + body)
        return await self.reader.readuntil(b"\r\n\r\n")

    async def send(self, method, path, token, body=None, key=None, minimal=False):
        content = orjson.dumps(body) if body else b""
        head = await self._ask(method, path, token, content, key, minimal)
        length = int(head.lower().partition(b"content-length: ")[2].partition(b"\r")[0])
        return int(head[9:12]), orjson.loads(await self.reader.readexactly(length))

    async def insist(self, method, path, token, body=None):
        """Send until the answer is not 503, waiting as `Retry-After` says. Counts the refusals."""
        key = str(uuid.uuid4())
        while (answer := await self.send(method, path, token, body, key))[0] == 503:
            self.refusals += 1
            await asyncio.sleep(1)
        return answer

    async def chunks(self, path, token):
        head = await self._ask("GET", path, token)
        assert head[9:12] == b"200", head
        while size := int(await self.reader.readline(), 16):
            yield (await self.reader.readexactly(size + 2))[:-2]

    def close(self):
        if self.writer:
            self.writer.close()
            self.writer = None
