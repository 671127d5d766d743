"""How soon an action reaches the other seats, with many streams open."""

import argparse
import asyncio
import gc
import json
import random
import re
import resource
import time
from collections import defaultdict

from tests.support.estate import (
    Wire,
    next_action,
    open_table,
    percentile,
    running_service,
    seat_players,
)

_VERSION = re.compile(rb'"version":(\d+)')


async def listen(port, table, token, arrivals):
    async for chunk in Wire(port).chunks(f"tables/{table}/events/", token):
        arrivals.extend((int(version), time.perf_counter()) for version in _VERSION.findall(chunk))


async def play(wire, view, tokens, options, sent):
    table, end = view["id"], time.perf_counter() + options.seconds
    due = time.perf_counter() + random.uniform(0, options.every)
    while due < end:
        await asyncio.sleep(due - time.perf_counter())
        seat, action = next_action(view)
        status, view = await wire.send("POST", f"tables/{table}/actions/", tokens[seat], action)
        assert status == 200, view
        sent.append((table, seat, view["version"], due))  # From when it was due, not when it went.
        due += options.every


def connections():
    from django.db import connection

    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()")
        return cursor.fetchone()[0]


async def measure(port, estate, options):
    arrivals, sent, listeners = defaultdict(list), [], []
    without = await asyncio.to_thread(connections)
    for table, tokens in estate.items():
        for seat, token in tokens.items():
            listeners.append(asyncio.create_task(listen(port, table, token, arrivals[table, seat])))
            while not arrivals[table, seat]:
                await asyncio.sleep(0.001)
    with_streams = await asyncio.to_thread(connections)
    players = []
    for table, tokens in estate.items():
        _, view = await (wire := Wire(port)).send("GET", f"tables/{table}/", tokens[1])
        players.append(play(wire, view, tokens, options, sent))
    await asyncio.gather(*players)
    await asyncio.sleep(2)
    assert not any(listener.done() for listener in listeners), "A stream ended."
    delays = [
        next(at for seen, at in arrivals[table, other] if seen >= version) - began
        for table, seat, version, began in sent
        for other in estate[table]
        if other != seat
    ]
    return {
        "streams": len(listeners),
        "actions": len(sent),
        "p50_ms": round(1000 * percentile(delays, 0.5), 1),
        "p99_ms": round(1000 * percentile(delays, 0.99), 1),
        "connections_without_streams": without,
        "connections_with_streams": with_streams,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=170, help="of six seats")
    parser.add_argument("--every", type=float, default=4, help="seconds between a table's actions")
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, [resource.getrlimit(resource.RLIMIT_NOFILE)[1]] * 2)
    gc.disable()  # Its pauses would be counted as the service's.
    with running_service() as service:
        estate = seat_players(options.tables, clock_seconds=3600)
        for table in estate:
            open_table(table)
        print(json.dumps(asyncio.run(measure(service.port, estate, options))))


if __name__ == "__main__":
    main()
