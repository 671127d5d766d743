"""Probes for a load balancer or a supervisor."""

from django.db import Error
from django.http import HttpRequest, JsonResponse

from tables import pulse


def alive(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"alive": True})


def ready(request: HttpRequest) -> JsonResponse:
    try:
        checks = {"database": True, "clocks": pulse.clocks_are_ticking()}
    except Error:
        checks = {"database": False, "clocks": False}
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)
