"""The cashier's window, and the state of the books."""

from django.db.models import Sum
from rest_framework import serializers

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Whole
from audit.policy.permissions import Permission
from audit.presenters.answers import Answer
from audit.problems import NOT_FOUND

from .. import cage
from ..models import Account
from ..problems import BALANCE_LIMIT, INSUFFICIENT_FUNDS, NOT_ADMITTED
from .fields import Money
from .players import PlayerView, player_view


class Deposit(Money):
    """An amount to put into an account, in cash or in chips."""

    paid_in = serializers.ChoiceField(["cash", "chips"], default="cash")


class RedemptionBody(Money):
    """The value of the chips that are handed in for cash."""

    player = Whole(required=False, help_text="If known, so that it counts towards their cash.")


class UnclaimedBody(Money):
    """An amount to pay from what a table owes to guests who have left."""

    table = Whole()


class Redemption(Answer):
    """A payment at the cashier's window."""

    amount: int
    """The cash to pay."""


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
        gives=PlayerView,
        refuses=[NOT_FOUND, BALANCE_LIMIT, *NOT_ADMITTED],
        example={"amount": 50000},
    )
    def post(self, call: Call, player_id: int) -> PlayerView:
        """Take cash or chips into a player's account."""
        in_chips = call.data["paid_in"] == "chips"
        cage.deposit(call.actor, player_id, call.data["amount"], in_chips=in_chips)
        return player_view(player_id)


class Withdrawals(Endpoint):
    @operation(
        "withdraw",
        permission=Permission.HANDLE_CASH,
        takes=Money,
        gives=PlayerView,
        refuses=[NOT_FOUND, INSUFFICIENT_FUNDS],
        example={"amount": 20000},
    )
    def post(self, call: Call, player_id: int) -> PlayerView:
        """Pay cash out of a player's account."""
        cage.withdraw(call.actor, player_id, call.data["amount"])
        return player_view(player_id)


class Redemptions(Endpoint):
    @operation(
        "redeem_chips",
        permission=Permission.HANDLE_CASH,
        takes=RedemptionBody,
        gives=Redemption,
        refuses=[NOT_FOUND],
        example={"amount": 7500},
    )
    def post(self, call: Call) -> Redemption:
        """Pay cash for chips."""
        cage.redeem_chips(call.actor, call.data["amount"], call.data.get("player"))
        return Redemption(amount=call.data["amount"])


class Unclaimed(Endpoint):
    @operation(
        "pay_unclaimed",
        permission=Permission.HANDLE_CASH,
        takes=UnclaimedBody,
        gives=Redemption,
        refuses=[INSUFFICIENT_FUNDS],
    )
    def post(self, call: Call) -> Redemption:
        """Pay a guest their share of a pot that was divided after they had left."""
        cage.pay_unclaimed(call.actor, **call.data)
        return Redemption(amount=call.data["amount"])


class Balances(Endpoint):
    @operation("get_books", permission=Permission.SEE_REPORTS, gives=Books)
    def get(self, call: Call) -> Books:
        """Total the books by kind of account."""
        totals = dict(Account.objects.values_list("kind").annotate(Sum("balance")))
        balances = {kind: totals.get(kind, 0) for kind in Account.Kind.values}
        return Books(balances=balances, total=sum(totals.values()))
