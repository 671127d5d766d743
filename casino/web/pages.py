"""What every page for a browser shares: its Content-Security-Policy, and errors as pages."""

import logging
from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from audit import problems
from audit.problems import Refusal

POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "object-src 'none'"
)
# Swagger UI sets styles, and draws its icons, inline.
_DOCS_POLICY = f"{POLICY}; style-src 'self' 'unsafe-inline'; img-src 'self' data:"

logger = logging.getLogger(__name__)


class PageMiddleware:
    """Middleware that sets the Content-Security-Policy of HTML, and shows errors as pages."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            is_docs = request.path == "/api/v1/docs/"
            response.setdefault("Content-Security-Policy", _DOCS_POLICY if is_docs else POLICY)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Show a refusal, or a database that is away, as a page. Leave the rest to Django."""
        match error:
            case Refusal():
                return error_page(error)
            case PermissionDenied():
                return error_page(problems.FORBIDDEN("This page is for another role."))
            case OperationalError() | InterfaceError():
                logger.warning("The database is away or busy: %s", error)
                return error_page(problems.UNAVAILABLE("Reload the page. Nothing will act twice."))
        return None


def is_page(request: HttpRequest) -> bool:
    """Say whether a request is for a page in a browser, rather than for the API."""
    path = request.path
    return path.startswith(("/admin/", "/kiosk/", "/board/", "/demo/")) and not path.startswith(
        "/admin/api/"
    )


def error_page(refusal: Refusal) -> HttpResponse:
    """Render a refusal as an HTML page, with its status."""
    status = refusal.problem.status
    title = "The service is away" if status == 503 else refusal.problem.title
    page = render_to_string("error.html", {"title": title, "detail": refusal.detail})
    return HttpResponse(page, status=status, headers={"Retry-After": "1"} if status == 503 else {})


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Tell the user to reload a form that has failed its CSRF check."""
    return error_page(problems.FORBIDDEN("The form is out of date. Go back, and reload it."))
