"""A player's self-exclusion and loss limit, and their effect at each table where they sit."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from audit.actors import Actor
from audit.log.journal import CAGE, Journal, journal_of
from audit.policy.permissions import Permission, require
from payouts import protection
from payouts.models import Player
from payouts.players import find_player, require_own

from ..gameplay.advance import advance
from ..models import Seat, Wait
from ..state.table_state import lock_table


def exclude(actor: Actor, player_id: int, until: datetime) -> None:
    """Exclude a player until a given time, and take them off the waiting lists.

    A hand in play is finished, as its chips are in the pot. No other is dealt.
    """
    with _changing(actor, player_id) as (journal, player):
        protection.exclude(journal, player, until)
        Wait.objects.filter(player=player).delete()


def set_loss_limit(actor: Actor, player_id: int, limit: int | None) -> None:
    """Set or remove a player's daily loss limit, and apply it wherever they sit."""
    with _changing(actor, player_id) as (journal, player):
        protection.set_loss_limit(journal, player, limit)


@contextmanager
def _changing(actor: Actor, player_id: int) -> Iterator[tuple[Journal, Player]]:
    """Lock a player's tables and then the player, and advance those tables after the change."""
    require(actor, Permission.PROTECT_PLAYERS)
    require_own(actor, player_id)
    with journal_of(CAGE, actor) as journal:
        seats = Seat.objects.filter(player=player_id).order_by("table")
        states = [lock_table(table, actor) for table in seats.values_list("table", flat=True)]
        player = find_player(player_id, lock=True)
        yield journal, player
        for state in states:
            if seat := state.seat_of(player_id):
                seat.player = player
                advance(state)
