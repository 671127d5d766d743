"""A live table's chips: counts, and fills and credits."""

from datetime import datetime
from typing import Any

from rest_framework import serializers

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.paging import Page, PageQuery, page_of
from audit.api.shapes import Body, Text, Whole, id_filter
from audit.db.lookups import matching
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import INVALID, NAME_TAKEN, NOT_FOUND, NOT_INDEPENDENT
from payouts.api.fields import money
from payouts.models import Count, Shift, Slip
from payouts.problems import BALANCE_LIMIT, INSUFFICIENT_FUNDS, WRONG_STAGE

from .. import problems
from ..pit import counts, slips
from ..presenters.types import ChipCounts, SlipKind
from ..state.table_state import TableState, find_table
from .command import TableCommand, table_operation
from .fields import Chips
from .rulings import Reason

_COUNT_PROBLEMS = (
    problems.HAND_IN_PLAY,
    problems.OCCUPIED,
    WRONG_STAGE,
    BALANCE_LIMIT,
    NAME_TAKEN,
    NOT_INDEPENDENT,
)
_SLIP_PROBLEMS = (
    NOT_FOUND,
    problems.IN_TOURNAMENT,
    WRONG_STAGE,
    problems.NOT_YOUR_TABLE,
    problems.WRONG_KIND,
    BALANCE_LIMIT,
    INSUFFICIENT_FUNDS,
    NOT_INDEPENDENT,
)
_EXAMPLE_CHIPS = [{"value": 500, "count": 200}, {"value": 2500, "count": 40}]


class CountBody(Body):
    """A count of a table's tray and drop box."""

    chips = Chips()
    box = Text(
        max_length=bounds.BOX_LENGTH, default="", help_text="The number on the sealed drop box."
    )
    drop = money(0, default=0, help_text="Or the cash in it. Strict controls refuse this.")
    final = serializers.BooleanField(default=False, help_text="Open no further shift.")


class SignatureBody(Body):
    """The id of the count to sign."""

    count = Whole()


class RefusedCount(SignatureBody, Reason):
    """The count to refuse, and why."""


class NewSlip(Body):
    """A request for a fill (chips to a table) or a credit (chips from it)."""

    table = Whole()
    kind = serializers.ChoiceField(Slip.Kind.values)
    chips = Chips()


class SlipQuery(PageQuery):
    """Which slips to list."""

    table = id_filter()


class SlipView(Answer):
    """A fill or a credit, and who has signed it."""

    number: int
    kind: SlipKind
    table: int
    chips: ChipCounts
    """How many of each value."""
    amount: int
    at: datetime
    supervisor: int
    cashier: int | None
    dealer: int | None
    awaits: str | None
    """The role that signs next."""
    void_reason: str
    void_request: int | None = None
    """The request to void it, while that waits for a second supervisor."""


class SlipPage(Page):
    """A page of slips."""

    results: list[SlipView]


class CountView(Answer):
    """A count of a tray, as it was entered."""

    id: int
    chips: ChipCounts
    total: int
    drop: int
    box: str = ""
    final: bool
    counted_by: int


class ShiftView(Answer):
    """A table's figures from one signed count to the next. They wait for its box's count."""

    id: int
    opened_at: datetime
    opener: int
    opening_variance: int
    closed_at: datetime | None
    closer: int | None
    drop: int | None
    fills: int | None
    credits: int | None
    buy_ins: int | None
    cash_outs: int | None
    win: int | None
    recorded: int | None
    variance: int | None


class TrayView(Answer):
    """A table's latest shifts, and what waits for a signature."""

    shifts: list[ShiftView]
    """The last two, newest first."""
    count: CountView | None
    """One that waits for a supervisor."""
    slips: list[SlipView]
    """Those that wait for a signature."""


def _by_value(stacks: list[dict[str, Any]]) -> dict[int, int]:
    """Turn a list of stacks into counts by chip value, refusing a value that is named twice."""
    chips = {stack["value"]: stack["count"] for stack in stacks}
    if len(chips) < len(stacks):
        raise INVALID("chips names a value twice.")
    return chips


def _count_view(count: Count) -> CountView:
    stored = {name: getattr(count, name) for name in CountView.model_fields if name != "total"}
    return CountView(**stored, total=counts.total_of(count))


def _slip_view(slip: Slip) -> SlipView:
    view = SlipView.model_validate(slip, from_attributes=True)
    if request := slips.waiting_void(slip):
        view.void_request = request.pk
    return view


class Tray(Endpoint):
    @operation("get_tray", permission=Permission.SEE_TRAYS, gives=TrayView, refuses=[NOT_FOUND])
    def get(self, call: Call, table_id: int) -> TrayView:
        """See a table's shift, and the count and slips that wait."""
        count = counts.pending(find_table(table_id).pk)
        shifts = Shift.objects.filter(table=table_id).order_by("-pk")[:2]
        return TrayView(
            shifts=[ShiftView.model_validate(shift, from_attributes=True) for shift in shifts],
            count=_count_view(count) if count else None,
            slips=[_slip_view(slip) for slip in slips.unfinished().filter(table=table_id)],
        )


class EnterCount(TableCommand):
    @table_operation(
        "enter_count",
        permission=Permission.COUNT_TRAY,
        takes=CountBody,
        refuses=_COUNT_PROBLEMS,
        example={"chips": _EXAMPLE_CHIPS, "box": "17"},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Count the tray and the drop, between hands. A later count replaces one not yet signed."""
        data = call.data
        counts.enter(state, _by_value(data.pop("chips")), **data)


class SignCount(TableCommand):
    @table_operation(
        "sign_count",
        permission=Permission.SIGN_COUNTS,
        takes=SignatureBody,
        refuses=_COUNT_PROBLEMS,
    )
    def post(self, call: Call, state: TableState) -> None:
        """Sign a count, which closes the open shift and opens the next."""
        counts.sign(state, call.data["count"])


class RefuseCount(TableCommand):
    @table_operation("refuse_count", permission=Permission.SIGN_COUNTS, takes=RefusedCount)
    def post(self, call: Call, state: TableState) -> None:
        """Refuse a count, so that the dealer counts again."""
        counts.refuse(state, call.data["count"], call.data["reason"])


class Slips(Endpoint):
    """The routes that list and request fills and credits."""

    @operation("list_slips", permission=Permission.SEE_TRAYS, takes=SlipQuery, gives=SlipPage)
    def get(self, call: Call) -> SlipPage:
        """List fills and credits by number. A void one keeps its number."""
        page, cursor = page_of(matching(Slip.objects.all(), call.data, table="table"), call.data)
        return SlipPage(results=[_slip_view(slip) for slip in page], next=cursor)

    @operation(
        "request_slip",
        permission=Permission.REQUEST_SLIPS,
        takes=NewSlip,
        gives=SlipView,
        status=201,
        refuses=_SLIP_PROBLEMS,
        example={"table": 3, "kind": "fill", "chips": _EXAMPLE_CHIPS},
    )
    def post(self, call: Call) -> SlipView:
        """Ask for a fill or a credit. A cashier and the table's dealer then sign it."""
        data = call.data
        slip = slips.request(call.actor, data["table"], data["kind"], _by_value(data["chips"]))
        return _slip_view(slip)


class SignSlip(Endpoint):
    @operation(
        "sign_slip", permission=Permission.SIGN_SLIPS, gives=SlipView, refuses=_SLIP_PROBLEMS
    )
    def post(self, call: Call, number: int) -> SlipView:
        """Sign for chips: first whoever gives them, and then whoever takes them."""
        return _slip_view(slips.sign(call.actor, number))


class VoidSlip(Endpoint):
    @operation(
        "void_slip",
        permission=Permission.REQUEST_SLIPS,
        takes=Reason,
        gives=SlipView,
        refuses=_SLIP_PROBLEMS,
    )
    def post(self, call: Call, number: int) -> SlipView:
        """Void a slip. If its chips have posted, that is reversed.

        While the chips are on their way, it waits for a second supervisor: see `void_request`.
        """
        return _slip_view(slips.void(call.actor, number, call.data["reason"]))
