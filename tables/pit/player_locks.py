"""Changing players who may be seated: their tables are locked first, and advanced afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from audit.actors import Actor
from audit.problems import UNAVAILABLE, one_transaction
from payouts.models import Player
from payouts.players import find_player

from ..gameplay.advance import advance
from ..models import Seat
from ..state.table_state import TableState, lock_table

_MOST_TRIES = 5


@contextmanager
def changing(actor: Actor, *player_ids: int) -> Iterator[list[Player]]:
    """Lock some players, let the block change them, and apply that wherever they sit."""
    with one_transaction():
        states, players = _lock(actor, player_ids)
        yield [players[number] for number in player_ids]
        for state in states:
            for player in players.values():
                if seat := state.seat_of(player.pk):
                    seat.player = player
            advance(state)


def _lock(actor: Actor, player_ids: tuple[int, ...]) -> tuple[list[TableState], dict[int, Player]]:
    """Lock the players' tables and then the players, which is the order that a table uses.

    A player may sit down somewhere else between the two. Then let go of it all, and start again.
    """
    seats = Seat.objects.filter(player__in=player_ids).values_list("table", flat=True)
    for _ in range(_MOST_TRIES):
        with transaction.atomic():
            tables = set(seats.all())
            states = [lock_table(table, actor) for table in sorted(tables)]
            players = {number: find_player(number, lock=True) for number in sorted(player_ids)}
            if set(seats.all()) <= tables:
                return states, players
            transaction.set_rollback(True)
    raise UNAVAILABLE("The player keeps changing tables. Try again.")
