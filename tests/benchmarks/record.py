"""The time and memory of `verify` and `export`, on a record and on one ten times as long.

The last hundredth of the longer one is also verified from a bookmark.
"""

import argparse
import json
import os
import random
import subprocess
import time
from itertools import cycle
from pathlib import Path

from django.core.management import call_command

from audit.log import checkpoints
from casino.cli.django_setup import django_ready
from casino.embedded.data_dir import DataDir
from tests.benchmarks import DIRECTORY
from tests.support.estate import seat_players
from tests.support.history import play_hands
from tests.support.service import CASINO

BATCH = 100
BLINDS = {"small_blind": 1, "big_blind": 2}
TABLES = [
    (3, "NT", BLINDS),
    (2, "FT", BLINDS),
    (2, "caribbean", {"min_ante": 5, "max_ante": 5}),
    (2, "draw", {"blind": 1}),
    (2, "F7S", {"ante": 1, "bring_in": 1}),
]


def measure(*arguments):
    """Of the command's whole process."""
    began, used = time.perf_counter(), os.times()
    process = subprocess.Popen([*CASINO, *arguments], stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        status = Path(f"/proc/{process.pid}/status").read_text().splitlines()
        peak = max([peak, *(int(line.split()[1]) for line in status if "VmHWM" in line)])
        time.sleep(0.05)
    assert process.returncode == 0, arguments
    now = os.times()
    cpu = now.children_user + now.children_system - used.children_user - used.children_system
    return {
        "seconds": round(time.perf_counter() - began, 1),
        "cpu_seconds": round(cpu, 1),
        "peak_mb": round(peak / 1024),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=10_000, help="in the shorter record")
    options, chance, file = parser.parse_args(), random.Random(1), DIRECTORY / "record.jsonl"
    with django_ready(DataDir.from_environment()):
        call_command("migrate", verbosity=0)
        tables = cycle(
            [t for seats, game, s in TABLES for t in seat_players(1, seats, game, stakes=s)]
        )
        played, sizes = 0, []
        bookmark = DIRECTORY / "record.bookmark"
        for wanted in (options.hands, 10 * options.hands):
            while played < wanted:
                if played == 10 * options.hands - max(BATCH, options.hands // 10):
                    measure("verify", "--bookmark", bookmark)
                play_hands(next(tables), BATCH, chance)
                checkpoints.sign()
                played += BATCH
            times = {
                "verify": measure("verify"),
                "export": measure("export", "--output", file),
                "verify FILE": measure("verify", file),
            }
            sizes.append(times)
            size = {"entries": checkpoints.latest().size, "file_mb": file.stat().st_size >> 20}
            print(json.dumps({"hands": played} | size | times), flush=True)
        resumed = measure("verify", "--bookmark", bookmark)
    small, large = sizes
    share = {n: round(resumed[n] / large["verify"][n], 3) for n in ("seconds", "cpu_seconds")}
    print(json.dumps({"verify --bookmark": resumed, "of the full check": share}))
    print(json.dumps({n: round(large[n]["seconds"] / small[n]["seconds"], 1) for n in small}))


if __name__ == "__main__":
    main()
