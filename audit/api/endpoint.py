"""The base of every route: permission, validation, idempotency and the schema, declared once.

class Deposits(Endpoint):
    @operation("deposit", permission=Permission.HANDLE_CASH, takes=Money, gives=PlayerView)
    def post(self, call: Call, player_id: int) -> PlayerView: ...
"""

import hashlib
import json
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, cast

from django.http import HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response
from rest_framework.parsers import BaseParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

from .. import problems, receipts
from ..actors import ANONYMOUS, Actor, Role
from ..policy.permissions import Permission, scopes_for, who_it_is_for
from ..presenters.answers import MINIMAL_JSON, Answer, MinimalAnswer
from ..problems import Problem, one_transaction
from .schema import Media, document
from .shapes import Body
from .uploads import FileParser, Upload

_KEY = re.compile(r"[!-~]{1,200}")
# A string of RFC 8941, which is how the IETF's draft writes the header.
_QUOTED_KEY = re.compile(r'"((?:[ !#-\[\]-~]|\\["\\]){1,200})"')
_JSON = JSONRenderer()


@dataclass(frozen=True, slots=True)
class Call:
    """A request that has passed its checks."""

    actor: Actor
    data: dict[str, Any]
    key: str = ""
    file: bytes = b""  # The body, at a route that takes a file.


class Endpoint(APIView):
    """The base view of every route. Declare each of its handlers with ``operation``."""

    upload: Upload | None = None
    # A repeat of its command is always refused, so its receipt is read only after a refusal.
    refuses_repeats = False
    is_automatic = False  # A kiosk posts to it unprompted, which keeps no player signed in.

    def get_parsers(self) -> list[BaseParser]:
        return [FileParser(self.upload)] if self.upload else super().get_parsers()

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Ignore the ``Accept`` header, as each handler has one form of answer."""
        return _JSON, _JSON.media_type

    def check_permissions(self, request: Request) -> None:
        """Admit a request that passes both its handler's permission and ``permission_classes``."""
        handler = getattr(self, (request.method or "").lower(), None)
        roles: Collection[Role] | None = getattr(handler, "roles", None)
        if roles is None:
            raise problems.WRONG_METHOD(f"This route does not take {request.method}.")
        is_open = Role.ANONYMOUS in roles
        actor = actor_of(request)
        if actor.role == Role.SERVICE and not is_open:
            _require_scope(actor, getattr(handler, "scopes", ()))
        elif not is_open:
            _require_role(actor, roles)
        for check in self.get_permissions():
            if is_open and isinstance(check, IsAuthenticated):
                continue  # The project's default, which a route that issues tokens cannot meet.
            if not check.has_permission(request, self):
                raise problems.FORBIDDEN(getattr(check, "message", "This is not allowed."))

    def prepare(self, handler: Callable[..., Any], call: Call, **path: Any) -> Callable[[], Answer]:
        """Take the locks that come before the receipt, and return the command itself."""
        return lambda: handler(self, call, **path)


def _require_role(actor: Actor, roles: Collection[Role]) -> None:
    """Refuse an actor who has none of the roles, and say what they lack."""
    if actor.role in roles:
        return
    if actor.role == Role.ANONYMOUS:
        raise problems.NOT_SIGNED_IN("Sign in, and send `Authorization: Bearer <token>`.")
    if actor.role == Role.KIOSK and Role.PLAYER in roles:
        raise problems.NO_PLAYER("A player must sign in at this kiosk first.")
    raise problems.FORBIDDEN(who_it_is_for(roles, actor))


def _require_scope(actor: Actor, scopes: Collection[str]) -> None:
    """Refuse a service account that has none of the scopes, and say which would do."""
    if not scopes:
        raise problems.FORBIDDEN("No service account may do this, whatever its scopes.")
    if actor.scopes.isdisjoint(scopes):
        raise problems.FORBIDDEN(f"This needs the scope: {' or '.join(scopes)}.")


def actor_of(request: Request) -> Actor:
    """Return who made a request: ``ANONYMOUS`` if nobody is signed in."""
    return cast(Actor | None, request.user) or ANONYMOUS


def operation(
    name: str,
    *,
    permission: Permission | None = None,
    roles: Collection[Role] = (),
    gives: type[Answer] | Media,
    takes: type[Body] = Body,
    status: int = 200,
    refuses: Collection[Problem] = (),
    example: dict[str, Any] | None = None,
    acts: bool = True,
    etag: Callable[..., str] | None = None,
    upload: Upload | None = None,
    minimal: type[MinimalAnswer] | None = None,
) -> Callable[[Callable[..., Any]], Callable[..., HttpResponseBase]]:
    """Declare a handler. A GET is a query; a POST is a command, which acts at most once.

    It is open to the roles that hold ``permission``. A route from outside this project, which has
    no place in that table, can list its ``roles`` instead.

    A POST that only asks a question says ``acts=False``. A query's ``etag`` takes the handler's
    arguments, and gives a value that changes whenever its answer does.

    A command that can answer `Prefer: return=minimal` names that answer as ``minimal``.

    A command whose body is a file names its view's ``upload``, and ``takes`` its query string.

    A command open to anonymous callers has nobody to keep a receipt for. It issues a token, and
    uses the key itself to replace that token on a repeat.
    """
    if permission:
        roles = permission.roles

    def decorate(handler: Callable[..., Any]) -> Callable[..., HttpResponseBase]:
        serializer = takes()  # Validating keeps no state, so one serves every request.
        is_command = handler.__name__ == "post" and acts

        @wraps(handler)
        def view(self: Endpoint, request: Request, **path: Any) -> HttpResponseBase:
            actor = actor_of(request)
            if not is_command:
                asked = request.query_params.dict() if acts else request.data
                call = Call(actor, _validate(serializer, asked))
                tag = etag(call, **path) if etag else None
                return _answer_query(request, lambda: handler(self, call, **path), tag)
            key = _idempotency_key(request)
            sent: object
            if upload:
                data = _validate(serializer, request.query_params.dict())
                call = Call(actor, data, key, file=dict(request.data).get("file", b""))
                sent = data | {"file": hashlib.sha256(call.file).hexdigest()}
            else:
                sent = request.data or {}
                call = Call(actor, _validate(serializer, sent), key)
            prepare = partial(self.prepare, handler, call, **path)
            if Role.ANONYMOUS in roles:
                with one_transaction():
                    return _respond(_render(prepare()()), status)
            claim = _claim(request, call, sent, for_player=Role.KIOSK not in roles)
            if self.refuses_repeats:
                answer, repeat = receipts.act_first(claim, lambda: _render(prepare()()))
            else:
                with one_transaction():
                    act = prepare()
                    answer, repeat = receipts.once(claim, lambda: _render(act()))
            return _respond(answer, status, repeat=repeat)

        view.__dict__["permission"] = permission
        view.__dict__["roles"] = tuple(roles)
        view.__dict__["scopes"] = scopes_for(permission)
        describe = document(
            name=name,
            handler=handler,
            roles=roles,
            takes=takes,
            gives=gives,
            status=status,
            refuses=refuses,
            example=example,
            is_command=is_command,
            has_etag=bool(etag),
            upload=upload,
            scopes=scopes_for(permission),
            minimal=minimal,
        )
        return describe(view)

    return decorate


def _answer_query(
    request: Request, answer: Callable[[], Answer | HttpResponseBase], tag: str | None
) -> HttpResponseBase:
    """Respond to a query, or with 304 if the client has the answer with this tag already."""
    etag = f'W/"{tag}"' if tag else None
    conditional = get_conditional_response(request._request, etag=etag) if etag else None
    given = conditional if conditional and conditional.status_code == 304 else answer()
    response = _respond(_render(given), 200) if isinstance(given, Answer) else given
    response["Cache-Control"] = "no-store"
    if etag:
        response["ETag"] = etag
    return response


def _validate(serializer: Body, data: Any) -> dict[str, Any]:
    return dict(serializer.run_validation(data or {}))


def _idempotency_key(request: Request) -> str:
    """Return a command's key, without the quotes that it may have come in."""
    key: str = request.META.get("HTTP_IDEMPOTENCY_KEY", "")
    if quoted := _QUOTED_KEY.fullmatch(key):
        return re.sub(r"\\(.)", r"\1", quoted[1])
    if not _KEY.fullmatch(key):
        raise problems.KEY_REQUIRED(
            "Send an Idempotency-Key header of 1 to 200 ASCII characters with no spaces, "
            "such as a UUID: a new one for each command, and the same one to retry it."
        )
    return key


def _claim(request: Request, call: Call, sent: object, *, for_player: bool) -> receipts.Claim:
    """Describe a command for its receipt: who sent it, with which key, and what it asks."""
    # The player is part of the request, so a kiosk's next player never gets the last one's answer.
    player = str(call.actor.player) if for_player else ""
    body = json.dumps(sent, sort_keys=True)
    return receipts.Claim(call.actor.caller, call.key, (request.path, player, body))


def _render(answer: Answer) -> bytes:
    return answer.model_dump_json().encode()


def _respond(content: bytes, status: int, *, repeat: bool = False) -> HttpResponse:
    headers = {"Cache-Control": "no-store"}
    if repeat:
        headers["Idempotent-Replay"] = "true"
    media_type = "application/json"
    if content.startswith(b'{"minimal":true'):  # A repeat has only the stored bytes to go by.
        media_type = MINIMAL_JSON
        headers["Preference-Applied"] = "return=minimal"
    return HttpResponse(content, status=status, content_type=media_type, headers=headers)
