"""The routes by which staff sign in and out."""

from datetime import datetime
from typing import Annotated

from ..identity import staff
from ..models import Staff
from ..policy import bounds
from ..policy.permissions import Permission
from ..presenters.answers import Answer, shared_type
from ..problems import BAD_CREDENTIALS, CODE_NEEDED, SIGN_IN_LOCKED
from .endpoint import Call, Endpoint, operation
from .shapes import Body, Done, Text


class Credentials(Body):
    """What a member of staff signs in with."""

    username = Text(max_length=bounds.USERNAME_LENGTH)
    password = Text(max_length=bounds.PASSWORD_LENGTH, trim_whitespace=False)
    code = Text(
        max_length=bounds.ONE_TIME_CODE_LENGTH,
        default="",
        help_text="If the account has one-time codes.",
    )


class StaffView(Answer):
    """A member of staff."""

    id: int
    username: str
    role: Annotated[str, shared_type("StaffRole")]


class StaffSession(Answer):
    """A bearer token, with its expiry and its holder."""

    token: str
    expires_at: datetime
    staff: StaffView


def staff_view(member: Staff) -> StaffView:
    return StaffView(id=member.pk, username=member.username, role=member.role)


class SignIn(Endpoint):
    authentication_classes = ()

    @operation(
        "staff_sign_in",
        permission=Permission.ENTER,
        takes=Credentials,
        gives=StaffSession,
        refuses=[BAD_CREDENTIALS, CODE_NEEDED, SIGN_IN_LOCKED],
        example={"username": "demo-dealer", "password": "as printed by the demo"},
    )
    def post(self, call: Call) -> StaffSession:
        """Sign in as a member of staff.

        A repeat with the same key issues a new token, and ends the one issued before.
        """
        token, issued = staff.sign_in(**call.data, attempt=call.key)
        return StaffSession(
            token=token, expires_at=issued.expires_at, staff=staff_view(issued.staff)
        )


class SignOut(Endpoint):
    @operation("staff_sign_out", permission=Permission.KEEP_OWN_ACCOUNT, gives=Done)
    def post(self, call: Call) -> Done:
        """End the token that this request is sent with."""
        staff.sign_out(call.actor, str(self.request.auth))
        return Done()
