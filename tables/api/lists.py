"""Who goes where: waiting lists, table changes, and dealers' rotations."""

from collections import Counter
from datetime import datetime, timedelta
from typing import Any

from rest_framework import serializers

from audit.actors import Actor
from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Body, Done, Text, Whole
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import INVALID, NAME_TAKEN, NOT_FOUND
from payouts.problems import NOT_ADMITTED

from .. import problems
from ..models import Rotation, Seat
from ..pit import rotations, table_changes
from ..presenters.table_view import TableView, table_view
from ..seats import interest_lists, waiting_lists

_MOVE_PROBLEMS = (
    NOT_FOUND,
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


class RotationBody(Body):
    """The tables and dealers of a rotation."""

    name = Text(max_length=bounds.NAME_LENGTH, help_text="A name in use replaces that rotation.")
    tables = serializers.ListField(child=Whole(), max_length=bounds.ROTATION_TABLES.most)
    dealers = serializers.ListField(child=Whole(), max_length=bounds.ROTATION_DEALERS.most)
    minutes = Whole(*bounds.ROTATION_MINUTES, default=20)


class WaitView(Answer):
    """A place on a waiting list."""

    number: int
    kind: str
    game: str
    stakes: dict[str, int]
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


class SkippedView(Answer):
    """A dealer who cannot take a table, and whom a push skips."""

    dealer: int
    name: str
    reason: str
    """The rest of a sentence that begins with the name."""


class RotationView(Answer):
    """Dealers who take turns at a group of tables."""

    id: int
    name: str
    tables: list[int]
    dealers: list[int]
    """In the order of the tables. The rest are on a break."""
    minutes: int
    due_at: datetime | None
    skipped: list[SkippedView] = []
    """A push puts these last in `dealers`, and gives them no table."""
    without_dealer: list[int] = []
    """The tables that have no dealer."""


class RotationList(Answer):
    """All the dealers' rotations."""

    results: list[RotationView]


def wait_views(actor: Actor) -> list[WaitView]:
    """List the places on every waiting list. Staff see them all, and a player their own."""
    places = Counter[str]()
    interests = interest_lists.still_open()
    views = []
    for wait in waiting_lists.standing().select_related("player").order_by("pk"):
        list_key = f"{wait.kind} {wait.games}"
        if not wait.must_move:
            places[list_key] += 1
        if not (actor.staff or wait.player_id == actor.player):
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


def rotation_view(rotation: Rotation) -> RotationView:
    """Show a rotation, with when its dealers are next due to move on."""
    due_at = None
    if rotation.pushed_at:
        due_at = rotation.pushed_at + timedelta(minutes=rotation.minutes)
    return RotationView(
        id=rotation.pk,
        name=rotation.name,
        tables=rotation.tables,
        dealers=rotation.dealers,
        minutes=rotation.minutes,
        due_at=due_at,
        skipped=[SkippedView(**absence._asdict()) for absence in rotations.absences(rotation)],
        without_dealer=[table.pk for table in rotations.without_dealer(rotation)],
    )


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
        refuses=[NOT_FOUND, *NOT_ADMITTED, problems.ALREADY_WAITING],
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


class Rotations(Endpoint):
    """The routes that list and set dealers' rotations."""

    @operation("list_rotations", permission=Permission.SEE_ROTATIONS, gives=RotationList)
    def get(self, call: Call) -> RotationList:
        """List the dealers' rotations."""
        found = Rotation.objects.order_by("pk")
        return RotationList(results=[rotation_view(rotation) for rotation in found])

    @operation(
        "set_rotation",
        permission=Permission.ROTATE_DEALERS,
        takes=RotationBody,
        gives=RotationView,
        refuses=[NAME_TAKEN],
        example={"name": "Pit 1", "tables": [3, 4], "dealers": [7, 8, 9]},
    )
    def post(self, call: Call) -> RotationView:
        """Set a rotation. Nobody moves until it is pushed."""
        return rotation_view(rotations.set_rotation(call.actor, **call.data))


class Push(Endpoint):
    @operation(
        "push_rotation",
        permission=Permission.ROTATE_DEALERS,
        gives=RotationView,
        refuses=[NOT_FOUND, problems.DEALER_BUSY],
    )
    def post(self, call: Call, number: int) -> RotationView:
        """Move each dealer on to the next table, or to a break. Any who are absent are skipped."""
        return rotation_view(rotations.push(call.actor, number))
