"""One request to a witness, bounded in time and size, and what its answer means."""

import asyncio
import re
import ssl
from functools import cache
from http import HTTPStatus
from typing import NoReturn

import httpx

from ..log.proof.cosigning import Cosigned, Witness, WrongCosignature
from ..log.proof.witness_protocol import MOST_BYTES, ROUTE, SIZE_TYPE, AddCheckpoint

TIMEOUT_SECONDS = 8.0  # For the whole exchange, however slowly the answer comes.


class NotCosigned(Exception):
    """The witness gave no cosignature, for a reason that says nothing against the log."""


class Inconsistent(Exception):
    """The witness holds a history that the checkpoint did not grow from."""


class HoldsAnotherSize(Exception):
    """The witness needs a proof from another size than it was given one from."""

    def __init__(self, size: int) -> None:
        self.size = size


def add_checkpoint(witness: Witness, request: AddCheckpoint) -> Cosigned:
    """Ask a witness to cosign, and return its cosignature, checked. Or raise one of the above."""
    try:
        response, body = asyncio.run(_post(witness.url + ROUTE, bytes(request)))
    except TimeoutError:
        raise NotCosigned("it does not answer in time") from None
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        raise NotCosigned(f"it cannot be reached ({str(error) or 'the line was cut'})") from None
    if response.status_code != HTTPStatus.OK:
        _raise_refusal(response, body, request)
    return _cosignature_in(body, witness, request)


def _raise_refusal(response: httpx.Response, body: str, request: AddCheckpoint) -> NoReturn:
    match response.status_code:
        case HTTPStatus.CONFLICT if response.headers.get("Content-Type", "").startswith(SIZE_TYPE):
            if not re.fullmatch(r"[0-9]{1,20}\n?", body):
                raise NotCosigned("it does not say what size it holds")
            if int(body) != request.old:
                raise HoldsAnotherSize(int(body))
            raise Inconsistent
        case HTTPStatus.CONFLICT if request.old == request.checkpoint.size:
            raise Inconsistent
        case HTTPStatus.UNPROCESSABLE_ENTITY:
            raise Inconsistent
        case HTTPStatus.NOT_FOUND:
            name = request.checkpoint.origin
            raise NotCosigned(f"it follows no log named {name}, or its URL is wrong")
        case HTTPStatus.FORBIDDEN:
            raise NotCosigned("it has not been given the log's present public key")
    raise NotCosigned(f"it answers with status {response.status_code}")


def _cosignature_in(body: str, witness: Witness, request: AddCheckpoint) -> Cosigned:
    try:
        cosigned = witness.key.cosigned(request.checkpoint.note + body)
    except WrongCosignature:
        cosigned = None
    if cosigned is None:
        raise NotCosigned("its answer has no cosignature by the key in CASINO_WITNESSES")
    return cosigned


async def _post(url: str, content: bytes) -> tuple[httpx.Response, str]:
    headers = {"Accept-Encoding": "identity"}
    body = b""
    async with (
        asyncio.timeout(TIMEOUT_SECONDS),
        httpx.AsyncClient(verify=_tls(), trust_env=False, timeout=None) as client,  # noqa: S113
        client.stream("POST", url, content=content, headers=headers) as response,
    ):
        async for chunk in response.aiter_raw():
            body += chunk
            if len(body) > MOST_BYTES:
                raise NotCosigned("its answer is too long")
    return response, body.decode(errors="replace")


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
