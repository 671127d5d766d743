"""Whole hands over HTTP, against a bare view that locks a row, appends one and updates it."""

import argparse
import asyncio
import json
import time

from tests.support.estate import Wire, next_action, open_table, running_service, seat_players

CONNECTIONS = 8
SETTINGS = "tests.support.bare.settings"


async def play(wire, table, tokens, end):
    count, (_, view) = 0, await wire.send("GET", f"tables/{table}/", tokens[1])
    while time.perf_counter() < end:
        seat, action = next_action(view)
        status, view = await wire.send("POST", f"tables/{table}/actions/", tokens[seat], action)
        assert status == 200, view
        count += 1
    return count


async def bare(wire, table, tokens, end):
    count = 0
    while time.perf_counter() < end:
        status, answer = await wire.send("POST", f"bare/{table}/", "", {"amount": 1})
        assert status == 200, answer
        count += 1
    return count


async def measure(port, estate, rounds, seconds):
    """The two take turns, so that a change in the machine's speed falls on both."""
    wires, totals = [Wire(port) for _ in estate], {play: 0, bare: 0}
    for counted in [False] + [True] * rounds:
        for load in totals:
            end = time.perf_counter() + seconds
            work = (load(w, *each, end) for w, each in zip(wires, estate.items(), strict=True))
            totals[load] += counted * sum(await asyncio.gather(*work))
            if load is play:
                await asyncio.sleep(1.5)  # The sealer's last batch is not the baseline's cost.
    return [total / (rounds * seconds) for total in totals.values()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=8)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with running_service(DJANGO_SETTINGS_MODULE=SETTINGS) as service:
        estate = seat_players(CONNECTIONS, clock_seconds=3600)
        for table in estate:
            open_table(table)
        ours, theirs = asyncio.run(measure(service.port, estate, options.rounds, options.seconds))
    figures = {
        "actions_per_s": round(ours, 1),
        "baseline_per_s": round(theirs, 1),
        "ratio": round(ours / theirs, 2),
    }
    print(
        json.dumps(figures) if options.json else "\n".join(f"{k}: {v}" for k, v in figures.items())
    )


if __name__ == "__main__":
    main()
