"""Seats and their chips."""

from rest_framework import serializers

from audit.api.endpoint import Call
from audit.api.shapes import Body, Whole
from audit.policy import bounds
from audit.policy.permissions import Permission
from payouts.api import fields
from payouts.api.fields import Money, money
from payouts.problems import (
    BALANCE_LIMIT,
    IDENTITY_NEEDED,
    INSUFFICIENT_FUNDS,
    LOCKED_OUT,
    LOSS_LIMIT,
    NOT_ADMITTED,
    WRONG_PIN,
)

from .. import problems
from ..live import chips
from ..seats import leaving, seating
from ..state.table_state import TableState
from .command import TableCommand, table_operation

_PAYMENT_PROBLEMS = (
    INSUFFICIENT_FUNDS,
    BALANCE_LIMIT,
    WRONG_PIN,
    LOCKED_OUT,
    problems.OUT_OF_RANGE,
    *NOT_ADMITTED,
    IDENTITY_NEEDED,
    LOSS_LIMIT,
)
_STACK_PROBLEMS = (problems.SEAT_IN_HAND, INSUFFICIENT_FUNDS)


class AddOnBody(Money):
    """The chips to add to a stack, and how they are paid for."""

    paid_in = serializers.ChoiceField(
        seating.PAID_IN, default=seating.ACCOUNT, help_text="Cash and chips are for live tables."
    )
    pin = fields.pin(
        required=False,
        help_text="From a dealer: the player's. It is needed to draw on an account, "
        "and lets their kiosk see the seat's cards and play it.",
    )


class VouchBody(Body):
    """The PIN of the player in a seat."""

    pin = fields.pin()


class ComeBackBody(Body):
    """When a seat is to be dealt in again."""

    wait_for_big_blind = serializers.BooleanField(
        default=False, help_text="Stay out until the big blind comes, and post no missed blinds."
    )


class SitDownBody(AddOnBody, ComeBackBody):
    """Who sits where, and their buy-in."""

    amount = money(0)
    seat = Whole(*bounds.SEAT, required=False, help_text="The lowest free seat by default.")
    card = fields.card_number(
        required=False,
        help_text="From a dealer: the player to seat, or none for a guest. "
        "From a kiosk: refused unless this is the player signed in.",
    )


class LeaveBody(Body):
    """When a player leaves, and what they hand in."""

    after_hand = serializers.BooleanField(
        default=False, help_text="Electronic tables: if in a hand, leave as it ends."
    )
    handed_in = money(0, default=0, help_text="Live tables: the chips to credit to the account.")


class StraddleBody(Body):
    """Whether a seat means to straddle."""

    straddles = serializers.BooleanField(default=True, help_text="False withdraws it.")


class RecountBody(Body):
    """A seat's stack, as the dealer counted it."""

    stack = money(0, help_text="The chips behind, without those already bet.")


def _payment(call: Call) -> seating.Payment:
    return seating.Payment(
        call.data["amount"], call.data["paid_in"], call.data.get("pin"), call.key
    )


class SitDown(TableCommand):
    @table_operation(
        "sit_down",
        permission=Permission.BUY_IN,
        takes=SitDownBody,
        status=201,
        refuses=[
            *_PAYMENT_PROBLEMS,
            problems.NOT_OPEN,
            problems.SEAT_TAKEN,
            problems.ALREADY_SEATED,
        ],
        example={"seat": 3, "amount": 20000},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Take a seat and buy in.

        At an electronic table the kiosk seats its player. At a live table the dealer seats
        players and guests.
        """
        seating.sit_down(
            state,
            _payment(call),
            call.data.get("seat"),
            call.data.get("card"),
            waits_for_big_blind=call.data["wait_for_big_blind"],
        )


class AddOn(TableCommand):
    @table_operation(
        "add_on",
        permission=Permission.BUY_IN,
        takes=AddOnBody,
        refuses=[*_PAYMENT_PROBLEMS, problems.NOT_YOUR_SEAT],
        example={"amount": 10000},
    )
    def post(self, call: Call, state: TableState, seat: int) -> None:
        """Add chips to a stack. Those added during a hand play from the next."""
        seating.add_on(state, seat, _payment(call))


class Vouch(TableCommand):
    @table_operation(
        "vouch",
        permission=Permission.BUY_IN,
        takes=VouchBody,
        refuses=[WRONG_PIN, LOCKED_OUT],
        example={"pin": "4821"},
    )
    def post(self, call: Call, state: TableState, seat: int) -> None:
        """As a live table's dealer, take the PIN of a player who was seated by card alone.

        Until then the seat is rated, but no kiosk sees its cards or acts for it.
        """
        seating.vouch(state, seat, call.data["pin"], call.key)


class SitOut(TableCommand):
    @table_operation("sit_out", permission=Permission.LEAVE_SEAT, refuses=[problems.NOT_YOUR_SEAT])
    def post(self, call: Call, state: TableState, seat: int) -> None:
        """Sit out from the next hand."""
        seating.sit_out(state, seat)


class ComeBack(TableCommand):
    @table_operation(
        "come_back",
        permission=Permission.BUY_IN,
        takes=ComeBackBody,
        refuses=[problems.NOT_YOUR_SEAT],
    )
    def post(self, call: Call, state: TableState, seat: int) -> None:
        """Be dealt in again, posting any blinds that were missed.

        This is also how a player agrees to the change that the seat's `must_agree` names.
        """
        seating.come_back(state, seat, waits_for_big_blind=call.data["wait_for_big_blind"])


class Straddle(TableCommand):
    @table_operation(
        "straddle",
        permission=Permission.BUY_IN,
        takes=StraddleBody,
        refuses=[problems.NOT_YOUR_SEAT, problems.ILLEGAL_ACTION],
    )
    def post(self, call: Call, state: TableState, seat: int) -> None:
        """Straddle once, at the seat's next chance.

        In a flop game that is under the gun or on the button, as the table allows. In five-card
        draw it is when the seat follows the age or another straddle.
        """
        seating.set_straddle(state, seat, **call.data)


class Leave(TableCommand):
    @table_operation(
        "leave",
        permission=Permission.LEAVE_SEAT,
        takes=LeaveBody,
        refuses=[problems.NOT_YOUR_SEAT, problems.SEAT_IN_HAND, problems.OUT_OF_RANGE],
        example={"after_hand": True},
    )
    def post(self, call: Call, state: TableState, seat: int) -> None:
        """Give up a seat.

        At an electronic table the stack goes to the account. At a live table only the chips
        handed in do, and the rest are recorded as taken away. Chips handed in beyond the seat's
        `drawn` wait for a supervisor's signature, and the answer lists them under `held`.
        """
        leaving.leave(state, seat, **call.data)


class Tip(TableCommand):
    @table_operation(
        "tip",
        permission=Permission.DEAL,
        takes=Money,
        refuses=_STACK_PROBLEMS,
        example={"amount": 100},
    )
    def post(self, call: Call, state: TableState, seat: int) -> None:
        """Record a tip, between hands."""
        chips.tip(state, seat, call.data["amount"])


class TakeAway(TableCommand):
    @table_operation(
        "take_away",
        permission=Permission.DEAL,
        takes=Money,
        refuses=_STACK_PROBLEMS,
        example={"amount": 5000},
    )
    def post(self, call: Call, state: TableState, seat: int) -> None:
        """Record chips taken off the table, between hands."""
        chips.take_away(state, seat, call.data["amount"])


class Recount(TableCommand):
    @table_operation(
        "recount",
        permission=Permission.DEAL,
        takes=RecountBody,
        refuses=[problems.SEAT_IN_HAND, problems.FROZEN, problems.ILLEGAL_ACTION],
        example={"stack": 13700},
    )
    def post(self, call: Call, state: TableState, seat: int) -> None:
        """Set a stack to the chips counted, in a hand or between hands.

        The difference posts to the table's variance account. Recount before entering an all-in.
        """
        chips.recount(state, seat, call.data["stack"])
