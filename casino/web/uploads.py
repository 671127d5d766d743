"""Deciding, from its headers alone, whether a request may go on sending a large body."""

from typing import Any

from django.contrib.sessions.middleware import SessionMiddleware
from django.core.handlers.wsgi import WSGIRequest
from django.db import InterfaceError, OperationalError
from django.http import HttpResponse
from django.urls import Resolver404, resolve
from rest_framework.request import Request

from audit.actors import ANONYMOUS, Actor
from audit.api.uploads import Upload
from audit.policy.permissions import may
from audit.problems import UNAVAILABLE, Refusal
from tables.console.session import actor_at

from .authentication import BearerToken
from .problems import render_for

_FORM_BYTES = 64 * 1024  # For the rest of a form, around its file.


def allowance(environ: dict[str, Any]) -> int | HttpResponse:
    """Return how many bytes a request may send as a file: none, unless its route takes one.

    A sender who may not upload there has none either, and is refused by the route itself.
    Where the sender cannot be told just now, return the answer instead.
    """
    request = WSGIRequest(environ)
    try:
        view = getattr(resolve(request.path_info).func, "view_class", None)
    except Resolver404:
        return 0
    upload: Upload | None = getattr(view, "upload", None)
    if upload is None:
        return 0
    try:
        sender = _sender(request)
    except Refusal as refusal:
        return render_for(request, refusal)
    except (OperationalError, InterfaceError):
        return render_for(request, UNAVAILABLE("Send the file again."))
    return upload.most_bytes + _FORM_BYTES if may(sender, upload.permission) else 0


def _sender(request: WSGIRequest) -> Actor:
    if request.path.startswith("/admin/"):
        SessionMiddleware(lambda request: HttpResponse()).process_request(request)
        return actor_at(request)
    bearer = BearerToken().authenticate(Request(request))
    return bearer[0] if bearer else ANONYMOUS
