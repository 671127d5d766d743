"""Setting up staff."""

from typing import Any

from django import forms
from django.shortcuts import get_object_or_404
from django.urls import reverse_lazy

from audit.actors import STAFF, Role
from audit.identity import badges, second_factor, staff
from audit.models import Staff
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.problems import FORBIDDEN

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
        password = staff.new_password()
        pin = badges.new_pin() if data["badge"] else None
        member = staff.add_staff(self.actor, data["username"], Role(data["role"]), password)
        badges.set_badge(self.actor, member.pk, data["badge"] or None, pin)
        return _saved_message(member, password, pin)


class ChangeStaff(AddStaff):
    """The page that changes a member of staff's badge, password, PIN or right to sign in."""

    form_class = StaffChanges

    def load(self, **path: Any) -> None:
        self.member = get_object_or_404(Staff, pk=path["pk"])
        self.title = f"{self.member.username}, {self.member.role}"
        self.initial = {"badge": self.member.badge, "is_active": self.member.is_active}

    def run(self, data: dict[str, Any]) -> str:
        member = self.member
        active = data["is_active"]
        weakens = data["new_password"] or data["no_codes"] or not active
        if weakens and member.pk == self.actor.staff:
            raise FORBIDDEN(
                "Another supervisor must do that. Your own password is under your name."
            )
        renew = active and (data["new_password"] or not member.is_active)
        password = staff.new_password() if renew else None
        needs_pin = data["badge"] and (data["new_pin"] or not member.pin_hash)
        pin = badges.new_pin() if needs_pin else None
        badges.set_badge(self.actor, member.pk, data["badge"] or None, pin)
        if data["no_codes"] and member.totp_secret:
            second_factor.turn_off(self.actor, member.pk)
        if renew or active != member.is_active:
            staff.set_password(self.actor, member.username, password)
        return _saved_message(member, password, pin)


def _saved_message(member: Staff, password: str | None, pin: str | None) -> str:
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
