"""Rendering every error as an RFC 9457 problem."""

import logging
from collections.abc import Iterator
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from rest_framework import exceptions

from audit import problems
from audit.api.schema import PROBLEM_JSON, ProblemDetails, problem_type
from audit.db import clock
from audit.problems import Refusal
from tables.state.table_state import TableBusy

from .pages import error_page, is_page

_RETRY_SOON = {"Retry-After": "1"}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: _RETRY_SOON, 503: _RETRY_SOON}

logger = logging.getLogger(__name__)


def render(refusal: Refusal) -> HttpResponse:
    """Render a refusal as a problem in JSON, with the headers that its status calls for."""
    problem = refusal.problem
    details = ProblemDetails(
        type=problem_type(problem),
        title=problem.title,
        status=problem.status,
        code=problem.code,
        detail=refusal.detail,
        server_time=clock.estimate(),
        **refusal.members,
    )
    return HttpResponse(
        details.model_dump_json(),
        status=problem.status,
        content_type=PROBLEM_JSON,
        headers=_HEADERS.get(problem.status),
    )


def render_for(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """Render a refusal as a page for a browser, and as JSON for the API."""
    return error_page(refusal) if is_page(request) else render(refusal)


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    """Turn an exception in an API view into a problem. It is DRF's exception handler.

    Whatever it leaves is a bug, which Django logs and answers with a 500.
    """
    match error:
        case Refusal():
            return render(error)
        case TableBusy():
            response = render(
                problems.UNAVAILABLE("The table is busy. Try again, with the same key.")
            )
            response.busy_table = error.table_id  # type: ignore[attr-defined]
            return response
        case exceptions.ValidationError():
            errors = dict(_flatten(error.detail))
            detail = " ".join(f"{name}: {messages[0]}" for name, messages in errors.items())
            return render(problems.INVALID(detail[:1000], errors=errors))
        case exceptions.UnsupportedMediaType():
            return render(problems.NOT_JSON("Send the body as Content-Type: application/json."))
        case exceptions.MethodNotAllowed():
            return render(problems.WRONG_METHOD(str(error.detail)))
        case exceptions.APIException():
            return render(problems.INVALID(str(error.detail)))
        case RequestDataTooBig():
            return render(problems.TOO_LARGE("The body is too large."))
        case OperationalError() | InterfaceError():
            logger.warning("The database is away or busy: %s", error)
            return render(problems.UNAVAILABLE("Try again, with the same Idempotency-Key."))
    return None


def _flatten(detail: Any, path: str = "") -> Iterator[tuple[str, list[str]]]:
    """Yield each field's dotted path and its messages, from DRF's nested errors."""
    if isinstance(detail, list) and all(isinstance(item, str) for item in detail):
        if detail:
            yield path or "body", [str(item) for item in detail]
        return
    children = detail.items() if isinstance(detail, dict) else enumerate(detail)
    for key, inner in children:
        step = "" if key == "non_field_errors" else str(key)
        yield from _flatten(inner, f"{path}.{step}".strip("."))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Answer a request that Django itself refuses, as its 400 handler."""
    return render_for(
        request, problems.INVALID("The request is malformed, or names a host that is not served.")
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Answer a path that matches no route, as Django's 404 handler."""
    if is_page(request):
        return error_page(problems.NOT_FOUND("There is no such page."))
    hint = "See /api/v1/docs/." if request.path.endswith("/") else "Routes end with a slash."
    return render(problems.NOT_FOUND(f"There is no such route. {hint}"))


def server_error(request: HttpRequest) -> HttpResponse:
    """Answer a request that met a bug, as Django's 500 handler."""
    again = "It is safe to try again" + ("." if is_page(request) else " with the same key.")
    return render_for(request, problems.SERVER_ERROR(f"The service failed. {again}"))
