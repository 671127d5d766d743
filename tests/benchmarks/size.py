"""Where a hand's bytes go: as it is played, once every seat adds to the shuffle, and archived."""

import argparse
import json
import random
from collections import Counter
from datetime import date

from django.core.management import call_command

from audit.actors import SYSTEM, Actor, Role
from audit.db import sql
from audit.log import archiving, sealing
from casino.cli.django_setup import django_ready
from casino.demo.self_play import play_out
from casino.embedded.data_dir import DataDir
from tables.gameplay import next_shuffle, starting
from tables.gameplay.advance import at_table
from tests.support.database import sql as plain_sql
from tests.support.estate import seat_players
from tests.support.forgery import sign
from tests.support.history import play_hands

# What `history` counts, but for the sealer's queue, which is emptied.
SIZES = """
    SELECT relname, pg_table_size(relid), pg_indexes_size(relid) FROM pg_stat_user_tables
    WHERE relname ~ '^(audit|payouts)_' AND relname NOT IN ('audit_receipt', 'audit_unsealed')
"""


def sizes():
    found = Counter()
    for table, rows, indexes in sql.run(SIZES):
        found.update({table: rows, f"{table} indexes": indexes})
    return found


def for_each(hands, grown):
    parts = {name: size // hands for name, size in grown.most_common() if size // hands}
    return {"bytes_a_hand": grown.total() // hands, "parts": parts}


def play_with_randomness(table, count, chance):
    with at_table(table, SYSTEM) as state:
        for _ in range(count):
            commitment = state.table.next_shuffle["commitment"]
            for number, seat in state.seats.items():
                kiosk = Actor(Role.PLAYER, None, seat.player_id, seat.player_id)
                state.actor = state.journal.actor = kiosk
                next_shuffle.add_randomness(state, number, commitment, chance.randbytes(32).hex())
            state.actor = state.journal.actor = SYSTEM
            starting.deal_pot_game(state, SYSTEM)
            play_out(state, chance)
    sealing.seal_backlog()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=800, help="of each sort")
    each = parser.parse_args().hands // 2
    chance = random.Random(1)
    with django_ready(DataDir.from_environment()):
        call_command("migrate", verbosity=0)
        tables = seat_players(2)
        empty = sizes()
        for table in tables:
            play_hands(table, 50, chance)  # So that what is measured has no first pages in it.
        for play in (play_hands, play_with_randomness):
            before = sizes()
            for table in tables:
                for done in range(0, each, 50):
                    play(table, min(50, each - done), chance)
            print(json.dumps({play.__name__: for_each(2 * each, sizes() - before)}), flush=True)
        sign()
        files = list(archiving.archive_before(SYSTEM, date.max))
        plain_sql("VACUUM FULL audit_entry, audit_seal")  # In service, new hands use the space.
        hands = 4 * each + 100
        in_files = {"bytes_a_hand_in_files": sum(file.size for file in files) // hands}
        print(json.dumps({"archived": for_each(hands, sizes() - empty) | in_files}))


if __name__ == "__main__":
    main()
