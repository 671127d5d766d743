"""The front of a web process: Django runs in a pool of threads, and all waiting happens here.

Django's own ASGI handler would more than halve the rate of commands. So this reads a body, hands
the request to the WSGI handler, and sends the answer. A slow upload, a slow download and an open
stream then hold neither a thread nor a database connection.

Actions have a small pool of their own. Reports and sign-ins then cannot crowd them out, and in a
burst they finish in turn, where many threads would share one interpreter and all finish late.
"""

import asyncio
import io
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar

from django.db import connections

from audit.problems import TOO_MANY
from tables.monitoring import heartbeat
from tables.streams.hub import MOST_STREAMS, Hub

from .problems import render

T = TypeVar("T")
Message: TypeAlias = Mapping[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]

UPLOAD_SECONDS = 30
_CHUNK_BYTES = 64 * 1024


class Gateway:
    def __init__(
        self, django: Callable[..., Any], threads: int, most_bytes: int, action_threads: int = 3
    ) -> None:
        self.django = django
        self.pool = ThreadPoolExecutor(threads, "request")
        self.action_pool = ThreadPoolExecutor(action_threads, "action")
        self.most_bytes = most_bytes
        self.hub = Hub()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif (body := await self._read(scope, receive)) is None:
            # The client has gone or stalled, and half a command must not run.
            await send({"type": "http.response.start", "status": 408, "headers": []})
            await send({"type": "http.response.body"})
        else:
            await self._answer(_environ(scope, body), receive, send)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        running = asyncio.gather(heartbeat.keep_beating(self._behind_requests), self.hub.watch())
        await send({"type": "lifespan.startup.complete"})
        await receive()
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
        await send({"type": "lifespan.shutdown.complete"})

    async def _behind_requests(self, work: Callable[[], None]) -> None:
        """The heartbeat waits in both queues, so it stops if either does."""
        await self._in_thread(lambda: None)
        await self._in_thread(work, self.action_pool)

    async def _read(self, scope: Message, receive: Receive) -> bytes | None:
        """One byte past the limit is enough for the body to be refused."""
        body, more = b"", scope["method"] not in ("GET", "HEAD")
        promised = int(dict(scope["headers"]).get(b"content-length", 0)) if more else 0
        with suppress(TimeoutError):
            async with asyncio.timeout(UPLOAD_SECONDS):
                while more and len(body) <= self.most_bytes:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return None
                    body, more = body + message.get("body", b""), message.get("more_body", False)
            return body if len(body) >= min(promised, self.most_bytes) else None
        return None

    async def _answer(self, environ: dict[str, Any], receive: Receive, send: Send) -> None:
        start: dict[str, Any] = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [(n.encode(), v.strip().encode("latin-1")) for n, v in headers]

        def run() -> Any:
            response = self.django(environ, start_response)
            if not response.streaming:
                response.close()
            return response

        is_action = environ["PATH_INFO"].endswith("/actions/")
        response = await self._in_thread(run, self.action_pool if is_action else None)
        subscription = getattr(response, "subscription", None)
        if subscription and not self.hub.make_room(subscription):
            subscription = None
            response = render(TOO_MANY(f"A token may follow {MOST_STREAMS} tables."))
            start_response(str(response.status_code), list(response.items()))
        if subscription:
            start["headers"] = [h for h in start["headers"] if h[0] != b"Content-Length"]
            chunks = self.hub.follow(subscription, response.content)
        elif response.streaming:
            chunks = self._pull(response)
        else:
            await send(start)
            await send({"type": "http.response.body", "body": response.content})
            return
        await send(start)
        await _until_hung_up(_pour(chunks, send), receive)

    async def _pull(self, response: Any) -> AsyncIterator[bytes]:
        chunks = iter(response)
        try:
            while chunk := await self._in_thread(lambda: _gather(chunks)):
                yield chunk
        finally:
            self.pool.submit(response.close)

    async def _in_thread(self, work: Callable[[], T], pool: Executor | None = None) -> T:
        def run() -> T:
            try:
                return work()
            finally:
                connections.close_all()

        return await asyncio.get_running_loop().run_in_executor(pool or self.pool, run)


def _gather(chunks: Iterator[bytes]) -> bytes:
    gathered = bytearray()
    for chunk in chunks:
        gathered += chunk
        if len(gathered) >= _CHUNK_BYTES:
            break
    return bytes(gathered)


async def _pour(chunks: AsyncIterator[bytes], send: Send) -> None:
    async for chunk in chunks:
        await send({"type": "http.response.body", "body": chunk, "more_body": True})
    await send({"type": "http.response.body"})


async def _until_hung_up(work: Awaitable[None], receive: Receive) -> None:
    async def hang_up() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    both = [asyncio.ensure_future(work), asyncio.ensure_future(hang_up())]
    try:
        done, _ = await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in both:
            task.cancel()


def _environ(scope: Message, body: bytes) -> dict[str, Any]:
    environ: dict[str, Any] = {}
    for name, value in scope["headers"]:
        if b"_" not in name:  # It would pass for a header that a proxy has set.
            key, text = "HTTP_" + name.decode().upper().replace("-", "_"), value.decode("latin-1")
            joint = "; " if key == "HTTP_COOKIE" else ","
            environ[key] = environ[key] + joint + text if key in environ else text
    kind = environ.pop("HTTP_CONTENT_TYPE", "")
    return environ | {
        # Django fails on some encoded parameters, and no route has a use for one.
        "CONTENT_TYPE": kind.partition(";")[0] if "*=" in kind else kind,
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
