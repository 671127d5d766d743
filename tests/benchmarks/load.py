"""Many tables at a steady pace, with one turn in ten left to time out."""

import argparse
import asyncio
import gc
import json
import random
import re
import resource
import subprocess
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

from audit.models import Entry
from tests.support.estate import Wire, next_action, percentile, running_service, seat_players
from tests.support.floor import Floor

CLOCK = 5


def deadline_in(view):
    return datetime.fromisoformat(view["turns"][0]["deadline"])


async def play(port, table, tokens, options, found):
    wire, late = Wire(port), set()
    await asyncio.sleep(random.uniform(0, options.every))
    due, end = time.perf_counter() + options.every, time.perf_counter() + options.seconds
    _, view = await wire.insist("POST", f"tables/{table}/open/", options.token)
    while due < end:
        seat, action = next_action(view)
        # Two timeouts running would sit the seat out.
        if seat not in late and random.random() < 0.11:
            late.add(seat)
            found["deadlines"].append((table, deadline_in(view)))
            while view["turns"][0]["id"] == action["turn"] and time.perf_counter() < end + 30:
                left = deadline_in(view) - datetime.now(UTC)  # A clock can be extended.
                await asyncio.sleep(max(1, left.total_seconds() + 0.3))
                _, view = await wire.insist("GET", f"tables/{table}/", tokens[seat])
        else:
            late.discard(seat)
            await asyncio.sleep(due - time.perf_counter())
            status, view = await wire.insist(
                "POST", f"tables/{table}/actions/", tokens[seat], action
            )
            found["actions"].append(time.perf_counter() - due)  # From when it was due.
            if status != 200:
                assert status == 409, view
                found["too_late"].append(table)
                _, view = await wire.insist("GET", f"tables/{table}/", tokens[seat])
        due = max(due + options.every, time.perf_counter())
    await asyncio.sleep(due - time.perf_counter())  # Pausing is no part of the load.
    await wire.insist("POST", f"tables/{table}/pause/", options.token)
    found["refused"] += wire.refusals
    wire.close()


def megabytes(service):
    """The resident memory of all the service's processes, PostgreSQL's apart."""
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,comm="], text=True)
    rows = [line.split() for line in listing.splitlines() if "postgres" not in line]
    family = {str(service.process.pid)}
    for _ in range(3):
        family |= {pid for pid, parent, *_ in rows if parent in family}
    statuses = (Path(f"/proc/{pid}/status").read_text() for pid in family)
    return round(sum(int(re.search(r"VmRSS:\s+(\d+)", text)[1]) for text in statuses) / 1024)


async def measure(service, estate, options):
    found = {"actions": [], "deadlines": [], "memory": [], "too_late": [], "refused": 0}
    tables = asyncio.gather(*(play(service.port, *each, options, found) for each in estate.items()))
    while not (await asyncio.wait([tables], timeout=options.seconds / 10))[0]:
        found["memory"].append(await asyncio.to_thread(megabytes, service))
        slow = sum(seconds > 0.1 for seconds in found["actions"])
        print(f"{len(found['actions'])} actions, {slow} over 100 ms", file=sys.stderr)
    tables.result()
    return found


def lateness(deadlines):
    timeouts = {}
    for entry in Entry.objects.filter(kind="hand.move").order_by("-pk").iterator():
        if entry.data["line"].endswith("timeout"):
            timeouts.setdefault(entry.chain, []).append(entry.time)
    never = datetime.now(UTC)
    return [
        (
            min((t for t in timeouts.get(f"table:{table}", ()) if t >= at), default=never) - at
        ).total_seconds()
        for table, at in deadlines
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500, help="of six seats")
    parser.add_argument("--every", type=float, default=4, help="seconds between a table's turns")
    parser.add_argument("--seconds", type=float, default=600)
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, [resource.getrlimit(resource.RLIMIT_NOFILE)[1]] * 2)
    with running_service() as service:
        estate = seat_players(options.tables, clock_seconds=CLOCK, time_bank_seconds=0)
        options.token = Floor(service.transport).hire("supervisor").token
        gc.disable()  # Its pauses would be counted as the service's.
        found = asyncio.run(measure(service, estate, options))
        clocks = lateness(found["deadlines"])
    figures = {
        "actions": len(found["actions"]),
        "too_late": len(found["too_late"]),
        "refused": found["refused"],
        "timeouts": len(clocks),
        "memory_mb": found["memory"],
    }
    for name, times in (("action", found["actions"]), ("clock", clocks)):
        figures |= {
            f"{name}_p{p}_ms": round(1000 * percentile(times, p / 100), 1) for p in (50, 99)
        }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
