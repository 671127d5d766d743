"""Bearer tokens, for staff and for devices."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from audit import staff
from audit.actors import Actor
from audit.problems import NOT_SIGNED_IN
from tables import devices

_BY_PREFIX = {staff.TOKEN_PREFIX: staff.actor_of, devices.TOKEN_PREFIX: devices.actor_of}


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Actor, str] | None:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        token = token.strip()
        actor_of = _BY_PREFIX.get(token.partition("_")[0])
        if actor_of and (actor := actor_of(token)):
            return actor, token
        raise NOT_SIGNED_IN("The token is unknown, expired or revoked. Sign in or enrol again.")


class BearerTokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        description = "A staff token from signing in, or a device's token from enrolling."
        return {"type": "http", "scheme": "bearer", "description": description}
