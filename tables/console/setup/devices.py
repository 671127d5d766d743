"""Setting up kiosks and shoes."""

from typing import Any

from django import forms
from django.contrib import admin
from django.shortcuts import get_object_or_404
from django.urls import reverse, reverse_lazy

from audit.policy import bounds
from audit.policy.permissions import Permission

from ...access import devices, note_acceptors
from ...models import Device, Table
from ..pages import CommandPage
from ..to_sign import signing_url
from .lists import SetupList


class NewDevice(forms.Form):
    """A kiosk, a shoe or a lobby board to add."""

    name = forms.CharField(max_length=bounds.NAME_LENGTH)
    kind = forms.ChoiceField(choices=Device.Kind.choices, initial="kiosk", widget=forms.RadioSelect)
    table = forms.ModelChoiceField(
        Table.objects.filter(kind=Table.Kind.LIVE), required=False, help_text="For a shoe only."
    )


class DeviceChanges(forms.Form):
    """A device's new name, whether it takes notes, and whether to revoke it."""

    name = forms.CharField(max_length=bounds.NAME_LENGTH)
    has_note_acceptor = forms.BooleanField(
        label="It has a note acceptor",
        required=False,
        help_text="It takes deposits once another supervisor has checked it, and signed.",
    )
    revoke = forms.BooleanField(required=False, help_text="Its token ends at once, and for good.")


class AddDevice(CommandPage):
    """The page that adds a device, and shows its enrolment code once."""

    permission = Permission.SET_UP_DEVICES
    title = "Add a kiosk, a shoe or a lobby board"
    form_class: type[forms.Form] = NewDevice
    success_url: Any = reverse_lazy("admin:tables_device_changelist")

    def run(self, data: dict[str, Any]) -> str:
        table = data["table"].pk if data["table"] else None
        device, code = devices.add_device(self.actor, data["name"], data["kind"], table)
        where = device.name
        if device.kind == Device.Kind.BOARD:
            where += f", at {self.request.build_absolute_uri(reverse('board'))}"
        return f"Within an hour, type this code into {where}. Shown once: {code}"


class ChangeDevice(AddDevice):
    """The page that renames or revokes a device, or marks a kiosk as taking notes."""

    form_class = DeviceChanges

    def load(self, **path: Any) -> None:
        self.device = get_object_or_404(Device, pk=path["pk"])
        self.title = self.device.name
        self.initial = {
            "name": self.device.name,
            "has_note_acceptor": self.device.has_note_acceptor,
        }
        self.is_waiting = note_acceptors.waiting_for(self.device) is not None
        if self.is_waiting:
            self.about = "Its note acceptor waits under To sign."

    def get_form(self, form_class: Any = None) -> forms.Form:
        form: forms.Form = super().get_form(form_class)
        if self.device.kind != Device.Kind.KIOSK or self.is_waiting:
            del form.fields["has_note_acceptor"]
        return form

    def run(self, data: dict[str, Any]) -> str:
        devices.rename(self.actor, self.device.pk, data["name"])
        if data["revoke"]:
            devices.revoke(self.actor, self.device.pk)
            return f"{data['name']} is revoked."
        if not data.get("has_note_acceptor"):
            note_acceptors.unmark(self.actor, self.device.pk)
        elif not self.device.has_note_acceptor:
            request = note_acceptors.ask_to_mark(self.actor, self.device.pk)
            self.success_url = signing_url(request, str(self.success_url))
            return f"{data['name']} takes notes when another supervisor has signed."
        return f"{data['name']} is saved."


class DeviceList(SetupList):
    """The list of kiosks and shoes."""

    heading = "Kiosks, shoes and boards"
    add_page = AddDevice
    change_page = ChangeDevice
    list_display = ("name", "kind", "table", "state")
    list_filter = ("kind", "revoked")
    list_select_related = ("table",)
    search_fields = ("name",)
    ordering = ("-pk",)

    @admin.display
    def state(self, device: Device) -> str:
        if device.revoked:
            return "Revoked"
        if device.enrolment is None:
            return "Not yet enrolled"
        state = "In use" if device.player_id else "Ready"
        return f"{state}, and takes notes" if device.has_note_acceptor else state
