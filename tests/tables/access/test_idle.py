"""How a player's sign-in ends, and what a screen that has missed its end is told."""

import pytest

from audit.log.kinds import EntryKind
from audit.models import Entry
from tables import tasks
from tables.access import tokens
from tables.streams import hub
from tables.streams.subscriptions import END, Subscription
from tests.support.floor import PIN


@pytest.fixture(autouse=True)
def limit(settings):
    settings.PLAYER_IDLE_SECONDS = 900


def signed_in(kiosk):
    return kiosk.get("me/")["player"] is not None


def sign_outs():
    return [entry.data for entry in Entry.objects.filter(kind=EntryKind.PLAYER_SIGNED_OUT)]


def test_polling_keeps_nobody_signed_in_but_a_command_or_a_touch_does(floor, wait):
    polling, touching, busy = floor.player(), floor.player(), floor.player()
    table = floor.table()
    wait(899)
    assert signed_in(polling)
    polling.get(table / "events")
    assert touching.post("kiosk/activity/") == {"player": touching.id}
    busy.post(table / "seats", amount=100)
    wait(2)
    assert [signed_in(kiosk) for kiosk in (polling, touching, busy)] == [False, True, True]


def test_a_late_command_does_not_revive_a_sign_in_and_a_pin_does(floor, wait):
    kiosk, table = floor.player(), floor.table()
    device = kiosk.get("me/")["device"]["id"]
    wait(901)
    assert kiosk.refused(table / "seats", amount=100) == "player_required"
    assert kiosk.post("kiosk/activity/") == {"player": None}
    assert sign_outs() == [{"player": kiosk.id, "device": device, "cause": "idle"}]
    kiosk.post("kiosk/sign-in/", card=kiosk.card, pin=PIN)
    assert signed_in(kiosk)


def test_a_sign_in_outlasts_the_limit_only_while_its_hand_is_in_play(
    floor, wait, django_assert_num_queries
):
    table = floor.electronic(2, clock_seconds=600)
    floor.supervisor.post(table / "pause")
    wait(901, fire=False)
    tasks.sign_out_idle_players()
    acting, other = table.kiosks[table.turn["seat"]], table.kiosks[3 - table.turn["seat"]]
    assert signed_in(other)
    with django_assert_num_queries(1):
        assert tokens.holder(acting.token, is_activity=True).player == acting.id
    floor.supervisor.post(table / "void", hand=table.view()["hand"]["number"], reason="A test.")
    assert [signed_in(acting), signed_in(other)] == [True, False]


def test_a_kiosk_that_is_switched_off_is_signed_out_by_the_sweep(floor, wait):
    left = floor.player()
    wait(901)
    floor.player()
    tasks.sign_out_idle_players()
    assert [entry["player"] for entry in sign_outs()] == [left.id]


def test_a_limit_of_zero_is_no_limit(floor, wait, settings):
    settings.PLAYER_IDLE_SECONDS = 0
    kiosk = floor.player()
    wait(50_000)
    assert signed_in(kiosk)


def test_an_open_stream_is_no_activity_and_ends_with_the_sign_in(floor, wait):
    kiosk, table = floor.player(), floor.table()
    stream = Subscription(table.id, kiosk.token, tokens.holder(kiosk.token), 0)
    told = []
    wait(899)
    hub._send_updates([stream], told.extend)
    wait(2)
    hub._send_updates([stream], told.extend)
    assert [events == END for _, events in told] == [False, True]


def test_a_screen_that_names_its_player_gets_nothing_of_the_next(floor):
    table, kiosk = floor.electronic(2), floor.player()
    old = {"Kiosk-Player": str(kiosk.id)}
    kiosk.send("get", f"tables/{table.id}/", headers=old).ok()
    kiosk.post("kiosk/sign-in/", card=table.kiosks[1].card, pin=PIN)
    for method, path in (
        ("get", "me/"),
        ("get", table / "events"),
        ("post", table / "seats/1/sit-out"),
        ("post", "kiosk/sign-out/"),
    ):
        assert kiosk.send(method, path, headers=old).body["code"] == "player_required"
    assert signed_in(kiosk)
    assert not table.seat(1)["sitting_out"]
