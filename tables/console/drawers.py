"""A cashier's drawer, the receipts in it, and reversals."""

from typing import Any

from django import forms
from django.urls import reverse, reverse_lazy

from audit.actors import Role
from audit.models import SignatureRequest
from audit.policy.permissions import Permission
from payouts.api.drawers import transaction_view
from payouts.cash import drawers, reversals, statements
from payouts.cash.transactions import find_transaction, title_of
from payouts.currency import show
from payouts.models import Account, CageTransaction, Drawer

from ..inbox.items import Item, Roster
from ..inbox.sources import Sources
from .fields import MoneyField, ReasonForm
from .pages import CommandPage, Page
from .to_sign import signing_url

_LATEST = 15


class Drawers(Page):
    """The page of a cashier's own drawer, and of the latest drawers for anybody else."""

    permission = Permission.SEE_CAGE
    title = "Drawers"
    template_name = "console/drawers.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        of_kiosks = drawers.unfinished().exclude(kiosk=None)
        listed = Drawer.objects.exclude(pk__in=of_kiosks)
        own = {}
        if self.actor.role == Role.CASHIER:
            listed = listed.filter(cashier=self.actor.staff)
            self.title = "Your drawer"
            if drawer := drawers.unfinished().filter(cashier=self.actor.staff).last():
                own = _contents(drawer)
            elif last := listed.order_by("pk").last():
                own = {"refusal": _refused_float(last)}
        unfinished = listed.filter(pk__in=drawers.unfinished())
        shown = unfinished | listed.filter(pk__in=listed.order_by("-pk")[:_LATEST])
        names = Roster().names
        rows = [
            (each, each.kiosk_name or names.get(each.cashier or 0))
            for each in shown.order_by("-pk")
        ]
        return super().get_context_data(**kwargs, **own, rows=rows, of_kiosks=of_kiosks)


class OneDrawer(Page):
    """The page of one drawer, with every receipt."""

    permission = Permission.SEE_CAGE
    template_name = "console/drawer.html"

    def load(self, **path: Any) -> None:
        self.drawer = drawers.find_drawer(path["drawer"])
        title = drawers.title(self.drawer)
        self.title = title[0].upper() + title[1:]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs, **_contents(self.drawer))


def _refused_float(drawer: Drawer) -> Item | None:
    if drawer.status != Drawer.Status.CANCELLED:
        return None
    return Sources().request(
        SignatureRequest.objects.get(subject=drawers.subject(drawer), kind=drawers.Float.kind)
    )


def _contents(drawer: Drawer) -> dict[str, Any]:
    """Return the template context of a drawer. It has no totals, as the count is blind."""
    made = drawer.transactions.select_related("posting", "player", "identity", "reversal")
    requests = SignatureRequest.objects.filter(subject=drawers.subject(drawer)).order_by("-pk")
    return {
        "drawer": drawer,
        "receipts": [(transaction_view(each), each.player) for each in made.order_by("-pk")],
        "requests": [*map(Sources().request, requests.select_related("signature"))],
    }


class FloatForm(forms.Form):
    """The cash that a drawer starts with."""

    float_cash = MoneyField(0, label="Float, as you count it")


class TransferForm(forms.Form):
    """Cash to move between the vault and a drawer."""

    amount = MoneyField()
    direction = forms.ChoiceField(
        choices=[("in", "From the vault"), ("out", "To the vault")], widget=forms.RadioSelect
    )


class CountForm(forms.Form):
    """What a drawer holds at the end."""

    cash = MoneyField(0, help_text="All of it, with the float.")
    chips = MoneyField(0, help_text="The value of the chips that were taken in.")


class NotesForm(forms.Form):
    """What a kiosk's box holds."""

    cash = MoneyField(0, help_text="All the notes in the box.")


class OpenDrawer(CommandPage):
    """The page where a cashier opens a drawer."""

    permission = Permission.HANDLE_CASH
    title = submit = "Open a drawer"
    form_class: type[forms.Form] = FloatForm
    success_url: Any = reverse_lazy("admin:drawer")

    def run(self, data: dict[str, Any]) -> str:
        return self.ask(
            drawers.open_drawer(self.actor, **data), "It opens when the float is signed."
        )

    def ask(self, request: SignatureRequest, message: str) -> str:
        """Go on to the page where a supervisor signs."""
        self.success_url = signing_url(request, reverse("admin:drawer"))
        return message


class Transfer(OpenDrawer):
    """The page that asks for cash from the vault, or sends some back."""

    title = submit = "Move cash"
    form_class = TransferForm

    def run(self, data: dict[str, Any]) -> str:
        to_vault = data["direction"] == "out"
        request = drawers.transfer(
            self.actor, self.kwargs["drawer"], data["amount"], to_vault=to_vault
        )
        return self.ask(request, "Move the cash when it is signed.")


class EmptyDrawer(CommandPage):
    """The page that records that a kiosk's box has been taken out."""

    permission = Permission.COUNT_CASH
    submit = "The box is out"
    about = (
        "Take the box out of the kiosk, and confirm here before an empty one goes in. "
        "The kiosk's next note opens a new drawer."
    )
    success_url = reverse_lazy("admin:drawer")

    def load(self, **path: Any) -> None:
        self.title = f"Empty {drawers.title(drawers.find_drawer(path['drawer']))}"

    def run(self, data: dict[str, Any]) -> str:
        drawers.empty(self.actor, self.kwargs["drawer"])
        return "Now count the notes, with a supervisor."


class CountDrawer(OpenDrawer):
    """The page where a drawer's closing count is entered."""

    permission = Permission.COUNT_CASH
    submit = "Count and close"
    about = "The count is blind. You are told if it is over or short once a supervisor has signed."
    form_class: type[forms.Form] = CountForm

    def load(self, **path: Any) -> None:
        drawer = drawers.find_drawer(path["drawer"])
        self.title = f"Count {drawers.title(drawer)}"
        if drawer.kiosk:
            self.form_class = NotesForm

    def run(self, data: dict[str, Any]) -> str:
        request = drawers.count(
            self.actor, self.kwargs["drawer"], data["cash"], data.get("chips", 0)
        )
        return self.ask(request, "The drawer is counted, and takes nothing more.")


class Receipt(Page):
    """The page of one transaction, to print."""

    permission = Permission.SEE_CAGE
    template_name = "console/receipt.html"

    def load(self, **path: Any) -> None:
        self.made = find_transaction(path["transaction"])
        self.title = f"Receipt {self.made.pk}"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        made = self.made
        return super().get_context_data(
            **kwargs,
            made=made,
            receipt=transaction_view(made),
            cashier=Roster().signer(made.posting.staff),
            balance=_balance_after(made),
            may_reverse=reversals.why_not(made) is None,
            is_waiting=reversals.waiting_for(made) is not None,
        )


def _balance_after(made: CageTransaction) -> int | None:
    """Return the balance that a transaction left, if it touched the player's account."""
    leg = made.posting.legs.filter(account__kind=Account.Kind.PLAYER).first()
    return statements.balances_after([leg])[leg.pk] if leg else None


class Reverse(CommandPage):
    """The page that asks to reverse a wrong transaction."""

    permission = Permission.HANDLE_CASH
    submit = "Reverse"
    form_class = ReasonForm

    def load(self, **path: Any) -> None:
        self.made = made = find_transaction(path["transaction"])
        self.title = f"Reverse {made}"
        whose = made.player.name if made.player else "a guest"
        self.about = (
            f"{title_of(made.posting.kind)} of {show(made.amount)}, for {whose}. "
            "The whole of it is taken back, once a supervisor has signed."
        )
        self.success_url = reverse("admin:receipt", args=[made.pk])

    def run(self, data: dict[str, Any]) -> str:
        request = reversals.ask(self.actor, self.made.pk, data["reason"])
        self.success_url = signing_url(request, self.get_success_url())
        return "Nothing changes until it is signed."
