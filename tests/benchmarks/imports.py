"""One file of players through the real server: checked, signed, sealed and verified."""

import argparse
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from audit.log import entries
from casino.operations.verification import verify
from tests.payouts.importing.files import many, send
from tests.support.database import sql
from tests.support.estate import running_service
from tests.support.floor import Floor
from tests.support.service import eventually

# Which shared chains somebody holds now.
LOCKED = """
    SELECT name FROM audit_chain
    EXCEPT SELECT * FROM (SELECT name FROM audit_chain FOR NO KEY UPDATE SKIP LOCKED) free
"""


def watch(work, table):
    """While the work runs: how long each chain is locked, and the slowest view of a table."""
    locked, slowest, last = {"setup": 0, "cage": 0}, 0, time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(work)
        while not running.done():
            time.sleep(0.05)
            began = time.perf_counter()
            table.view()
            now = time.perf_counter()
            slowest = max(slowest, now - began)
            for (chain,) in sql(LOCKED):
                locked[chain] = locked.get(chain, 0) + now - last
            last = now
        running.result()
    seen = {f"{chain} locked": seconds for chain, seconds in locked.items()}
    return seen | {"slowest view of a table": slowest}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    rows, seconds = parser.parse_args().rows, {}
    content = many(rows).encode()

    @contextmanager
    def timed(step):
        began = time.perf_counter()
        yield
        seconds[step] = time.perf_counter() - began

    with running_service() as service:
        service.http.timeout = 300
        floor = Floor(service.transport)
        table = floor.live()
        floor.player()
        sql("ANALYZE")  # As in a room that has been open for a while, with small tables.
        with timed("refuse 100,001 rows"):
            assert send(floor.cashier, many(100_001)).status == 422
        with timed("refuse 65 MB"):
            assert send(floor.cashier, bytes(64 * 2**20 + 1)).status == 413
        with timed("check"):
            file = send(floor.cashier, content).ok()
        floor.cashier.post(f"imports/{file['id']}/confirm/")
        floor.manager.get("me/")
        with timed("sign and post"):
            seconds |= watch(floor.sign, table)
        with timed("seal"):
            eventually(lambda: not entries.unsealed_count(), 300)
        with timed("verify"):
            assert verify().faults == []
        assert floor.books["imported"] == -file["total"]
        with timed("refuse the same people again"):
            assert send(floor.cashier, many(rows - 1)).status == 422
    figures = {step: round(taken, 1) for step, taken in seconds.items()}
    print(json.dumps({"rows": rows, "bytes": len(content), "seconds": figures}, indent=2))


if __name__ == "__main__":
    main()
