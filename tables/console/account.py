"""A member of staff's own password, PIN and one-time codes."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.urls import reverse_lazy

from audit.identity import administration, second_factor, staff
from audit.policy import bounds
from audit.policy.permissions import Permission

from .fields import PinField
from .pages import CommandPage


class AccountForm(forms.Form):
    """A new password or PIN, confirmed by the present password."""

    password = forms.CharField(label="Present password", strip=False, widget=forms.PasswordInput)
    new_password = forms.CharField(
        required=False,
        strip=False,
        max_length=bounds.PASSWORD_LENGTH,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="Changing it signs you out everywhere.",
    )
    new_pin = PinField(label="New PIN", required=False, help_text="For your badge.")


class Account(CommandPage):
    """The page where a member of staff changes their own password or PIN."""

    permission = Permission.KEEP_OWN_ACCOUNT
    title = "Your account"
    form_class = AccountForm
    template_name = "console/account.html"
    success_url = reverse_lazy("admin:index")

    def run(self, data: dict[str, Any]) -> str:
        administration.change_own(self.actor, **data)
        return "Your account is saved."


class CodesForm(forms.Form):
    """A new secret for one-time codes, with a code to prove that the app has it."""

    secret = forms.RegexField(r"\A[A-Z2-7]{32}\Z", widget=forms.HiddenInput)
    password = forms.CharField(strip=False, widget=forms.PasswordInput)
    code = forms.CharField(label="The app's present code", max_length=bounds.ONE_TIME_CODE_LENGTH)


class OneTimeCodes(CommandPage):
    """The page that turns on one-time codes for one's own sign-in."""

    permission = Permission.KEEP_OWN_ACCOUNT
    title = submit = "Use one-time codes"
    form_class = CodesForm
    template_name = "console/codes.html"
    success_url = reverse_lazy("admin:account")

    def get_initial(self) -> dict[str, Any]:
        return {"secret": second_factor.new_secret()}

    def run(self, data: dict[str, Any]) -> str:
        staff.confirm_password(self.actor, data["password"])
        second_factor.turn_on(self.actor, data["secret"], data["code"])
        return "From now on, signing in takes a code too. A supervisor can turn that off."
