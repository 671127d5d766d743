"""`casino replay` against PokerKit on one file, whole process against whole process."""

import argparse
import json
import statistics
import subprocess
import sys
import time

POKERKIT = """
import sys, pokerkit
with open(sys.argv[1], "rb") as file:
    for history in pokerkit.HandHistory.load_all(file):
        *_, final = history
        print(final.stacks)
"""


def timed(*arguments):
    # -E gives Python's defaults. With no bytecode cache, only the checkout would be compiled anew.
    command, began = [sys.executable, "-E", *arguments], time.perf_counter()
    finished = subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began, finished.stdout.count(b"\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    ours, theirs = [], []
    for _ in range(options.runs):
        ours.append(timed("-m", "casino", "replay", "--json", options.file))
        theirs.append(timed("-W", "ignore", "-c", POKERKIT, options.file))
    (hands,) = {count for _, count in ours + theirs}  # Both must have played every hand.
    casino, pokerkit = (statistics.median(s for s, _ in runs) for runs in (ours, theirs))
    figures = {"casino_s": casino, "pokerkit_s": pokerkit, "times_faster": pokerkit / casino}
    print(json.dumps({"hands": hands} | {name: round(n, 2) for name, n in figures.items()}))


if __name__ == "__main__":
    main()
