"""The waiting lists, and moving somebody to a held seat."""

from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse, reverse_lazy

from audit.policy import bounds
from audit.policy.permissions import Permission

from ..api.lists import WaitView, wait_views
from ..models import Seat, Table, Wait
from ..models.waits import Games, games_of
from ..pit import table_changes
from ..seats import interest_lists, waiting_lists
from ..templatetags.lists import list_name
from .pages import CommandPage
from .searches import PlayerField

WAITING = reverse_lazy("admin:waiting")
_INTEREST = "interest-"  # Before the id of a list of interest, where it is offered among tables.


class GuestSeatField(forms.ModelChoiceField):  # type: ignore[type-arg]
    """One of the seats that guests have now."""

    def __init__(self, **kwargs: Any) -> None:
        seats = Seat.objects.filter(player=None).select_related("table")
        super().__init__(seats.order_by("table__name", "number"), **kwargs)

    def label_from_instance(self, obj: Seat) -> str:
        return f"{obj.table.name}, seat {obj.number}"


def _lists_to_join() -> list[tuple[str, str]]:
    """Offer each table that is not closed, and each list of interest."""
    tables = (
        Table.objects.filter(tournament=None)
        .exclude(status=Table.Status.CLOSED)
        .only("name", "games")
    )
    return [
        ("", "Choose one"),
        *((str(t.pk), f"{t.name}: {list_name(games_of(t))}") for t in tables.order_by("name")),
        *(
            (f"{_INTEREST}{interest.pk}", f"List of interest: {list_name(interest.games)}")
            for interest in interest_lists.still_open()
        ),
    ]


class JoinForm(forms.Form):
    """Who joins a waiting list, and for which game."""

    table = forms.ChoiceField(choices=_lists_to_join, label="Game and stakes")
    player = PlayerField(required=False, whole_name=True)
    guest = forms.CharField(
        label="Or what to call a guest", max_length=bounds.GUEST_NAME_LENGTH, required=False
    )
    sits_at = GuestSeatField(label="The guest now sits at", required=False, empty_label="No table")
    this_table = forms.BooleanField(label="That table only: a change of table", required=False)


@dataclass
class ShownList:
    """One list as its page shows it."""

    name: str
    kind: str
    interest: int | None = None
    places: list[WaitView] = field(default_factory=list)


class Waiting(CommandPage):
    """The page that shows the waiting lists and the lists of interest, and adds to them."""

    permission = Permission.SEE_WAITING_LISTS
    form_permission = Permission.KEEP_WAITING_LISTS
    title = "Waiting lists"
    submit = "Add to the list"
    template_name = "console/waiting.html"
    form_class = JoinForm
    success_url = WAITING

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        lists: dict[str, ShownList] = {}

        def list_for(kind: str, games: Games) -> ShownList:
            return lists.setdefault(f"{kind} {games}", ShownList(list_name(games), kind))

        games = dict(Wait.objects.values_list("pk", "games"))
        for wait in sorted(wait_views(self.actor), key=lambda wait: wait.place):
            if wait.number in games:
                list_for(wait.kind, games[wait.number]).places.append(wait)
        for interest in interest_lists.still_open():
            list_for(interest.kind, interest.games).interest = interest.pk
        shown = sorted(lists.values(), key=lambda each: (bool(each.interest), each.name, each.kind))
        names = dict(Table.objects.values_list("pk", "name"))
        return super().get_context_data(**kwargs, lists=shown, names=names)

    def run(self, data: dict[str, Any]) -> str:
        player = data["player"].pk if data["player"] else None
        number = int(data["table"].removeprefix(_INTEREST))
        if data["table"].startswith(_INTEREST):
            waiting_lists.join_interest(self.actor, number, player, data["guest"], data["sits_at"])
        else:
            waiting_lists.join(
                self.actor,
                number,
                player,
                data["guest"],
                this_table=data["this_table"],
                sits_at=data["sits_at"],
            )
        return "They are on the list."


class LeaveList(CommandPage):
    """The page that takes someone off a waiting list, or passes over someone who must move."""

    permission = Permission.KEEP_WAITING_LISTS
    title = submit = "Take them off the list"
    success_url = WAITING
    outcome = "They are off the list."

    def load(self, **path: Any) -> None:
        wait = Wait.objects.filter(pk=path["wait"]).first()
        if wait and wait.must_move:
            self.title = self.submit = "Pass them over"
            self.about = f"{wait.name} goes to the back of the must-move order."
            self.outcome = "They are at the back of the order."
        elif wait:
            self.about = f"{wait.name} gives up a place for {list_name(wait.games)}."

    def run(self, data: dict[str, Any]) -> str:
        waiting_lists.withdraw(self.actor, self.kwargs["wait"])
        return self.outcome


class PresentSeatForm(forms.Form):
    """Where a guest sits now, if the list does not know."""

    sits_at = GuestSeatField(label="The guest now sits at", required=False)


class MoveToHeldSeat(CommandPage):
    """The page that moves someone to the seat that is held for them. Lists post to it directly."""

    permission = Permission.MOVE_PLAYERS
    title = submit = "Move them"
    form_class = PresentSeatForm

    def load(self, **path: Any) -> None:
        wait = Wait.objects.filter(pk=path["wait"]).first()
        self.name = wait.name if wait else "Nobody"
        if wait and wait.held_at:
            self.about = f"Seat {wait.held_seat} at {wait.held_at} is held for {wait.name}."
        self.held_seat = wait.held_seat if wait else None

    def get_success_url(self) -> str:
        return reverse("admin:must_move" if "must_move" in self.request.GET else "admin:waiting")

    def form_invalid(self, form: forms.Form) -> HttpResponse:
        """Show the refusal of a single tap on the list where it was made."""
        if "sits_at" in self.request.POST:
            return super().form_invalid(form)
        for error in form.non_field_errors():
            messages.warning(self.request, str(error))
        return redirect(self.get_success_url())

    def run(self, data: dict[str, Any]) -> str:
        seat = data["sits_at"]
        where = (seat.table_id, seat.number) if seat else ()
        state = table_changes.move_to_held_seat(self.actor, self.kwargs["wait"], *where)
        taken = state.seats.get(self.held_seat or 0)
        if taken and taken.must_agree:
            messages.warning(self.request, "They sit out until they agree to that table's stakes.")
        return f"{self.name} has moved to seat {self.held_seat} at {state.table.name}."
