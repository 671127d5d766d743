"""Self-exclusion and loss limits."""

from datetime import timedelta

from django.utils import timezone

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Body, Whole
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.problems import NOT_FOUND
from payouts.api.fields import money
from payouts.api.players import PlayerView, check_own, player_view

from ..pit import exclusion


class ExclusionBody(Body):
    """How long a player excludes themselves for."""

    days = Whole(*bounds.DAYS_EXCLUDED, help_text="From now. It can never be shortened.")


class LimitBody(Body):
    """The most that a player may lose in a day."""

    limit = money(0, allow_null=True, help_text="For each gaming day. Null lifts it.")


class Exclude(Endpoint):
    @operation(
        "exclude_player",
        permission=Permission.PROTECT_PLAYERS,
        takes=ExclusionBody,
        gives=PlayerView,
        refuses=[NOT_FOUND],
        example={"days": 365},
    )
    def post(self, call: Call, player_id: int) -> PlayerView:
        """At a player's own wish, stop their deposits, and their play after the present hand.

        Withdrawals are never stopped.
        """
        check_own(call, player_id)
        until = timezone.now() + timedelta(days=call.data["days"])
        exclusion.exclude(call.actor, player_id, until)
        return player_view(player_id, to_staff=bool(call.actor.staff))


class SetLossLimit(Endpoint):
    @operation(
        "set_loss_limit",
        permission=Permission.PROTECT_PLAYERS,
        takes=LimitBody,
        gives=PlayerView,
        refuses=[NOT_FOUND],
        example={"limit": 20000},
    )
    def post(self, call: Call, player_id: int) -> PlayerView:
        """Set a daily loss limit.

        A lower one binds from the next hand, and a higher one after a whole gaming day.
        """
        check_own(call, player_id)
        exclusion.set_loss_limit(call.actor, player_id, call.data["limit"])
        return player_view(player_id, to_staff=bool(call.actor.staff))
