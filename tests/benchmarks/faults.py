"""The fault drills, at length: on one machine, and on a database with a standby."""

import argparse
import json

from tests.benchmarks import DIRECTORY
from tests.support.drill import FAULTS, drill, kill_and_start_again
from tests.support.failover import failover_drill
from tests.support.service import Service

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tables", type=int, default=12)
    parser.add_argument("--rounds", type=int, default=3, help=f"of all {len(FAULTS)} faults")
    parser.add_argument("--only", choices=["faults", "failover"])
    options = parser.parse_args()
    if options.only != "failover":
        with Service(DIRECTORY) as service:
            figures = drill(service, options.seed, options.tables, options.rounds)
            figures["seconds_to_start_after_kill"] = kill_and_start_again(service)
        print(json.dumps(figures), flush=True)
    if options.only != "faults":
        (DIRECTORY / "failover").mkdir()
        print(json.dumps(failover_drill(DIRECTORY / "failover", options.seed, options.tables)))
