import asyncio
import socket
import threading
from contextlib import ExitStack
from itertools import takewhile

from django.http import HttpResponse

from audit.actors import ANONYMOUS
from casino.web import gateway
from tables.streams.hub import MOST_STREAMS, Hub
from tables.streams.subscriptions import Subscription
from tests.support.console import Console
from tests.support.events import read_events
from tests.support.floor import PIN


def test_a_chunked_body_is_read_like_any_other(demo):
    player = demo.floor.player(deposit=0)
    headers = {
        "Authorization": f"Bearer {demo.floor.cashier.token}",
        "Content-Type": "application/json; a*=nope''%41",
        "Accept": "application/problem+json",
    }

    def deposit(key, *chunks):
        path = f"/api/v1/players/{player.id}/deposits/"
        return demo.http.post(
            path, content=iter(chunks), headers=headers | {"Idempotency-Key": key}
        )

    assert deposit(f"{player.id}-1", b'{"amo', b'unt": 7}').json()["balance"] == 7
    assert deposit(f"{player.id}-2", b'{"amount": 7}', b" " * 70_000).status_code == 413


def answer_to(*messages, length=b"20"):
    """What the gateway sends for these messages. It has no Django, so it cannot run a command."""
    sent, waiting = [], list(messages)

    async def receive():
        return waiting.pop(0) if waiting else await asyncio.Future()

    async def send(message):
        sent.append(message)

    address = ("127.0.0.1", 80)
    scope = {"type": "http", "method": "POST", "headers": [(b"content-length", length)]}
    scope |= {"path": "/", "query_string": b"", "client": address, "server": address}
    scope |= {"http_version": "1.1", "scheme": "http"}
    asyncio.run(gateway.Gateway(None, threads=1, most_bytes=100)(scope, receive, send))
    return sent[0]["status"]


def test_a_body_that_stops_short_or_stalls_runs_no_command(monkeypatch):
    monkeypatch.setattr(gateway, "UPLOAD_SECONDS", 0.01)
    half = {"type": "http.request", "body": b"{}", "more_body": True}
    assert answer_to(half, {"type": "http.disconnect"}) == 408
    assert answer_to(half | {"more_body": False}) == 408
    assert answer_to(half) == 408


def bytes_taken(path, headers, offered=40):
    """How much the gateway passes on, of a body of so many hundred bytes."""
    waiting = [{"type": "http.request", "body": bytes(100), "more_body": True}] * offered
    waiting.append({"type": "http.request"})
    taken = []

    def django(environ, start_response):
        taken.append(len(environ["wsgi.input"].read()))
        start_response("200 OK", [])
        return HttpResponse()

    async def receive():
        return waiting.pop(0)

    address = ("127.0.0.1", 80)
    scope = {"type": "http", "method": "POST", "path": path, "query_string": b""}
    scope |= {"client": address, "server": address, "http_version": "1.1", "scheme": "http"}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    front = gateway.Gateway(django, threads=1, most_bytes=150)
    asyncio.run(front(scope, receive, lambda message: asyncio.sleep(0)))
    return sum(taken)


def test_a_large_body_is_read_only_at_an_upload_and_from_one_who_may_upload(floor):
    def token(caller):
        return {"authorization": f"Bearer {caller.token}"}

    def cookie(caller):
        return {"cookie": f"sessionid={Console(caller).client.cookies['sessionid'].value}"}

    for path, proof in (("/api/v1/imports/", token), ("/admin/players/import/", cookie)):
        assert bytes_taken(path, proof(floor.cashier)) == 4000
        assert bytes_taken(path, proof(floor.auditor)) == 200
        assert bytes_taken(path, {}) == 200
    assert bytes_taken("/api/v1/imports/", {"authorization": "Bearer expired"}) == 0
    assert bytes_taken("/api/v1/players/", token(floor.cashier)) == 200
    assert bytes_taken("/nowhere/", token(floor.cashier)) == 200


def test_stalled_uploads_hold_no_thread(demo):
    with ExitStack() as stack:
        for _ in range(60):
            stalled = stack.enter_context(socket.create_connection(("127.0.0.1", demo.port)))
            stalled.sendall(
                b"POST /healthz HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"
            )
        assert demo.floor.supervisor.get("me/")["role"] == "supervisor"


def test_a_stream_follows_the_table_resumes_and_ends_with_its_token(demo):
    table = demo.floor.electronic(2, clock_seconds=600)
    watcher, start = demo.floor.device(), table.view()["last_event_id"]

    def follow(**headers):
        headers["Authorization"] = f"Bearer {watcher.token}"
        return demo.http.stream("GET", f"/api/v1/{table / 'events'}", headers=headers)

    def until(events, name):
        return [*takewhile(lambda event: event.name != name, events)]

    with follow() as response:
        events = read_events(response.iter_lines())
        assert until(events, "table") == []
        table.act("call")
        seen = until(events, "table")
    missed = table.act("check")
    with follow(**{"Last-Event-ID": str(seen[-1].id)}) as response:
        events = read_events(response.iter_lines())
        seen += until(events, "table")
        assert [event.id for event in seen] == list(range(start + 1, missed["last_event_id"] + 1))
        assert next(events).name == "heartbeat"
        demo.floor.supervisor.post(f"devices/{watcher.id}/revoke/")
        table.act("check")
        assert [event.name for event in events if event.name != "heartbeat"] == ["end"]


def test_a_stream_ends_when_another_player_takes_the_kiosk(demo):
    table, stranger = demo.floor.electronic(2, clock_seconds=600), demo.floor.player()
    kiosk = table.kiosks[1]
    headers = {"Authorization": f"Bearer {kiosk.token}"}
    with demo.http.stream("GET", f"/api/v1/{table / 'events'}", headers=headers) as response:
        events = read_events(response.iter_lines())
        assert next(events).data["your_seat"] == 1
        kiosk.post("kiosk/sign-in/", card=stranger.card, pin=PIN)
        assert [event.name for event in events if event.name != "heartbeat"] == ["end"]


def test_a_token_has_a_limit_of_streams_and_a_reconnection_replaces_its_old_one():
    hub = Hub()
    streams = [Subscription(table, "token", ANONYMOUS, 0) for table in range(MOST_STREAMS)]
    hub.queues = {stream: asyncio.Queue() for stream in streams}
    assert not hub.make_room(Subscription(MOST_STREAMS, "token", ANONYMOUS, 0))
    assert hub.make_room(Subscription(MOST_STREAMS, "another", ANONYMOUS, 0))
    assert hub.make_room(Subscription(0, "token", ANONYMOUS, 0))
    assert list(hub.queues) == streams[1:]


def test_slow_requests_cannot_hold_up_an_action():
    release, answered = threading.Event(), []

    def django(environ, start_response):
        if environ["PATH_INFO"].endswith("/actions/"):
            answered.append("action")
            release.set()
        else:
            answered.append("report" if release.wait(30) else "gave up")
        start_response("200 OK", [])
        return HttpResponse()

    async def ask(front, path):
        address = ("127.0.0.1", 80)
        scope = {"type": "http", "method": "GET", "path": path, "query_string": b"", "headers": []}
        scope |= {"client": address, "server": address, "http_version": "1.1", "scheme": "http"}
        await front(scope, None, lambda message: asyncio.sleep(0))

    async def crowd():
        front = gateway.Gateway(django, threads=1, most_bytes=100)
        paths = ("figures/", "figures/", "tables/1/actions/")
        await asyncio.gather(*(ask(front, f"/api/v1/{path}") for path in paths))

    asyncio.run(crowd())
    assert answered == ["action", "report", "report"]
