"""Setting up pay tables."""

from typing import Any

from django import forms
from django.contrib import admin
from django.shortcuts import get_object_or_404
from django.urls import reverse_lazy

from payouts import pay_tables
from payouts.models import PayTable

from ...rules.games.caribbean import STANDARD_PAYS
from ..pages import SUPERVISOR, CommandPage
from .lists import SetupList

_NAMES = [f"pays_{place}" for place in range(len(pay_tables.HANDS))]


class PayTableForm(forms.Form):
    name = forms.CharField(max_length=60)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for name, hand, odds in zip(_NAMES, pay_tables.HANDS, STANDARD_PAYS, strict=True):
            self.fields[name] = forms.IntegerField(
                label=hand, initial=odds, min_value=0, max_value=1000
            )


class AddPayTable(CommandPage):
    roles = SUPERVISOR
    title = "Add a pay table"
    about = "What the call bet wins, to one. Saving under a name in use makes its next version."
    form_class = PayTableForm
    success_url = reverse_lazy("admin:payouts_paytable_changelist")

    def run(self, data: dict[str, Any]) -> str:
        added = pay_tables.add_version(self.actor, data["name"], [data[name] for name in _NAMES])
        return f"{added} is saved. Choose it in a table's set-up."


class NextVersion(AddPayTable):
    def load(self, **path: Any) -> None:
        old = get_object_or_404(PayTable, pk=path["pk"])
        self.title = str(old)
        self.initial = {"name": old.name} | dict(zip(_NAMES, old.pays, strict=True))


class PayTableList(SetupList):
    heading, add_page, change_page = "Pay tables", AddPayTable, NextVersion
    list_display = ("name", "version", "odds")
    ordering = ("name", "-version")

    @admin.display(description="pays, from a pair to a royal flush")
    def odds(self, table: PayTable) -> str:
        return ", ".join(map(str, table.pays))
