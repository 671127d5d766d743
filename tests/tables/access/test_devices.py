from tests.support.database import dump
from tests.support.floor import PIN, Caller


def enrol(floor, code, key):
    return floor.anonymous.send("post", "devices/enrol/", {"code": code}, key)


def test_a_code_works_once_and_a_repeat_replaces_the_token(floor):
    code = floor.supervisor.post("devices/", name="Kiosk")["code"]
    lost = enrol(floor, code, "k").ok()["token"]
    token = enrol(floor, code.lower().replace("-", " "), "k").ok()["token"]
    assert enrol(floor, code, "another").body["code"] == "bad_enrolment_code"
    assert Caller(floor.transport, lost).send("get", "me/").status == 401
    assert Caller(floor.transport, token).get("me/")["role"] == "kiosk"
    stored = str(dump())
    for secret in (token, code, code.replace("-", "")):  # A code is looked up without its dashes.
        assert secret not in stored


def test_a_code_expires(floor, wait):
    code = floor.supervisor.post("devices/", name="Kiosk")["code"]
    wait(3601)
    assert enrol(floor, code, "k").status == 401


def test_a_revoked_kiosk_is_shut_out(floor):
    kiosk = floor.device()
    floor.supervisor.post(f"devices/{kiosk.id}/revoke/")
    assert kiosk.send("get", "me/").status == 401


def test_a_player_is_signed_in_at_one_kiosk_at_a_time(floor):
    first, second, table = floor.player(), floor.device(), floor.table()
    second.post("kiosk/sign-in/", card=first.card, pin=PIN)
    assert first.refused(table / "seats", amount=100) == "player_required"
    assert second.post(table / "seats", amount=100)["your_seat"] == 1
    second.post("kiosk/sign-out/")
    assert second.get("me/")["player"] is None


def test_one_call_gives_a_rebooted_kiosk_its_player_seat_and_turn(floor):
    table = floor.electronic()
    seat = table.turn["seat"]
    me = table.kiosks[seat].get("me/")
    (view,) = me["tables"]
    assert (me["player"]["id"], view["your_seat"]) == (table.kiosks[seat].id, seat)
    assert [choice["action"] for choice in view["turns"][0]["actions"]] == ["fold", "call", "raise"]


def test_a_strangers_wrong_pin_signs_the_last_player_out(floor):
    kiosk, stranger = floor.player(), floor.player()
    assert kiosk.refused("kiosk/sign-in/", card=stranger.card, pin="9999") == "wrong_pin"
    assert kiosk.get("me/")["player"] is None
    assert stranger.get("me/")["player"]["id"] == stranger.id
