"""The first page of each filter, on a ledger of varied rows that are loaded in bulk."""

import argparse
import json
import random
import time
from datetime import UTC, datetime, timedelta
from urllib.parse import urlencode

from audit.actors import SYSTEM, Role
from audit.api.record import HAND_CLASSES
from audit.identity import staff
from tables.gameplay.hand_log import IRREGULARITIES
from tables.rules.games import GAMES
from tests.support.database import sql
from tests.support.estate import percentile, running_service

START, SECONDS_A_HAND = datetime(2026, 1, 1, tzinfo=UTC), 30
TABLES, DEALERS, PLAYERS = 300, 400, 50_000
# Cubes and exponentials make a few values common and most of them rare, as on a real floor.
HANDS = """
    INSERT INTO audit_handrecord (position, hand, "table", game, status, started_at, ended_at, day,
        dealer, pot, wagered, bank, rake, irregularities, timeouts)
    SELECT n, n, 1 + floor(%s * random() ^ 2), (%s::text[])[1 + floor(%s * random() ^ 3)],
        CASE WHEN random() < 0.01 THEN 'void' WHEN random() < 0.001 THEN 'unverified'
            ELSE 'settled' END,
        at - interval '1 minute', at, (at - interval '6 hours')::date,
        CASE WHEN random() < 0.5 THEN 1 + floor(%s * random()) END,
        exp(5 + 9 * random() ^ 2), 0, 0, 0,
        CASE WHEN random() < 0.02 THEN ARRAY[(%s::text[])[1 + floor(%s * random() ^ 3)]]
            ELSE '{}' END,
        (random() < 0.03)::int
    FROM generate_series(1, %s) n,
        LATERAL (SELECT %s::timestamptz + n * %s * interval '1 s' AS at) t
"""
SEATS = """
    INSERT INTO audit_handseat (record_id, seat, player, stack, wager, net, paid, outcome,
        hand_class)
    SELECT position, seat, CASE WHEN random() < 0.8 THEN 1 + floor(%s * random() ^ 3) END, 20000, 0,
        net, 0, CASE WHEN net > 0 THEN 'won' WHEN net < 0 THEN 'lost' ELSE 'even' END,
        CASE WHEN random() < 0.3 THEN (%s::text[])[least(13, 1 + floor(-ln(1 - random())))]
            ELSE '' END
    FROM audit_handrecord,
        generate_series(1, CASE WHEN position %% 50 = 0 THEN 10 ELSE 2 + position %% 5 END) seat,
        LATERAL (
            SELECT CASE WHEN random() < 0.3 THEN 100 * seat WHEN random() < 0.9 THEN -100 ELSE 0 END
        ) result (net)
"""
CASES = """
    INSERT INTO audit_dispute (hand, "table") SELECT hand, "table" FROM audit_handrecord
    WHERE random() < 0.0005
"""


def load(rows):
    sql("SET session_replication_role = replica; SELECT setseed(0.5)")  # No foreign keys.
    games, kinds = [*GAMES], [*IRREGULARITIES]
    sql(HANDS, TABLES, games, len(games), DEALERS, kinds, len(kinds), rows, START, SECONDS_A_HAND)
    sql(SEATS, PLAYERS, [*HAND_CLASSES])
    sql(CASES)
    sql("VACUUM ANALYZE")


def filters(rows, chance):
    def moment():
        return START + timedelta(seconds=chance.randrange(rows * SECONDS_A_HAND))

    def evening():
        return {
            "since": (at := moment()).isoformat(),
            "until": (at + timedelta(hours=2)).isoformat(),
        }

    def one_of(name, values):
        return lambda: {name: chance.choice(values)}

    table, held = one_of("table", range(1, TABLES + 1)), one_of("hand_class", HAND_CLASSES)
    player = one_of("player", range(1, PLAYERS + 1))
    return {
        "none": dict,
        "hand": one_of("hand", range(1, rows + 1)),
        "since": lambda: {"since": moment().isoformat()},
        "until": lambda: {"until": moment().isoformat()},
        "two hours": evening,
        "day": lambda: {"day": moment().date()},
        "table": table,
        "seat": one_of("seat", range(1, 12)),
        "game": one_of("game", [*GAMES]),
        "player": player,
        "dealer": one_of("dealer", range(1, DEALERS + 1)),
        "hand_class": held,
        "outcome": one_of("outcome", ["won", "lost", "even"]),
        "status": one_of("status", ["settled", "void", "unverified"]),
        "min_pot": one_of("min_pot", [round(1.3**n) for n in range(20, 56)]),
        "max_pot": one_of("max_pot", [round(1.3**n) for n in range(17, 56)]),
        "irregularity": one_of("irregularity", ["any", *IRREGULARITIES]),
        "timeout": one_of("timeout", ["true", "false"]),
        "disputed": one_of("disputed", ["true", "false"]),
        "table, two hours and hand_class": lambda: table() | evening() | held(),
        "player and outcome": lambda: player() | {"outcome": "won"},
        "table and hand_class": lambda: table() | held(),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--tries", type=int, default=40, help="of each filter")
    options, chance, slowest = parser.parse_args(), random.Random(1), {}
    with running_service() as service:
        staff.add_staff(SYSTEM, "demo-auditor", Role.AUDITOR, "a password")
        headers = {"Authorization": f"Bearer {staff.sign_in('demo-auditor', 'a password', '')[0]}"}
        load(options.rows)
        for name, make in filters(options.rows, chance).items():
            times = []
            for _ in range(options.tries):
                query = urlencode(make() | {"order": chance.choice(["newest", "oldest"])})
                began = time.perf_counter()
                service.http.get(f"/api/v1/ledger/?{query}", headers=headers).raise_for_status()
                times.append(time.perf_counter() - began)
            slowest[name] = round(1000 * percentile(times, 0.95), 1)
    print(json.dumps({"rows": options.rows, "p95_ms": slowest}, indent=2))


if __name__ == "__main__":
    main()
