"""The witness's one route, as an ASGI application. A body is bounded in size and in time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

from audit.log.proof.witness_protocol import MOST_BYTES, ROUTE

from ..embedded.data_dir import DataDir
from ..errors import Failure
from .judging import Reply, add_checkpoint

BODY_SECONDS = 10

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]

logger = logging.getLogger(__name__)


async def application(
    scope: Message, receive: Receive, send: Callable[[Message], Awaitable[None]]
) -> None:
    """Answer one request, for the witness in the data directory."""
    reply = await _answer(scope, receive)
    headers = [(b"content-type", reply.content_type.encode())]
    if reply.status == HTTPStatus.METHOD_NOT_ALLOWED:
        headers.append((b"allow", b"POST"))
    await send({"type": "http.response.start", "status": int(reply.status), "headers": headers})
    await send({"type": "http.response.body", "body": reply.text.encode()})


async def _answer(scope: Message, receive: Receive) -> Reply:
    if scope["path"] != ROUTE:
        return Reply(HTTPStatus.NOT_FOUND, f"This witness has one route: POST {ROUTE}\n")
    if scope["method"] != "POST":
        return Reply(HTTPStatus.METHOD_NOT_ALLOWED, "This route takes POST.\n")
    try:
        body = await asyncio.wait_for(_read_body(receive), BODY_SECONDS)
    except TimeoutError:
        return Reply(HTTPStatus.REQUEST_TIMEOUT, "The body came too slowly.\n")
    if len(body) > MOST_BYTES:
        return Reply(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"Send {MOST_BYTES} bytes at most.\n")
    try:
        return await asyncio.to_thread(add_checkpoint, DataDir.from_environment().path, body)
    except Failure as failure:
        logger.error("%s", failure)
        return Reply(HTTPStatus.SERVICE_UNAVAILABLE, "The witness cannot use its file.\n")


async def _read_body(receive: Receive) -> bytes:
    """Read a request's body, stopping once it is past the limit."""
    body = b""
    while len(body) <= MOST_BYTES:
        message = await receive()
        body += message.get("body", b"")
        if not message.get("more_body"):
            break
    return body
