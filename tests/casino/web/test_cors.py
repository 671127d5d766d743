"""A page from a listed origin can read every answer of the public API, and nothing else."""

import asyncio

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.handlers.wsgi import WSGIHandler

from casino.operations.networks import read_origins
from casino.web import gateway
from tests.support import contract
from tests.support.floor import client

ORIGIN = "https://kiosk.example"
ALLOWS = "access-control-allow-origin"


@pytest.fixture(autouse=True)
def _listed(settings):
    settings.CORS_ALLOWED_ORIGINS = [ORIGIN]


def preflight(path, origin=ORIGIN):
    headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
    return client().options(path, headers=headers)


def test_a_preflight_allows_the_apis_own_headers_and_no_cookie():
    answer = preflight("/api/v1/tables/1/actions/")
    assert (answer.status_code, answer[ALLOWS]) == (200, ORIGIN)
    for name in (
        "Authorization",
        "Content-Type",
        "Idempotency-Key",
        "Last-Event-ID",
        "If-None-Match",
    ):
        assert name in answer["access-control-allow-headers"]
    assert "access-control-allow-credentials" not in answer


def test_every_header_that_the_schema_names_is_allowed(settings):
    named = {
        parameter["name"]
        for operations in contract.schema()["paths"].values()
        for operation in operations.values()
        for parameter in operation.get("parameters", ())
        if parameter["in"] == "header"
    }
    assert {"Idempotency-Key"} < named <= set(settings.CORS_ALLOW_HEADERS)


@pytest.mark.parametrize(
    ("path", "origin"),
    [
        ("/api/v1/me/", "https://kiosk.example.invalid"),
        ("/api/v1/me/", "http://kiosk.example"),
        ("/api/v1/me/", "null"),
        ("/admin/api/me/", ORIGIN),
        ("/admin/login/", ORIGIN),
    ],
)
def test_another_origin_and_the_console_get_no_permission(path, origin):
    assert ALLOWS not in preflight(path, origin)


def head_of(front, method, path, token="", body=None):
    """The status and headers that the gateway sends. The client hangs up after its body."""
    waiting, sent = [body] if body else [], []

    async def receive():
        return waiting.pop() if waiting else {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    headers = {"origin": ORIGIN, "host": "testserver", "content-type": "application/json"}
    headers |= {"authorization": f"Bearer {token}", "idempotency-key": "1"}
    address = ("127.0.0.1", 80)
    scope = {"type": "http", "method": method, "path": f"/api/v1/{path}", "query_string": b""}
    scope |= {"client": address, "server": address, "http_version": "1.1", "scheme": "http"}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    asyncio.run(front(scope, receive, send))
    return sent[0]["status"], {name.decode(): value.decode() for name, value in sent[0]["headers"]}


def test_what_the_gateway_answers_itself_can_be_read_too(floor, monkeypatch):
    front = gateway.Gateway(WSGIHandler(), threads=1, most_bytes=64 * 1024)
    token, stream = floor.supervisor.token, floor.table() / "events"
    large = {"type": "http.request", "body": b" " * 70_000, "more_body": True}
    answers = [
        head_of(front, "GET", stream, token),
        head_of(front, "POST", "tables/", token, large),
        head_of(front, "POST", "imports/", "expired", large),
        head_of(front, "POST", "tables/", token),
    ]
    monkeypatch.setattr(front.hub, "make_room", lambda subscription: False)
    answers.append(head_of(front, "GET", stream, token))
    assert [status for status, _ in answers] == [200, 413, 401, 408, 429]
    for _, headers in answers:
        assert headers[ALLOWS] == ORIGIN
        for name in ("ETag", "Retry-After", "Idempotent-Replay"):
            assert name in headers["access-control-expose-headers"]


def test_the_setting_is_read_as_browsers_write_origins():
    listed = [" HTTPS://Kiosk.example:443/", "http://localhost:5173", "app://kiosk"]
    assert read_origins(listed) == [ORIGIN, "http://localhost:5173", "app://kiosk"]
    for wrong in ("*", "null", "kiosk.example", "https://*.example", "https://kiosk.example/app"):
        with pytest.raises(ImproperlyConfigured, match="CASINO_CORS_ORIGINS has"):
            read_origins([wrong])
