"""What an action costs, before and after the tables' history grows tenfold."""

import argparse
import asyncio
import json
import random

from audit.db import sql
from audit.models import Entry
from tests.benchmarks.actions import CONNECTIONS, SETTINGS, measure
from tests.support.estate import open_table, pause_table, running_service, seat_players
from tests.support.history import play_hands


def storage():
    """What is kept for good, with its indexes, for each hand."""
    ((size,),) = sql.run(
        "SELECT sum(pg_total_relation_size(relid))::bigint FROM pg_stat_user_tables"
        " WHERE relname ~ '^(audit|payouts)_' AND relname <> 'audit_receipt'"
    )
    hands = Entry.objects.filter(kind="hand.closed").count()
    return {"bytes_a_hand": size // hands, "entries_a_hand": Entry.objects.count() // hands}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=2000, help="in the shorter history")
    hands, costs = parser.parse_args().hands, []
    with running_service(DJANGO_SETTINGS_MODULE=SETTINGS) as service:
        estate = seat_players(CONNECTIONS, clock_seconds=3600)
        for more in (hands, 9 * hands):
            for table in estate:
                for _ in range(more // len(estate) // 50):
                    play_hands(table, 50, random)
                open_table(table)
            # Against the baseline of the same minute, as the machine's own speed drifts.
            ours, _, bare = asyncio.run(measure(service.port, estate, rounds=3, seconds=3))
            costs.append(round(bare / ours, 2))
            for table in estate:
                pause_table(table)
        figures = {"in_baseline_requests": costs, "ratio": round(costs[1] / costs[0], 2)}
        print(json.dumps(figures | storage()))


if __name__ == "__main__":
    main()
