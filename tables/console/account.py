"""A member of staff's own password and PIN."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.urls import reverse_lazy

from audit import badges, staff
from audit.actors import STAFF
from audit.models import Staff
from audit.problems import BAD_CREDENTIALS

from .fields import PinField
from .pages import CommandPage


class AccountForm(forms.Form):
    password = forms.CharField(label="Present password", strip=False, widget=forms.PasswordInput)
    new_password = forms.CharField(
        required=False,
        strip=False,
        max_length=200,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="Changing it signs you out everywhere.",
    )
    new_pin = PinField(label="New PIN", required=False, help_text="For your badge.")


class Account(CommandPage):
    roles = STAFF
    title = "Your account"
    form_class = AccountForm
    success_url = reverse_lazy("admin:index")

    def run(self, data: dict[str, Any]) -> str:
        member = Staff.objects.get(pk=self.actor.staff or 0)
        if not member.check_password(data["password"]):
            raise BAD_CREDENTIALS("The present password is wrong.")
        if data["new_pin"]:
            badges.set_badge(self.actor, member.pk, member.badge, data["new_pin"])
        if data["new_password"]:
            staff.set_password(self.actor, member.username, data["new_password"])
        return "Your account is saved."
