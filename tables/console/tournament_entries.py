"""One entry in a tournament: its sale, its ticket, and what the cage or the director does."""

from typing import Any

from django import forms
from django.urls import reverse

from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.problems import NOT_FOUND
from payouts.cash import tax_forms
from payouts.cash.transactions import title_of
from payouts.currency import show, show_chips

from ..models import Entrant, Tournament
from ..presenters.tournament_view import Presenter
from ..rules.tournaments.terms import MoreChips
from ..tournaments import accounts, deals, entries, prizes, refunds, signed, undoing
from ..tournaments.entries import Paying
from ..tournaments.state import find_tournament
from .fields import LARGE_CASH_HINT, CardHolderField, DocumentField, PinField, ReasonForm
from .pages import Page
from .setup.tournament_fields import ChipsField
from .to_sign import signing_url
from .tournaments import InATournament


def _find_entrant(tournament: Tournament, number: int) -> Entrant:
    rows = Entrant.objects.filter(tournament=tournament, number=number).select_related("player")
    if entrant := rows.first():
        return entrant
    raise NOT_FOUND(f"{tournament} has no entry {number}.")


class Ticket(Page):
    """The page of one entry, to print as its ticket."""

    permission = Permission.SEE_TOURNAMENTS
    template_name = "console/tournament_ticket.html"

    def load(self, **path: Any) -> None:
        self.tournament = find_tournament(path["tournament"])
        self.entrant = _find_entrant(self.tournament, path["entry"])
        self.title = f"{self.entrant.player.name} in {self.tournament}"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        presenter = Presenter(self.tournament, self.actor)
        entrant = presenter.entrants[self.entrant.number]
        return super().get_context_data(
            **kwargs,
            tournament=presenter.summary(),
            entrant=presenter.entrant(entrant),
            money=[(title_of(each.kind), each.amount) for each in entrant.money.order_by("pk")],
            may_put_back=not undoing.why_not(self.tournament, entrant),
            may_refund=entrant.is_in and self.tournament.pool is None,
            has_purchase=refunds.last_purchase(entrant) is not None,
        )


class PayingForm(forms.Form):
    """How a player pays at the cage."""

    paid_in = forms.ChoiceField(choices=[("cash", "Cash"), ("account", "The player's account")])
    pin = PinField(label="Player's PIN", required=False, help_text="To pay from the account.")
    document = DocumentField(help_text=LARGE_CASH_HINT)


class EntryForm(PayingForm):
    """Who enters, and how they pay."""

    player = CardHolderField(label="Player's card")
    field_order = ["player"]


def _paying(page: InATournament, data: dict[str, Any]) -> Paying:
    attempt = page.request.POST["key"]
    return Paying(data["paid_in"] == "cash", data["pin"] or None, data["document"], attempt)


def _how_paid(amount: int, data: dict[str, Any]) -> str:
    if data["paid_in"] == "cash":
        return f"Take {show(amount)} in cash."
    return f"{show(amount)} is taken from the account."


class Enter(InATournament):
    """The page where a cashier enters a player. It ends at the ticket."""

    permission = Permission.ENTER_TOURNAMENTS
    title = "Enter a player"
    form_class = EntryForm

    def load(self, **path: Any) -> None:
        super().load(**path)
        self.submit = f"Enter for {show(self.tournament.terms.price)}"

    def run(self, data: dict[str, Any]) -> str:
        with self.locked() as state:
            entrant = entries.enter(state, data["player"].pk, _paying(self, data))
        self.success_url = reverse("admin:entrant", args=[self.tournament.pk, entrant.number])
        return f"{_how_paid(self.tournament.terms.price, data)} Print the ticket."


class OnAnEntry(InATournament):
    """The base of the pages that run one command on an entry, and go back to its ticket."""

    def load(self, **path: Any) -> None:
        super().load(**path)
        self.entrant = _find_entrant(self.tournament, path["entry"])
        self.name = self.entrant.player.name
        self.success_url = reverse("admin:entrant", args=[self.tournament.pk, path["entry"]])
        self.about = self.explain()

    def explain(self) -> str:
        raise NotImplementedError


class Rebuy(OnAnEntry):
    """The page where a cashier sells a rebuy."""

    permission = Permission.ENTER_TOURNAMENTS
    title = submit = "Rebuy"
    form_class = PayingForm
    term = "rebuy"

    @property
    def offer(self) -> MoreChips:
        offer: MoreChips | None = getattr(self.tournament.terms, self.term)
        if offer is None:
            raise NOT_FOUND(f"{self.tournament} sells no {self.title.lower()}.")
        return offer

    def explain(self) -> str:
        return f"{self.name} pays {show(self.offer.cost)} for {show_chips(self.offer.chips)} chips."

    def run(self, data: dict[str, Any]) -> str:
        with self.locked() as state:
            entries.rebuy(state, self.entrant.number, _paying(self, data))
        return self.sold(data)

    def sold(self, data: dict[str, Any]) -> str:
        return f"{_how_paid(self.offer.cost, data)} Print the ticket again, for the dealer."


class AddOn(Rebuy):
    """The page where a cashier sells the add-on."""

    title = submit = "Add-on"
    term = "add_on"

    def run(self, data: dict[str, Any]) -> str:
        with self.locked() as state:
            entries.add_on(state, self.entrant.number, _paying(self, data))
        return self.sold(data)


class Refund(OnAnEntry):
    """The page where a cashier takes an entry back."""

    permission = Permission.ENTER_TOURNAMENTS
    title = submit = "Refund the entry"

    def explain(self) -> str:
        how = "in cash" if self.entrant.in_cash else "in the account"
        return f"{self.name} gets {show(self.tournament.terms.price)} back, {how}."

    def run(self, data: dict[str, Any]) -> str:
        with self.locked() as state:
            request = signed.take_back(state, self.entrant.number)
        if request is None:
            return "The entry is refunded to the account."
        self.success_url = signing_url(request, str(self.success_url))
        return "Pay nothing until a supervisor has signed."


class RefundPurchase(OnAnEntry):
    """The page where a cashier takes back a rebuy or an add-on."""

    permission = Permission.HANDLE_CASH
    title = submit = "Refund the last purchase"

    def explain(self) -> str:
        purchase = refunds.last_purchase(self.entrant)
        if purchase is None:
            return f"{self.name} has no rebuy or add-on to take back."
        what = title_of(purchase.kind).lower()
        return f"{self.name} gives up the chips of the {what}, and gets {show(-purchase.amount)}."

    def run(self, data: dict[str, Any]) -> str:
        with self.locked() as state:
            request = signed.take_back_purchase(state, self.entrant.number)
        self.success_url = signing_url(request, str(self.success_url))
        return "Pay nothing until a supervisor has signed."


class PrizeForm(forms.Form):
    """How a prize is paid at the cage."""

    paid_in = forms.ChoiceField(
        label="Pay", choices=[("cash", "In cash"), ("account", "Into the player's account")]
    )
    pin = PinField(label="Player's PIN", required=False, help_text="For cash.")
    document = DocumentField(help_text=LARGE_CASH_HINT)


class PayPrize(OnAnEntry):
    """The page where a cashier pays a prize."""

    permission = Permission.HANDLE_CASH
    title = submit = "Pay the prize"
    form_class = PrizeForm

    def explain(self) -> str:
        due = self.entrant.due
        form = tax_forms.is_due_in_tournament(accounts.paid_for(self.entrant), due)
        return f"{self.name} has won {show(due)}.{' It needs a tax form.' if form else ''}"

    def run(self, data: dict[str, Any]) -> str:
        with self.locked() as state:
            prizes.pay_at_the_cage(state, self.entrant.number, _paying(self, data))
        due = show(state.entrant(self.entrant.number).due)
        return f"Pay {due} in cash." if data["paid_in"] == "cash" else f"{due} is in the account."


class ClaimAgain(OnAnEntry):
    """The page that puts a refused prize under To sign once more."""

    title = submit = "Ask for a signature again"

    def explain(self) -> str:
        return f"The prize of {self.name}, {show(self.entrant.due)}, was refused."

    def run(self, data: dict[str, Any]) -> str:
        with self.locked() as state:
            signed.claim_again(state, self.entrant.number)
        return "The prize waits under To sign."


class PutBack(OnAnEntry):
    """The page that undoes an elimination."""

    title = submit = "Put back in"
    form_class = ReasonForm

    def explain(self) -> str:
        return undoing.why_not(self.tournament, self.entrant) or (
            f"{self.name} gets a seat again, and those who went out since move down a place. "
            "Another supervisor must then sign for the prizes."
        )

    def get_form(self, form_class: Any = None) -> forms.Form:
        form: forms.Form = super().get_form(form_class)
        if not self.entrant.last_chips:
            form.fields["chips"] = ChipsField(
                bounds.Range(1, bounds.LEVEL_STAKE.most),
                label="Chips that they should have",
                help_text="Then have the dealer recount the stack that took them.",
            )
        return form

    def run(self, data: dict[str, Any]) -> str:
        with self.locked() as state:
            undoing.put_back(state, self.entrant.number, **data)
        return f"{self.name} is back in."


class Remove(OnAnEntry):
    """The page that asks for a player to be taken out."""

    title = submit = "Remove the player"
    form_class = ReasonForm

    def explain(self) -> str:
        return (
            f"{self.name} goes out with no refund, and their chips leave play. They keep the "
            "place that they have reached, with any prize and bounties, their own among them."
        )

    def run(self, data: dict[str, Any]) -> str:
        with self.locked() as state:
            request = signed.ask_to_remove(state, self.entrant.number, data["reason"])
        self.success_url = signing_url(request, str(self.success_url))
        return "The player stays in until another supervisor has signed."


class AgreementForm(forms.Form):
    """A player's agreement to a deal."""

    pin = PinField(label="Player's PIN", help_text="Let the player type it.")


class AgreeToDeal(OnAnEntry):
    """The page where a player agrees to a deal, at the director's console."""

    permission = Permission.ANSWER_DEALS
    title = submit = "Agree to the deal"
    form_class = AgreementForm

    def explain(self) -> str:
        self.success_url = reverse("admin:tournament", args=[self.tournament.pk])
        deal = self.tournament.deal
        shares = deal["shares"] if deal and deal["number"] == self.kwargs["deal"] else []
        for share in shares:
            if share["entry"] == self.entrant.number:
                return f"{self.name}, you get {show(share['amount'])}, and play ends."
        return "That deal is no longer on offer."

    def run(self, data: dict[str, Any]) -> str:
        attempt = self.request.POST["key"]
        with self.locked() as state:
            number, deal = self.entrant.number, self.kwargs["deal"]
            deals.answer(state, number, deal, agrees=True, pin=data["pin"], attempt=attempt)
        if state.tournament.is_over:
            return "Everybody has agreed, and the tournament is over."
        return f"{self.name} has agreed."
