"""Where a player sits, and how they are rated."""

from datetime import timedelta

from rest_framework import serializers

from audit import days
from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Body
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import NOT_FOUND
from payouts.players import find_player

from ..models import Seat
from ..reporting.ratings import ratings
from ..reporting.sheet import Period
from .reports import SheetView, sheet_view

_USUAL_DAYS = 30
_MOST_DAYS = 366


class RatingQuery(Body):
    """How far back a rating goes."""

    days = serializers.IntegerField(
        min_value=0,
        max_value=_MOST_DAYS,
        default=_USUAL_DAYS,
        help_text="Gaming days before today.",
    )


class PlayersSeat(Answer):
    """A seat that a player has."""

    table: int
    seat: int
    stack: int
    """As the books have it, which is without any hand in play."""
    tournament: int | None = None
    """If there is one, the stack is its chips, and not money."""


class PlayersSeats(Answer):
    """All of a player's seats."""

    results: list[PlayersSeat]


class SeatsOfPlayer(Endpoint):
    @operation(
        "list_player_seats",
        permission=Permission.FIND_PLAYERS,
        gives=PlayersSeats,
        refuses=[NOT_FOUND],
    )
    def get(self, call: Call, player_id: int) -> PlayersSeats:
        """List where a player sits."""
        seats = Seat.objects.filter(player=find_player(player_id)).select_related(
            "account", "table"
        )
        return PlayersSeats(
            results=[
                PlayersSeat(
                    table=seat.table_id,
                    seat=seat.number,
                    stack=seat.account.balance,
                    tournament=seat.table.tournament,
                )
                for seat in seats.order_by("table")
            ]
        )


class Rating(Endpoint):
    @operation(
        "get_rating",
        permission=Permission.SEE_REPORTS,
        takes=RatingQuery,
        gives=SheetView,
        refuses=[NOT_FOUND],
    )
    def get(self, call: Call, player_id: int) -> SheetView:
        """Get one player's row of the report on ratings, up to today."""
        last = days.today()
        first = last - timedelta(days=call.data["days"])
        return sheet_view(ratings(Period(first, last), find_player(player_id).pk), first, last)
