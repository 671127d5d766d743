"""A web process's front, with the real Django behind it, at a locked table and under overload."""

import asyncio
import threading
import uuid
from contextlib import asynccontextmanager
from functools import cache

import httpx
import pytest
from django.core.handlers.wsgi import WSGIHandler

from casino.web import admission, lanes
from casino.web.gateway import Gateway
from tables.monitoring import heartbeat
from tests.support.database import holding_lock

THREADS = 2
django = cache(WSGIHandler)


class Front:
    def __init__(self):
        self.gateway = Gateway(django(), THREADS, most_bytes=10_000, action_threads=THREADS)
        self.admission = self.gateway.admission
        transport = httpx.ASGITransport(self.gateway)
        self.http = httpx.AsyncClient(transport=transport, base_url="http://testserver")

    def send(self, caller, path, body=None, key=None):
        """Start a request, and return its task."""
        headers = {"Authorization": f"Bearer {caller.token}"}
        headers["Idempotency-Key"] = key or str(uuid.uuid4())
        method = "GET" if body is None else "POST"
        request = self.http.request(method, f"/api/v1/{path}", json=body, headers=headers)
        return asyncio.create_task(request)

    def call(self, table, turn, key=None):
        body = {"turn": turn["id"], "action": "call"}
        return self.send(table.kiosks[turn["seat"]], table / "actions", body, key)

    @asynccontextmanager
    async def stuck(self, waiting=0):
        """Fill the action threads, and so many places in their queue."""
        go_on = threading.Event()
        jobs = [self.admission.actions.run(go_on.wait) for _ in range(THREADS + waiting)]
        running = asyncio.gather(*jobs)
        await asyncio.sleep(0)
        try:
            yield
        finally:
            go_on.set()
            await running

    def run(self, scenario):
        """Run a scenario, and return once the clocks have been told whom it held up."""

        async def run():
            await scenario()
            await self.admission.tell_clocks()

        asyncio.run(asyncio.wait_for(run(), 60))


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


@pytest.fixture
def front(floor):
    return Front()


def is_unavailable(response):
    return (response.json()["code"], response.headers["Retry-After"]) == ("unavailable", "1")


def test_a_locked_table_holds_up_no_other_and_its_command_acts_once_when_it_is_free(floor, front):
    locked, other = floor.electronic(2), floor.electronic(2)
    turn, other_turn, version = locked.turn, other.turn, locked.view()["version"]

    async def scenario():
        with holding_lock(locked.id):
            retries = [front.call(locked, turn, key="k") for _ in range(7)]
            await until(lambda: front.admission.held_up)
            assert (await front.call(other, other_turn)).status_code == 200
            assert not any(retry.done() for retry in retries)
        answers = await asyncio.gather(*retries)
        assert {answer.json()["version"] for answer in answers} == {version + 1}
        assert sum("Idempotent-Replay" not in answer.headers for answer in answers) == 1

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(admission, "LOCK_SECONDS", 60)
        front.run(scenario)


def test_nobody_is_folded_for_a_locked_table(floor, front, wait, monkeypatch, caplog):
    monkeypatch.setattr(admission, "LOCK_SECONDS", 0.05)
    locked, other = floor.electronic(3), floor.electronic(3)
    turn, other_turn = locked.turn, other.turn
    wait(1)

    async def scenario():
        with holding_lock(locked.id):
            assert is_unavailable(await front.call(locked, turn))

    front.run(scenario)
    assert f"Table {locked.id} has been locked" in caplog.text
    assert heartbeat.tables_held_up() == 1
    wait(90)
    assert locked.turn["id"] == turn["id"]
    assert other.turn["id"] != other_turn["id"]
    wait(90)  # The new clock has had no such trouble.
    assert locked.turn["id"] != turn["id"]


def test_overload_refuses_reads_before_actions_and_folds_nobody(floor, front, wait, caplog):
    polled, played, quiet = (floor.electronic(2) for _ in range(3))
    turns = {table.id: table.turn for table in (polled, played, quiet)}
    wait(1)

    async def scenario():
        most = admission.MOST_WAITING_ACTIONS
        async with front.stuck(waiting=admission.READS_REFUSED_AT):
            assert is_unavailable(await front.send(polled.kiosks[1], f"tables/{polled.id}/"))
            assert (await front.http.get("/healthz")).status_code == 200
            assert "Reload the page" in (await front.http.get("/admin/")).text
        async with front.stuck(waiting=most):
            assert is_unavailable(await front.call(played, turns[played.id]))
        assert (await front.send(polled.kiosks[1], f"tables/{polled.id}/")).status_code == 200

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lanes, "LONGEST_WAIT", 60)
        front.run(scenario)
    assert "Too busy" in caplog.text
    wait(90)
    assert [table.turn["id"] == turns[table.id]["id"] for table in (polled, played)] == [True] * 2
    assert quiet.turn is None or quiet.turn["id"] != turns[quiet.id]["id"]


def test_an_action_that_gets_no_thread_in_time_is_refused_and_never_made(floor, front, monkeypatch):
    monkeypatch.setattr(lanes, "LONGEST_WAIT", 0.05)
    table = floor.electronic(2)
    turn = table.turn

    async def scenario():
        async with front.stuck():
            assert is_unavailable(await front.call(table, turn))

    front.run(scenario)
    front.admission.actions.pool.shutdown()
    assert table.turn["id"] == turn["id"]
