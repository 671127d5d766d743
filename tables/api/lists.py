"""Who goes where: waiting lists, table changes, and dealers' rotations."""

from collections import Counter
from datetime import datetime, timedelta

from rest_framework import serializers

from audit.actors import Actor
from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Body, Done, Text, Whole
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import NAME_TAKEN, NOT_FOUND
from payouts.problems import NOT_ADMITTED

from .. import problems
from ..models import Rotation, Wait
from ..pit import rotations, table_changes
from ..presenters.table_view import TableView, table_view
from ..seats import waiting_lists


class JoinBody(Body):
    """Who joins a waiting list, and for which game."""

    table = Whole(help_text="Any table of the game and stakes that are wanted.")
    this_table = serializers.BooleanField(default=False, help_text="No other: a change of table.")
    player = Whole(required=False, help_text="From staff.")
    guest = Text(
        max_length=bounds.GUEST_NAME_LENGTH,
        default="",
        help_text="From staff: what to call a guest.",
    )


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


class WaitList(Answer):
    """The places on the waiting lists, oldest first."""

    results: list[WaitView]


class RotationView(Answer):
    """Dealers who take turns at a group of tables."""

    id: int
    name: str
    tables: list[int]
    dealers: list[int]
    """In the order of the tables. The rest are on a break."""
    minutes: int
    due_at: datetime | None


class RotationList(Answer):
    """All the dealers' rotations."""

    results: list[RotationView]


def wait_views(actor: Actor) -> list[WaitView]:
    """List the places on every waiting list. Staff see them all, and a player their own."""
    places = Counter[str]()
    views = []
    for wait in Wait.objects.select_related("player").order_by("pk"):
        list_key = f"{wait.kind} {wait.games}"
        places[list_key] += 1
        view = WaitView(
            number=wait.pk,
            kind=wait.kind,
            game=wait.games[0][0],
            stakes=wait.games[0][1],
            place=places[list_key],
            player=wait.player_id,
            name=wait.player.name if wait.player else wait.guest,
            table=wait.table_id,
            joined_at=wait.joined_at,
            held_at=wait.held_at_id,
            held_seat=wait.held_seat,
            held_until=wait.held_until,
        )
        if actor.staff or wait.player_id == actor.player:
            views.append(view)
    return views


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
        )
        return next(view for view in wait_views(call.actor) if view.number == wait.pk)


class LeaveList(Endpoint):
    @operation(
        "leave_list", permission=Permission.KEEP_WAITING_LISTS, gives=Done, refuses=[NOT_FOUND]
    )
    def post(self, call: Call, number: int) -> Done:
        """Give up a place, and any seat that is held for it."""
        waiting_lists.withdraw(call.actor, number)
        return Done()


class ChangeTables(Endpoint):
    @operation(
        "change_tables",
        permission=Permission.MOVE_PLAYERS,
        takes=MoveBody,
        gives=TableView,
        refuses=[
            NOT_FOUND,
            *NOT_ADMITTED,
            problems.NOT_YOUR_SEAT,
            problems.WRONG_KIND,
            problems.NOT_OPEN,
            problems.SEAT_IN_HAND,
            problems.SEAT_TAKEN,
            problems.ALREADY_SEATED,
            problems.OUT_OF_RANGE,
        ],
        example={"table": 3, "seat": 2, "to_table": 5},
    )
    def post(self, call: Call) -> TableView:
        """Move a player and their stack to another table, between hands.

        Whoever a supervisor moves to other games or stakes sits out there until they come back.
        """
        return table_view(table_changes.move(call.actor, **call.data))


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
        """Move each dealer on to the next table, or to a break."""
        return rotation_view(rotations.push(call.actor, number))
