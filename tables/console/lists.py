"""Waiting lists, and dealers' rotations."""

from itertools import chain, repeat
from typing import Any

from django import forms
from django.urls import reverse_lazy

from audit.actors import Role
from audit.models import Staff
from audit.policy import bounds
from audit.policy.permissions import Permission

from ..api.lists import rotation_view, wait_views
from ..models import Rotation, Table
from ..pit import rotations
from ..seats import waiting_lists
from .fields import WholeField
from .pages import CommandPage
from .searches import PlayerField


class JoinForm(forms.Form):
    """Who joins a waiting list, and for which game."""

    table = forms.ModelChoiceField(
        Table.objects.exclude(status=Table.Status.CLOSED).only("name").order_by("name"),
        label="A table of the game and stakes",
    )
    player = PlayerField(required=False, whole_name=True)
    guest = forms.CharField(
        label="Or what to call a guest", max_length=bounds.GUEST_NAME_LENGTH, required=False
    )
    this_table = forms.BooleanField(label="That table only: a change of table", required=False)


class Waiting(CommandPage):
    """The page that shows the waiting lists, and adds to them."""

    permission = Permission.SEE_WAITING_LISTS
    form_permission = Permission.KEEP_WAITING_LISTS
    title = "Waiting lists"
    submit = "Add to the list"
    template_name = "console/waiting.html"
    form_class = JoinForm
    success_url = reverse_lazy("admin:waiting")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        names = dict(Table.objects.values_list("pk", "name"))
        waits = sorted(
            wait_views(self.actor), key=lambda wait: (wait.kind, wait.game, str(wait.stakes))
        )
        rows = [(wait, names.get(wait.held_at or wait.table or 0)) for wait in waits]
        return super().get_context_data(**kwargs, rows=rows)

    def run(self, data: dict[str, Any]) -> str:
        player = data["player"].pk if data["player"] else None
        waiting_lists.join(
            self.actor, data["table"].pk, player, data["guest"], this_table=data["this_table"]
        )
        return "They are on the list."


class LeaveList(CommandPage):
    """The page that takes someone off a waiting list."""

    permission = Permission.KEEP_WAITING_LISTS
    title = submit = "Take them off the list"
    success_url = Waiting.success_url

    def run(self, data: dict[str, Any]) -> str:
        waiting_lists.withdraw(self.actor, self.kwargs["wait"])
        return "They are off the list."


class RotationForm(forms.Form):
    """The tables and dealers of a rotation."""

    name = forms.CharField(
        max_length=bounds.NAME_LENGTH, help_text="A name in use replaces that rotation."
    )
    minutes = WholeField(bounds.ROTATION_MINUTES, label="Minutes at a table", initial=20)
    tables = forms.ModelMultipleChoiceField(
        Table.objects.filter(kind=Table.Kind.LIVE).only("name").order_by("name"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    dealers = forms.ModelMultipleChoiceField(
        Staff.objects.filter(role=Role.DEALER, is_active=True).order_by("username"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


class Rotations(CommandPage):
    """The page that shows the dealers' rotations, and sets one."""

    permission = Permission.SEE_ROTATIONS
    form_permission = Permission.ROTATE_DEALERS
    title = "Dealers' rotations"
    submit = "Set the rotation"
    template_name = "console/rotations.html"
    form_class = RotationForm
    success_url = reverse_lazy("admin:rotations")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        tables = dict(Table.objects.values_list("pk", "name"))
        dealers = dict(Staff.objects.values_list("pk", "username"))
        listed = []
        for rotation in Rotation.objects.exclude(tables=[]).order_by("name"):
            places = chain((tables[table] for table in rotation.tables), repeat("Break"))
            who = [dealers[dealer] for dealer in rotation.dealers]
            listed.append((rotation_view(rotation), list(zip(places, who, strict=False))))
        return super().get_context_data(**kwargs, rotations=listed)

    def run(self, data: dict[str, Any]) -> str:
        rotations.set_rotation(
            self.actor,
            data["name"],
            tables=[table.pk for table in data["tables"]],
            dealers=[dealer.pk for dealer in data["dealers"]],
            minutes=data["minutes"],
        )
        return "The rotation is set. Push it to seat the dealers."


class Push(CommandPage):
    """The page that moves each dealer of a rotation on one place."""

    permission = Permission.ROTATE_DEALERS
    title = submit = "Push the dealers"
    about = "Each dealer moves on one place. A hand in play goes on under the next."
    success_url = Rotations.success_url

    def run(self, data: dict[str, Any]) -> str:
        rotation = rotations.push(self.actor, self.kwargs["rotation"])
        return f"The dealers of {rotation} have moved on."
