"""Offers three times as many actions as the service can carry, and then a third as many."""

import argparse
import asyncio
import gc
import json
import random
import time
import uuid

from audit.log.kinds import EntryKind
from audit.models import Entry
from tests.benchmarks import actions
from tests.support.estate import (
    Wire,
    next_action,
    open_table,
    percentile,
    running_service,
    seat_players,
)
from tests.support.floor import Floor

CLOCK = 5
SETTLING = 5  # Seconds of light load before the overload, while the tables open.
RECOVERING = 12
SLOW = 0.25


async def capacity(port, estate):
    """Actions a second, on connections that each send the next as soon as they are answered."""
    wires = [Wire(port) for _ in estate]
    for seconds in (2, 6):  # The first spell warms the service up.
        end = time.perf_counter() + seconds
        work = (actions.play(w, *each, end) for w, each in zip(wires, estate.items(), strict=True))
        count = sum(await asyncio.gather(*work))
    return count / seconds


class Load:
    """Tables that each send an action at a set pace, and the same one again if it is refused."""

    def __init__(self, port, estate, rate, seconds):
        self.port, self.estate = port, estate
        self.turn_at_capacity = len(estate) / rate
        self.begins = time.perf_counter() + SETTLING
        self.ends = self.begins + seconds
        self.attempts = []  # When each was sent, how long it took, and its status.

    def gap(self):
        is_overload = self.begins <= time.perf_counter() < self.ends
        return self.turn_at_capacity * (1 / 3 if is_overload else 3)

    async def play(self, table, tokens, supervisor):
        wire, action = Wire(self.port), None
        await asyncio.sleep(random.uniform(0, self.gap()))
        _, view = await wire.insist("POST", f"tables/{table}/open/", supervisor)
        due = time.perf_counter() + random.uniform(0, self.gap())
        while due < self.ends + RECOVERING:
            if action is None:
                (seat, action), key = next_action(view), str(uuid.uuid4())
            await asyncio.sleep(due - time.perf_counter())
            sent = time.perf_counter()
            path = f"tables/{table}/actions/"
            status, answer = await wire.send("POST", path, tokens[seat], action, key)
            self.attempts.append((sent, time.perf_counter() - sent, status))
            if status == 200:
                view, action = answer, None
            elif status != 503:  # It was timed out, which the log will show.
                return
            due += random.uniform(0.9, 1.1) * self.gap()
            due = max(due, time.perf_counter())

    async def run(self, supervisor):
        await asyncio.gather(*(self.play(*each, supervisor) for each in self.estate.items()))

    def figures(self):
        during = [each for each in self.attempts if self.begins <= each[0] < self.ends]
        accepted = [took for _, took, status in during if status == 200]
        troubled = [
            sent + took for sent, took, status in self.attempts if status != 200 or took > SLOW
        ]
        seconds = self.ends - self.begins
        return {
            "offered_per_s": round(len(during) / seconds),
            "accepted_per_s": round(len(accepted) / seconds),
            "accepted_p50_ms": round(1000 * percentile(accepted, 0.5)),
            "accepted_p99_ms": round(1000 * percentile(accepted, 0.99)),
            "recovered_after_s": round(max(0, max(troubled, default=0) - self.ends), 1),
        }


def clock_figures():
    """Every player tries within the clock's time, so any timeout is the overload's doing."""
    moves = Entry.objects.filter(kind=EntryKind.HAND_MOVE).iterator()
    return {
        "timed_out": sum(entry.data["line"].endswith("timeout") for entry in moves),
        "clocks_extended": Entry.objects.filter(kind=EntryKind.CLOCK_EXTENDED).count(),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200, help="of six seats")
    parser.add_argument("--seconds", type=float, default=30)
    options = parser.parse_args()
    with running_service() as service:
        few = seat_players(actions.CONNECTIONS, clock_seconds=3600)
        estate = seat_players(options.tables, clock_seconds=CLOCK, time_bank_seconds=0)
        supervisor = Floor(service.transport).hire("supervisor").token
        for table in few:
            open_table(table)
        rate = asyncio.run(capacity(service.port, few))
        gc.disable()  # Its pauses would be counted as the service's.
        load = Load(service.port, estate, rate, options.seconds)
        asyncio.run(load.run(supervisor))
        print(json.dumps({"capacity_per_s": round(rate)} | load.figures() | clock_figures()))


if __name__ == "__main__":
    main()
