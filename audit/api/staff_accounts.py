"""The routes by which a supervisor keeps the staff's accounts, and each of them their own."""

from datetime import datetime
from typing import Any

from django.core.validators import RegexValidator
from rest_framework import serializers

from ..actors import STAFF, Role
from ..db.lookups import find, matching
from ..identity import administration, second_factor, staff
from ..models import Staff
from ..policy import bounds
from ..policy.permissions import Permission
from ..presenters.answers import Answer
from ..problems import BAD_CREDENTIALS, INVALID, NAME_TAKEN, NOT_FOUND, SIGN_IN_LOCKED
from .endpoint import Call, Endpoint, operation
from .paging import Page, PageQuery, page_of
from .shapes import CARD_SHAPE, PIN_SHAPE, Body, Done, Text
from .staff import StaffView, staff_view

_ROLES = [role.value for role in STAFF]
_SECRET_SHAPE = RegexValidator(r"\A[A-Z2-7]{32}\Z", "A secret is 32 characters of base 32.")


def _badge(**kwargs: Any) -> Text:
    return Text(max_length=bounds.CARD_NUMBER_LENGTH, validators=[CARD_SHAPE], **kwargs)


def _password(**kwargs: Any) -> Text:
    return Text(max_length=bounds.PASSWORD_LENGTH, trim_whitespace=False, **kwargs)


class BadgeAndPin(Body):
    """The badge and PIN of a member of staff other than the one who holds the token."""

    badge = _badge()
    pin = Text(validators=[PIN_SHAPE])


class NewStaff(Body):
    """A member of staff to add."""

    username = Text(max_length=bounds.USERNAME_LENGTH)
    role = serializers.ChoiceField(_ROLES, help_text="It never changes.")
    badge = _badge(required=False, help_text="With its PIN, it relieves or countersigns.")


class StaffChanges(Body):
    """Changes to an account. What is left out stays as it is."""

    badge = _badge(required=False, allow_null=True, help_text="Null takes it away.")
    is_active = serializers.BooleanField(
        required=False, help_text="False shuts it. True reopens it, with a new password."
    )
    new_password = serializers.BooleanField(required=False, help_text="It ends every sign-in.")
    new_pin = serializers.BooleanField(required=False, help_text="It lifts a badge's lock-out.")
    no_codes = serializers.BooleanField(required=False, help_text="Turn off one-time codes.")


class StaffQuery(PageQuery):
    """Which staff to list."""

    role = serializers.ChoiceField(_ROLES, required=False)
    is_active = serializers.BooleanField(required=False)
    username = serializers.CharField(required=False, help_text="Any part, in any case.")
    badge = serializers.CharField(required=False)


class OwnCredentials(Body):
    """A new password, a new PIN or both, with the present password."""

    password = _password()
    new_password = _password(required=False)
    new_pin = Text(validators=[PIN_SHAPE], required=False)


class OwnCodes(Body):
    """A new secret for one-time codes, with a code to prove that the app has it."""

    password = _password()
    secret = Text(validators=[_SECRET_SHAPE], help_text="160 random bits, in base 32.")
    code = Text(max_length=bounds.ONE_TIME_CODE_LENGTH)


class StaffAccount(StaffView):
    """A member of staff's account."""

    badge: str | None
    is_active: bool
    has_codes: bool
    """Signing in takes a one-time code too."""
    last_login: datetime | None
    """At the console."""


class StaffPage(Page):
    """A page of staff."""

    results: list[StaffAccount]


class IssuedCredentials(Answer):
    """An account, with any password and PIN that this command made. They are shown only once."""

    staff: StaffAccount
    password: str | None
    pin: str | None


def _account(member: Staff) -> StaffAccount:
    return StaffAccount(
        **dict(staff_view(member)),
        badge=member.badge,
        is_active=member.is_active,
        has_codes=member.totp_secret is not None,
        last_login=member.last_login,
    )


def _credentials(issued: administration.Issued) -> IssuedCredentials:
    return IssuedCredentials(
        staff=_account(issued.member), password=issued.password, pin=issued.pin
    )


class AllStaff(Endpoint):
    """The routes that list and add staff."""

    @operation("list_staff", permission=Permission.SEE_SET_UP, takes=StaffQuery, gives=StaffPage)
    def get(self, call: Call) -> StaffPage:
        """List the staff."""
        lookups = {name: name for name in ("role", "is_active", "badge")}
        found = matching(Staff.objects.all(), call.data, username="username__icontains", **lookups)
        page, cursor = page_of(found, call.data)
        return StaffPage(results=[_account(member) for member in page], next=cursor)

    @operation(
        "add_staff",
        permission=Permission.SET_UP_STAFF,
        takes=NewStaff,
        gives=IssuedCredentials,
        status=201,
        refuses=[NAME_TAKEN],
        example={"username": "dealer-14", "role": "dealer", "badge": "D-0014"},
    )
    def post(self, call: Call) -> IssuedCredentials:
        """Add a member of staff, and get their password and their badge's PIN.

        You and they cannot sign for each other today or tomorrow.
        """
        role = Role(call.data.pop("role"))
        return _credentials(administration.hire(call.actor, role=role, **call.data))


class OneOfStaff(Endpoint):
    """The routes that read and change one account."""

    @operation(
        "get_staff", permission=Permission.SEE_SET_UP, gives=StaffAccount, refuses=[NOT_FOUND]
    )
    def get(self, call: Call, staff_id: int) -> StaffAccount:
        """Read a member of staff's account."""
        return _account(find(Staff.objects.all(), staff_id, "member of staff"))

    @operation(
        "change_staff",
        permission=Permission.SET_UP_STAFF,
        takes=StaffChanges,
        gives=IssuedCredentials,
        refuses=[NOT_FOUND, NAME_TAKEN],
        example={"new_password": True},
    )
    def post(self, call: Call, staff_id: int) -> IssuedCredentials:
        """Shut or reopen an account, or change its badge, password, PIN or one-time codes.

        Only another supervisor can shut yours, reset its password or turn off its codes.
        """
        if "badge" in call.data:
            call.data["badge"] = call.data["badge"] or ""
        changes = administration.Changes(**call.data)
        return _credentials(administration.change(call.actor, staff_id, changes))


class ChangeOwnCredentials(Endpoint):
    @operation(
        "change_own_credentials",
        permission=Permission.KEEP_OWN_ACCOUNT,
        takes=OwnCredentials,
        gives=Done,
        refuses=[BAD_CREDENTIALS, SIGN_IN_LOCKED],
    )
    def post(self, call: Call) -> Done:
        """Change your own password, or your badge's PIN.

        A new password ends all your tokens, this one too, so a repeat gets 401.
        """
        if not call.data.keys() & {"new_password", "new_pin"}:
            raise INVALID("Give a new_password, a new_pin or both.")
        administration.change_own(call.actor, **call.data)
        return Done()


class TurnOnCodes(Endpoint):
    @operation(
        "turn_on_codes",
        permission=Permission.KEEP_OWN_ACCOUNT,
        takes=OwnCodes,
        gives=Done,
        refuses=[BAD_CREDENTIALS, SIGN_IN_LOCKED],
    )
    def post(self, call: Call) -> Done:
        """Make your own sign-in take a one-time code (RFC 6238) too."""
        staff.confirm_password(call.actor, call.data["password"])
        second_factor.turn_on(call.actor, call.data["secret"], call.data["code"])
        return Done()
