"""The cashier's window, and the state of the books."""

from typing import Any

from django.db.models import Sum
from rest_framework import serializers

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Whole
from audit.models import SignatureRequest
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import NOT_FOUND

from .. import cage
from ..cash import signed_payments
from ..models import Account, CageTransaction
from ..models.units import CHIP_KINDS
from ..problems import (
    BALANCE_LIMIT,
    IDENTITY_NEEDED,
    INSUFFICIENT_FUNDS,
    LOCKED_OUT,
    NO_DRAWER,
    NOT_ADMITTED,
    WRONG_PIN,
    WRONG_STAGE,
)
from . import fields
from .fields import Guest, Money, identity_in
from .players import PlayerView, player_view

_AT_THE_WINDOW = (NOT_FOUND, NO_DRAWER, IDENTITY_NEEDED)


class Deposit(Money):
    """An amount to put into an account, in cash or in chips."""

    paid_in = serializers.ChoiceField(["cash", "chips"], default="cash")
    document = fields.document(help_text="For large cash, if the player has none on record.")


class WithdrawalBody(Money):
    """An amount to take out of an account, and the proof of whose it is."""

    pin = fields.pin(required=False, help_text="The player's.")
    document = fields.document()


class RedemptionBody(Money, Guest):
    """The value of the chips that are handed in for cash."""

    player = Whole(required=False, help_text="If known, so that it counts towards their cash.")


class UnclaimedBody(Money, Guest):
    """An amount to pay from what a table owes to guests who have left."""

    table = Whole()


class Receipted(Answer):
    """How a dealing at the window ended. One of the two is set."""

    receipt: int | None = None
    """The number of the transaction."""
    request: int | None = None
    """The request that a supervisor must sign. Then pay it by `requests/{number}/pay/`."""


class AccountAtWindow(Receipted, PlayerView):
    """A player, as a deposit or a withdrawal has left them."""


class Redemption(Receipted):
    """A payment at the cashier's window."""

    amount: int
    """The cash to pay now."""


def _numbers(done: CageTransaction | SignatureRequest) -> dict[str, Any]:
    if isinstance(done, CageTransaction):
        return {"receipt": done.pk}
    return {"request": done.pk}


class Books(Answer):
    """The books, totalled by kind of account."""

    balances: dict[str, int]
    """The total of each kind of account. Cash that the casino holds is negative."""
    total: int
    """Zero, as long as no chip has been lost or made."""


class Deposits(Endpoint):
    @operation(
        "deposit",
        permission=Permission.HANDLE_CASH,
        takes=Deposit,
        gives=AccountAtWindow,
        refuses=[*_AT_THE_WINDOW, BALANCE_LIMIT, *NOT_ADMITTED],
        example={"amount": 50000},
    )
    def post(self, call: Call, player_id: int) -> AccountAtWindow:
        """Take cash or chips into a player's account."""
        in_chips = call.data.pop("paid_in") == "chips"
        done = cage.deposit(call.actor, player_id, **call.data, in_chips=in_chips)
        return AccountAtWindow(**dict(player_view(player_id)), **_numbers(done))


class Withdrawals(Endpoint):
    @operation(
        "withdraw",
        permission=Permission.HANDLE_CASH,
        takes=WithdrawalBody,
        gives=AccountAtWindow,
        refuses=[*_AT_THE_WINDOW, INSUFFICIENT_FUNDS, WRONG_PIN, LOCKED_OUT, WRONG_STAGE],
        example={"amount": 20000, "pin": "4071"},
    )
    def post(self, call: Call, player_id: int) -> AccountAtWindow:
        """Pay cash out of a player's account, for their PIN or the document on record.

        Any other document waits for a supervisor. So does a PIN or a document that this cashier
        set today or yesterday.
        """
        done = cage.withdraw(call.actor, player_id, **call.data, attempt=call.key)
        return AccountAtWindow(**dict(player_view(player_id)), **_numbers(done))


class Redemptions(Endpoint):
    @operation(
        "redeem_chips",
        permission=Permission.HANDLE_CASH,
        takes=RedemptionBody,
        gives=Redemption,
        refuses=[*_AT_THE_WINDOW, INSUFFICIENT_FUNDS],
        example={"amount": 7500},
    )
    def post(self, call: Call) -> Redemption:
        """Pay cash for chips."""
        data = call.data
        done = cage.redeem_chips(call.actor, data["amount"], data.get("player"), identity_in(data))
        return Redemption(amount=data["amount"], **_numbers(done))


class Unclaimed(Endpoint):
    @operation(
        "pay_unclaimed",
        permission=Permission.HANDLE_CASH,
        takes=UnclaimedBody,
        gives=Redemption,
        refuses=[INSUFFICIENT_FUNDS, NO_DRAWER, IDENTITY_NEEDED],
    )
    def post(self, call: Call) -> Redemption:
        """Pay a guest their share of a pot that was divided after they had left.

        Under strict controls it waits for a supervisor.
        """
        data = call.data
        done = cage.pay_unclaimed(call.actor, data["table"], data["amount"], identity_in(data))
        paid = done.amount if isinstance(done, CageTransaction) else 0
        return Redemption(amount=paid, **_numbers(done))


class PaySigned(Endpoint):
    @operation(
        "pay_request",
        permission=Permission.HANDLE_CASH,
        gives=Redemption,
        refuses=[*_AT_THE_WINDOW, INSUFFICIENT_FUNDS, WRONG_STAGE],
    )
    def post(self, call: Call, number: int) -> Redemption:
        """Pay a withdrawal or an unclaimed share, within half an hour of a supervisor's signing."""
        done = signed_payments.pay(call.actor, number)
        return Redemption(amount=done.amount, receipt=done.pk)


class Balances(Endpoint):
    @operation("get_books", permission=Permission.SEE_REPORTS, gives=Books)
    def get(self, call: Call) -> Books:
        """Total the books by kind of account."""
        totals = dict(Account.objects.values_list("kind").annotate(Sum("balance")))
        money = (kind for kind in Account.Kind.values if kind not in CHIP_KINDS)
        balances = {kind: totals.get(kind, 0) for kind in money}
        return Books(balances=balances, total=sum(balances.values()))
