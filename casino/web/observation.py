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
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        given, began = request.META.get("HTTP_X_REQUEST_ID", ""), time.perf_counter()
        logs.request_id.set(request_id := given if _GIVEN_ID.fullmatch(given) else uuid.uuid4().hex)
        response = self.get_response(request)
        response["X-Request-ID"], seconds = request_id, time.perf_counter() - began
        # The route's pattern, and never the path, query, headers or body: any may hold a secret.
        route = request.resolver_match.route if request.resolver_match else None
        if route and route.endswith("/actions/"):
            metrics.ACTIONS.observe(seconds)
        fields = {"method": request.method, "route": route, "status": response.status_code}
        logger.info("request", extra={"fields": fields | {"ms": round(1000 * seconds, 1)}})
        return response
