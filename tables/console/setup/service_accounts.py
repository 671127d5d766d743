"""Setting up service accounts."""

from typing import Any

from django import forms
from django.db.models import F
from django.urls import reverse_lazy

from audit.identity import service_accounts
from audit.models import ServiceAccount
from audit.policy import bounds
from audit.policy.permissions import Permission, Scope

from ...templatetags.floor import words
from ..pages import CommandPage


class NewServiceAccount(forms.Form):
    """A program's name, and what it may do."""

    name = forms.CharField(max_length=bounds.NAME_LENGTH, help_text="The log calls it by this.")
    scopes = forms.MultipleChoiceField(
        label="What it may do",
        choices=[(scope.value, f"{words(scope)}. {scope.meaning}") for scope in Scope],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one."},
    )


class ServiceAccounts(CommandPage):
    """The page that lists the service accounts, and adds one, showing its token once."""

    permission = Permission.SEE_SET_UP
    form_permission = Permission.SET_UP_INTEGRATIONS
    title = "Service accounts"
    about = (
        "A service account gives a program a token of its own. "
        "It can never sign, move money or see a hidden card."
    )
    submit = "Add the account"
    template_name = "console/service_accounts.html"
    form_class = NewServiceAccount
    success_url = reverse_lazy("admin:service_accounts")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        in_force_first = F("revoked_at").desc(nulls_first=True)
        listed = ServiceAccount.objects.select_related("added_by").order_by(in_force_first, "name")
        return super().get_context_data(**kwargs, accounts=listed)

    def run(self, data: dict[str, Any]) -> str:
        account, token = service_accounts.add_account(self.actor, data["name"], data["scopes"])
        return f"Give this token to {account.name}. Shown once: {token}"


class Revoke(CommandPage):
    """The page that confirms the end of a service account."""

    permission = Permission.SET_UP_INTEGRATIONS
    about = "Its token ends at once, and for good."
    submit = "Revoke"
    success_url = reverse_lazy("admin:service_accounts")

    def load(self, **path: Any) -> None:
        self.account = service_accounts.find_account(path["account_id"])
        self.title = f"Revoke {self.account.name}"

    def run(self, data: dict[str, Any]) -> str:
        service_accounts.revoke(self.actor, self.account.pk)
        return f"{self.account.name} is revoked."
