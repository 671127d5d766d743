"""The life of a player's account: a new card, a bar, closing, merging and erasure."""

from datetime import timedelta

from django.utils import timezone

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Body, Whole
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.problems import NAME_TAKEN, NOT_FOUND
from payouts.api import fields
from payouts.api.fields import Asked, Why
from payouts.api.players import PlayerView, player_view
from payouts.problems import CLOSED, WRONG_STAGE

from ..pit import accounts, exclusion, merging
from ..problems import ALREADY_SEATED


class NewCard(Body):
    """The card that replaces a player's present one."""

    card = fields.card_number(required=False, help_text="Generated if left out.")


class BarBody(Why):
    """Why the room bars a player, and for how long."""

    days = Whole(*bounds.DAYS_EXCLUDED)


class MergeBody(Body):
    """The record to keep."""

    into = Whole()


class ReplaceCard(Endpoint):
    @operation(
        "replace_card",
        permission=Permission.REGISTER_PLAYERS,
        takes=NewCard,
        gives=PlayerView,
        refuses=[NOT_FOUND, NAME_TAKEN, CLOSED],
    )
    def post(self, call: Call, player_id: int) -> PlayerView:
        """Replace a lost card. The old one stops working, and its kiosk is signed out."""
        return player_view(accounts.replace_card(call.actor, player_id, **call.data).pk)


class Bar(Endpoint):
    @operation(
        "bar_player",
        permission=Permission.BAR_PLAYERS,
        takes=BarBody,
        gives=PlayerView,
        refuses=[NOT_FOUND],
        example={"days": 30, "reason": "Abused a dealer."},
    )
    def post(self, call: Call, player_id: int) -> PlayerView:
        """Stop a player's deposits, and their play after the present hand. They can withdraw."""
        until = timezone.now() + timedelta(days=call.data["days"])
        exclusion.bar(call.actor, player_id, until, call.data["reason"])
        return player_view(player_id)


class LiftBar(Endpoint):
    @operation(
        "lift_bar",
        permission=Permission.BAR_PLAYERS,
        gives=PlayerView,
        refuses=[NOT_FOUND, WRONG_STAGE],
    )
    def post(self, call: Call, player_id: int) -> PlayerView:
        """End a bar early."""
        exclusion.lift_bar(call.actor, player_id)
        return player_view(player_id)


class Close(Endpoint):
    @operation(
        "close_account",
        permission=Permission.CLOSE_ACCOUNTS,
        gives=PlayerView,
        refuses=[NOT_FOUND, CLOSED, WRONG_STAGE, ALREADY_SEATED],
    )
    def post(self, call: Call, player_id: int) -> PlayerView:
        """Close an empty account."""
        accounts.close(call.actor, player_id)
        return player_view(player_id)


class Reopen(Endpoint):
    @operation(
        "reopen_account",
        permission=Permission.CLOSE_ACCOUNTS,
        gives=PlayerView,
        refuses=[NOT_FOUND, WRONG_STAGE],
    )
    def post(self, call: Call, player_id: int) -> PlayerView:
        """Open a closed account again."""
        accounts.reopen(call.actor, player_id)
        return player_view(player_id)


class Merge(Endpoint):
    @operation(
        "merge_players",
        permission=Permission.CLOSE_ACCOUNTS,
        takes=MergeBody,
        gives=Asked,
        refuses=[NOT_FOUND, WRONG_STAGE, ALREADY_SEATED],
    )
    def post(self, call: Call, player_id: int) -> Asked:
        """Ask to merge this duplicate record into another of the same person."""
        return Asked(request=merging.ask(call.actor, player_id, call.data["into"]).pk)


class Erase(Endpoint):
    @operation(
        "erase_player",
        permission=Permission.CLOSE_ACCOUNTS,
        gives=Asked,
        refuses=[NOT_FOUND, WRONG_STAGE],
    )
    def post(self, call: Call, player_id: int) -> Asked:
        """Ask to erase the name, card and details of a closed account."""
        return Asked(request=accounts.ask_to_erase(call.actor, player_id).pk)
