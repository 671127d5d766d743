"""The floor, and one table. The table's script acts through the API, under the session."""

from typing import Any

from django import forms
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from audit.actors import Role
from audit.identity import badges
from audit.models import Staff
from audit.policy.permissions import Permission, held_by, may
from audit.problems import Refusal

from ..api.games import game_view, room_view
from ..gameplay.advance import at_table
from ..models import Table
from ..pit import dealers
from ..rules.games import GAMES
from ..rules.rated import rated_game
from ..state.table_state import find_table
from . import session
from .fields import CardField, PinField
from .pages import CommandPage, Page


class Floor(Page):
    """The page that lists the tables, with those that have called the floor first."""

    permission = Permission.SEE_TABLES
    title = "Floor"
    template_name = "console/floor.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        tables = (
            Table.objects.defer("hand_state")
            .select_related("dealer")
            .annotate(taken=Count("seats"), quiet=Q(floor_call=""), empty=Q(taken=0))
            .order_by("quiet", "empty", "-kind", "pk")
        )
        closed = Q(status=Table.Status.CLOSED, floor_call="")
        return super().get_context_data(
            **kwargs, tables=tables.exclude(closed), closed=tables.filter(closed, tournament=None)
        )


class TablePage(Page):
    """The page of one table. It gives the table's script what it needs to start."""

    permission = Permission.SEE_TABLES
    template_name = "console/table.html"

    def load(self, **path: Any) -> None:
        self.table = find_table(path["table_id"])
        self.title = self.table.name

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        dealers = Staff.objects.filter(role=Role.DEALER, is_active=True).order_by("username")
        setup = ("Set-up", reverse("admin:tables_table_change", args=[self.table.pk]))
        games = (
            [*GAMES.values(), rated_game(self.table.game)]
            if self.table.is_rated
            else GAMES.values()
        )
        tray = ("Chips and counts", reverse("admin:tray", args=[self.table.pk]))
        links = [tray] if self.table.is_live else []
        if may(self.actor, Permission.SET_UP_TABLES):
            links.append(setup)
        if self.table.tournament:
            links = [("The tournament", reverse("admin:tournament", args=[self.table.tournament]))]
        others = Table.objects.filter(
            kind=self.table.kind, status=Table.Status.OPEN, tournament=None
        )
        setting = {
            "links": links,
            "others": dict(others.exclude(pk=self.table.pk).values_list("pk", "name")),
            "table": self.table.pk,
            "role": self.actor.role,
            "may": held_by(self.actor),
            "staff": self.actor.staff,
            "has_shoe": self.table.shoes.filter(revoked=False).exists(),
            "room": room_view().model_dump(),
            "games": {game.code: game_view(game).model_dump() for game in games},
            "dealers": dict(dealers.values_list("pk", "username")),
        }
        return super().get_context_data(**kwargs, table=self.table, setting=setting)


class BadgeForm(forms.Form):
    """The badge and PIN of a member of staff other than the one signed in."""

    badge = CardField(widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}))
    pin = PinField(label="PIN")


class Relief(CommandPage):
    """The page where one dealer takes over a console and its table from another."""

    permission = Permission.DEAL
    title = "Relief"
    about = "The relieving dealer takes over this console and its table. The hand stays as it is."
    form_class = BadgeForm
    submit = "Take over"

    def get_success_url(self) -> str:
        return reverse("admin:table", args=[self.kwargs["table_id"]])

    def form_valid(self, form: forms.Form) -> HttpResponse:
        # No receipt is needed: a repeat finds that its sender is no longer the dealer.
        try:
            with at_table(self.kwargs["table_id"], self.actor) as state:
                relief = badges.check_badge(self.actor, **form.cleaned_data)
                dealers.relieve(state, relief.actor)
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
            return self.form_invalid(form)
        session.begin(self.request, relief)
        return redirect(self.get_success_url())
