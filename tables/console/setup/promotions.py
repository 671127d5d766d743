"""Setting up promotional funds and their promotions, and moving the pools' money."""

from itertools import groupby
from typing import Any

from django import forms
from django.urls import reverse_lazy

from audit.models import SignatureRequest
from audit.policy import bounds
from audit.policy.permissions import Permission
from payouts.currency import show

from ...models import Pool, Table
from ...pit import promotions
from ...promotions import accounts, checks, funds, transfers
from ...promotions.describing import LABELS
from ...rules.promotions.least_hands import LEAST_HANDS, in_words
from ...rules.promotions.terms import PoolKind
from ...templatetags.floor import words
from ..fields import MoneyField, ReasonForm, WholeField
from ..pages import CommandPage
from ..percent import PercentField


def _least_hands() -> list[tuple[str, list[tuple[str, str]]]]:
    """List the least hands by class, the strongest first."""
    by_class = groupby(reversed(LEAST_HANDS), key=lambda code: code.partition(":")[0])
    return [
        (words(name), [(code, in_words(code).capitalize()) for code in codes])
        for name, codes in by_class
    ]


class _TermsForm(forms.Form):
    """A form whose fields are called what a request for a signature calls them."""

    name = forms.CharField(max_length=bounds.NAME_LENGTH)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = LABELS[name] + (", in percent" if name.endswith("share") else "")


class FundForm(_TermsForm):
    """A fund's drop, and the tables that take it."""

    drop = MoneyField(help_text="In whole chips. It is taken after the rake.")
    least_pot = MoneyField(help_text="A smaller pot pays no drop, and wins no promotion.")
    least_players = WholeField(bounds.PLAYERS_DEALT_IN, initial=2)
    tables = forms.TypedMultipleChoiceField(
        coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    def offer_tables(self, fund: int | None) -> None:
        """Offer the fund's own tables, and those that could join it."""
        taken = {table: each.fund for each in funds.all_present_terms() for table in each.tables}
        offered = [
            (table.pk, table.name)
            for table in Table.objects.order_by("name")
            if (taken[table.pk] == fund if table.pk in taken else checks.can_take_a_drop(table))
        ]
        self.fields["tables"].choices = offered  # type: ignore[attr-defined]


class _PromotionForm(_TermsForm):
    share = PercentField(bounds.SHARE.most, help_text="The reserve gets what no promotion has.")
    least_hand = forms.ChoiceField(choices=_least_hands)
    least_pot = MoneyField(0, initial=0)
    least_players = WholeField(bounds.PLAYERS_DEALT_IN, initial=2)
    both_hole_cards = forms.BooleanField(required=False, initial=True)


class BadBeatForm(_PromotionForm):
    """A bad beat's conditions, and how its pool is shared."""

    loser_share = PercentField(bounds.SHARE.most, initial=5000)
    winner_share = PercentField(bounds.SHARE.most, initial=2500)
    table_share = PercentField(
        bounds.SHARE.most, initial=2500, help_text="For the others who were dealt in."
    )
    reseed = MoneyField(0, initial=0, help_text="What the pool starts again with after a hit.")


class HighHandForm(_PromotionForm):
    """A high hand's conditions, its prize and its period."""

    prize = MoneyField(help_text="For each period. The reserve makes up what the pool lacks.")
    period_minutes = WholeField(bounds.PERIOD_MINUTES, initial=60)


_FORMS: dict[str, type[forms.Form]] = {
    PoolKind.BAD_BEAT: BadBeatForm,
    PoolKind.HIGH_HAND: HighHandForm,
}


class _AskingPage(CommandPage):
    """A page whose form asks for a second supervisor's signature."""

    permission = Permission.SET_UP_PROMOTIONS
    template_name = "console/wide_command.html"
    success_url = reverse_lazy("admin:promotions")
    submit = "Ask for a signature"

    def asked(self, request: SignatureRequest | None) -> str:
        if request is None:
            return "Nothing was changed."
        return "It takes effect when another supervisor signs it, under To sign."


class AddFund(_AskingPage):
    """The page that asks for a new fund."""

    title = "Add a fund"
    about = "A fund takes a drop from each pot at its tables, once it has a promotion to pay for."
    template_name = "console/fund.html"
    form_class = FundForm

    def get_form(self, form_class: Any = None) -> forms.Form:
        form: FundForm = super().get_form(form_class)
        form.offer_tables(self.kwargs.get("fund"))
        return form

    def run(self, data: dict[str, Any]) -> str:
        return self.asked(promotions.add_fund(self.actor, **data))


class ChangeFund(AddFund):
    """The page that asks to change a fund's drop or its tables."""

    def load(self, **path: Any) -> None:
        terms = funds.present_terms(path["fund"])
        self.title = terms.name
        self.initial = terms.as_data()

    def run(self, data: dict[str, Any]) -> str:
        return self.asked(promotions.change_fund(self.actor, self.kwargs["fund"], **data))


class AddBadBeat(_AskingPage):
    """The page that asks for a new bad beat in a fund."""

    kind = PoolKind.BAD_BEAT
    about = "It pays out its whole pool when a hand at least as good as the least hand loses."
    initial = {"least_hand": "four_of_a_kind:2"}

    def load(self, **path: Any) -> None:
        self.title = f"Add a {words(self.kind).lower()} to {funds.present_terms(path['fund']).name}"
        self.form_class = _FORMS[self.kind]

    def run(self, data: dict[str, Any]) -> str:
        request = promotions.add_promotion(self.actor, self.kwargs["fund"], self.kind, **data)
        return self.asked(request)


class AddHighHand(AddBadBeat):
    """The page that asks for a new high hand in a fund."""

    kind = PoolKind.HIGH_HAND
    about = "It pays a prize for the best hand of each period, across all of the fund's tables."
    initial = {"least_hand": "full_house:23"}


class ChangePromotion(_AskingPage):
    """The page that asks to change a promotion's terms."""

    about = "A hand in play keeps the terms that it was dealt under."

    def load(self, **path: Any) -> None:
        _, promotion = funds.running_promotion(path["pool"])
        self.title = promotion.name
        self.form_class = _FORMS[promotion.kind]
        self.initial = promotion.as_data()

    def run(self, data: dict[str, Any]) -> str:
        return self.asked(promotions.change_promotion(self.actor, self.kwargs["pool"], **data))


class EndPromotion(_AskingPage):
    """The page that asks to end a promotion."""

    template_name = "console/command.html"

    def load(self, **path: Any) -> None:
        pool = funds.find_pool(path["pool"])
        held = show(accounts.balances([pool.pk])[pool.pk])
        self.title = f"End {pool}"
        self.about = f"Its {held} is still the players'. Afterwards, move that to another pool."

    def run(self, data: dict[str, Any]) -> str:
        return self.asked(promotions.end_promotion(self.actor, self.kwargs["pool"]))


def _sides() -> list[tuple[int | str, str]]:
    pools = list(Pool.objects.order_by("fund", "pk"))
    held = accounts.balances([pool.pk for pool in pools])
    return [("", "The house"), *((pool.pk, f"{pool}: {show(held[pool.pk])}") for pool in pools)]


class TransferForm(ReasonForm):
    """Where money is to come from and go to, and why."""

    source = forms.TypedChoiceField(
        label="From", choices=_sides, coerce=int, empty_value=None, required=False
    )
    target = forms.TypedChoiceField(
        label="To", choices=_sides, coerce=int, empty_value=None, required=False
    )
    amount = MoneyField()
    field_order = ["source", "target", "amount", "reason"]


class MoveMoney(_AskingPage):
    """The page that asks to seed a pool, or to move money between pools."""

    title = "Seed a pool, or move money"
    about = "The house can have back only what it has seeded. The rest is the players'."
    template_name = "console/command.html"
    form_class = TransferForm

    def run(self, data: dict[str, Any]) -> str:
        return self.asked(transfers.ask(self.actor, **data))
