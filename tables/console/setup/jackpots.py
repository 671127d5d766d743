"""Setting up jackpots."""

from typing import Any

from django import forms
from django.contrib import admin
from django.urls import reverse_lazy

from audit.policy import bounds
from audit.policy.permissions import Permission
from payouts import jackpots
from payouts.currency import show
from payouts.models import Jackpot

from ..fields import MoneyField
from ..pages import CommandPage
from .lists import SetupList


class JackpotForm(forms.Form):
    """A jackpot's stake, seed and fixed prizes."""

    name = forms.CharField(max_length=bounds.NAME_LENGTH)
    stake = MoneyField()
    share = forms.DecimalField(
        label="Share for the meter, in percent",
        min_value=0,
        max_value=bounds.JACKPOT_SHARE.most // 100,
        decimal_places=2,
    )
    seed = MoneyField(
        0, help_text="What the house puts in at the start, and after each royal flush."
    )
    four_of_a_kind = MoneyField(0)
    full_house = MoneyField(0)
    flush = MoneyField(0)
    approval_above = MoneyField(0, label="A supervisor approves a prize above")

    def clean_share(self) -> int:
        """Turn the percentage into hundredths of a percent, as it is stored."""
        return int(100 * self.cleaned_data["share"])


class AddJackpot(CommandPage):
    """The page that adds a jackpot, and seeds its meter."""

    permission = Permission.SET_UP_JACKPOTS
    title = "Add a jackpot"
    about = "A royal flush takes the meter, and a straight flush a tenth. The house pays the rest."
    template_name = "console/wide_command.html"
    form_class = JackpotForm
    success_url = reverse_lazy("admin:payouts_jackpot_changelist")

    def run(self, data: dict[str, Any]) -> str:
        jackpot = jackpots.add_jackpot(self.actor, **data)
        return (
            f"{jackpot} is seeded. Choose it in a table's set-up. Every prize is held until "
            "another supervisor signs for it, under To sign."
        )


class ChangeJackpot(AddJackpot):
    """The page that changes a jackpot's terms."""

    def load(self, **path: Any) -> None:
        jackpot = jackpots.find_jackpot(path["pk"])
        self.title = jackpot.name
        self.initial = {name: getattr(jackpot, name) for name in jackpots.TERMS}
        self.initial["share"] = f"{jackpot.share / 100:g}"

    def run(self, data: dict[str, Any]) -> str:
        jackpots.change_jackpot(self.actor, self.kwargs["pk"], **data)
        return "Any change takes effect when another supervisor signs it, under To sign."


class JackpotList(SetupList):
    """The list of jackpots, with their meters and tables."""

    heading = "Jackpots"
    add_page = AddJackpot
    change_page = ChangeJackpot
    list_display = ("name", "meter", "costs", "shared_by")
    ordering = ("name",)

    @admin.display
    def meter(self, jackpot: Jackpot) -> str:
        return show(jackpots.meter(jackpot.pk))

    @admin.display(description="stake")
    def costs(self, jackpot: Jackpot) -> str:
        return show(jackpot.stake)

    @admin.display
    def shared_by(self, jackpot: Jackpot) -> str:
        return ", ".join(jackpot.tables.values_list("name", flat=True))
