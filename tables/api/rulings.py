"""When something goes wrong at a table: reports, undos, the floor, and amendments."""

from typing import Any

from rest_framework import serializers

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Body, ClosingMoment, Moment, Text, Whole
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.problems import CASE_STATE, INVALID, NOT_FOUND, NOT_INDEPENDENT
from payouts.api.fields import money
from payouts.books import MAX_AMOUNT
from payouts.currency import amounts_of
from payouts.problems import INSUFFICIENT_FUNDS, NOT_ADMITTED

from .. import problems
from ..gameplay.hand_log import ruling_data
from ..live import amendments, irregularities, tips, whole_entries
from ..pit import overrides
from ..presenters.hand_view import RulingView
from ..rules.rulings.rulebooks import REPORT_CHOICES
from ..state.table_state import TableState, read_table, snapshot
from .actions import TurnBody
from .command import TableCommand, table_operation
from .disputes import earlier_field
from .fields import Cards

_REPORT_PROBLEMS = (
    problems.REPORT_REFUSED,
    problems.NO_HAND,
    problems.FROZEN,
    problems.HAND_OVER,
    problems.NOT_IN_HAND,
    problems.ILLEGAL_ACTION,
    problems.OUT_OF_RANGE,
    *problems.CARD_PROBLEMS,
)
_MONEY_PROBLEMS = (problems.OUT_OF_RANGE, INSUFFICIENT_FUNDS)
_FLOOR_PROBLEMS = (NOT_INDEPENDENT, problems.FROZEN)


class OfAHand(Body):
    """The hand that a request is about."""

    hand = Whole(help_text="The hand's number, so that a late request cannot hit the next one.")


class Reason(Body):
    """Why something is done."""

    reason = Text(
        max_length=bounds.REASON_LENGTH,
        help_text="It goes into the log, so leave out people's names.",
    )


class Decision(OfAHand, Reason):
    """The hand that a supervisor rules on, and why."""


class ReportBody(OfAHand):
    """An irregularity, as the dealer reports it."""

    kind = serializers.ChoiceField(REPORT_CHOICES)
    seat = Whole(*bounds.SEAT, required=False)
    bank = serializers.BooleanField(required=False, help_text="True in place of a seat.")
    cards = Cards(max_length=200, required=False, help_text="For `miscount`, those discarded.")
    count = Whole(
        0,
        52,
        required=False,
        help_text="The cards held, or asked for. For `exposed`: 1 if it was the seat's first card.",
    )
    lifted = serializers.BooleanField(required=False, help_text="The player has lifted the hand.")
    action = serializers.ChoiceField(["fold", "check", "call", "bet", "raise"], required=False)
    amount = money(required=False)


class UndoBody(TurnBody):
    """How much is taken back."""

    whole = serializers.BooleanField(
        default=False,
        help_text="Every move of the last command. In a banked round with no move, the deal.",
    )


class TipBody(Body):
    """The tip that a request is about."""

    posting = Whole(help_text="The `posting` of the view's `shortcuts.last_tip`.")


class KillBody(Decision):
    """The seats whose hands are declared dead, and why."""

    seats = serializers.ListField(child=Whole(*bounds.SEAT), min_length=1, max_length=10)


class SeatNet(Body):
    """What one seat won or lost."""

    seat = Whole(*bounds.SEAT)
    net = Whole(-MAX_AMOUNT, MAX_AMOUNT, help_text="Gained, or if negative lost.")


class SeatStack(Body):
    """The chips counted at one seat."""

    seat = Whole(*bounds.SEAT)
    stack = money(0)


class CorrectionBody(Decision):
    """A correction to a hand that has been paid."""

    chips_moved = serializers.BooleanField()
    seats = SeatNet(many=True, default=list, help_text="The chips that moved, if any did.")
    earlier_awards = earlier_field("The cases that have paid these seats for this hand already.")
    earlier_corrections = earlier_field("The `number` of each correction that has done so.")


class ResultBody(Body):
    """The result of a live hand whose play was not entered."""

    seats = SeatNet(many=True, allow_empty=False, help_text="Every seat that was dealt in.")
    carry = money(0, default=0, help_text="The pot that is carried on.")
    rake = money(0, default=0)
    promotional_drop = money(0, default=0)


class GapBody(Reason):
    """An outage, and every seat's stack after it."""

    began = Moment()
    ended = ClosingMoment()
    seats = SeatStack(many=True)


def by_seat(rows: list[dict[str, Any]], name: str) -> dict[int, int]:
    """Map each row's seat to its field ``name``, refusing a seat that is named twice."""
    found = {row["seat"]: row[name] for row in rows}
    if len(found) < len(rows):
        raise INVALID("seats names a seat twice.")
    return found


class Preview(Endpoint):
    @operation(
        "preview_ruling",
        permission=Permission.DEAL,
        takes=ReportBody,
        gives=RulingView,
        refuses=[NOT_FOUND, problems.NOT_YOUR_TABLE, problems.WRONG_KIND, *_REPORT_PROBLEMS],
        acts=False,
    )
    def post(self, call: Call, table_id: int) -> RulingView:
        """See the ruling that a report would get. Nothing changes, so this needs no key."""
        with snapshot():
            state = read_table(table_id, call.actor)
            ruling = irregularities.preview(state, irregularities.Report(**call.data))
        with amounts_of(state.table.tournament):
            return RulingView(**ruling_data(ruling))


class MakeReport(TableCommand):
    @table_operation(
        "report",
        permission=Permission.DEAL,
        takes=ReportBody,
        refuses=[*_REPORT_PROBLEMS, problems.FLOOR_CALLED],
        example={"hand": 812, "kind": "exposed", "seat": 3, "cards": "Ah"},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Report an irregularity. The ruling is the last of the hand's `rulings`."""
        irregularities.make_report(state, irregularities.Report(**call.data))


class Undo(TableCommand):
    @table_operation(
        "undo",
        permission=Permission.DEAL,
        takes=UndoBody,
        refuses=[problems.STALE_TURN, problems.FROZEN, problems.CANNOT_UNDO],
        example={"turn": "3-41"},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Take back the dealer's last entry, naming any turn that is open. Both stay in the log."""
        undo = whole_entries.undo_whole_entry if call.data["whole"] else irregularities.undo
        undo(state, call.data["turn"])


class UndoTip(TableCommand):
    @table_operation(
        "undo_tip",
        permission=Permission.DEAL,
        takes=TipBody,
        refuses=[problems.HAND_IN_PLAY, problems.FROZEN, problems.CANNOT_UNDO],
        example={"posting": 5120},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Between hands, reverse the last tip of the dealer's down. Both stay in the books."""
        tips.undo_tip(state, call.data["posting"])


class CallFloor(TableCommand):
    @table_operation(
        "call_floor",
        permission=Permission.CALL_FLOOR,
        takes=Reason,
        refuses=[problems.FROZEN, problems.NOT_YOUR_SEAT],
        example={"reason": "Two players dispute a bet."},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Freeze the table and its clocks until a supervisor answers."""
        overrides.call_floor(state, call.data["reason"])


class Resume(TableCommand):
    @table_operation(
        "resume_table",
        permission=Permission.OVERRIDE,
        takes=Reason,
        refuses=[*_FLOOR_PROBLEMS, problems.NOT_FROZEN],
        example={"reason": "The dealer misread the river."},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Answer a call for the floor, and let play go on."""
        overrides.resume(state, call.data["reason"])


class Overrule(TableCommand):
    @table_operation(
        "overrule",
        permission=Permission.OVERRIDE,
        takes=Decision,
        refuses=[*_FLOOR_PROBLEMS, problems.NO_HAND, problems.CANNOT_UNDO],
    )
    def post(self, call: Call, state: TableState) -> None:
        """Take back the hand's last ruling, and all that was entered after it."""
        overrides.overrule(state, call.data["hand"], call.data["reason"])


class Kill(TableCommand):
    @table_operation(
        "kill_hands",
        permission=Permission.OVERRIDE,
        takes=KillBody,
        refuses=[*_FLOOR_PROBLEMS, problems.NO_HAND, problems.NOT_IN_HAND, problems.HAND_OVER],
    )
    def post(self, call: Call, state: TableState) -> None:
        """Declare these seats' hands dead. Their chips stay in the pot.

        Under strict controls an electronic table freezes instead, until a second supervisor signs
        or refuses its `floor_request`.
        """
        overrides.kill_hands(state, call.data["hand"], call.data["seats"], call.data["reason"])


class Void(TableCommand):
    @table_operation(
        "void_hand",
        permission=Permission.OVERRIDE,
        takes=Decision,
        refuses=[*_FLOOR_PROBLEMS, problems.NO_HAND],
        example={"hand": 812, "reason": "A kiosk showed the wrong cards."},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Void the hand in play, and return every chip staked in it.

        Under strict controls an electronic table freezes instead, until a second supervisor signs
        or refuses its `floor_request`.
        """
        overrides.void_hand(state, call.data["hand"], call.data["reason"])


class Correct(TableCommand):
    @table_operation(
        "correct_hand",
        permission=Permission.AMEND_RECORD,
        takes=CorrectionBody,
        refuses=[*_MONEY_PROBLEMS, problems.NOT_IN_HAND, problems.SEAT_IN_HAND, CASE_STATE],
    )
    def post(self, call: Call, state: TableState) -> None:
        """Add a correction to a live hand that has been paid. The original stays."""
        moved = by_seat(call.data["seats"], "net")
        if call.data["chips_moved"] != any(moved.values()):
            raise INVALID("seats lists the chips that moved, and only if chips_moved is true.")
        moved = {seat: net for seat, net in moved.items() if net}
        earlier = {
            name: call.data.get(name, ()) for name in ("earlier_awards", "earlier_corrections")
        }
        amendments.correct_hand(state, call.data["hand"], call.data["reason"], moved, **earlier)


class RecordResult(TableCommand):
    @table_operation(
        "record_result",
        permission=Permission.DEAL,
        takes=ResultBody,
        status=201,
        refuses=[
            *_MONEY_PROBLEMS,
            problems.HAND_IN_PLAY,
            problems.NOT_OPEN,
            problems.ON_HOLD,
            problems.WRONG_LEVEL,
            problems.FROZEN,
            *NOT_ADMITTED,
        ],
        example={"seats": [{"seat": 1, "net": 4500}, {"seat": 4, "net": -4500}]},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Record a live hand by its result alone. The ledger marks it `unverified`.

        A player who is excluded or barred, or whose account is closed, can neither win nor lose.
        """
        nets = by_seat(call.data["seats"], "net")
        taken = {name: call.data[name] for name in ("carry", "rake", "promotional_drop")}
        amendments.record_result(state, nets, **taken)


class RecordGap(TableCommand):
    @table_operation(
        "record_gap",
        permission=Permission.AMEND_RECORD,
        takes=GapBody,
        refuses=[problems.HAND_IN_PLAY],
    )
    def post(self, call: Call, state: TableState) -> None:
        """After an outage at a live table, record the gap and recount every seat."""
        data = call.data
        stacks = by_seat(data["seats"], "stack")
        amendments.record_gap(state, data["began"], data["ended"], data["reason"], stacks)
