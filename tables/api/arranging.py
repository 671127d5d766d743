"""Arranging games: lists of interest, and must-move tables."""

from datetime import datetime

from rest_framework import serializers

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Body, Done, Whole
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import NOT_FOUND
from payouts.problems import NOT_ADMITTED

from .. import problems
from ..models import Interest, MustMove, Table
from ..pit import must_move_tables
from ..presenters.types import Stakes, TableKind
from ..seats import interest_lists, must_move, waiting_lists
from .floor import GameSetup
from .lists import WaitView, WhoBody, guests_seat, wait_view


class InterestBody(GameSetup):
    """The game and stakes of a list of interest."""

    kind = serializers.ChoiceField(Table.Kind.values, default="live")


class MustMoveBody(Body):
    """A must-move table, and the main game that it feeds."""

    table = Whole()
    main = Whole(required=False, help_text="Without it, the table is must-move no longer.")


class InterestView(Answer):
    """A list for a game and stakes that no table runs yet."""

    id: int
    kind: TableKind
    game: str
    stakes: Stakes
    waiting: int
    """How many are on it. `list_waiting` has their places."""
    opened_at: datetime


class InterestList(Answer):
    """The lists of interest, oldest first."""

    results: list[InterestView]


class MoverView(Answer):
    """A seat at a must-move table."""

    seat: int
    player: int | None
    name: str | None


class MustMoveView(Answer):
    """A table that feeds a main game."""

    table: int
    main: int
    in_force: bool
    """False while the two play different games or stakes. Nobody is due then."""
    due: list[MoverView]
    """In the order in which they move."""


class MustMoveList(Answer):
    """The must-move tables."""

    results: list[MustMoveView]


def interest_view(interest: Interest) -> InterestView:
    return InterestView(
        id=interest.pk,
        kind=interest.kind,
        game=interest.games[0][0],
        stakes=interest.games[0][1],
        waiting=interest_lists.places_on(interest).count(),
        opened_at=interest.opened_at,
    )


def must_move_views() -> list[MustMoveView]:
    """List the must-move tables, each with who is due to move."""
    return [
        MustMoveView(
            table=link.table_id,
            main=link.main_id,
            in_force=must_move.is_in_force(link),
            due=[
                MoverView(
                    seat=seat.number,
                    player=seat.player_id,
                    name=seat.player.name if seat.player else None,
                )
                for seat in must_move.in_order(link)
            ],
        )
        for link in MustMove.objects.select_related("table", "main").order_by("table")
    ]


class Interests(Endpoint):
    """The routes that show and open lists of interest."""

    @operation("list_interest", permission=Permission.SEE_WAITING_LISTS, gives=InterestList)
    def get(self, call: Call) -> InterestList:
        """List the lists of interest."""
        return InterestList(results=[interest_view(each) for each in interest_lists.still_open()])

    @operation(
        "open_interest",
        permission=Permission.ARRANGE_GAMES,
        takes=InterestBody,
        gives=InterestView,
        status=201,
        refuses=problems.SETUP_PROBLEMS,
        example={"game": "PO", "stakes": {"small_blind": 200, "big_blind": 500}},
    )
    def post(self, call: Call) -> InterestView:
        """Open a list for a game and stakes that no table runs.

        When such a table opens, the list becomes its waiting list, in order.
        """
        return interest_view(interest_lists.open_list(call.actor, **call.data))


class JoinInterest(Endpoint):
    @operation(
        "join_interest",
        permission=Permission.KEEP_WAITING_LISTS,
        takes=WhoBody,
        gives=WaitView,
        status=201,
        refuses=[NOT_FOUND, *NOT_ADMITTED, problems.ALREADY_WAITING],
        example={"guest": "Red hat"},
    )
    def post(self, call: Call, number: int) -> WaitView:
        """Join a list of interest. `leave_list` gives the place up."""
        data = call.data
        wait = waiting_lists.join_interest(
            call.actor, number, data.get("player"), data["guest"], guests_seat(data)
        )
        return wait_view(call.actor, wait.pk)


class CloseInterest(Endpoint):
    @operation(
        "close_interest", permission=Permission.ARRANGE_GAMES, gives=Done, refuses=[NOT_FOUND]
    )
    def post(self, call: Call, number: int) -> Done:
        """Close a list of interest, and take everybody off it."""
        interest_lists.close_list(call.actor, number)
        return Done()


class MustMoves(Endpoint):
    """The routes that show and set must-move tables."""

    @operation("list_must_move", permission=Permission.SEE_MUST_MOVE, gives=MustMoveList)
    def get(self, call: Call) -> MustMoveList:
        """List the must-move tables, and who is due to move."""
        return MustMoveList(results=must_move_views())

    @operation(
        "set_must_move",
        permission=Permission.ARRANGE_GAMES,
        takes=MustMoveBody,
        gives=MustMoveList,
        refuses=[NOT_FOUND, problems.WRONG_KIND, problems.IN_TOURNAMENT],
        example={"table": 4, "main": 3},
    )
    def post(self, call: Call) -> MustMoveList:
        """Make a live table feed a main game of the same stakes, or end that.

        A seat that comes free at the main game is held for whoever has sat longest at this table,
        and shows in `list_waiting`. `move_to_held_seat` moves them.
        """
        must_move_tables.set_must_move(call.actor, call.data["table"], call.data.get("main"))
        return MustMoveList(results=must_move_views())
