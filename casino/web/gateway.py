"""The front of a web process: Django runs in a pool of threads, and all waiting happens here.

Django's own ASGI handler would more than halve the rate of commands. So this reads a body, hands
the request to the WSGI handler, and sends the answer. A slow upload, a slow download and an open
stream then hold neither a thread nor a database connection.

A body is read only as far as a small limit. Past that, it goes on only at a route that takes a
file, and from a sender who may upload there.
"""

import asyncio
import io
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar

from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpResponse

from audit.problems import TOO_MANY, UNAVAILABLE
from tables.monitoring import heartbeat
from tables.streams.hub import MOST_STREAMS, Hub

from . import uploads
from .admission import Admission
from .cors import with_cors
from .lanes import Overloaded, in_thread
from .pages import is_page
from .problems import render, render_for

T = TypeVar("T")
Message: TypeAlias = Mapping[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]

UPLOAD_SECONDS = 30
FILE_SECONDS = 300  # For the rest of a file, once its sender is known.
_CHUNK_BYTES = 64 * 1024


class Gateway:
    """An ASGI application that runs Django's WSGI handler in threads, and serves streams."""

    def __init__(
        self, django: Callable[..., Any], threads: int, most_bytes: int, action_threads: int = 3
    ) -> None:
        self.django = django
        self.admission = Admission(threads, action_threads)
        self.pool = self.admission.others.pool
        self.action_pool = self.admission.actions.pool
        self.most_bytes = most_bytes
        self.hub = Hub()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._run_lifespan(receive, send)
            return
        try:
            await self._serve(scope, receive, send)
        except Overloaded:
            await _send_own(_overloaded(scope), scope, send)

    async def _serve(self, scope: Message, receive: Receive, send: Send) -> None:
        """Read a request's body, as far as it may go, and answer the request."""
        body = _Body(scope, receive)
        has_come = await body.read(self.most_bytes, UPLOAD_SECONDS)
        if has_come and body.has_more:
            allowed = await self.admission.others.run(
                lambda: uploads.allowance(_wsgi_environ(scope, b""))
            )
            if isinstance(allowed, HttpResponse):
                await _send_own(allowed, scope, send)
                return
            if allowed:
                has_come = await body.read(allowed, FILE_SECONDS)
        if has_come:
            await self._answer(_wsgi_environ(scope, body.take()), receive, send)
        else:
            # The client has gone or stalled, and half a command must not run.
            await _send_own(HttpResponse(status=408), scope, send)

    async def _run_lifespan(self, receive: Receive, send: Send) -> None:
        """Run the heartbeat and the streams' hub, from the server's startup to its shutdown."""
        await receive()
        running = asyncio.gather(
            heartbeat.keep_beating(self.admission.run_behind_requests),
            self.admission.keep_telling_clocks(),
            self.hub.watch(),
        )
        await send({"type": "lifespan.startup.complete"})
        await receive()
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
        await send({"type": "lifespan.shutdown.complete"})

    async def _answer(self, environ: dict[str, Any], receive: Receive, send: Send) -> None:
        """Run a request through Django, and send its answer, whole or as a stream."""
        start: dict[str, Any] = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.encode(), value.strip().encode("latin-1")) for name, value in headers
            ]

        def run() -> Any:
            environ["wsgi.input"].seek(0)  # It runs again if it finds its table locked.
            response = self.django(environ, start_response)
            if not response.streaming:
                response.close()
            return response

        response = await self.admission.run(environ, run)
        subscription = getattr(response, "subscription", None)
        if subscription and not self.hub.make_room(subscription):
            subscription = None
            refusal = TOO_MANY(f"A token may follow {MOST_STREAMS} tables.")
            response = with_cors(environ, render(refusal))
            start_response(str(response.status_code), list(response.items()))
        if subscription:
            start["headers"] = [
                (name, value) for name, value in start["headers"] if name != b"Content-Length"
            ]
            chunks = self.hub.follow(subscription, response.content)
        elif response.streaming:
            chunks = self._read_in_threads(response)
        else:
            await send(start)
            await send({"type": "http.response.body", "body": response.content})
            return
        await send(start)
        await _until_hung_up(_send_chunks(chunks, send), receive)

    async def _read_in_threads(self, response: Any) -> AsyncIterator[bytes]:
        """Yield a streaming response's content, holding a thread only while a block is made."""
        chunks = iter(response)
        try:
            while chunk := await in_thread(lambda: _next_block(chunks), self.pool):
                yield chunk
        finally:
            self.pool.submit(response.close)


class _Body:
    """A request's body, as far as it has been read."""

    def __init__(self, scope: Message, receive: Receive) -> None:
        self.receive = receive
        self.content = bytearray()
        self.has_more = scope["method"] not in ("GET", "HEAD")
        self.promised = 0
        if self.has_more:
            self.promised = int(dict(scope["headers"]).get(b"content-length", 0))

    async def read(self, most_bytes: int, seconds: float) -> bool:
        """Read on, and return false if the client hangs up or stalls.

        Reading stops past the limit: one byte more is enough for the body to be refused.
        """
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.has_more and len(self.content) <= most_bytes:
                    message = await self.receive()
                    if message["type"] == "http.disconnect":
                        return False
                    self.content += message.get("body", b"")
                    self.has_more = message.get("more_body", False)
            return self.has_more or len(self.content) >= self.promised
        return False

    def take(self) -> bytes:
        """Return what was read, and keep no copy of it."""
        content = bytes(self.content)
        self.content.clear()
        return content


def _overloaded(scope: Message) -> HttpResponse:
    """Make the answer to a request that was not begun."""
    request = WSGIRequest(_wsgi_environ(scope, b""))
    what_to_do = "Reload the page." if is_page(request) else "Try again, with the same key."
    response = render_for(request, UNAVAILABLE(f"The service is too busy. {what_to_do}"))
    response["Content-Length"] = len(response.content)
    return response


async def _send_own(response: HttpResponse, scope: Message, send: Send) -> None:
    """Send an answer that the gateway has made without Django."""
    response = with_cors(_wsgi_environ(scope, b""), response)
    headers = [(name.encode(), value.encode("latin-1")) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})


def _next_block(chunks: Iterator[bytes]) -> bytes:
    """Join chunks until they are worth sending. The block is empty when none are left."""
    gathered = bytearray()
    for chunk in chunks:
        gathered += chunk
        if len(gathered) >= _CHUNK_BYTES:
            break
    return bytes(gathered)


async def _send_chunks(chunks: AsyncIterator[bytes], send: Send) -> None:
    async for chunk in chunks:
        await send({"type": "http.response.body", "body": chunk, "more_body": True})
    await send({"type": "http.response.body"})


async def _until_hung_up(work: Awaitable[None], receive: Receive) -> None:
    """Await the work, and cancel it if the client disconnects first."""

    async def wait_for_disconnect() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    both = [asyncio.ensure_future(work), asyncio.ensure_future(wait_for_disconnect())]
    try:
        done, _ = await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in both:
            task.cancel()


def _wsgi_environ(scope: Message, body: bytes) -> dict[str, Any]:
    """Translate an ASGI scope and its body into a WSGI environment."""
    environ: dict[str, Any] = {}
    for name, value in scope["headers"]:
        if b"_" in name:  # It would pass for a header that a proxy has set.
            continue
        key = "HTTP_" + name.decode().upper().replace("-", "_")
        text = value.decode("latin-1")
        if key in environ:
            separator = "; " if key == "HTTP_COOKIE" else ","
            text = environ[key] + separator + text
        environ[key] = text
    content_type = environ.pop("HTTP_CONTENT_TYPE", "")
    if "*=" in content_type:
        # Django fails on some encoded parameters, and no route has a use for one.
        content_type = content_type.partition(";")[0]
    return environ | {
        "CONTENT_TYPE": content_type,
        "CONTENT_LENGTH": str(len(body)),
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": scope["client"][0],
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
    }
