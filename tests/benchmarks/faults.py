"""The fault drill, at length."""

import argparse
import json

from tests.benchmarks import DIRECTORY
from tests.support.drill import FAULTS, drill
from tests.support.service import Service

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tables", type=int, default=12)
    parser.add_argument("--rounds", type=int, default=3, help=f"of all {len(FAULTS)} faults")
    with Service(DIRECTORY) as service:
        print(json.dumps(drill(service, **vars(parser.parse_args()))))
