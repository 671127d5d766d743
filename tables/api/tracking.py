"""The routes of tables whose hands are not followed."""

from typing import Any

from rest_framework import serializers

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Body, Text, Whole
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import INVALID, NOT_FOUND
from payouts.api.fields import money
from payouts.problems import NOT_ADMITTED

from .. import problems
from ..models import Table
from ..presenters.hand_view import RulingView
from ..rules.rulings.asking import QUESTIONS
from ..rules.rulings.rulebooks import REPORT_CHOICES
from ..state.table_state import TableState, read_table, snapshot
from ..tracking import called_clock, levels, restating, rulings, tallies
from ..tracking.takings import Takings
from .command import TableCommand, table_operation
from .fields import Cards
from .rulings import Decision, SeatStack

_DEALING = (problems.WRONG_LEVEL, problems.FROZEN, problems.NOT_OPEN, problems.TOO_FEW_PLAYERS)
_RULING = (*_DEALING, problems.REPORT_REFUSED, problems.NOT_IN_HAND, *problems.CARD_PROBLEMS)
_AMENDING = (problems.CANNOT_UNDO, problems.HAND_IN_PLAY)


class LevelBody(Body):
    """A table's new level of tracking."""

    tracking = serializers.ChoiceField(Table.Tracking.values)
    seats = SeatStack(many=True, default=list, help_text="Going to `full`: every seat's chips.")


class Winner(Body):
    """A seat that won a pot, or a part of one."""

    seat = Whole(*bounds.SEAT)
    amount = money(
        required=False, help_text="After rake and drop. Leave all out for an even split."
    )


class TakingsBody(Body):
    """The money of a hand that was not followed."""

    rake = money(0, required=False, help_text="By default, what the table's terms take of `pot`.")
    pot = money(required=False, help_text="At the level `results`: the pot before the rake.")
    promotional_drop = money(0, required=False, help_text="By default, what the fund's terms take.")
    winners = Winner(many=True, default=list, help_text="At the level `results`.")


class TallyBody(TakingsBody):
    """A hand that has just been dealt."""

    charged = serializers.ListField(
        child=Whole(*bounds.SEAT),
        required=False,
        max_length=bounds.SEAT.most,
        help_text="The seats that paid for their time. By default, all that owe.",
    )


class RestatementBody(Decision, TakingsBody):
    """What a tallied hand should have said, and why."""


class NextHandBody(Body):
    """What the dealer says of the hand being dealt."""

    button = Whole(*bounds.SEAT, required=False)
    game = Text(max_length=20, required=False, help_text="The button's choice, if one is due.")


class AnsweredReportBody(Body):
    """An irregularity in a hand that is not followed."""

    kind = serializers.ChoiceField(REPORT_CHOICES)
    seat = Whole(*bounds.SEAT, required=False)
    cards = Cards(max_length=20, required=False, help_text="Any that the ruling should name.")
    facts = serializers.DictField(
        child=serializers.BooleanField(),
        required=False,
        help_text="The answers to the questions that the preview has asked, by `fact`.",
    )


class FactQuestion(Answer):
    """A question for the dealer, to be answered yes or no."""

    fact: str
    words: str


class RulingOrQuestion(Answer):
    """The ruling that a report would get, or else the next question that decides it."""

    ruling: RulingView | None = None
    question: FactQuestion | None = None


def _by_seat(rows: list[dict[str, Any]], name: str) -> dict[int, Any]:
    """Map each row's seat to its field ``name``, refusing a seat that is named twice."""
    found = {row["seat"]: row.get(name) for row in rows}
    if len(found) < len(rows):
        raise INVALID("A seat is named twice.")
    return found


def _takings(data: dict[str, Any]) -> Takings:
    winners = _by_seat(data["winners"], "amount")
    return Takings(data.get("rake"), data.get("pot"), winners, data.get("promotional_drop"))


class SetLevel(TableCommand):
    @table_operation(
        "set_tracking",
        permission=Permission.SET_UP_TABLES,
        takes=LevelBody,
        refuses=[problems.HAND_IN_PLAY, problems.WRONG_LEVEL, problems.INVALID_SETUP],
        example={"tracking": "seats"},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Change how much of a live table's play the dealer enters, between hands."""
        levels.set_level(state, call.data["tracking"], _by_seat(call.data["seats"], "stack"))


class Tally(TableCommand):
    @table_operation(
        "tally_hand",
        permission=Permission.DEAL,
        takes=TallyBody,
        status=201,
        refuses=[
            *_DEALING,
            *NOT_ADMITTED,
            problems.OUT_OF_RANGE,
            problems.NOT_IN_HAND,
            problems.ILLEGAL_ACTION,
        ],
        example={"pot": 12500, "winners": [{"seat": 4}]},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Record a hand at the level `seats` or `results`, and move the button."""
        tallies.tally(state, _takings(call.data), call.data.get("charged"))


class Strike(TableCommand):
    @table_operation(
        "strike_hand",
        permission=Permission.STRIKE_HANDS,
        takes=Decision,
        refuses=[*_AMENDING, problems.FROZEN],
        example={"hand": 812, "reason": "Tapped twice."},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Strike out a tallied hand, and give back its rake and time charges. Its entry stays.

        A dealer can strike only the last hand, until the tray is counted.
        """
        restating.strike(state, call.data["hand"], call.data["reason"])


class Restate(TableCommand):
    @table_operation(
        "restate_hand",
        permission=Permission.AMEND_RECORD,
        takes=RestatementBody,
        refuses=[*_AMENDING, problems.OUT_OF_RANGE, problems.NOT_IN_HAND],
        example={"hand": 812, "reason": "The slot had $4.", "rake": 400},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Give a tallied hand another rake, pot or winner. The original stays."""
        restating.restate(state, call.data["hand"], call.data["reason"], _takings(call.data))


class PrepareHand(TableCommand):
    @table_operation(
        "prepare_hand",
        permission=Permission.DEAL,
        takes=NextHandBody,
        refuses=[*_DEALING, problems.ILLEGAL_ACTION],
        example={"button": 3},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Place the button, or enter its choice of game, for a hand that is not followed."""
        tallies.prepare(state, **call.data)


class PreviewRuling(Endpoint):
    @operation(
        "preview_answered_ruling",
        permission=Permission.DEAL,
        takes=AnsweredReportBody,
        gives=RulingOrQuestion,
        refuses=[NOT_FOUND, problems.NOT_YOUR_TABLE, problems.WRONG_KIND, *_RULING],
        acts=False,
    )
    def post(self, call: Call, table_id: int) -> RulingOrQuestion:
        """Get the next question about a report or, once all are answered, its ruling.

        Nothing changes, so this needs no key.
        """
        with snapshot():
            found = rulings.preview(read_table(table_id, call.actor), rulings.Report(**call.data))
        if isinstance(found, str):
            return RulingOrQuestion(question=FactQuestion(fact=found, words=QUESTIONS[found]))
        return RulingOrQuestion(ruling=RulingView(**found._asdict()))


class MakeRuling(TableCommand):
    @table_operation(
        "make_answered_ruling",
        permission=Permission.DEAL,
        takes=AnsweredReportBody,
        refuses=_RULING,
        example={"kind": "count", "seat": 3, "facts": {"early_on": False}},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Make a ruling in a hand that is not followed. It is the view's `unfollowed.ruling`."""
        rulings.make(state, rulings.Report(**call.data))


class CallClock(TableCommand):
    @table_operation(
        "call_clock_on_seat",
        permission=Permission.DEAL,
        refuses=[problems.WRONG_LEVEL, problems.FROZEN, problems.NOT_IN_HAND],
    )
    def post(self, call: Call, state: TableState, seat: int) -> None:
        """Call the clock on a seat, where hands are not followed."""
        called_clock.call(state, seat)


class StopClock(TableCommand):
    @table_operation(
        "stop_clock",
        permission=Permission.DEAL,
        refuses=[problems.WRONG_LEVEL, problems.FROZEN, problems.ILLEGAL_ACTION],
    )
    def post(self, call: Call, state: TableState) -> None:
        """Put away a clock that was called on a seat."""
        called_clock.stop(state)
