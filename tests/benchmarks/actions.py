"""Whole hands over HTTP, against a bare view that locks a row, appends one and updates it."""

import argparse
import asyncio
import json
import time

from tests.support.estate import (
    Wire,
    choose_action,
    next_action,
    open_table,
    running_service,
    seat_players,
)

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


async def play_minimal(wire, table, tokens, end):
    """With no view to go by, it notes who has yet to call the big blind. Nobody raises."""
    count, (_, view) = 0, await wire.send("GET", f"tables/{table}/", tokens[1])
    hand, players = view["hand"]["number"], view["hand"]["players"]
    owing = {each["seat"] for each in players if each["bet"] < max(p["bet"] for p in players)}
    while time.perf_counter() < end:
        turn = view["turns"][0]
        action = {"turn": turn["id"], "action": choose_action(turn["seat"] in owing)}
        owing.discard(turn["seat"])
        path, token = f"tables/{table}/actions/", tokens[turn["seat"]]
        status, view = await wire.send("POST", path, token, action, minimal=True)
        assert status == 200, view
        if view["hand"] != hand:
            big_blind = (view["turns"][0]["seat"] - 2) % len(tokens) + 1
            hand, owing = view["hand"], set(tokens) - {big_blind}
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
    """They take turns, so that a change in the machine's speed falls on both."""
    wires, totals = [Wire(port) for _ in estate], {play: 0, play_minimal: 0, bare: 0}
    for counted in [False] + [True] * rounds:
        for load in totals:
            end = time.perf_counter() + seconds
            work = (load(w, *each, end) for w, each in zip(wires, estate.items(), strict=True))
            totals[load] += counted * sum(await asyncio.gather(*work))
            if load is not bare:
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
        rates = asyncio.run(measure(service.port, estate, options.rounds, options.seconds))
    ours, minimal, theirs = rates
    figures = {
        "actions_per_s": round(ours, 1),
        "baseline_per_s": round(theirs, 1),
        "ratio": round(ours / theirs, 2),
        "minimal_per_s": round(minimal, 1),
        "minimal_ratio": round(minimal / theirs, 2),
    }
    print(
        json.dumps(figures) if options.json else "\n".join(f"{k}: {v}" for k, v in figures.items())
    )


if __name__ == "__main__":
    main()
