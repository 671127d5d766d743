"""Setting up pay tables."""

from typing import Any

from django import forms
from django.contrib import admin
from django.shortcuts import get_object_or_404
from django.urls import reverse, reverse_lazy
from django.utils.html import format_html

from audit.policy import bounds
from audit.policy.permissions import Permission
from payouts import pay_tables
from payouts.models import FIRST_GAME, PayTable

from ...api.pay_tables import odds_view
from ...rules.stakes import MAX_ANTE
from ...templatetags.floor import game_name
from ...wagers import pay_odds
from ..fields import MoneyField, WholeField
from ..pages import CommandPage, Page
from .lists import SetupList


class PayTableForm(forms.Form):
    """A name, and the odds of each line that the game declares."""

    name = forms.CharField(max_length=bounds.NAME_LENGTH)

    def __init__(self, game: str = FIRST_GAME, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for place, line in enumerate(pay_odds.declared_pays(game).lines):
            field = WholeField(bounds.ODDS, label=line.name, initial=line.odds)
            self.fields[f"pays_{place}"] = field


class AddPayTable(CommandPage):
    """The page that proposes a pay table."""

    permission = Permission.SET_UP_PAY_TABLES
    title = "Add a pay table"
    form_class = PayTableForm
    success_url = reverse_lazy("admin:payouts_paytable_changelist")

    def load(self, **path: Any) -> None:
        self.choose_game(self.request.GET.get("game", FIRST_GAME))

    def choose_game(self, game: str) -> None:
        """Make the form, and the text above it, those of one game."""
        self.game = game
        self.about = (
            f"{game_name(game)}. {pay_odds.declared_pays(game).meaning} The odds are to one. "
            "Saving under a name in use makes its next version."
        )

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"game": self.game}

    def run(self, data: dict[str, Any]) -> str:
        pays = [odds for field, odds in data.items() if field.startswith("pays_")]
        added = pay_odds.propose(self.actor, data["name"], pays, self.game)
        self.success_url = reverse_lazy("admin:odds", args=[added.pk])
        return f"{added} is proposed. Another supervisor must approve it."


class NextVersion(AddPayTable):
    """The page that proposes a pay table's next version, starting from this one."""

    def load(self, **path: Any) -> None:
        old = get_object_or_404(PayTable, pk=path["pk"])
        self.title = str(old)
        self.choose_game(old.game)
        self.initial = {f"pays_{place}": odds for place, odds in enumerate(old.pays)}
        self.initial["name"] = old.name


class CapForm(forms.Form):
    """The size of the call bet, and a cap on payouts with the ante on which its cost depends."""

    max_payout = MoneyField(label="Greatest payout on a call", required=False)
    ante = MoneyField(label="With an ante of", required=False)
    call_antes = forms.TypedChoiceField(
        label="The call bet",
        choices=[(2, "Two antes"), (1, "One ante")],
        coerce=int,
        empty_value=None,
        required=False,
    )

    def clean_ante(self) -> int | None:
        ante: int | None = self.cleaned_data["ante"]
        if self.cleaned_data.get("max_payout") and not 0 < (ante or 0) <= MAX_ANTE:
            raise forms.ValidationError("What a cap costs depends on the ante, so give that too.")
        return ante


class OddsPage(Page):
    """The page of a pay table's exact odds, for the games that can be priced."""

    permission = Permission.SEE_SET_UP
    template_name = "console/odds.html"

    def load(self, **path: Any) -> None:
        self.table = pay_tables.find_pay_table(path["paytable"])
        self.title = str(self.table)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        kwargs |= {"table": self.table, "approved": pay_tables.is_approved(self.table)}
        if self.table.game not in pay_odds.PRICED_GAMES:
            return super().get_context_data(**kwargs)
        form = CapForm(self.request.GET)
        cap = form.cleaned_data if form.is_valid() else {}
        odds = odds_view(self.table.pays, **cap)
        return super().get_context_data(
            **kwargs,
            form=form,
            odds=odds,
            edge=f"{odds.house_edge:.6%}",
            outcomes=[(each, f"{each.deals / odds.deals:.6%}") for each in odds.outcomes],
        )


class ApprovalForm(forms.Form):
    """Whether to approve a pay table even if it favours the player."""

    favours_player = forms.BooleanField(
        label="Approve it even if it favours the player", required=False
    )


class Approve(CommandPage):
    """The page where a second supervisor approves a pay table."""

    permission = Permission.SET_UP_PAY_TABLES
    title = submit = "Approve the pay table"
    form_class = ApprovalForm
    success_url = AddPayTable.success_url

    def run(self, data: dict[str, Any]) -> str:
        approved = pay_odds.approve(self.actor, self.kwargs["paytable"], **data)
        return f"{approved} is approved. Choose it in a table's set-up."


class PayTableList(SetupList):
    """The list of every version of every pay table."""

    heading = "Pay tables"
    add_page = AddPayTable
    change_page = NextVersion
    list_display = ("name", "version", "for_game", "odds", "state")
    list_select_related = ("approval",)
    ordering = ("name", "-version")

    @admin.display(description="game")
    def for_game(self, table: PayTable) -> str:
        return game_name(table.game)

    @admin.display(description="pays, from the weakest hand up")
    def odds(self, table: PayTable) -> str:
        return ", ".join(map(str, table.pays))

    @admin.display
    def state(self, table: PayTable) -> str:
        said = "Approved" if pay_tables.is_approved(table) else "Waits for approval"
        url = reverse("admin:odds", args=[table.pk])
        return format_html('<a href="{}">{}: see the odds</a>', url, said)
