"""A shuffle that players can check: adding randomness before a hand, and its receipt after."""

from django.core.validators import RegexValidator

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Body, Text, id_filter
from audit.policy.permissions import Permission
from audit.problems import NOT_FOUND

from .. import problems
from ..gameplay import next_shuffle
from ..history import hand_receipts
from ..history.receipt_format import HandReceipt
from ..state.table_state import TableState
from .command import TableCommand, table_operation

_32_BYTES = RegexValidator(r"^[0-9a-f]{64}\Z", "Give 32 bytes, as 64 lower-case hex digits.")


class RandomnessBody(Body):
    """A seat's share in the next shuffle."""

    commitment = Text(
        validators=[_32_BYTES], help_text="That of the table's `next_shuffle`, as you saw it."
    )
    randomness = Text(
        validators=[_32_BYTES],
        help_text="32 random bytes in hex, drawn after you saw the commitment.",
    )


class AddRandomness(TableCommand):
    is_automatic = True  # A kiosk sends it unprompted, so it keeps nobody signed in.

    @table_operation(
        "add_randomness",
        permission=Permission.ADD_RANDOMNESS,
        takes=RandomnessBody,
        refuses=[problems.NOT_YOUR_SEAT, problems.STALE_COMMITMENT, problems.ALREADY_ADDED],
        example={"commitment": "5d" * 32, "randomness": "c4" * 32},
    )
    def post(self, call: Call, state: TableState, seat: int) -> None:
        """Add your own randomness to the next hand's shuffle, once.

        Send it as soon as the table shows a new commitment, even while a hand is in play. The
        table never waits for it, and it changes no turn and no clock.
        """
        next_shuffle.add_randomness(state, seat, **call.data)


class ReceiptQuery(Body):
    """Whose receipt is wanted."""

    seat = id_filter(help_text="An auditor names a seat. A player gets their own.")


class ReceiptOfHand(Endpoint):
    @operation(
        "get_hand_receipt",
        permission=Permission.TAKE_RECEIPTS,
        takes=ReceiptQuery,
        gives=HandReceipt,
        refuses=[
            NOT_FOUND,
            problems.RECEIPT_NOT_READY,
            problems.NO_RECEIPT,
            problems.NOT_IN_HAND,
            problems.NEWER_VERSION,
            problems.FAILS_CHECK,
        ],
    )
    def get(self, call: Call, number: int) -> HandReceipt:
        """Get the receipt of a finished electronic hand, which `casino verify` checks.

        It is for a player who was dealt in, and has no card that they did not see. For a few
        seconds after the hand the answer is `receipt_not_ready`: ask again.
        """
        return hand_receipts.receipt_for(call.actor, number, call.data.get("seat"))
