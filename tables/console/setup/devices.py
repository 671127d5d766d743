"""Setting up kiosks and shoes."""

from typing import Any

from django import forms
from django.contrib import admin
from django.shortcuts import get_object_or_404
from django.urls import reverse, reverse_lazy

from audit.policy import bounds
from audit.policy.permissions import Permission

from ...access import devices
from ...models import Device, Table
from ..pages import CommandPage
from .lists import SetupList


class NewDevice(forms.Form):
    """A kiosk, a shoe or a lobby board to add."""

    name = forms.CharField(max_length=bounds.NAME_LENGTH)
    kind = forms.ChoiceField(choices=Device.Kind.choices, initial="kiosk", widget=forms.RadioSelect)
    table = forms.ModelChoiceField(
        Table.objects.filter(kind=Table.Kind.LIVE), required=False, help_text="For a shoe only."
    )


class DeviceChanges(forms.Form):
    """A device's new name, and whether to revoke it."""

    name = forms.CharField(max_length=bounds.NAME_LENGTH)
    revoke = forms.BooleanField(required=False, help_text="Its token ends at once, and for good.")


class AddDevice(CommandPage):
    """The page that adds a device, and shows its enrolment code once."""

    permission = Permission.SET_UP_DEVICES
    title = "Add a kiosk, a shoe or a lobby board"
    form_class: type[forms.Form] = NewDevice
    success_url = reverse_lazy("admin:tables_device_changelist")

    def run(self, data: dict[str, Any]) -> str:
        table = data["table"].pk if data["table"] else None
        device, code = devices.add_device(self.actor, data["name"], data["kind"], table)
        where = device.name
        if device.kind == Device.Kind.BOARD:
            where += f", at {self.request.build_absolute_uri(reverse('board'))}"
        return f"Within an hour, type this code into {where}. Shown once: {code}"


class ChangeDevice(AddDevice):
    """The page that renames or revokes a device."""

    form_class = DeviceChanges

    def load(self, **path: Any) -> None:
        self.device = get_object_or_404(Device, pk=path["pk"])
        self.title = self.device.name
        self.initial = {"name": self.device.name}

    def run(self, data: dict[str, Any]) -> str:
        devices.rename(self.actor, self.device.pk, data["name"])
        if data["revoke"]:
            devices.revoke(self.actor, self.device.pk)
        return f"{data['name']} is {'revoked' if data['revoke'] else 'saved'}."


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
        return "In use" if device.player_id else "Ready"
