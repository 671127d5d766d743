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

_BADGE = "With a PIN, it lets a dealer relieve and a supervisor countersign."


class NewStaff(forms.Form):
    username = forms.CharField(label="User name", max_length=bounds.USERNAME_LENGTH)
    role = forms.ChoiceField(
        choices=[(role.value, role.title()) for role in STAFF],
        widget=forms.RadioSelect,
        help_text="It never changes, so that nobody can countersign their own work.",
    )
    badge = CardField(required=False, help_text=_BADGE)


class StaffChanges(forms.Form):
    badge = CardField(required=False, help_text=_BADGE)
    is_active = forms.BooleanField(label="May sign in", required=False)
    new_password = forms.BooleanField(label="Generate a new password", required=False)
    new_pin = forms.BooleanField(
        label="Generate a new PIN", required=False, help_text="That lifts a lock-out too."
    )
    no_codes = forms.BooleanField(label="Turn off one-time codes", required=False)


class AddStaff(CommandPage):
    permission = Permission.SET_UP_STAFF
    title = "Add a member of staff"
    form_class: type[forms.Form] = NewStaff
    success_url = reverse_lazy("admin:audit_staff_changelist")

    def run(self, data: dict[str, Any]) -> str:
        password, pin = staff.new_password(), badges.new_pin() if data["badge"] else None
        member = staff.add_staff(self.actor, data["username"], Role(data["role"]), password)
        badges.set_badge(self.actor, member.pk, data["badge"] or None, pin)
        return _told(member, password, pin)


class ChangeStaff(AddStaff):
    form_class = StaffChanges

    def load(self, **path: Any) -> None:
        self.member = get_object_or_404(Staff, pk=path["pk"])
        self.title = f"{self.member.username}, {self.member.role}"
        self.initial = {"badge": self.member.badge, "is_active": self.member.is_active}

    def run(self, data: dict[str, Any]) -> str:
        member, active = self.member, data["is_active"]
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
        return _told(member, password, pin)


def _told(member: Staff, password: str | None, pin: str | None) -> str:
    secret = [f"{name} {value}" for name, value in (("password", password), ("PIN", pin)) if value]
    return f"{member.username} is saved." + bool(secret) * f" Shown once: {' and '.join(secret)}"


class StaffList(SetupList):
    heading, add_page, change_page = "Staff", AddStaff, ChangeStaff
    list_display = ("username", "role", "badge", "is_active", "last_login")
    list_filter = ("role", "is_active")
    search_fields = ("username", "badge")
    ordering = ("username",)
