"""Tables: setting up, looking, opening and closing, and their dealers."""

from rest_framework import serializers

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.paging import Page, PageQuery, page_of
from audit.api.shapes import Body, EchoBody, Text, Whole
from audit.api.staff_accounts import BadgeAndPin
from audit.db.lookups import matching
from audit.identity import badges
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.problems import NAME_TAKEN, NOT_FOUND
from payouts.api.fields import money
from payouts.problems import WRONG_STAGE

from .. import problems
from ..gameplay import table_status
from ..models import Table
from ..pit import dealers, table_setup
from ..presenters.table_view import TableSummary, TableView, summary_fields, table_view
from ..state.table_state import TableState, read_table, snapshot, version_of
from .command import TableCommand, table_operation
from .fields import HouseField, StakesField


class GameSetup(EchoBody):
    """A game, with the stakes and house options at which a table plays it."""

    game = Text(max_length=20, help_text="A code from the list of games.")
    stakes = StakesField(default=dict, help_text="Those that it lists.")
    house = HouseField(required=False, help_text="House options that the game lists.")


class NewTable(GameSetup):
    """The set-up of a table to create."""

    name = Text(max_length=bounds.NAME_LENGTH)
    kind = serializers.ChoiceField(Table.Kind.values)
    tracking = serializers.ChoiceField(
        Table.Tracking.values,
        required=False,
        help_text="How much the dealer enters, for a pot game at a live table. `full` by default.",
    )
    more_games = GameSetup(many=True, required=False, help_text="For a mixed table.")
    mix = serializers.ChoiceField(
        Table.Mix.values, required=False, help_text="In `rotation`, or by the button's `choice`."
    )
    hands_per_game = Whole(
        *bounds.HANDS_PER_GAME,
        required=False,
        allow_null=True,
        help_text="By default a round in rotation, and one hand by choice.",
    )
    pay_table = Whole(
        required=False, allow_null=True, help_text="For a banked game. The standard one by default."
    )
    jackpot = Whole(
        required=False, allow_null=True, help_text="For a banked game: its progressive side bet."
    )
    time_charge = money(
        required=False, allow_null=True, help_text="For a pot game: what each period costs a seat."
    )
    time_charge_minutes = Whole(
        *bounds.TIME_CHARGE_MINUTES, required=False, help_text="30 by default."
    )
    seat_count = Whole(*bounds.SEAT, required=False)
    min_buy_in = money(0, required=False)
    max_buy_in = money(required=False, allow_null=True)
    clock_seconds = Whole(*bounds.CLOCK_SECONDS, required=False, help_text="30 by default.")
    time_bank_seconds = Whole(
        *bounds.TIME_BANK_SECONDS, required=False, help_text="For a sitting. 60 by default."
    )
    pause_seconds = Whole(
        *bounds.PAUSE_SECONDS, required=False, help_text="Between hands. 4 by default."
    )
    abandon_seconds = Whole(
        *bounds.ABANDON_SECONDS,
        required=False,
        help_text="Until an idle seat is cashed out. 600 by default.",
    )


class TableQuery(PageQuery):
    """Which tables to list."""

    status = serializers.CharField(required=False)
    kind = serializers.CharField(required=False)
    game = serializers.CharField(required=False)


class SignOnBody(Body):
    """The dealer to sign on, if it is not the caller."""

    dealer = Whole(required=False, help_text="For a supervisor: the dealer's staff id.")


class TablePage(Page):
    """A page of tables."""

    results: list[TableSummary]


class Tables(Endpoint):
    """The routes that list and create tables."""

    @operation("list_tables", permission=Permission.SEE_TABLES, takes=TableQuery, gives=TablePage)
    def get(self, call: Call) -> TablePage:
        """List the tables."""
        tables = Table.objects.defer("hand_state").prefetch_related("seats")
        found = matching(tables, call.data, status="status", kind="kind", game="game__iexact")
        page, cursor = page_of(found, call.data)
        summaries = [TableSummary(**summary_fields(table, table.seats.count())) for table in page]
        return TablePage(results=summaries, next=cursor)

    @operation(
        "create_table",
        permission=Permission.SET_UP_TABLES,
        takes=NewTable,
        gives=TableView,
        status=201,
        refuses=[NAME_TAKEN, NOT_FOUND, *problems.SETUP_PROBLEMS],
        example={
            "name": "Table 12",
            "kind": "electronic",
            "game": "NT",
            "stakes": {"small_blind": 100, "big_blind": 200},
        },
    )
    def post(self, call: Call) -> TableView:
        """Create a table, closed."""
        table = table_setup.create_table(call.actor, **call.data)
        return table_view(TableState(table, call.actor))


def _view_tag(call: Call, table_id: int) -> str:
    """Return the ETag of a table's view, which changes with the table and with the viewer."""
    return f"{table_id}-{version_of(table_id)}-{call.actor.caller}-{call.actor.player}"


class OneTable(Endpoint):
    @operation(
        "get_table",
        permission=Permission.SEE_TABLES,
        gives=TableView,
        refuses=[NOT_FOUND, problems.NEWER_VERSION],
        etag=_view_tag,
    )
    def get(self, call: Call, table_id: int) -> TableView:
        """Look at a table.

        Only the player who holds them sees down cards. Staff see what an onlooker sees.
        To poll, send the last `ETag` as `If-None-Match`.
        """
        with snapshot():
            return table_view(read_table(table_id, call.actor))


class Open(TableCommand):
    @table_operation("open_table", permission=Permission.RUN_TABLE)
    def post(self, call: Call, state: TableState) -> None:
        """Open a table, or end its pause."""
        table_status.open_table(state)


class Pause(TableCommand):
    @table_operation("pause_table", permission=Permission.RUN_TABLE, refuses=[problems.NOT_OPEN])
    def post(self, call: Call, state: TableState) -> None:
        """Deal no more hands. The one in play goes on."""
        table_status.pause_table(state)


class Close(TableCommand):
    @table_operation(
        "close_table", permission=Permission.RUN_TABLE, refuses=[problems.OCCUPIED, WRONG_STAGE]
    )
    def post(self, call: Call, state: TableState) -> None:
        """Close a table.

        An electronic table finishes its hand, and returns every stack to its account.
        A live table must be empty, and have no shift open.
        """
        table_status.close_table(state)


class SignOn(TableCommand):
    @table_operation(
        "sign_on", permission=Permission.RUN_TABLE, takes=SignOnBody, refuses=[problems.DEALER_BUSY]
    )
    def post(self, call: Call, state: TableState) -> None:
        """Sign on as the dealer of a live table, or as a supervisor put a dealer there."""
        dealers.sign_on(state, call.data.get("dealer"))


class Relieve(TableCommand):
    @table_operation(
        "relieve_dealer",
        permission=Permission.DEAL,
        takes=BadgeAndPin,
        refuses=[problems.DEALER_BUSY],
    )
    def post(self, call: Call, state: TableState) -> None:
        """Hand your table, with any hand in play, to the dealer who gives their badge and PIN.

        They go on with a token of their own.
        """
        dealers.relieve(state, badges.check_badge(call.actor, **call.data).actor)


class SignOff(TableCommand):
    @table_operation("sign_off", permission=Permission.RUN_TABLE)
    def post(self, call: Call, state: TableState) -> None:
        """Sign the dealer off. A hand in play waits for the next dealer."""
        dealers.sign_off(state)
