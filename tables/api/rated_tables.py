"""Rated tables: setting them up, and entering average bets."""

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Body, Text, Whole
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.problems import NAME_TAKEN
from payouts.api.fields import money

from .. import problems
from ..pit import rated_tables
from ..pit.rated_tables import RatedSetup
from ..presenters.table_view import TableView, table_view
from ..seats import rated_time
from ..state.table_state import TableState
from .command import TableCommand, table_operation

_EXAMPLE = {
    "name": "Blackjack 1",
    "game": "Blackjack",
    "min_bet": 1000,
    "max_bet": 50_000,
    "edge": 150,
    "rounds_per_hour": 70,
}


class RatedTableBody(Body):
    """The set-up of a table whose game the engine does not deal."""

    name = Text(max_length=bounds.NAME_LENGTH)
    game = Text(max_length=bounds.GAME_NAME_LENGTH, help_text="Its name, as people read it.")
    min_bet = money()
    max_bet = money()
    edge = Whole(*bounds.EDGE, help_text="The house's, in hundredths of a percent: 150 is 1.5%.")
    rounds_per_hour = Whole(*bounds.ROUNDS_PER_HOUR)
    seat_count = Whole(*bounds.SEAT, required=False, help_text="7 by default.")


class AverageBetBody(Body):
    """A seat's average bet."""

    amount = money()


class RatedTables(Endpoint):
    @operation(
        "create_rated_table",
        permission=Permission.SET_UP_TABLES,
        takes=RatedTableBody,
        gives=TableView,
        status=201,
        refuses=[NAME_TAKEN, problems.INVALID_SETUP],
        example=_EXAMPLE,
    )
    def post(self, call: Call) -> TableView:
        """Create a rated table, closed. It is a live table that records no hands."""
        table = rated_tables.create(call.actor, RatedSetup(**call.data))
        return table_view(TableState(table, call.actor))


class ChangeRatedTable(TableCommand):
    @table_operation(
        "change_rated_table",
        permission=Permission.SET_UP_TABLES,
        takes=RatedTableBody,
        refuses=[NAME_TAKEN, problems.INVALID_SETUP, problems.OCCUPIED, problems.WRONG_LEVEL],
        example=_EXAMPLE,
    )
    def post(self, call: Call, state: TableState) -> None:
        """Replace a rated table's set-up. Time that has been played keeps the edge that it had."""
        rated_tables.change(state, RatedSetup(**call.data))


class SetAverageBet(TableCommand):
    @table_operation(
        "set_average_bet",
        permission=Permission.RATE_PLAYERS,
        takes=AverageBetBody,
        refuses=[problems.WRONG_LEVEL, problems.OUT_OF_RANGE],
        example={"amount": 2500},
    )
    def post(self, call: Call, state: TableState, seat: int) -> None:
        """Enter a seat's average bet at a rated table. It holds for today's part of the sitting."""
        rated_time.set_average_bet(state, seat, call.data["amount"])
