"""`casino odds` from a cold start, and one more pay table once the deals are counted."""

import json
import time

from tables.rules.odds.counting import count_deals
from tables.rules.odds.pricing import price
from tests.support.service import casino


def timed(work):
    began = time.perf_counter()
    work()
    return round(time.perf_counter() - began, 3)


if __name__ == "__main__":
    cold, counts = timed(lambda: casino("odds").check_returncode()), count_deals()
    following = timed(lambda: price(counts, (1, 2, 3, 4, 6, 10, 25, 100, 500)))
    print(
        json.dumps(
            {"cold_s": cold, "next_pay_table_s": following, "ratio": round(cold / following)}
        )
    )
