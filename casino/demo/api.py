"""The API's operations that exist only in the demo."""

from secrets import token_hex

from rest_framework import serializers

from audit.actors import Role
from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Body, Text
from audit.identity import staff
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import FORBIDDEN
from payouts.problems import INSUFFICIENT_FUNDS
from tables import problems
from tables.api.actions import TurnBody
from tables.api.command import TableCommand, table_operation
from tables.rules import RULES_VERSION
from tables.state.hand_in_play import terms_from_data
from tables.state.table_state import TableState

from . import replay_table, table_bots
from .seed import is_demo


def _amounts() -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), max_length=99)


class StageBody(Body):
    """The terms of a hand. The rules judge them, as they do in a replay."""

    variant = Text(max_length=100, allow_blank=True)
    stacks = _amounts()
    antes = _amounts()
    blinds = _amounts()
    trim_antes = serializers.BooleanField()
    min_bet = serializers.IntegerField(allow_null=True)
    small_bet = serializers.IntegerField(allow_null=True)
    big_bet = serializers.IntegerField(allow_null=True)
    bring_in = serializers.IntegerField(allow_null=True)
    carried = serializers.IntegerField()
    house = serializers.DictField()
    rules = serializers.IntegerField(default=RULES_VERSION)
    side_bets = serializers.DictField(child=_amounts(), default=dict)


class DemoStatus(Answer):
    demo: bool


class Status(Endpoint):
    @operation("get_demo", permission=Permission.ENTER, gives=DemoStatus)
    def get(self, call: Call) -> DemoStatus:
        """Ask whether the database is the demo's."""
        return DemoStatus(demo=is_demo())


class DemoDealer(Answer):
    username: str
    password: str


class HireDealer(Endpoint):
    @operation("demo_hire_dealer", permission=Permission.SET_UP_STAFF, gives=DemoDealer, status=201)
    def post(self, call: Call) -> DemoDealer:
        """Add a dealer for a bot to sign in as."""
        if not is_demo():
            raise FORBIDDEN("Only the demo has bots.")
        dealer = DemoDealer(username=f"demo-bot-{token_hex(4)}", password=token_hex())
        staff.add_staff(call.actor, dealer.username, Role.DEALER, dealer.password)
        return dealer


class Stage(TableCommand):
    @table_operation(
        "demo_stage", permission=Permission.DEAL, takes=StageBody, refuses=problems.SETUP_PROBLEMS
    )
    def post(self, call: Call, state: TableState) -> None:
        """Seat guests at the replay table, and start a hand on the terms given."""
        replay_table.stage(state, terms_from_data(call.data))


class Clear(TableCommand):
    @table_operation("demo_clear", permission=Permission.DEAL)
    def post(self, call: Call, state: TableState) -> None:
        """Empty the replay table."""
        replay_table.clear(state)


class Expire(TableCommand):
    @table_operation(
        "demo_expire",
        permission=Permission.DEAL,
        takes=TurnBody,
        refuses=[problems.STALE_TURN, problems.FROZEN, problems.ILLEGAL_ACTION],
    )
    def post(self, call: Call, state: TableState) -> None:
        """Let a turn's clock run out now, at the replay table."""
        replay_table.expire(state, call.data["turn"])


class AddBots(TableCommand):
    @table_operation(
        "demo_add_bots",
        permission=Permission.INVITE_BOTS,
        refuses=[
            problems.NOT_YOUR_SEAT,
            problems.SEAT_TAKEN,
            problems.NOT_OPEN,
            INSUFFICIENT_FUNDS,
        ],
    )
    def post(self, call: Call, state: TableState) -> None:
        """Seat up to three bots at the player's table. They leave when the last person does."""
        table_bots.fill(state)
