"""Rounds of Caribbean Poker through the real engine and shuffle, against the exact edge."""

import argparse
import json
import random

from tables.rules.games.caribbean import STANDARD_PAYS
from tables.wagers.pay_odds import odds_of
from tests.support.caribbean import play_rounds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    options, odds = parser.parse_args(), odds_of(STANDARD_PAYS)
    nets = play_rounds(options.rounds, random.Random(options.seed))
    edge = -sum(net * times for net, times in nets.items()) / options.rounds
    errors = (edge - odds.house_edge) / (odds.variance / options.rounds) ** 0.5
    print(json.dumps({"rounds": options.rounds, "edge": edge, "standard_errors": round(errors, 2)}))
    assert abs(errors) < 4


if __name__ == "__main__":
    main()
