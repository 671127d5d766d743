"""The headers by which a supervisor's badge and PIN stand in for one command at a table."""

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from ..actors import Actor
from ..identity import badges
from ..problems import FORBIDDEN

HEADERS = [
    OpenApiParameter(
        "Badge",
        location=OpenApiParameter.HEADER,
        description="With any staff token: the badge of a supervisor, who then gives the command.",
    ),
    OpenApiParameter("Pin", location=OpenApiParameter.HEADER, description="That of the `Badge`."),
]


def acting(request: Request, host: Actor) -> Actor:
    """Return the supervisor whose badge a member of staff has sent, or else the sender."""
    if not (host.staff and "HTTP_BADGE" in request.META):
        return host
    view = (request.parser_context or {})["view"]
    if not getattr(view, "takes_countersignature", False):
        raise FORBIDDEN("A badge countersigns only what happens at a table.")
    return badges.countersigner(host, request.headers["Badge"], request.headers.get("Pin", ""))
