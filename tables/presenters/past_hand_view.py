"""A finished hand away from its table: with where and when it was played, and its side bets."""

from collections.abc import Mapping
from datetime import datetime

from audit.log.results import SeatNet
from audit.presenters.answers import Answer

from ..gameplay.hand_log import FinishedHand
from ..models import Table
from .hand_view import HandView, finished_view


class PlacedSideBet(Answer):
    """A seat's bet on the jackpot. What it won is the `prize` among the `parts` of its net."""

    seat: int
    amount: int


class PastHandView(HandView):
    """A finished hand, with only the cards that the viewer may see."""

    table: int
    table_name: str
    started_at: datetime
    ended_at: datetime
    side_bets: list[PlacedSideBet]


def past_hand_view(
    finished: FinishedHand, viewer: int | None, in_all: Mapping[int, SeatNet]
) -> PastHandView:
    """Show a finished hand to one viewer. ``in_all`` gives each seat's whole net."""
    table = Table.objects.only("name").get(pk=finished.closed.data["table"])
    return PastHandView(
        **dict(finished_view(finished, viewer, in_all=in_all)),
        table=table.pk,
        table_name=table.name,
        started_at=finished.started.content["time"],
        ended_at=finished.closed.content["time"],
        side_bets=[PlacedSideBet(**bet) for bet in finished.started.data["side_bets"]],
    )
