"""A live table's chips: its counts, and its slips for fills and credits."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.shortcuts import get_object_or_404
from django.urls import reverse

from audit import days
from audit.actors import Role
from audit.policy import bounds
from audit.policy.permissions import Permission, may
from payouts.cash.drawers import over_or_short
from payouts.currency import show
from payouts.models import Count, Shift, Slip

from ..gameplay.advance import at_table
from ..pit import counts, slips
from ..reporting import workings
from ..state.table_state import find_table
from .fields import ReasonForm, WholeField
from .floor import BadgeForm
from .pages import CommandPage, Page
from .session import by_badge
from .to_sign import signing_url


def _describe_chips(chips: dict[str, int]) -> str:
    return ", ".join(f"{chips[value]} of {show(int(value))}" for value in sorted(chips, key=int))


class ChipsForm(forms.Form):
    """A form that starts with a box for each denomination of chip."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        chip_fields: dict[str, forms.Field] = {
            str(value): WholeField(
                bounds.CHIPS_OF_ONE_VALUE, label=f"{show(value)} chips", required=False
            )
            for value in settings.CHIPS
        }
        self.fields = chip_fields | self.fields

    def chips(self) -> dict[int, int]:
        """Return how many chips of each value were entered."""
        return {value: self.cleaned_data[str(value)] or 0 for value in settings.CHIPS}


class OpenerForm(ChipsForm):
    """The count that opens a shift."""

    box = forms.CharField(
        label="Number on the drop box",
        max_length=bounds.BOX_LENGTH,
        required=False,
        help_text="Only if cash was taken with no shift open.",
    )


class CloserForm(ChipsForm):
    """The count that closes a shift."""

    box = forms.CharField(
        label="Number on the drop box",
        max_length=bounds.BOX_LENGTH,
        help_text="Leave it locked. The count room counts it.",
    )
    final = forms.BooleanField(label="The last count: open no further shift", required=False)


class SlipForm(ChipsForm):
    """The chips of a fill or a credit."""

    kind = forms.ChoiceField(
        choices=[("fill", "Fill"), ("credit", "Credit")], initial="fill", widget=forms.RadioSelect
    )


class TrayPage(Page):
    """The page of a table's latest shifts and slips, and any count that waits."""

    permission = Permission.SEE_TRAYS
    template_name = "console/tray.html"

    def load(self, **path: Any) -> None:
        self.table = find_table(path["table_id"])
        self.title = f"Chips of {self.table.name}"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        count = counts.pending(self.table.pk)
        last_count = Count.objects.filter(table=self.table.pk).order_by("pk").last()
        shifts = Shift.objects.filter(table=self.table.pk).select_related("box").order_by("-pk")
        latest = list(shifts[:5])
        counted = workings.counted(latest, days.today())
        won = {each.shift.pk: each.win for each in counted}
        latest_slips = Slip.objects.filter(table=self.table.pk).order_by("-pk")[:20]
        return super().get_context_data(
            **kwargs,
            table=self.table,
            is_dealer=self.table.dealer_id == self.actor.staff,
            count={"id": count.pk, "total": counts.total_of(count)} if count else None,
            refused=last_count if last_count and last_count.refused_by else None,
            shifts=latest,
            wins=won,
            workings=[
                workings.of_shift(each, f"The shift from {days.on_the_clock(each.shift.opened_at)}")
                for each in counted
            ],
            slips=[(slip, slips.waiting_void(slip)) for slip in latest_slips],
        )


class AtATray(CommandPage):
    """The base of the commands about one table's chips, which return to its tray's page."""

    template_name = "console/wide_command.html"

    def load(self, **path: Any) -> None:
        self.table = find_table(path["table_id"])
        self.title = f"{self.submit}: {self.table.name}"

    def get_success_url(self) -> str:
        return reverse("admin:tray", args=[self.table.pk])

    def form_valid(self, form: Any) -> Any:
        self.form = form
        return super().form_valid(form)


class EnterCount(AtATray):
    """The page where a count of the tray and the drop box is entered."""

    permission = Permission.COUNT_TRAY
    submit = "Count"
    about = "Enter how many chips there are of each value. A supervisor then signs."

    def get_form_class(self) -> type[forms.Form]:
        return CloserForm if self.table.shift else OpenerForm

    def run(self, data: dict[str, Any]) -> str:
        chips = self.form.chips()
        final = bool(data.get("final"))
        with at_table(self.table.pk, self.actor) as state:
            count = counts.enter(state, chips, box=data["box"], final=final)
        return f"The tray has {show(counts.total_of(count))}. A supervisor must sign for that."


class SignCount(AtATray):
    """The page where a supervisor signs a count, in their own session or by badge."""

    permission = Permission.RUN_TABLE
    # A dealer opens this page for a supervisor's badge. The service checks who signs.
    submit = "Sign the count"
    template_name = "console/command.html"

    def load(self, **path: Any) -> None:
        super().load(**path)
        count = get_object_or_404(Count, pk=path["count"], table=self.table.pk)
        total = show(counts.total_of(count))
        drop = (
            f"The drop is in box {count.box}." if count.box else f"The drop is {show(count.drop)}."
        )
        self.about = (
            f"The dealer counts {total} in the tray ({_describe_chips(count.chips)}). {drop} "
            "A supervisor checks that, and signs."
        )
        last = Shift.objects.filter(table=self.table.pk).order_by("pk").last()
        if last and last.closer not in (None, counts.total_of(count)) and not self.table.shift:
            self.about += f" Take care: it held {show(last.closer or 0)} when the table closed."

    def get_form_class(self) -> type[forms.Form]:
        return forms.Form if may(self.actor, Permission.SIGN_COUNTS) else BadgeForm

    def run(self, data: dict[str, Any]) -> str:
        with at_table(self.table.pk, self.actor) as state:
            if data:
                state.act_as(by_badge(self.actor, **data))
            was_closed = state.table.shift is None
            counts.sign(state, self.kwargs["count"])
        opened = Shift.objects.filter(pk=state.table.shift or 0).first()
        if was_closed and opened and opened.opening_variance:
            variance = over_or_short(opened.opening_variance)
            messages.warning(self.request, f"The tray is {variance} since the table last closed.")
        return "The count is signed."


class RequestSlip(AtATray):
    """The page that asks for a fill or a credit."""

    permission = Permission.REQUEST_SLIPS
    submit = "Ask for a fill or a credit"
    about = "A fill brings chips from the cage, and a credit sends them back."
    form_class = SlipForm

    def run(self, data: dict[str, Any]) -> str:
        slip = slips.request(self.actor, self.table.pk, data["kind"], self.form.chips())
        return f"{str(slip).capitalize()}, for {show(slip.amount)}, waits for the {slip.awaits}."


class OnASlip(CommandPage):
    """The base of the commands about one slip."""

    next_url = ""

    def load(self, **path: Any) -> None:
        slip = get_object_or_404(Slip, pk=path["slip"])
        self.slip = slip
        self.title = f"{str(slip).capitalize()}: {find_table(slip.table).name}"
        self.about = f"{show(slip.amount)}: {_describe_chips(slip.chips)}."

    def get_success_url(self) -> str:
        if self.next_url:
            return self.next_url
        if self.actor.role == Role.CASHIER:
            return reverse("admin:to_sign")
        return reverse("admin:tray", args=[self.slip.table])


class SignSlip(OnASlip):
    """The page where a cashier or a dealer signs for a slip's chips."""

    permission = Permission.SIGN_SLIPS
    submit = "Sign for the chips"

    def run(self, data: dict[str, Any]) -> str:
        slip = slips.sign(self.actor, self.slip.number)
        then = f"waits for the {slip.awaits}" if slip.awaits else "is complete"
        return f"{str(slip).capitalize()} {then}."


class VoidSlip(OnASlip):
    """The page that voids a slip."""

    permission = Permission.REQUEST_SLIPS
    submit = "Void the slip"
    form_class = ReasonForm

    def run(self, data: dict[str, Any]) -> str:
        slip = slips.void(self.actor, self.slip.number, data["reason"])
        if request := slips.waiting_void(slip):
            self.next_url = signing_url(request, self.get_success_url())
            return "Its chips have moved, so it stands until a second supervisor signs."
        return f"{str(slip).capitalize()} is void."
