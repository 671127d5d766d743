"""Setting up staff."""

from typing import Any

from django import forms
from django.shortcuts import get_object_or_404
from django.urls import reverse_lazy

from audit.actors import STAFF, Role
from audit.identity import administration
from audit.models import Staff
from audit.policy import bounds
from audit.policy.permissions import Permission

from ..fields import CardField
from ..pages import CommandPage
from .lists import SetupList

_BADGE_HELP = "With a PIN, it lets a dealer relieve and a supervisor countersign."


class NewStaff(forms.Form):
    """A member of staff to add."""

    username = forms.CharField(label="User name", max_length=bounds.USERNAME_LENGTH)
    role = forms.ChoiceField(
        choices=[(role.value, role.title()) for role in STAFF],
        widget=forms.RadioSelect,
        help_text="It never changes, so that nobody can countersign their own work.",
    )
    badge = CardField(required=False, help_text=_BADGE_HELP)


class StaffChanges(forms.Form):
    """The changes that a supervisor can make to a member of staff."""

    badge = CardField(required=False, help_text=_BADGE_HELP)
    is_active = forms.BooleanField(label="May sign in", required=False)
    new_password = forms.BooleanField(label="Generate a new password", required=False)
    new_pin = forms.BooleanField(
        label="Generate a new PIN", required=False, help_text="That lifts a lock-out too."
    )
    no_codes = forms.BooleanField(label="Turn off one-time codes", required=False)


class AddStaff(CommandPage):
    """The page that adds a member of staff, and shows their password and PIN once."""

    permission = Permission.SET_UP_STAFF
    title = "Add a member of staff"
    form_class: type[forms.Form] = NewStaff
    success_url = reverse_lazy("admin:audit_staff_changelist")

    def run(self, data: dict[str, Any]) -> str:
        role = Role(data["role"])
        return _saved_message(
            administration.hire(self.actor, data["username"], role, data["badge"])
        )


class ChangeStaff(AddStaff):
    """The page that changes a member of staff's badge, password, PIN or right to sign in."""

    form_class = StaffChanges

    def load(self, **path: Any) -> None:
        self.member = get_object_or_404(Staff, pk=path["pk"])
        self.title = f"{self.member.username}, {self.member.role}"
        self.initial = {"badge": self.member.badge, "is_active": self.member.is_active}

    def run(self, data: dict[str, Any]) -> str:
        changes = administration.Changes(**data)
        return _saved_message(administration.change(self.actor, self.member.pk, changes))


def _saved_message(issued: administration.Issued) -> str:
    member, password, pin = issued
    generated = []
    if password:
        generated.append(f"password {password}")
    if pin:
        generated.append(f"PIN {pin}")
    message = f"{member.username} is saved."
    if generated:
        message += f" Shown once: {' and '.join(generated)}"
    return message


class StaffList(SetupList):
    """The list of staff."""

    heading = "Staff"
    add_page = AddStaff
    change_page = ChangeStaff
    list_display = ("username", "role", "badge", "is_active", "last_login")
    list_filter = ("role", "is_active")
    search_fields = ("username", "badge")
    ordering = ("username",)
