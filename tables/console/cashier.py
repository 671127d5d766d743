"""The cashier's window: deposits, withdrawals, and cash for chips."""

from typing import Any

from django import forms
from django.urls import reverse, reverse_lazy

from audit.actors import Role
from audit.models import SignatureRequest
from audit.policy.permissions import Permission
from payouts import cage
from payouts.api.fields import identity_in
from payouts.cash import drawers, signed_payments
from payouts.currency import show
from payouts.identity.details import details_of
from payouts.models import CageTransaction, Drawer

from ..inbox.sources import Sources
from ..models import Table
from .fields import LARGE_CASH_HINT, CardHolderField, DocumentField, GuestForm, MoneyField, PinField
from .pages import CommandPage
from .players import ForAPlayer
from .to_sign import signing_url


class Amount(forms.Form):
    """An amount of money."""

    amount = MoneyField()


class PaidIn(Amount):
    """A deposit, in cash or in chips."""

    paid_in = forms.ChoiceField(
        choices=[("cash", "Cash"), ("chips", "Chips")], initial="cash", widget=forms.RadioSelect
    )
    document = DocumentField(help_text=LARGE_CASH_HINT)


class Proven(Amount):
    """A withdrawal, with the proof of whose account it is."""

    pin = PinField(label="Player's PIN", required=False, help_text="Let the player type it.")
    document = DocumentField(
        label="Or an identity document's number", help_text="Compare its photograph first."
    )


class Redemption(Amount, GuestForm):
    """The chips to redeem, and whose they are."""

    player = CardHolderField(
        label="Player's card", required=False, help_text="Leave it empty for a guest."
    )
    field_order = ["amount", "player"]


class Share(Amount, GuestForm):
    """An unclaimed share of a carried pot, and its table."""

    table = forms.ModelChoiceField(
        Table.objects.filter(kind=Table.Kind.LIVE, tournament=None).only("name"),
        empty_label="Choose one",
    )
    field_order = ["amount", "table"]


class AtTheWindow(CommandPage):
    """The base of the pages that move cash. They end at the receipt, or at a signature."""

    permission = Permission.HANDLE_CASH
    template_name = "console/window.html"
    success_url = reverse_lazy("admin:players")
    next_url = ""

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        own = drawers.unfinished().filter(cashier=self.actor.staff, status=Drawer.Status.OPEN)
        return super().get_context_data(**kwargs, has_drawer=own.exists())

    def get_success_url(self) -> str:
        return self.next_url or super().get_success_url()

    def finish(self, done: CageTransaction | SignatureRequest, instruction: str) -> str:
        """Choose the next page, and return the instruction unless a supervisor must sign first."""
        if isinstance(done, CageTransaction):
            self.next_url = reverse("admin:receipt", args=[done.pk])
            return instruction
        self.next_url = signing_url(done, reverse("admin:payment", args=[done.pk]))
        return "Pay nothing yet."


class Deposit(AtTheWindow, ForAPlayer):
    """The page that pays cash or chips into a player's account."""

    submit = "Deposit"
    form_class = PaidIn

    def get_form(self, form_class: Any = None) -> forms.Form:
        form: forms.Form = super().get_form(form_class)
        if details_of(self.record).document:
            del form.fields["document"]
        return form

    def run(self, data: dict[str, Any]) -> str:
        paid_in = data.pop("paid_in")
        done = cage.deposit(self.actor, self.player.id, **data, in_chips=paid_in == "chips")
        return self.finish(done, f"{show(data['amount'])} in {paid_in} is deposited.")


class Withdraw(AtTheWindow, ForAPlayer):
    """The page that pays cash out of a player's account."""

    submit = "Withdraw"
    form_class = Proven

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        under_way = signed_payments.open_withdrawal(self.player.id)
        return super().get_context_data(**kwargs, under_way=under_way)

    def run(self, data: dict[str, Any]) -> str:
        done = cage.withdraw(self.actor, self.player.id, **data, attempt=self.request.POST["key"])
        return self.finish(done, f"Pay {show(data['amount'])} in cash.")


class Redeem(AtTheWindow):
    """The page that pays cash for chips."""

    title = submit = "Redeem chips"
    form_class: type[forms.Form] = Redemption

    def get_initial(self) -> dict[str, Any]:
        return {"player": self.request.GET.get("card")}

    def run(self, data: dict[str, Any]) -> str:
        player = data["player"].pk if data["player"] else None
        done = cage.redeem_chips(self.actor, data["amount"], player, identity_in(data))
        return self.finish(done, f"Pay {show(data['amount'])} in cash for the chips.")


class PayUnclaimed(Redeem):
    """The page that pays a guest their share of a carried pot."""

    title = submit = "Pay an unclaimed share"
    about = "For a guest who had left when a carried pot was divided. A supervisor signs for it."
    form_class = Share

    def run(self, data: dict[str, Any]) -> str:
        done = cage.pay_unclaimed(self.actor, data["table"].pk, data["amount"], identity_in(data))
        return self.finish(done, f"Pay {show(data['amount'])} in cash.")


class PaySigned(AtTheWindow):
    """The page of a payment that needs a signature: it says if it may be paid, and pays it."""

    template_name = "console/payment.html"
    cancel = "Not now"
    success_url = reverse_lazy("admin:drawer")

    def load(self, **path: Any) -> None:
        self.payment = signed_payments.find_payment(path["number"])
        self.item = Sources().request(self.payment.request)
        self.title = self.item.what
        self.submit = f"Pay {show(self.payment.amount)}"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        is_own = self.payment.request.asked_by == self.actor.staff
        context = super().get_context_data(**kwargs, is_own=is_own)
        return context | {"may_send": is_own and self.item.waits_for == Role.CASHIER}

    def run(self, data: dict[str, Any]) -> str:
        done = signed_payments.pay(self.actor, self.item.number)
        return self.finish(done, f"Pay {show(done.amount)} in cash.")
