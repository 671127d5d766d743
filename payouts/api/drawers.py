"""Cashiers' drawers, the transactions in them, and reversals."""

from datetime import datetime

from rest_framework import serializers

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.paging import Page, PageQuery, page_of
from audit.api.shapes import Body, id_filter
from audit.db.lookups import matching
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import NOT_FOUND

from ..cash import drawers, reversals
from ..cash.transactions import find_transaction, title_of
from ..models import CageTransaction, Drawer
from ..problems import INSUFFICIENT_FUNDS, NO_DRAWER, WRONG_STAGE
from .fields import Asked, Money, Why, money


class FloatBody(Body):
    """The cash that a drawer starts with."""

    float_cash = money(0)


class TransferBody(Money):
    """Cash to move between the vault and a drawer."""

    to_vault = serializers.BooleanField(default=False)


class DrawerCountBody(Body):
    """What a drawer holds at the end."""

    cash = money(0)
    chips = money(0, help_text="The value of the chips that were taken in.")


class DrawerQuery(PageQuery):
    """Which drawers to list."""

    cashier = id_filter()
    kiosk = id_filter()


class TransactionQuery(PageQuery):
    """Which drawer's transactions to list."""

    drawer = id_filter()


class DrawerView(Answer):
    """A drawer. Nothing says what it should hold until its count is signed."""

    id: int
    cashier: int | None
    status: str
    """`opening`, `open`, `emptied`, `counted`, `recount`, `closed` or `cancelled`."""
    opened_at: datetime
    float_cash: int
    closed_at: datetime | None
    cash: int | None
    chips: int | None
    cash_variance: int | None
    """Below zero is short."""
    chips_variance: int | None
    kiosk: int | None = None
    """The device whose notes it holds, if it is not a cashier's."""
    emptied_by: int | None = None


class DrawerPage(Page):
    results: list[DrawerView]


class OpenedDrawer(Asked):
    """A drawer whose float waits for a supervisor."""

    drawer: int


class TransactionView(Answer):
    """One dealing at the window, with all that its receipt shows."""

    number: int
    kind: str
    title: str
    at: datetime
    drawer: int
    cashier: int | None
    player: int | None
    guest: str
    cash: int
    """What came into the drawer. What left it is negative."""
    chips: int
    proof: str
    """Of a withdrawal: `pin`, `document`, `supervisor` or `none`."""
    reverses: int | None
    reversed_by: int | None


class TransactionPage(Page):
    results: list[TransactionView]


def transaction_view(made: CageTransaction) -> TransactionView:
    reversal = getattr(made, "reversal", None)
    return TransactionView(
        number=made.pk,
        kind=made.posting.kind,
        title=title_of(made.posting.kind),
        at=made.posting.at,
        drawer=made.drawer_id,
        cashier=made.posting.staff,
        player=made.player_id,
        guest=made.identity.guest if made.identity else "",
        cash=made.cash,
        chips=made.chips,
        proof=made.proof,
        reverses=made.reverses_id,
        reversed_by=reversal.pk if reversal else None,
    )


class Drawers(Endpoint):
    @operation("list_drawers", permission=Permission.SEE_CAGE, takes=DrawerQuery, gives=DrawerPage)
    def get(self, call: Call) -> DrawerPage:
        """List the drawers."""
        found = matching(Drawer.objects.all(), call.data, cashier="cashier", kiosk="kiosk")
        page, cursor = page_of(found, call.data)
        views = [DrawerView.model_validate(each, from_attributes=True) for each in page]
        return DrawerPage(results=views, next=cursor)

    @operation(
        "open_drawer",
        permission=Permission.HANDLE_CASH,
        takes=FloatBody,
        gives=OpenedDrawer,
        status=201,
        refuses=[WRONG_STAGE],
        example={"float_cash": 500000},
    )
    def post(self, call: Call) -> OpenedDrawer:
        """Open a drawer with a counted float, for a supervisor to sign."""
        request = drawers.open_drawer(call.actor, **call.data)
        return OpenedDrawer(request=request.pk, drawer=request.details["drawer"])


class Transfers(Endpoint):
    @operation(
        "transfer_cash",
        permission=Permission.HANDLE_CASH,
        takes=TransferBody,
        gives=Asked,
        refuses=[INSUFFICIENT_FUNDS, NOT_FOUND, WRONG_STAGE],
    )
    def post(self, call: Call, number: int) -> Asked:
        """Ask for cash from the vault, or to send some back."""
        return Asked(request=drawers.transfer(call.actor, number, **call.data).pk)


class EmptyDrawer(Endpoint):
    @operation(
        "empty_drawer",
        permission=Permission.COUNT_CASH,
        gives=DrawerView,
        refuses=[NOT_FOUND, WRONG_STAGE],
    )
    def post(self, call: Call, number: int) -> DrawerView:
        """Record that a kiosk's box is out, to be counted. Its next note opens another drawer."""
        return DrawerView.model_validate(drawers.empty(call.actor, number), from_attributes=True)


class CountDrawer(Endpoint):
    @operation(
        "count_drawer",
        permission=Permission.COUNT_CASH,
        takes=DrawerCountBody,
        gives=Asked,
        refuses=[NOT_FOUND, WRONG_STAGE],
        example={"cash": 612500, "chips": 7500},
    )
    def post(self, call: Call, number: int) -> Asked:
        """Enter the blind count that closes a drawer, for a supervisor to sign."""
        return Asked(request=drawers.count(call.actor, number, **call.data).pk)


class Transactions(Endpoint):
    @operation(
        "list_transactions",
        permission=Permission.SEE_CAGE,
        takes=TransactionQuery,
        gives=TransactionPage,
    )
    def get(self, call: Call) -> TransactionPage:
        """List the dealings at the window."""
        rows = CageTransaction.objects.select_related("posting", "identity", "reversal")
        page, cursor = page_of(matching(rows, call.data, drawer="drawer"), call.data)
        return TransactionPage(results=[transaction_view(each) for each in page], next=cursor)


class OneTransaction(Endpoint):
    @operation(
        "get_transaction",
        permission=Permission.SEE_CAGE,
        gives=TransactionView,
        refuses=[NOT_FOUND],
    )
    def get(self, call: Call, number: int) -> TransactionView:
        """Read one dealing, to print its receipt."""
        return transaction_view(find_transaction(number))


class Reverse(Endpoint):
    @operation(
        "reverse_transaction",
        permission=Permission.HANDLE_CASH,
        takes=Why,
        gives=Asked,
        refuses=[NOT_FOUND, WRONG_STAGE, NO_DRAWER],
        example={"reason": "Typed 1,000 for 100."},
    )
    def post(self, call: Call, number: int) -> Asked:
        """Ask to reverse a deposit, a withdrawal or a redemption. It can be done once."""
        return Asked(request=reversals.ask(call.actor, number, **call.data).pk)
