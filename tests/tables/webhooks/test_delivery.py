"""Webhooks get the feed, in order, whatever their receivers do."""

import re
import threading
from base64 import b64decode
from datetime import timedelta

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from standardwebhooks import Webhook as Verifier
from standardwebhooks import WebhookVerificationError

from audit.log import sealing
from audit.policy import bounds
from casino.embedded.children import spawn
from casino.embedded.service import commands
from casino.tasks import seal_and_deliver
from tables.models import Delivery, Webhook
from tables.webhooks import delivery
from tests.support.console import Console
from tests.support.database import dump, sql
from tests.support.feed import whole_feed
from tests.support.service import ROOT, environment, eventually


def deliver():
    sealing.seal_backlog()
    for sender in delivery.start_due():
        sender.join()


def senders():
    return [each.name for each in threading.enumerate() if each.name.startswith("webhook ")]


def log_of(floor, receiver):
    return floor.auditor.get(f"webhooks/{receiver.id}/deliveries/?limit=500")["results"]


def state_of(floor):
    return floor.auditor.get("webhooks/")["results"][0]


@pytest.mark.slow
def test_a_receiver_that_was_down_gets_every_event_in_order_from_a_real_worker(
    floor, receivers, postgres
):
    down = receivers().subscribe(floor.supervisor)
    healthy = receivers().come_up().subscribe(floor.supervisor)
    keys = ("SECRET_KEY", "CARD_KEY", "PIN_KEY", "SIGNING_KEY")
    env = environment(
        CASINO_DATA_DIR=str(postgres.path),
        CASINO_WEBHOOK_PRIVATE_NETWORKS="127.0.0.1",
        PYTHONPATH=str(ROOT),
        **{f"CASINO_{name}": getattr(settings, name) for name in keys},
    )
    processes = [spawn(commands("", 0)[name], env=env) for name in ("chores", "beat")]
    try:
        table = floor.electronic()
        table.play_hand("check", "call")
        eventually(lambda: len(log_of(floor, down)) >= 2)
        floor.supervisor.post(table / "pause")
        table.play_hand("fold")
        expected = whole_feed(floor.auditor)
        eventually(lambda: len(healthy.events) >= len(expected))
        down.answers = [204, 204, 503]
        down.come_up()
        eventually(lambda: state_of(floor)["position"] >= expected[-1]["position"])
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert [event["type"] for event in expected].count("hand.closed") == 2
    assert down.events == healthy.events == expected
    errors = [each["error"] for each in log_of(floor, down) if each["error"]]
    assert errors[:2] == ["No connection could be made."] * 2
    assert errors[-1] == "It answered 503."


def test_a_failed_event_is_retried_after_longer_and_longer_and_none_passes_it(
    floor, receivers, wait
):
    receiver = receivers().come_up().subscribe(floor.supervisor)
    receiver.answers = [204, 500, 404, lambda handler: handler.reply(429, Retry_After=60)]
    floor.live(2)
    deliver()
    for seconds in (2, 4, 60):
        tried = len(receiver.requests)
        wait(seconds - 1, fire=False)
        deliver()
        assert len(receiver.requests) == tried
        wait(1, fire=False)
        deliver()
        assert len(receiver.requests) > tried
    feed = whole_feed(floor.auditor)
    assert receiver.events == feed
    assert {each.headers["webhook-id"] for each in receiver.requests[1:5]} == {feed[1]["id"]}
    assert [each["status"] for each in log_of(floor, receiver)][:5] == [204, 500, 404, 429, 204]
    assert (state_of(floor)["failures"], state_of(floor)["retry_at"]) == (0, None)
    assert delivery.back_off(10**6) == delivery.back_off(1, 10**30) == timedelta(minutes=15)


def test_a_receiver_that_hangs_holds_up_nothing(floor, receivers):
    release = threading.Event()
    slow, quick = (receivers().come_up().subscribe(floor.supervisor) for _ in range(2))
    slow.answers = [lambda handler: release.wait(60)]
    table = floor.live(2)
    seal_and_deliver()
    eventually(lambda: slow.requests)
    try:
        floor.supervisor.post(table / "pause")
        feed = whole_feed(floor.auditor)
        eventually(lambda: seal_and_deliver() or len(quick.events) == len(feed))
        eventually(lambda: senders() == [f"webhook {slow.id}"])
        assert sql("SELECT query FROM pg_stat_activity WHERE state LIKE 'idle in %'") == []
        assert (len(slow.requests), log_of(floor, slow)) == (1, [])
        floor.supervisor.post(f"webhooks/{slow.id}/remove/")
    finally:
        release.set()
    eventually(lambda: not senders())
    assert quick.events == feed
    assert not Delivery.objects.filter(webhook=slow.id).exists()


def test_the_turn_of_a_sender_that_died_is_taken_again_and_its_late_word_is_ignored(
    floor, receivers, wait
):
    receiver = receivers().come_up().subscribe(floor.supervisor)
    floor.table()
    lost = delivery._lease(receiver.id)
    deliver()
    assert receiver.requests == []
    wait(delivery.LEASE.total_seconds() + 1, fire=False)
    deliver()
    delivery._save(lost, [], lost.position)
    deliver()
    assert receiver.events == whole_feed(floor.auditor) != []


def test_a_paused_webhook_misses_nothing_and_a_receiver_can_pause_its_own(floor, receivers):
    receiver = receivers().come_up().subscribe(floor.supervisor)
    assert floor.supervisor.post(f"webhooks/{receiver.id}/pause/")["paused"]
    floor.table()
    deliver()
    assert receiver.requests == []
    receiver.answers = [410]
    for is_paused in (True, False):
        floor.supervisor.post(f"webhooks/{receiver.id}/resume/")
        deliver()
        assert state_of(floor)["paused"] == is_paused
    assert receiver.events == whole_feed(floor.auditor) != []
    logged = [each["entry"] for each in floor.auditor.get("log/search/?kind=webhook")["results"]]
    assert [(each["kind"], each["actor"]["role"]) for each in logged][1:] == [
        ("webhook.paused", "supervisor"),
        ("webhook.resumed", "supervisor"),
        ("webhook.paused", "system"),
        ("webhook.resumed", "supervisor"),
    ]


def test_a_webhook_gets_its_types_from_its_position_and_keeps_a_short_log(
    floor, receivers, monkeypatch
):
    monkeypatch.setattr(delivery, "KEPT_DELIVERIES", 2)
    monkeypatch.setattr(delivery, "EVENTS_A_TURN", 2)
    floor.live(3)
    seated = whole_feed(floor.auditor, more="&types=seat.taken")
    past = receivers().come_up().subscribe(floor.supervisor, after=0, types=["seat.taken"])
    from_now = receivers().come_up().subscribe(floor.supervisor)
    deliver()
    assert (past.events, from_now.events, len(seated)) == (seated, [], 3)
    kept = [each["position"] for each in log_of(floor, past)]
    assert kept == [event["position"] for event in seated[1:]]


def test_a_secret_is_its_webhooks_alone_and_is_stored_encrypted(floor, receivers, settings):
    receiver = receivers().come_up()
    receiver.subscribe(floor.supervisor, url=f"{receiver.url}/private-path")
    other = receivers().come_up().subscribe(floor.supervisor)
    floor.table()
    deliver()
    with pytest.raises(WebhookVerificationError):
        Verifier(other.secret).verify(receiver.requests[0].body, receiver.requests[0].headers)
    written = receiver.secret.removeprefix("whsec_")
    assert b64decode(written) not in bytes(Webhook.objects.get(pk=receiver.id).secret)
    assert written not in str(dump()) + str(state_of(floor))
    assert "private-path" not in str(dump()["audit_entry"])

    floor.table()
    key, settings.CARD_KEY = settings.CARD_KEY, "another key"
    deliver()
    settings.CARD_KEY = key
    assert "another CASINO_CARD_KEY" in log_of(floor, receiver)[-1]["error"]


def test_a_bad_webhook_is_refused_with_its_cause(floor, monkeypatch):
    monkeypatch.setattr(bounds, "WEBHOOKS", bounds.Range(0, 1))
    sound = {"name": "Signs", "url": "https://receiver.invalid/"}
    floor.supervisor.post("webhooks/", **sound)
    for fields, cause in (
        ({}, "named 'Signs' already"),
        ({"name": "More"}, "Remove one first"),
        ({"url": "https://127.0.0.1/"}, "private address"),
        ({"after": 10**6}, "has reached only position"),
        ({"types": ["posting"]}, "not a valid choice"),
    ):
        assert cause in floor.supervisor.send("post", "webhooks/", sound | fields).body["detail"]
    assert Webhook.objects.count() == 1


def test_a_room_with_no_webhook_pays_one_query_and_starts_no_thread(database):
    with CaptureQueriesContext(connection) as queries:
        assert delivery.start_due() == []
    assert len(queries) == 1


def test_a_supervisor_runs_a_webhook_from_the_console(floor, receivers):
    console, receiver = Console(floor.supervisor), receivers().come_up()
    assert "must begin with https://" in console.send("webhooks/add/", name="A", url="ftp://a")
    told = console.send("webhooks/add/", name="<Signs>", url=receiver.url)
    receiver.secret = re.search(r"Shown once: (\S+)", told)[1]
    page = f"webhooks/{state_of(floor)['id']}/"
    receiver.answers = [500]
    floor.table()
    deliver()
    assert re.search(r"<Signs> .* Failed 1 time\..* It answered 500\.", console.read("webhooks/"))
    assert "Paused" in console.send(f"{page}pause/")
    console.send(f"{page}resume/")
    deliver()
    assert receiver.events == whole_feed(floor.auditor)
    assert re.search(r"Table created \d+ Accepted .* It answered 500", console.read(page))
    assert "There is no webhook" in console.send(f"{page}remove/")
