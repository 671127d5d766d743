"""A self-exclusion, a bar and a loss limit, and their effect wherever the player sits.

A hand in play is finished, as its chips are in the pot. They bind from the next.
"""

from datetime import datetime

from audit.actors import Actor
from audit.log.journal import CAGE, journal_of
from audit.policy.permissions import Permission, require
from audit.problems import INVALID
from payouts import protection
from payouts.identity import recognition
from payouts.identity.details import details_of
from payouts.models import Player
from payouts.players import find_player, require_own
from payouts.problems import WRONG_STAGE

from ..seats import waiting_lists
from .player_locks import changing


def exclude(actor: Actor, player_id: int, until: datetime) -> None:
    """Exclude a player until a given time, at their own wish."""
    require(actor, Permission.PROTECT_PLAYERS)
    require_own(actor, player_id)
    with journal_of(CAGE, actor) as journal, changing(actor, _kept(player_id)) as (player,):
        protection.exclude(journal, player, until)
        _turn_away(player)


def bar(actor: Actor, player_id: int, until: datetime, reason: str) -> None:
    """Bar a player until a given time, at the room's wish."""
    require(actor, Permission.BAR_PLAYERS)
    if not reason.strip():
        raise INVALID("A bar needs a reason.")
    with journal_of(CAGE, actor) as journal, changing(actor, _kept(player_id)) as (player,):
        protection.bar(journal, player, until, reason)
        _turn_away(player)


def lift_bar(actor: Actor, player_id: int) -> None:
    """End the room's bar early. A self-exclusion stays."""
    require(actor, Permission.BAR_PLAYERS)
    with journal_of(CAGE, actor) as journal, changing(actor, _kept(player_id)) as (player,):
        if not protection.is_barred(player):
            raise WRONG_STAGE("The player is not barred.")
        protection.lift_bar(journal, player)


def set_loss_limit(actor: Actor, player_id: int, limit: int | None) -> None:
    """Set a player's daily loss limit, or remove it with ``None``."""
    require(actor, Permission.PROTECT_PLAYERS)
    require_own(actor, player_id)
    with journal_of(CAGE, actor) as journal, changing(actor, _kept(player_id)) as (player,):
        protection.set_loss_limit(journal, player, limit)


def _kept(player_id: int) -> int:
    """Return the id of the record that counts for a person, whose own may have been merged."""
    return find_player(player_id).merged_into_id or player_id


def _turn_away(player: Player) -> None:
    """Take a player off the waiting lists, and see that they would be known on registering."""
    waiting_lists.strike_off(player.pk)
    if not player.erased_at:
        recognition.remember(player, details_of(player))
