"""A request's id, its line in the log, and its time."""

import logging
import re
import time
import uuid
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from tables.monitoring import metrics

from ..operations import logs

_GIVEN_ID = re.compile(r"[\w-]{8,64}", re.ASCII)

logger = logging.getLogger("casino.requests")


class ObservingMiddleware:
    """Middleware that gives each request an id, times it, and logs one line for it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        given = request.META.get("HTTP_X_REQUEST_ID", "")
        request_id = given if _GIVEN_ID.fullmatch(given) else uuid.uuid4().hex
        logs.request_id.set(request_id)
        response = self.get_response(request)
        seconds = time.perf_counter() - began
        response["X-Request-ID"] = request_id
        if hasattr(response, "busy_table"):
            return response  # The front will run the request again, or log that it gave up.
        # The route's pattern, and never the path, query, headers or body: any may hold a secret.
        route = request.resolver_match.route if request.resolver_match else None
        if route and route.endswith("/actions/"):
            metrics.ACTIONS.observe(seconds)
        fields = {
            "method": request.method,
            "route": route,
            "status": response.status_code,
            "ms": round(1000 * seconds, 1),
        }
        logger.info("request", extra={"fields": fields})
        return response
