"""Sending events to one receiver over HTTP. Nothing here touches the database.

It uses httpx's bare transport, which knows nothing of redirects, cookies or the environment's
proxies. It is asynchronous only so that one deadline can cover a whole attempt: a time-out on each
read would never end an answer that comes a byte at a time.
"""

import asyncio
import socket
import ssl
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from ipaddress import ip_address

import httpx
from django.utils import timezone

from ..feed.events import FeedEvent
from . import addresses, signing

ATTEMPT_SECONDS = 10.0
CONNECT_SECONDS = 3.0  # For each of a host's addresses.
TURN_SECONDS = 2.0  # After this no further attempt is begun, so that progress can be saved.
MOST_BYTES = 4096  # Of an answer's body, which is read only to keep the connection.


@dataclass
class Attempt:
    """What came of sending one event. With no ``error``, it was accepted."""

    event: FeedEvent
    at: datetime
    milliseconds: int = 0
    status: int | None = None
    error: str = ""
    retry_after: int = 0  # The seconds that the receiver asked for.


class _Refused(Exception):
    """The receiver's name stands for an address that nothing may be sent to."""


def send_in_order(url: str, key: bytes, events: Sequence[FeedEvent]) -> list[Attempt]:
    """Send events one by one, until one fails or the turn is over. Return each attempt."""

    async def send() -> list[Attempt]:
        attempts = []
        end = time.monotonic() + TURN_SECONDS
        async with httpx.AsyncHTTPTransport(verify=_tls(), trust_env=False) as transport:
            receiver = _Receiver(transport, httpx.URL(url), key)
            for event in events:
                attempts.append(await receiver.attempt(event))
                if attempts[-1].error or time.monotonic() > end:
                    break
        return attempts

    return asyncio.run(send())


def resolve(host: str) -> list[addresses.Address]:
    """Look up a host's addresses, in the order in which to try them."""
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return [ip_address(place[0]) for *_, place in found]


class _Receiver:
    """One receiver, for one turn. Its name is looked up once, and its connection is kept."""

    def __init__(self, transport: httpx.AsyncHTTPTransport, url: httpx.URL, key: bytes) -> None:
        self.transport = transport
        self.url = url
        self.key = key
        self.host = url.raw_host.decode()
        self.addresses: list[addresses.Address] = []

    async def attempt(self, event: FeedEvent) -> Attempt:
        """Send one event, within the deadline. The status alone decides whether it was accepted."""
        attempt = Attempt(event, timezone.now())
        began = time.monotonic()
        try:
            async with asyncio.timeout(ATTEMPT_SECONDS):
                response = await self._post(event)
                _note_answer(attempt, response)
                await _discard_body(response)
        except (_Refused, OSError, httpx.HTTPError) as error:
            if attempt.status is None:
                attempt.error = _in_words(error)
        attempt.milliseconds = round(1000 * (time.monotonic() - began))
        return attempt

    async def _post(self, event: FeedEvent) -> httpx.Response:
        """Post to the first of the host's addresses that takes a connection."""
        self.addresses = self.addresses or await asyncio.to_thread(resolve, self.host)
        for address in self.addresses:
            if reason := addresses.why_refused(address, self.url.scheme):
                raise _Refused(reason)
        while len(self.addresses) > 1:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await self._post_to(self.addresses[0], event)
            del self.addresses[0]
        return await self._post_to(self.addresses[0], event)

    async def _post_to(self, address: addresses.Address, event: FeedEvent) -> httpx.Response:
        """Post to the very address that was judged. The name serves only for TLS and ``Host``."""
        body = event.model_dump_json().encode()
        headers = signing.signed_headers(self.key, event.id, body) | {
            "Host": self.url.netloc.decode(),
            "Content-Type": "application/json",
            "User-Agent": "casino-tables",
        }
        request = httpx.Request(
            "POST",
            self.url.copy_with(host=str(address)),
            headers=headers,
            content=body,
            extensions={"sni_hostname": self.host, "timeout": {"connect": CONNECT_SECONDS}},
        )
        return await self.transport.handle_async_request(request)


def _note_answer(attempt: Attempt, response: httpx.Response) -> None:
    """Note an answer's status. Nothing else that a receiver says is ever stored or shown."""
    attempt.status = response.status_code
    if response.is_redirect:
        attempt.error = f"It answered {response.status_code}. Redirects are not followed."
    elif not response.is_success:
        attempt.error = f"It answered {response.status_code}."
    with suppress(ValueError):
        attempt.retry_after = int(response.headers.get("Retry-After", ""))


async def _discard_body(response: httpx.Response) -> None:
    """Read a short body to its end. A long one is cut off, with its connection."""
    try:
        async for _ in response.aiter_raw():
            if response.num_bytes_downloaded > MOST_BYTES:
                break
    finally:
        await response.aclose()


def _in_words(error: BaseException) -> str:
    """Say why there was no answer."""
    cause: BaseException | None = error
    while cause and not isinstance(cause, ssl.SSLCertVerificationError):
        cause = cause.__cause__ or cause.__context__
    if cause:
        return "Its TLS certificate is not trusted, has expired, or is for another name."
    match error:
        case _Refused():
            return str(error)
        case socket.gaierror():
            return "Its host's name was not found."
        case TimeoutError():
            return f"It did not answer within {ATTEMPT_SECONDS:g} seconds."
        case httpx.ConnectError() | httpx.ConnectTimeout():
            return "No connection could be made."
    return "It hung up, or did not answer in HTTP."


@cache
def _tls() -> ssl.SSLContext:
    """Return a context that trusts the machine's own authorities. It is slow to make."""
    return ssl.create_default_context()
