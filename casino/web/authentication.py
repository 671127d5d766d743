"""Bearer tokens, for staff, devices and service accounts."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from audit.actors import Actor
from audit.api import countersigning
from audit.problems import NO_PLAYER, NOT_SIGNED_IN
from tables.access import tokens


class BearerToken(BaseAuthentication):
    """Authentication by the `Authorization: Bearer` header."""

    def authenticate(self, request: Request) -> tuple[Actor, str] | None:
        """Return the token's holder and the token, or None if the request has no bearer token."""
        scheme, _, token = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        if actor := tokens.holder(token.strip(), is_activity=_is_activity(request)):
            _require_named_player(request, actor)
            return countersigning.acting(request, actor), token.strip()
        raise NOT_SIGNED_IN("The token is unknown, expired or revoked. Sign in or enrol again.")


def _is_activity(request: Request) -> bool:
    """Say whether a request shows that somebody is there: a POST that no kiosk sends unprompted."""
    view = (request.parser_context or {}).get("view")
    return request.method == "POST" and not getattr(view, "is_automatic", False)


def _require_named_player(request: Request, actor: Actor) -> None:
    """Refuse a request whose `Kiosk-Player` header names anybody but the player signed in."""
    named = request.META.get("HTTP_KIOSK_PLAYER")
    if named and (actor.player is None or named.strip() != str(actor.player)):
        raise NO_PLAYER("The player that Kiosk-Player names is not signed in at this kiosk.")


class BearerTokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    """The description of bearer tokens in the OpenAPI schema."""

    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        description = (
            "A staff token from signing in, a device's from enrolling, or a service account's."
        )
        return {"type": "http", "scheme": "bearer", "description": description}


def public_routes(endpoints: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Keep only the routes under /api/ for the schema.

    The console mounts the same routes again, for its session. The schema has them once.
    """
    return [endpoint for endpoint in endpoints if endpoint[0].startswith("/api/")]
