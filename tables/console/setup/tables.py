"""Setting up tables."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy

from audit import signatures
from audit.policy.permissions import Permission
from audit.problems import Refusal
from payouts.currency import show

from ...gameplay import mixed_games
from ...gameplay.advance import at_table
from ...models import Interest, Table
from ...pit import table_setup
from ...rules.game import Game
from ...rules.games import GAMES
from ...state.table_state import find_table, require_cash_game
from ...templatetags.floor import game_name, headline
from ..pages import CommandPage
from ..to_sign import signing_url
from . import typed_values
from .lists import SetupList
from .presets import PRESETS
from .table_form import TableForm


def _games(codes: Sequence[str]) -> list[Game]:
    """Return the games of these codes, each once and in order, or else hold'em."""
    return [GAMES[code] for code in dict.fromkeys(codes) if code in GAMES] or [GAMES["NT"]]


def _interest_in(request: HttpRequest) -> Interest | None:
    """Return the list of interest that a request's URL names, if it is still open."""
    wanted = request.GET.get("interest")
    return next((each for each in Interest.objects.all() if str(each.pk) == wanted), None)


class AddTable(CommandPage):
    """The page that sets up a new table."""

    permission = Permission.SET_UP_TABLES
    title = "Add a table"
    template_name = "console/table_setup.html"
    success_url: Any = reverse_lazy("admin:tables_table_changelist")
    table: Table | None = None

    def get_form(self, form_class: Any = None) -> forms.Form:
        """Build the form for the games that it was sent with, or else those in the URL."""
        sent = self.request.POST.getlist("shown")
        interest = None if self.table else _interest_in(self.request)
        if interest:
            otherwise = [code for code, _ in interest.games]
        else:
            otherwise = list(mixed_games.codes(self.table)) if self.table else []
        games = _games(sent or self.request.GET.getlist("game") or otherwise)
        self.form = TableForm(games, self.table, **self.get_form_kwargs())
        if interest:
            typed_values.apply_interest(self.form, interest)
        return self.form

    def get(self, request: HttpRequest, *args: Any, **path: Any) -> HttpResponse:
        """Show the form, or that of a rated table if the list of interest is for such a game."""
        interest = _interest_in(request)
        if interest and interest.games[0][0] not in GAMES:
            return redirect("admin:add_rated_table")
        return super().get(request, *args, **path)

    def post(self, request: HttpRequest, *args: Any, **path: Any) -> HttpResponse:
        """Save the form or, if a preset or other games were chosen, show it again for those."""
        preset = PRESETS.get(request.POST.get("preset", ""))
        chosen = [code for code in request.POST.getlist("game") if code]
        if not (preset or "redraw" in request.POST or chosen != request.POST.getlist("shown")):
            return super().post(request, *args, **path)
        self.get_form()
        old = self.form
        self.form = TableForm(_games([preset.game] if preset else chosen), self.table)
        aside = typed_values.carry_over(old, self.form)
        if preset:
            typed_values.apply_stakes(self.form, self.form.games[0], preset.stakes)
        return self.render_to_response(self.get_context_data(form=self.form, aside=aside))

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs, games=GAMES.values(), presets=PRESETS)
        return context | {"chosen": [*(game.code for game in self.form.games), ""]}

    def run(self, data: dict[str, Any]) -> str:
        with self.refusing_by_label():
            table = table_setup.create_table(self.actor, **self.form.setup())
        self.success_url = reverse_lazy("admin:table", args=[table.pk])
        self.warn_of(table)
        self.offer_signing(table)
        told = f"{table.name} is set up. Open it when it is ready for play."
        chip = table.house.get("chip")
        return f"{told} Its smallest chip is {show(chip)}." if chip else told

    @contextmanager
    def refusing_by_label(self) -> Iterator[None]:
        """Have a refusal of the set-up name the form's fields, and not the API's."""
        try:
            yield
        except Refusal as refusal:
            if refusal.problem.status != HTTPStatus.UNPROCESSABLE_ENTITY:
                raise
            detail = self.form.with_labels(refusal.detail)
            raise refusal.problem(detail, **refusal.members) from None

    def warn_of(self, table: Table) -> None:
        for warning in table_setup.warnings_of(table):
            messages.warning(self.request, warning)

    def offer_signing(self, table: Table) -> None:
        """Go on to the page for a second supervisor's badge, if this user has asked for one."""
        waiting = signatures.waiting().filter(
            pk=table.setup_request or 0, asked_by=self.actor.staff
        )
        if request := waiting.first():
            self.success_url = signing_url(request, str(self.success_url))


class ChangeTable(AddTable):
    """The page that changes a table's set-up."""

    def load(self, **path: Any) -> None:
        self.table = find_table(path["pk"])
        require_cash_game(self.table, "A set-up of its own")
        self.title = f"Set-up of {self.table.name}"

    def get(self, request: HttpRequest, *args: Any, **path: Any) -> HttpResponse:
        """Show the form, or send a rated table to its own."""
        if self.table and self.table.is_rated:
            return redirect("admin:change_rated_table", self.table.pk)
        return super().get(request, *args, **path)

    def post(self, request: HttpRequest, *args: Any, **path: Any) -> HttpResponse:
        if self.table and self.table.is_rated:
            return self.get(request, *args, **path)
        return super().post(request, *args, **path)

    def run(self, data: dict[str, Any]) -> str:
        with self.refusing_by_label(), at_table(self.kwargs["pk"], self.actor) as state:
            table_setup.change_table(state, **self.form.setup())
        self.warn_of(state.table)
        self.offer_signing(state.table)
        if kept := self.form.kept_amounts():
            messages.warning(self.request, f"Kept as typed for the old stakes: {', '.join(kept)}.")
        if seats := [f"seat {seat.number}" for seat in state.seats.values() if seat.must_agree]:
            who = ", ".join(seats)
            messages.warning(self.request, f"Sitting out until they agree to the stakes: {who}.")
        return f"The set-up of {state.table.name} is saved."


class TableList(SetupList):
    """The list of tables, with their games and stakes."""

    heading = "Tables"
    add_page = AddTable
    change_page = ChangeTable
    list_display = ("name", "kind", "plays", "sign", "seat_count", "status")
    list_filter = ("kind", "status")
    search_fields = ("name",)
    ordering = ("pk",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        """Leave out the tournaments' tables, which have no set-up of their own."""
        return super().get_queryset(request).filter(tournament=None)

    @admin.display(description="games")
    def plays(self, table: Table) -> str:
        return ", ".join(map(game_name, mixed_games.codes(table)))

    @admin.display(description="stakes")
    def sign(self, table: Table) -> str:
        return headline(table.stakes)
