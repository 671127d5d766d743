"""The routes that list, add and revoke service accounts."""

from datetime import datetime

from rest_framework import serializers

from ..identity import service_accounts
from ..models import ServiceAccount
from ..policy import bounds
from ..policy.permissions import Permission, Scope
from ..presenters.answers import Answer
from ..problems import NAME_TAKEN, NOT_FOUND
from .endpoint import Call, Endpoint, operation
from .paging import Page, PageQuery, page_of
from .shapes import Body, Text


class NewServiceAccount(Body):
    """A program's name, and what it may do."""

    name = Text(max_length=bounds.NAME_LENGTH)
    scopes = serializers.ListField(
        child=serializers.ChoiceField([(scope.value, scope.meaning) for scope in Scope]),
        min_length=1,
        max_length=len(Scope),
    )


class ServiceAccountView(Answer):
    """A program that has a token of its own."""

    id: int
    name: str
    scopes: list[str]
    added_by: int | None
    """The supervisor's id."""
    added_at: datetime
    used_at: datetime | None
    """When its token was last used, to within a minute."""
    revoked_at: datetime | None


class ServiceAccountPage(Page):
    """A page of service accounts."""

    results: list[ServiceAccountView]


class IssuedServiceAccount(Answer):
    """A new service account, and its token."""

    account: ServiceAccountView
    token: str
    """It is shown only this once."""


def account_view(account: ServiceAccount) -> ServiceAccountView:
    return ServiceAccountView(
        id=account.pk,
        name=account.name,
        scopes=account.scopes,
        added_by=account.added_by_id,
        added_at=account.added_at,
        used_at=account.used_at,
        revoked_at=account.revoked_at,
    )


class ServiceAccounts(Endpoint):
    """The routes that list and add service accounts."""

    @operation(
        "list_service_accounts",
        permission=Permission.SEE_SET_UP,
        takes=PageQuery,
        gives=ServiceAccountPage,
    )
    def get(self, call: Call) -> ServiceAccountPage:
        """List the service accounts, with those that were revoked."""
        page, cursor = page_of(ServiceAccount.objects.all(), call.data)
        return ServiceAccountPage(results=[account_view(each) for each in page], next=cursor)

    @operation(
        "add_service_account",
        permission=Permission.SET_UP_INTEGRATIONS,
        takes=NewServiceAccount,
        gives=IssuedServiceAccount,
        status=201,
        refuses=[NAME_TAKEN],
        example={"name": "Loyalty scheme", "scopes": ["feed", "players"]},
    )
    def post(self, call: Call) -> IssuedServiceAccount:
        """Add a service account, and get its token.

        The token lasts until it is revoked. No scope signs, moves money or shows a hidden card.
        """
        account, token = service_accounts.add_account(call.actor, **call.data)
        return IssuedServiceAccount(account=account_view(account), token=token)


class RevokeServiceAccount(Endpoint):
    @operation(
        "revoke_service_account",
        permission=Permission.SET_UP_INTEGRATIONS,
        gives=ServiceAccountView,
        refuses=[NOT_FOUND],
    )
    def post(self, call: Call, account_id: int) -> ServiceAccountView:
        """End a service account's token for good, and close its streams."""
        return account_view(service_accounts.revoke(call.actor, account_id))
