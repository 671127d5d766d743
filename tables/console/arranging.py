"""Arranging games: lists of interest, and must-move tables."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse_lazy

from audit.policy.permissions import Permission

from ..api.arranging import must_move_views
from ..api.lists import wait_views
from ..models import Interest, Table
from ..pit import must_move_tables
from ..rules import house
from ..rules.games import GAMES
from ..seats import interest_lists
from ..templatetags.floor import words
from ..templatetags.lists import list_name
from .fields import MoneyField
from .lists import WAITING
from .pages import CommandPage
from .setup.table_form import STAKE_HELP


class OpenInterest(CommandPage):
    """The page that opens a list for a game that no table runs yet."""

    permission = Permission.ARRANGE_GAMES
    title = "Open a list of interest"
    submit = "Open the list"
    about = "When a table opens with this game and these stakes, this becomes its waiting list."
    template_name = "console/open_interest.html"
    success_url = WAITING

    def load(self, **path: Any) -> None:
        code = self.request.POST.get("game") or self.request.GET.get("game", "")
        self.game = GAMES.get(code, GAMES["NT"])

    def post(self, request: HttpRequest, *args: Any, **path: Any) -> HttpResponse:
        """Open the list or, if another game was chosen, show the form again for that."""
        if "redraw" in request.POST:
            return self.get(request, *args, **path)
        return super().post(request, *args, **path)

    def get_form_kwargs(self) -> dict[str, Any]:
        if "redraw" not in self.request.POST:
            return super().get_form_kwargs()
        typed = self.request.POST.dict()
        typed.pop("limit", None)  # Each game starts at its own.
        return {"initial": typed}

    def get_form(self, form_class: Any = None) -> forms.Form:
        """Build a form with the stakes of the chosen game, and its limit if it has one."""
        form = forms.Form(**self.get_form_kwargs())
        form.fields["kind"] = forms.ChoiceField(
            choices=Table.Kind.choices, initial="live", widget=forms.RadioSelect
        )
        for name in self.game.stakes:
            hint = STAKE_HELP.get(name, "")
            form.fields[name] = MoneyField(0, label=words(name), required=False, help_text=hint)
        for option in self.game.options:
            if option.name == "limit" and isinstance(option, house.Choice):
                choices = [(choice, words(choice)) for choice in option.choices]
                form.fields["limit"] = forms.ChoiceField(choices=choices, initial=option.default)
        return form

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs, games=GAMES.values())

    def run(self, data: dict[str, Any]) -> str:
        stakes = {name: data[name] for name in self.game.stakes if data.get(name)}
        options = {"limit": data["limit"]} if "limit" in data else {}
        opened = interest_lists.open_list(self.actor, data["kind"], self.game.code, stakes, options)
        return f"The list for {list_name(opened.games)} is open."


class CloseInterest(CommandPage):
    """The page that closes a list of interest."""

    permission = Permission.ARRANGE_GAMES
    title = submit = "Close the list"
    success_url = WAITING

    def load(self, **path: Any) -> None:
        if interest := Interest.objects.filter(pk=path["interest"]).first():
            self.about = f"Everybody is taken off the list for {list_name(interest.games)}."

    def run(self, data: dict[str, Any]) -> str:
        interest_lists.close_list(self.actor, self.kwargs["interest"])
        return "The list is closed."


class MustMoveForm(forms.Form):
    """A must-move table, and the main game that it feeds."""

    _live = (
        Table.objects.filter(kind=Table.Kind.LIVE, tournament=None).only("name").order_by("name")
    )
    table = forms.ModelChoiceField(_live, label="Must-move table", empty_label="Choose one")
    main = forms.ModelChoiceField(
        _live, label="Main game", required=False, empty_label="None: it is must-move no longer"
    )


class MustMoves(CommandPage):
    """The page that shows who is due to move to each main game, and makes a table must-move."""

    permission = Permission.SEE_MUST_MOVE
    form_permission = Permission.ARRANGE_GAMES
    title = "Must-move tables"
    about = "A seat that comes free at the main game is held for whoever has sat longest here."
    template_name = "console/must_move.html"
    form_class = MustMoveForm
    success_url = reverse_lazy("admin:must_move")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        holds = {
            (wait.held_at, wait.from_table, wait.from_seat): wait for wait in wait_views(self.actor)
        }
        links = [
            (link, [(mover, holds.get((link.main, link.table, mover.seat))) for mover in link.due])
            for link in must_move_views()
        ]
        names = dict(Table.objects.values_list("pk", "name"))
        return super().get_context_data(**kwargs, links=links, names=names)

    def run(self, data: dict[str, Any]) -> str:
        table, main = data["table"], data["main"]
        must_move_tables.set_must_move(self.actor, table.pk, main.pk if main else None)
        return f"{table} feeds {main}." if main else f"{table} is not must-move."
