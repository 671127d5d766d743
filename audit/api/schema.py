"""An operation's entry in the OpenAPI schema, with every problem that it can answer."""

import inspect
from collections.abc import Callable, Collection
from datetime import datetime
from typing import Any, TypeVar

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema

from .. import problems
from ..actors import Role
from ..presenters.answers import MINIMAL_JSON, Answer, OpenTurn
from ..problems import Problem
from .shapes import Body
from .uploads import Upload

F = TypeVar("F", bound=Callable[..., Any])
PROBLEM_JSON = "application/problem+json"

_ANY = (problems.INVALID, problems.UNAVAILABLE, problems.ARCHIVE_UNREADABLE)
_SIGNED_IN = (problems.NOT_SIGNED_IN, problems.FORBIDDEN, problems.TOO_MANY)
_OF_A_BODY = (problems.MALFORMED, problems.TOO_LARGE, problems.NOT_JSON)
_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    required=True,
    description=(
        "New for each command, and the same for each retry of it. A UUID will do. "
        "In double quotes it is the same key."
    ),
)
_KIOSK_PLAYER = OpenApiParameter(
    "Kiosk-Player",
    type=int,
    location=OpenApiParameter.HEADER,
    description=(
        "The id of the player whom the screen shows. If that player is no longer signed in at "
        "this kiosk, the answer is `player_required`."
    ),
)
_LAST_EVENT = OpenApiParameter(
    "Last-Event-ID",
    type=int,
    location=OpenApiParameter.HEADER,
    description="The `id` of the last event received. The stream resumes after it.",
)
_ETAG = [
    OpenApiParameter(
        "If-None-Match", location=OpenApiParameter.HEADER, description="The last `ETag` received."
    ),
    OpenApiParameter("ETag", location=OpenApiParameter.HEADER, response=[200, 304]),
]


class ProblemDetails(Answer):
    """A refusal, in the form of RFC 9457. Branch on `code`, and show `detail`."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    errors: dict[str, list[str]] | None = None
    """What is wrong with each field."""
    amounts: dict[str, int] | None = None
    """Each amount that `detail` names, in minor units, such as `least`, `most` and `given`."""
    turns: list[OpenTurn] | None = None
    """With a refusal at a table: the turns that are open there now."""
    server_time: datetime


class Media:
    """What an operation gives, where that is not JSON. Its handler makes the response.

    A stream that can be resumed names its ``events``: a model with a field for each event's data.
    """

    def __init__(self, *types: str, events: type[Answer] | None = None) -> None:
        self.types = types
        self.events = events


def problem_type(problem: Problem) -> str:
    """Return the URN that goes in a refusal's ``type``."""
    return f"urn:casino:problem:{problem.code}"


def document(
    name: str,
    handler: Callable[..., Any],
    roles: Collection[Role],
    takes: type[Body],
    gives: type[Answer] | Media,
    status: int,
    refuses: Collection[Problem],
    example: dict[str, Any] | None,
    is_command: bool,
    has_etag: bool,
    upload: Upload | None = None,
    scopes: Collection[str] = (),
    minimal: type[Answer] | None = None,
) -> Callable[[F], F]:
    """Return the decorator that puts an operation in the schema.

    The first paragraph of the handler's docstring is its summary, and the rest its description.
    """
    has_body = handler.__name__ == "post"
    is_open = Role.ANONYMOUS in roles
    possible = _possible_problems(roles, refuses, has_body=has_body, is_command=is_command)
    summary, _, description = (inspect.getdoc(handler) or "").partition("\n\n")
    who = "Needs no token." if is_open else f"Roles: {', '.join(roles)}."
    if scopes:
        who += f" Scopes: {', '.join(scopes)}."
    has_fields = takes is not Body
    parameters: list[Any] = []
    if is_command:
        parameters.append(_KEY)
    if Role.PLAYER in roles and not is_open:
        parameters.append(_KIOSK_PLAYER)
    body: Any = None
    if upload:
        body = {upload.media_type: OpenApiTypes.BINARY}
        parameters.append(takes)
    elif has_fields and has_body:
        body = takes
    elif has_fields:
        parameters.append(takes)
    answers = _answers(status, gives, minimal)
    if isinstance(gives, Media) and gives.events:
        parameters.append(_LAST_EVENT)
    if has_etag:
        parameters += _ETAG
        answers[304] = OpenApiResponse(description="Nothing has changed.")
    return extend_schema(
        operation_id=name,
        summary=summary.rstrip("."),
        description=f"{description}\n\n{who}".strip(),
        request=body,
        parameters=parameters,
        responses=answers | _problem_responses(possible),
        examples=[OpenApiExample("Example", example, request_only=True)] if example else None,
        auth=[] if is_open else None,
    )


def _answers(
    status: int, gives: type[Answer] | Media, minimal: type[Answer] | None
) -> dict[Any, Any]:
    """Return what a success can look like, by status and media type."""
    if isinstance(gives, Media):
        return {(status, media): gives.events or OpenApiTypes.STR for media in gives.types}
    if minimal:
        return {status: gives, (status, MINIMAL_JSON): minimal}
    return {status: gives}


def _possible_problems(
    roles: Collection[Role], refuses: Collection[Problem], *, has_body: bool, is_command: bool
) -> list[Problem]:
    """List an operation's own problems, with those that any operation of its sort can answer."""
    is_open = Role.ANONYMOUS in roles
    possible = [*_ANY, *refuses]
    if has_body:
        possible += _OF_A_BODY
    if is_command:
        possible.append(problems.KEY_REQUIRED)
        if not is_open:
            possible.append(problems.KEY_REUSED)
    if not is_open:
        possible += _SIGNED_IN
    if Role.PLAYER in roles and not is_open:
        possible.append(problems.NO_PLAYER)
    return possible


def _problem_responses(possible: Collection[Problem]) -> dict[Any, OpenApiResponse]:
    """Describe one response for each status, listing the problems that share it."""
    responses = {}
    for status in sorted({problem.status for problem in possible}):
        kinds = [problem for problem in dict.fromkeys(possible) if problem.status == status]
        responses[status, PROBLEM_JSON] = OpenApiResponse(
            ProblemDetails,
            "\n".join(f"- `{problem.code}`: {problem.title}." for problem in kinds),
            [_example(kinds[0])],
        )
    return responses


def _example(problem: Problem) -> OpenApiExample:
    value = {
        "type": problem_type(problem),
        "title": problem.title,
        "status": problem.status,
        "code": problem.code,
        "detail": f"{problem.title}.",
        "errors": None,
        "amounts": None,
        "turns": None,
        "server_time": "2027-01-01T21:00:00Z",
    }
    return OpenApiExample(
        problem.code, value, media_type=PROBLEM_JSON, status_codes=[str(problem.status)]
    )
