"""Setting up pay tables."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse, reverse_lazy
from django.utils.html import format_html

from audit.policy import bounds
from audit.policy.permissions import Permission
from payouts import pay_tables
from payouts.models import FIRST_GAME, PayTable

from ...api.pay_tables import OddsView, SideBetOddsView, odds_view
from ...presenters.pays_view import pays_views
from ...rules.games import GAMES
from ...rules.stakes import MAX_ANTE
from ...templatetags.floor import game_name
from ...wagers import pay_odds
from ..fields import MoneyField, WholeField
from ..pages import CommandPage, Page
from .lists import SetupList


def _split(game: str, version: list[int]) -> tuple[list[int], dict[str, list[int]]]:
    """Part a version's odds as the API takes them: the first wager's, and the others by option."""
    others = pay_odds.bank_of(game).odds_by_option(version)
    return others.pop(pay_odds.declared_pays(game).option), others


class PayTableForm(forms.Form):
    """A name, and the odds of each line that the game declares."""

    name = forms.CharField(max_length=bounds.NAME_LENGTH)

    def __init__(self, game: str = FIRST_GAME, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        tables = pay_odds.bank_of(game).pay_tables
        lines = [(pays.title, line) for pays in tables for line in pays.lines]
        for place, (title, line) in enumerate(lines):
            label = f"{title}: {line.name.lower()}" if len(tables) > 1 else line.name
            self.fields[f"pays_{place}"] = WholeField(bounds.ODDS, label=label, initial=line.odds)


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
        self.game = game.lower()
        first, *others = pay_odds.bank_of(game).pay_tables
        meaning = "One version holds the odds of all its wagers." if others else first.meaning
        self.about = (
            f"{game_name(self.game)}. {meaning} The odds are to one. "
            "Saving under a name in use makes its next version."
        )

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"game": self.game}

    def run(self, data: dict[str, Any]) -> str:
        version = [odds for field, odds in data.items() if field.startswith("pays_")]
        pays, more_pays = _split(self.game, version)
        added = pay_odds.propose(self.actor, data["name"], pays, self.game, more_pays)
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

    def keep_terms_of(self, game: str) -> None:
        """Keep only the fields for terms that a table of this game can set."""
        if not GAMES[game].has_option("max_payout"):
            del self.fields["max_payout"], self.fields["ante"]
        if not GAMES[game].has_option("call_antes"):
            del self.fields["call_antes"]

    def clean_ante(self) -> int | None:
        ante: int | None = self.cleaned_data["ante"]
        if self.cleaned_data.get("max_payout") and not 0 < (ante or 0) <= MAX_ANTE:
            raise forms.ValidationError("What a cap costs depends on the ante, so give that too.")
        return ante


class OddsPage(Page):
    """The page of a pay table's exact odds, for the games that can be priced."""

    permission = Permission.SEE_SET_UP
    template_name = "console/odds.html"
    table: PayTable | None = None

    def load(self, **path: Any) -> None:
        self.table = pay_tables.find_pay_table(path["paytable"])
        self.title = str(self.table)
        self.game = self.table.game
        self.version: list[int] = self.table.pays

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        kwargs |= {
            "table": self.table,
            "approved": self.table is None or pay_tables.is_approved(self.table),
            "game": self.game,
            "wagers": [
                (each.title, zip(each.hands, each.pays, strict=True))
                for each in pays_views(pay_odds.bank_of(self.game), self.version)
            ],
        }
        if not pay_odds.is_priced(self.game):
            return super().get_context_data(**kwargs)
        form = CapForm(self.request.GET)
        form.keep_terms_of(self.game)
        terms = form.cleaned_data if form.is_valid() else {}
        pays, more_pays = _split(self.game, self.version)
        odds = odds_view(pays, game=self.game, more_pays=more_pays, **terms)
        ways = [odds.strategy, *odds.simple_strategies]
        return super().get_context_data(
            **kwargs,
            form=form,
            odds=odds,
            **self._figures(odds),
            side_bets=[{"odds": bet, **self._figures(bet)} for bet in odds.side_bets],
            strategies=[
                {
                    "lines": way.lines,
                    "edge": f"{way.house_edge:.4%}",
                    "more": f"{max(0, way.house_edge - odds.house_edge):.4%}",
                }
                for way in ways
                if way
            ],
        )

    def _figures(self, odds: OddsView | SideBetOddsView) -> dict[str, Any]:
        """Write one wager's edge and the share of each outcome, named in the game's own words."""
        said = pay_odds.bank_of(self.game).words
        return {
            "edge": f"{odds.house_edge:.6%}",
            "outcomes": [
                (said.get(each.outcome, each.outcome), each, f"{each.deals / odds.deals:.6%}")
                for each in odds.outcomes
            ],
        }


class UsualOddsPage(OddsPage):
    """The page of a game's usual odds, which a table pays unless it is given a pay table."""

    def load(self, **path: Any) -> None:
        self.game = self.request.GET.get("game", FIRST_GAME).lower()
        self.version = list(pay_odds.bank_of(self.game).standard_pays)
        self.title = f"{game_name(self.game)}: the usual odds"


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

    def load(self, **path: Any) -> None:
        self.about = (
            f"{pay_tables.find_pay_table(path['paytable'])} can then be chosen for a table."
        )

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
    change_list_template = "console/pay_tables.html"

    def get_urls(self) -> list[URLPattern]:
        page = self.admin_site.admin_view(UsualOddsPage.as_view())
        return [path("odds/", page, name="usual_odds"), *super().get_urls()]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        games = [game for game in GAMES.values() if game.bank and game.bank.pay_tables]
        return super().changelist_view(request, {**(extra_context or {}), "games": games})

    @admin.display(description="game")
    def for_game(self, table: PayTable) -> str:
        return game_name(table.game)

    @admin.display(description="pays, from the weakest hand up")
    def odds(self, table: PayTable) -> str:
        wagers = pays_views(pay_odds.bank_of(table.game), table.pays)
        return ". ".join(f"{each.title}: {', '.join(map(str, each.pays))}" for each in wagers)

    @admin.display
    def state(self, table: PayTable) -> str:
        said = "Approved" if pay_tables.is_approved(table) else "Waits for approval"
        url = reverse("admin:odds", args=[table.pk])
        return format_html('<a href="{}">{}: see the odds</a>', url, said)
