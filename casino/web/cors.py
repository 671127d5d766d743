"""CORS headers for the answers that the gateway makes itself, which pass through no middleware."""

from typing import Any

from corsheaders.middleware import CorsMiddleware
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpResponse


def with_cors(environ: dict[str, Any], response: HttpResponse) -> HttpResponse:
    """Add to a response the CORS headers that it would have had from Django, and return it."""
    CorsMiddleware(lambda request: response).add_response_headers(WSGIRequest(environ), response)
    return response
