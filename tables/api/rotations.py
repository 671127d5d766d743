"""Dealers' rotations."""

from datetime import datetime, timedelta

from rest_framework import serializers

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Body, Text, Whole
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import NAME_TAKEN, NOT_FOUND

from .. import problems
from ..models import Rotation
from ..pit import rotations


class RotationBody(Body):
    """The tables and dealers of a rotation."""

    name = Text(max_length=bounds.NAME_LENGTH, help_text="A name in use replaces that rotation.")
    tables = serializers.ListField(child=Whole(), max_length=bounds.ROTATION_TABLES.most)
    dealers = serializers.ListField(child=Whole(), max_length=bounds.ROTATION_DEALERS.most)
    minutes = Whole(*bounds.ROTATION_MINUTES, default=20)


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
