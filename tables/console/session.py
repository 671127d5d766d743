"""A console's session is a staff token, kept in a signed cookie."""

import secrets
from dataclasses import replace

from django.contrib import auth
from django.http import HttpRequest
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from audit.actors import ANONYMOUS, Actor
from audit.api import countersigning
from audit.identity import badges, staff
from audit.models import Staff
from audit.problems import FORBIDDEN, NOT_SIGNED_IN

from ..access import tokens

_TOKEN = "token"  # noqa: S105


def actor_at(request: HttpRequest) -> Actor:
    """Return who is signed in at this console, or ``ANONYMOUS``. Looked up once a request."""
    if "actor" not in request.__dict__:
        token = request.session.get(_TOKEN, "")
        # A page that refreshes itself does not keep its session from going idle.
        in_use = "X-Unattended" not in request.headers
        holder = tokens.holder(token, in_use=in_use)
        request.__dict__["actor"] = _at_console(holder) if holder else ANONYMOUS
    actor: Actor = request.__dict__["actor"]
    return actor


def begin(request: HttpRequest, member: Staff, token: str | None = None) -> None:
    """Begin a session for one who has proved who they are, in place of anybody else's."""
    end(request)
    auth.login(request, member)
    request.session[_TOKEN] = token or staff.issue_token(member, secrets.token_hex())[0]
    request.__dict__["actor"] = _at_console(member.actor)


def end(request: HttpRequest) -> None:
    """End the console's session, and its token with it."""
    if actor_at(request).is_authenticated:
        staff.sign_out(actor_at(request), request.session[_TOKEN])
    auth.logout(request)


class ConsoleSession(SessionAuthentication):
    """The authentication of the API under ``/admin/api/``, as the console's scripts call it."""

    def authenticate(self, request: Request) -> tuple[Actor, str] | None:
        """Return the session's actor, or a supervisor whose badge was sent, and the token."""
        if not request.path.startswith("/admin/"):
            return None
        actor = actor_at(request._request)
        if not actor.is_authenticated:
            raise NOT_SIGNED_IN("The session has ended. Sign in again.")
        try:
            self.enforce_csrf(request)
        except PermissionDenied:
            raise FORBIDDEN("The page is out of date. Reload it.") from None
        return countersigning.acting(request, actor), request.session[_TOKEN]


def by_badge(host: Actor, badge: str, pin: str) -> Actor:
    """Return the supervisor who countersigns with a badge and PIN at ``host``'s console."""
    return badges.countersigner(host, badge, pin)


def _at_console(actor: Actor) -> Actor:
    return replace(actor, at_console=True)
