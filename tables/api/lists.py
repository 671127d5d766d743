"""Who goes where: waiting lists and table changes."""

from collections import Counter
from datetime import datetime
from typing import Any

from rest_framework import serializers

from audit.actors import Actor
from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Body, Done, Text, Whole
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import INVALID, NOT_FOUND
from payouts.problems import NOT_ADMITTED

from .. import problems
from ..models import Seat
from ..pit import table_changes
from ..presenters.table_view import TableView, table_view
from ..presenters.types import Stakes, TableKind
from ..seats import interest_lists, waiting_lists
from ..seats.places import standing

_MOVE_PROBLEMS = (
    NOT_FOUND,
    problems.IN_TOURNAMENT,
    *NOT_ADMITTED,
    problems.NOT_YOUR_SEAT,
    problems.WRONG_KIND,
    problems.NOT_OPEN,
    problems.SEAT_IN_HAND,
    problems.SEAT_TAKEN,
    problems.ALREADY_SEATED,
    problems.OUT_OF_RANGE,
)


class WhoBody(Body):
    """Who joins a list."""

    player = Whole(required=False, help_text="From staff.")
    guest = Text(
        max_length=bounds.GUEST_NAME_LENGTH,
        default="",
        help_text="From staff: what to call a guest.",
    )
    from_table = Whole(required=False, help_text="Where a guest plays meanwhile, with `from_seat`.")
    from_seat = Whole(*bounds.SEAT, required=False)


class JoinBody(WhoBody):
    """Who joins a waiting list, and for which game."""

    table = Whole(help_text="Any table of the game and stakes that are wanted.")
    this_table = serializers.BooleanField(default=False, help_text="No other: a change of table.")


class PresentSeatBody(Body):
    """Where somebody on a list sits now, if the list does not know."""

    table = Whole(required=False)
    seat = Whole(*bounds.SEAT, required=False)


class MoveBody(Body):
    """The seat that a player leaves, and the table that they move to."""

    table = Whole()
    seat = Whole(*bounds.SEAT)
    to_table = Whole()
    to_seat = Whole(*bounds.SEAT, required=False)


class WaitView(Answer):
    """A place on a waiting list."""

    number: int
    kind: TableKind
    game: str
    stakes: Stakes
    place: int
    """On its list, from 1."""
    player: int | None
    name: str
    table: int | None
    joined_at: datetime
    held_at: int | None
    """The table where a seat is held. Sit down there before `held_until`."""
    held_seat: int | None
    held_until: datetime | None
    must_move: bool = False
    """The seat is held for somebody at a must-move table, before the list. Their `place` is 0."""
    interest: int | None = None
    """The list of interest that it is on, while no table runs the game."""
    from_table: int | None = None
    """Where they play meanwhile, with `from_seat`, if that is known to be one seat."""
    from_seat: int | None = None


class WaitList(Answer):
    """The places on the waiting lists, oldest first."""

    results: list[WaitView]


def wait_views(actor: Actor) -> list[WaitView]:
    """List the places on every waiting list. Staff see them all, and a player their own."""
    places = Counter[str]()
    interests = interest_lists.still_open()
    views = []
    for wait in standing().select_related("player").order_by("pk"):
        list_key = f"{wait.kind} {wait.games}"
        if not wait.must_move:
            places[list_key] += 1
        if not (actor.staff or actor.service or wait.player_id == actor.player):
            continue
        seats = table_changes.present_seats(wait)
        seat = seats[0] if len(seats) == 1 else None
        on = [each.pk for each in interests if (each.kind, each.games) == (wait.kind, wait.games)]
        view = WaitView(
            number=wait.pk,
            kind=wait.kind,
            game=wait.games[0][0],
            stakes=wait.games[0][1],
            place=0 if wait.must_move else places[list_key],
            player=wait.player_id,
            name=wait.name,
            table=wait.table_id,
            joined_at=wait.joined_at,
            held_at=wait.held_at_id,
            held_seat=wait.held_seat,
            held_until=wait.held_until,
            must_move=wait.must_move,
            interest=on[0] if on else None,
            from_table=seat.table_id if seat else None,
            from_seat=seat.number if seat else None,
        )
        views.append(view)
    return views


def wait_view(actor: Actor, number: int) -> WaitView:
    return next(view for view in wait_views(actor) if view.number == number)


def guests_seat(data: dict[str, Any]) -> Seat | None:
    """Return the seat that a ``WhoBody`` names, if it names one."""
    if "from_table" not in data and "from_seat" not in data:
        return None
    if "from_table" not in data or "from_seat" not in data:
        raise INVALID("from_table and from_seat go together.")
    if seat := Seat.objects.filter(table=data["from_table"], number=data["from_seat"]).first():
        return seat
    raise NOT_FOUND(f"Nobody is in seat {data['from_seat']} at that table.")


class Waiting(Endpoint):
    """The routes that show and join the waiting lists."""

    @operation("list_waiting", permission=Permission.SEE_WAITING_LISTS, gives=WaitList)
    def get(self, call: Call) -> WaitList:
        """List who is waiting. A player gets their own places."""
        return WaitList(results=wait_views(call.actor))

    @operation(
        "join_list",
        permission=Permission.KEEP_WAITING_LISTS,
        takes=JoinBody,
        gives=WaitView,
        status=201,
        refuses=[NOT_FOUND, *NOT_ADMITTED, problems.ALREADY_WAITING, problems.IN_TOURNAMENT],
        example={"table": 3},
    )
    def post(self, call: Call) -> WaitView:
        """Join the list for a game and its stakes."""
        data = call.data
        wait = waiting_lists.join(
            call.actor,
            data["table"],
            data.get("player"),
            data["guest"],
            this_table=data["this_table"],
            sits_at=guests_seat(data),
        )
        return wait_view(call.actor, wait.pk)


class LeaveList(Endpoint):
    @operation(
        "leave_list", permission=Permission.KEEP_WAITING_LISTS, gives=Done, refuses=[NOT_FOUND]
    )
    def post(self, call: Call, number: int) -> Done:
        """Give up a place, and any seat that is held for it.

        Somebody who must move is passed over, and goes to the back of their table's order.
        """
        waiting_lists.withdraw(call.actor, number)
        return Done()


class ChangeTables(Endpoint):
    @operation(
        "change_tables",
        permission=Permission.MOVE_PLAYERS,
        takes=MoveBody,
        gives=TableView,
        refuses=_MOVE_PROBLEMS,
        example={"table": 3, "seat": 2, "to_table": 5},
    )
    def post(self, call: Call) -> TableView:
        """Move a player and their stack to another table, between hands.

        Whoever a supervisor moves to other games or stakes sits out there until they come back.
        """
        return table_view(table_changes.move(call.actor, **call.data))


class MoveToHeldSeat(Endpoint):
    takes_countersignature = True

    @operation(
        "move_to_held_seat",
        permission=Permission.MOVE_PLAYERS,
        takes=PresentSeatBody,
        gives=TableView,
        refuses=_MOVE_PROBLEMS,
        example={"table": 4, "seat": 2},
    )
    def post(self, call: Call, number: int) -> TableView:
        """Move somebody on a list, with their stack, to the seat that is held for them.

        It is a change of table, so it is made between hands and on the same terms.
        """
        return table_view(table_changes.move_to_held_seat(call.actor, number, **call.data))
