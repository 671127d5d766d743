"""Changing a table's set-up."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from audit.api.endpoint import Call
from audit.policy import controls
from audit.policy.permissions import Permission
from audit.presenters.answers import SHARED
from audit.problems import NAME_TAKEN

from .. import problems
from ..pit import setup_edits
from ..presenters.table_view import TableGame
from ..rules.games import GAMES
from ..state.table_state import TableState
from .command import TableCommand, table_operation
from .fields import HouseField, StakesField
from .floor import GameSetup, NewTable
from .rulings import SeatStack, by_seat


@extend_schema_field({"type": "array", "items": {SHARED: TableGame.__name__}})
class _Games(serializers.ListField):
    """A table's games, of the type in which a view gives them."""

    child = GameSetup()


class TableChanges(NewTable):
    """Changes to a table's set-up. What is left out stays, and null takes a setting away."""

    kind = None  # type: ignore[assignment]
    game = None  # type: ignore[assignment]
    more_games = None  # type: ignore[assignment]
    games = _Games(min_length=1, max_length=len(GAMES), help_text="All of them, in order.")
    stakes = StakesField(help_text="For a table of one game: all of its stakes.")
    house = HouseField(help_text="For a table of one game: all of its options.")
    seats = SeatStack(many=True, help_text="Going to `full` tracking: every seat's chips.")

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        for field in fields.values():
            field.required = False
        return fields

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Keep each null, which here differs from leaving a field out."""
        return attrs


class ChangeTable(TableCommand):
    @table_operation(
        "change_table",
        permission=Permission.SET_UP_TABLES,
        takes=TableChanges,
        refuses=[
            NAME_TAKEN,
            problems.HAND_IN_PLAY,
            problems.OCCUPIED,
            problems.WRONG_LEVEL,
            *problems.SETUP_PROBLEMS,
        ],
        example={"stakes": {"small_blind": 200, "big_blind": 500}},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Change a table's set-up, between hands. An electronic table with players must be paused.

        Settings that were never given, such as the least buy-in, follow the new stakes. If the
        stakes change, everybody sits out until they agree. A set-up that favours the player deals
        nothing until its `setup_request` is signed.
        """
        stacks = by_seat(call.data.pop("seats", []), "stack")
        state.act_as(controls.strictly(call.actor))
        setup_edits.edit_table(state, call.data, stacks)
