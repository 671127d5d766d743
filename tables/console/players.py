"""Finding a player, their page and their statement, and the commands about how they may play."""

from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from audit import days, signatures
from audit.api.paging import page_of
from audit.db.lookups import matching
from audit.policy import bounds
from audit.policy.permissions import Permission, may
from payouts import players
from payouts.api.details import details_view
from payouts.api.players import player_view, player_views
from payouts.cash import signed_payments, statements
from payouts.cash.transactions import title_of
from payouts.currency import show
from payouts.models import Player

from ..comps import lines as comp_lines
from ..models import Entrant, Seat, Table
from ..pit import exclusion
from ..reporting.ratings import ratings
from ..reporting.sheet import Period
from .fields import IdField, MoneyField, RangeForm, ReasonForm, WholeField
from .pages import CommandPage, Page
from .reports import table_of

_MOST_LISTED = 25
_STATEMENT_PAGE = 500
_SHUT_OUT = "The player can finish a hand in play, and can withdraw, but not play on or deposit."


class FindPlayer(Page):
    """The page that finds players by card, by name, or by their id in the other system."""

    permission = Permission.FIND_PLAYERS
    title = "Players"
    template_name = "console/players.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        asked = self.request.GET.get("q", "").replace("\0", "").strip()
        found = players.named(asked).filter(erased_at=None)
        if asked:
            found |= Player.objects.filter(Q(card__iexact=asked) | Q(details__other_id=asked))
        listed = player_views(list(found.order_by("-pk")[: _MOST_LISTED + 1]))
        return super().get_context_data(
            **kwargs, asked=asked, players=listed[:_MOST_LISTED], more=len(listed) > _MOST_LISTED
        )


class PlayerPage(Page):
    """The page of one player: who they are, their account, their seats and their rating."""

    permission = Permission.SEE_ACCOUNTS
    template_name = "console/player.html"

    def load(self, **path: Any) -> None:
        self.record = players.find_player(path["player_id"])
        self.player = player_view(self.record.pk)
        self.title = self.player.name

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        month = Period(days.today() - timedelta(days=30), days.today())
        rating = {}
        if may(self.actor, Permission.SEE_PLAYERS_HANDS):
            rating = table_of(ratings(month, self.player.id))
        return super().get_context_data(
            **kwargs,
            **rating,
            **_statement(self.player.id, {"limit": 10}),
            player=self.player,
            record=self.record,
            comps=comp_lines.balance_of(self.player.id),
            details=details_view(self.record, self.actor),
            under_way=signed_payments.open_withdrawal(self.player.id),
            is_waiting=signatures.waiting(f"player:{self.player.id}").exists(),
            seats=Seat.objects.filter(player=self.player.id).select_related("table", "account"),
            prizes=Entrant.objects.filter(player=self.player.id, payment=Entrant.Payment.AT_CAGE),
        )


class StatementQuery(RangeForm):
    """The gaming days of a statement, and where its page starts."""

    first = forms.DateField(
        label="From gaming day", required=False, widget=forms.DateInput({"type": "date"})
    )
    last = forms.DateField(label="To", required=False, widget=forms.DateInput({"type": "date"}))
    cursor = IdField(required=False, widget=forms.HiddenInput)


class Statement(Page):
    """The page of every movement of an account, to read or to print."""

    permission = Permission.SEE_ACCOUNTS
    template_name = "console/statement.html"

    def load(self, **path: Any) -> None:
        self.player = player_view(path["player_id"])
        self.title = f"Statement of {self.player.name}"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        form = StatementQuery(self.request.GET)
        listed = {}
        if form.is_valid():
            query = {name: value for name, value in form.cleaned_data.items() if value}
            listed = _statement(self.player.id, query | {"limit": _STATEMENT_PAGE})
        return super().get_context_data(**kwargs, **listed, form=form, player=self.player)


def _statement(player_id: int, query: dict[str, Any]) -> dict[str, Any]:
    """Return the template context of one page of a statement, newest first."""
    legs = statements.movements(player_id).select_related("posting__transaction")
    legs = matching(legs, query, first="posting__day__gte", last="posting__day__lte")
    page, cursor = page_of(legs, query | {"order": "newest"})
    balances = statements.balances_after(page)
    tables = dict(Table.objects.values_list("pk", "name"))
    lines = [
        {
            "posting": leg.posting,
            "title": title_of(leg.posting.kind),
            "table": tables.get(leg.posting.table or 0),
            "amount": leg.amount,
            "balance": balances[leg.pk],
        }
        for leg in page
    ]
    return {"lines": lines, "cursor": cursor}


class ForAPlayer(CommandPage):
    """The base of the commands about one player, which return to that player's page."""

    permission = Permission.HANDLE_CASH
    advice = ""

    def load(self, **path: Any) -> None:
        self.record = players.find_player(path["player_id"])
        self.player = player_view(self.record.pk)
        self.title = self.submit
        balance = show(self.player.balance)
        self.about = f"{self.player.name}, whose balance is {balance}. {self.advice}"
        self.success_url = reverse("admin:player", args=[self.player.id])


class LimitForm(forms.Form):
    """A player's daily loss limit."""

    limit = MoneyField(0, label="Daily loss limit")


class ExclusionForm(forms.Form):
    """The length of a self-exclusion, and the player's consent."""

    days = WholeField(bounds.DAYS_EXCLUDED)
    sure = forms.BooleanField(
        label="The player asks for this, and knows that it cannot be shortened"
    )


class BarForm(ReasonForm):
    """Why the room bars a player, and for how long."""

    days = WholeField(bounds.DAYS_EXCLUDED)


class SetLimit(ForAPlayer):
    """The page that sets a player's daily loss limit."""

    permission = Permission.PROTECT_PLAYERS
    submit = "Set the loss limit"
    advice = "A lower limit binds from the next hand. A higher one waits for a whole gaming day."
    form_class: type[forms.Form] = LimitForm

    def get_initial(self) -> dict[str, Any]:
        return {"limit": self.player.loss_limit}

    def run(self, data: dict[str, Any]) -> str:
        exclusion.set_loss_limit(self.actor, self.player.id, data.get("limit"))
        if starts := player_view(self.player.id).next_limit_from:
            return f"The present limit stays until the gaming day of {starts:%-d %B}."
        return "The limit is set." if data else "There is no limit."


class RemoveLimit(SetLimit):
    """The page that removes a player's daily loss limit."""

    submit = "Remove the loss limit"
    advice = "Only if the player asks. The limit stays until a whole gaming day has passed."
    form_class = forms.Form


class Exclude(ForAPlayer):
    """The page that records a player's self-exclusion."""

    permission = Permission.PROTECT_PLAYERS
    submit = "Self-exclude"
    form_class = ExclusionForm

    def run(self, data: dict[str, Any]) -> str:
        until = timezone.now() + timedelta(days=data["days"])
        exclusion.exclude(self.actor, self.player.id, until)
        return _SHUT_OUT


class Bar(ForAPlayer):
    """The page where a supervisor bars a player."""

    permission = Permission.BAR_PLAYERS
    submit = "Bar"
    form_class = BarForm

    def run(self, data: dict[str, Any]) -> str:
        until = timezone.now() + timedelta(days=data["days"])
        exclusion.bar(self.actor, self.player.id, until, data["reason"])
        return _SHUT_OUT


class LiftBar(ForAPlayer):
    """The page where a supervisor ends a bar early."""

    permission = Permission.BAR_PLAYERS
    submit = "Lift the bar"

    def run(self, data: dict[str, Any]) -> str:
        exclusion.lift_bar(self.actor, self.player.id)
        return "The bar is lifted."
