"""Bearer tokens, for staff and for devices."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from audit.actors import Actor
from audit.problems import NOT_SIGNED_IN
from tables.access import tokens


class BearerToken(BaseAuthentication):
    """Authentication by the `Authorization: Bearer` header."""

    def authenticate(self, request: Request) -> tuple[Actor, str] | None:
        """Return the token's holder and the token, or None if the request has no bearer token."""
        scheme, _, token = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        if actor := tokens.holder(token.strip()):
            return actor, token.strip()
        raise NOT_SIGNED_IN("The token is unknown, expired or revoked. Sign in or enrol again.")


class BearerTokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    """The description of bearer tokens in the OpenAPI schema."""

    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        description = "A staff token from signing in, or a device's token from enrolling."
        return {"type": "http", "scheme": "bearer", "description": description}


def public_routes(endpoints: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Keep only the routes under /api/ for the schema.

    The console mounts the same routes again, for its session. The schema has them once.
    """
    return [endpoint for endpoint in endpoints if endpoint[0].startswith("/api/")]
