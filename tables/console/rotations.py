"""Dealers' rotations."""

from itertools import chain, repeat
from typing import Any

from django import forms
from django.urls import reverse_lazy

from audit.actors import Role
from audit.models import Staff
from audit.policy import bounds
from audit.policy.permissions import Permission

from ..api.rotations import rotation_view
from ..models import Rotation, Table
from ..pit import rotations
from .fields import WholeField
from .pages import CommandPage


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


def _warnings_of(rotation: Rotation) -> list[str]:
    """Say which of a rotation's dealers are skipped, and which of its tables have no dealer."""
    skipped = [f"Skipped: {each.name} {each.reason}." for each in rotations.absences(rotation)]
    return skipped + [f"{table} has no dealer." for table in rotations.without_dealer(rotation)]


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
        dealing = dict(Table.objects.values_list("pk", "dealer"))
        listed = []
        for rotation in Rotation.objects.exclude(tables=[]).order_by("name"):
            view = rotation_view(rotation)
            if rotation.pushed_at:
                at_tables = [dealing[table] for table in rotation.tables]
                busy = at_tables + [absence.dealer for absence in view.skipped]
                who = at_tables + [dealer for dealer in rotation.dealers if dealer not in busy]
            else:
                who = rotation.dealers
            places = chain((tables[table] for table in rotation.tables), repeat("Break"))
            shown = [
                (place, dealers.get(dealer)) for place, dealer in zip(places, who, strict=False)
            ]
            listed.append((view, shown, _warnings_of(rotation)))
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
        return " ".join([f"The dealers of {rotation} have moved on.", *_warnings_of(rotation)])
