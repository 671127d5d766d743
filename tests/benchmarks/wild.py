"""The wild-card ranking against brute force, on hands of five to eleven cards."""

import json
import random
import timeit
from functools import partial

from tables.rules.wild import best_wild
from tests.tables.rules.test_wild import brute_force, random_wild_hand


def milliseconds(rank, hands):
    """Each hand's time is the best of three, which leaves out the machine's own stalls."""
    return [1000 * min(timeit.repeat(partial(rank, h, "39"), number=1, repeat=3)) for h in hands]


def main():
    chance = random.Random(1)
    hands = [random_wild_hand(chance) for _ in range(10_000)]
    ours, plain = milliseconds(best_wild, hands), milliseconds(brute_force, hands)
    figures = {
        "mean_ms": sum(ours) / len(ours),
        "slowest_ms": max(ours),
        "times_faster": sum(plain) / sum(ours),
    }
    print(json.dumps({"hands": len(hands)} | {name: round(n, 3) for name, n in figures.items()}))


if __name__ == "__main__":
    main()
