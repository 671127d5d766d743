"""Play at many tables while the service's parts are killed, and check that nothing was lost."""

import json
import os
import random
import signal
import threading
import time
import uuid
from collections import Counter
from contextlib import contextmanager, suppress

import httpx
import psycopg

from audit.db.packing import Filed, unpack
from casino.embedded.data_dir import DataDir
from tests.support.estate import next_action
from tests.support.service import eventually, family, frozen, signal_all

CLOCK = 6  # A bot answers at once, so a turn that runs out was lost to an outage.
MOST_SECONDS_TO_503 = 10
FAULTS = ("web", "postgres", "clocks", "beat", "chores", "broker", "frozen")
_COMMANDS = {"web": "granian", "postgres": "postgres -D", "clocks": "-Q clocks"}
_COMMANDS |= {"chores": "-Q chores", "beat": " beat"}


class Bot(threading.Thread):
    """Plays every seat of a table. It sends each command until it hears, and notes the answer."""

    def __init__(self, url, table, seed, stop):
        super().__init__()
        self.http = httpx.Client(base_url=f"{url}/api/v1/", trust_env=False, timeout=20)
        self.table, self.chance, self.stop = table, random.Random(seed), stop
        self.acknowledged, self.seen, self.error = [], Counter(), None
        self.slowest_503 = 0

    def run(self):
        try:
            view = self.send("GET", f"tables/{self.table.id}/", 1, None)
            while view["turns"]:
                view = self.act(view)
                time.sleep(0 if self.stop.is_set() else 0.15)
        except Exception as error:
            self.error = error

    def act(self, view):
        seat, body = next_action(view, self.chance)
        path, key = self.table / "actions", str(uuid.uuid4())
        if self.chance.random() < 0.1:
            self.send("POST", path, seat, body, key)  # This answer is dropped.
            self.seen["dropped"] += 1
        answer = self.send("POST", path, seat, body, key)
        self.acknowledged.append((view["hand"]["number"], seat, body["action"]))
        return answer

    def send(self, method, path, seat, body, key=""):
        headers = {
            "Authorization": f"Bearer {self.table.kiosks[seat].token}",
            "Idempotency-Key": key,
        }
        for _ in range(600):
            with suppress(httpx.NetworkError, httpx.RemoteProtocolError):  # But not a time-out.
                response = self.http.request(method, path, json=body, headers=headers)
                if response.status_code != 503:
                    assert response.is_success, response.text
                    return response.json()
                assert response.headers["Retry-After"]
                self.seen["503"] += 1
                self.slowest_503 = max(self.slowest_503, response.elapsed.total_seconds())
            time.sleep(0.2)
        raise AssertionError("The service never came back.")


@contextmanager
def unattended(service):
    """While the supervisor is stopped, nothing that dies is restarted."""
    service.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        service.process.send_signal(signal.SIGCONT)


def connect(service):
    if url := service.env.get("DATABASE_URL"):
        return psycopg.connect(url)
    return psycopg.connect(host=str(DataDir(service.data).socket_dir), user="casino")


def inflict(service, fault, seconds):
    if fault == "broker":
        with connect(service) as connection:
            connection.execute("LOCK TABLE pgmq.q_clocks, pgmq.q_chores")
            time.sleep(seconds)
        return
    if fault == "frozen":
        with frozen(service.child(_COMMANDS["postgres"])):
            time.sleep(seconds)
        return
    with unattended(service):
        os.killpg(service.child(_COMMANDS[fault]), signal.SIGKILL)
        time.sleep(seconds)
    eventually(lambda: sum("defunct" not in each for each in service.children()) == 5)


@contextmanager
def playing(service, chance, tables):
    """Let bots play at new tables throughout the block, and then finish their hands."""
    floor, stop = service.floor, threading.Event()
    setup = {"stack": 1000, "clock_seconds": CLOCK, "time_bank_seconds": 0}
    felts = [floor.electronic(3, **setup, paused=True) for _ in range(tables)]
    bots = [Bot(service.url, felt, chance.random(), stop) for felt in felts]
    for bot in bots:
        floor.supervisor.post(bot.table / "open")
        bot.start()
    try:
        yield bots
    finally:
        stop.set()
        for felt in felts:
            eventually(
                lambda felt=felt: floor.supervisor.send("post", felt / "pause").status == 200
            )
        for bot in bots:
            bot.join()


def drill(service, seed, tables, rounds):
    """``service`` must be one that this process started."""
    chance = random.Random(seed)
    lasts = {"web": CLOCK + 1, "postgres": CLOCK + 1, "frozen": 2 * MOST_SECONDS_TO_503}
    with playing(service, chance, tables) as bots:
        for fault in [each for _ in range(rounds) for each in chance.sample(FAULTS, len(FAULTS))]:
            time.sleep(chance.uniform(0.5, 1.5))
            inflict(service, fault, lasts.get(fault) or chance.uniform(0, 2))
            eventually(service.is_ready)
    return check(service, bots)


def kill_and_start_again(service):
    """Kill every process of `casino up` at once, and return the seconds until another is ready."""
    pids = [pid for child in service.children().values() for pid in family(child)]
    signal_all([service.process.pid, *pids], signal.SIGKILL)
    service.process.wait()
    began = time.monotonic()
    with service:
        seconds = time.monotonic() - began
        assert service.casino("verify").returncode == 0
    return round(seconds, 1)


def check(service, bots):
    """Assert that just what was acknowledged is in the log, and return the drill's figures."""
    assert [bot.error for bot in bots if bot.error] == []
    with connect(service) as connection:
        extended = connection.execute(
            "SELECT FROM audit_entry WHERE kind = 'clock.extended'"
        ).rowcount
        for bot in bots:
            rows = connection.execute(
                "SELECT body, seq, kind, hand FROM audit_entry "
                "WHERE chain = %s AND kind = 'hand.move' ORDER BY seq",
                [f"table:{bot.table.id}"],
            ).fetchall()
            moves = [json.loads(unpack(body, Filed(*filed))) for body, *filed in rows]
            firsts = [(move, move["data"]["events"][0]) for move in moves]
            assert not any(event["kind"] == "timeout" for _, event in firsts), (
                "Somebody was folded."
            )
            logged = [
                (m["hand"], e["seat"], e["kind"])
                for m, e in firsts
                if m["actor"]["role"] == "player"
            ]
            assert logged == bot.acknowledged
            assert sum(bot.table.stacks.values()) == 3000
    # Only a working beat, broker and worker can time these players out, and seal what they did.
    quick = service.floor.electronic(2, clock_seconds=1, time_bank_seconds=0)
    eventually(lambda: service.floor.auditor.get(f"ledger/?table={quick.id}")["results"])
    assert service.floor.auditor.get("books/")["total"] == 0
    verified = service.casino("verify")
    assert verified.returncode == 0, verified.stdout
    seen = sum((bot.seen for bot in bots), Counter())
    assert seen["503"], "No request met the database's absence."
    slowest_503 = max(bot.slowest_503 for bot in bots)
    assert slowest_503 < MOST_SECONDS_TO_503, slowest_503
    return {
        "actions": sum(len(bot.acknowledged) for bot in bots),
        "clocks_extended": extended,
        "slowest_503_seconds": round(slowest_503, 1),
        **seen,
    }
