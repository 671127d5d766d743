import json
import zlib
from datetime import timedelta

import pytest
from django.utils import timezone

from audit import crypto, receipts
from audit.api import endpoint
from audit.models import Receipt
from tests.support.floor import PIN


@pytest.fixture
def player(floor):
    return floor.player(deposit=100)


def test_a_repeat_gets_the_first_answer_and_does_nothing(floor, player):
    path = f"players/{player.id}/deposits/"
    first = floor.cashier.send("post", path, {"amount": 5}, key="k")
    floor.cashier.post(path, amount=1)
    again = floor.cashier.send("post", path, b'{ "amount" : 5 }', key="k")
    assert (again.body, again.headers["Idempotent-Replay"]) == (first.body, "true")
    assert "Idempotent-Replay" not in first.headers
    assert player.balance == 106


@pytest.mark.parametrize(("route", "amount"), [("deposits", 6), ("withdrawals", 5)])
def test_another_request_with_the_same_key_is_refused(floor, player, route, amount):
    floor.cashier.send("post", f"players/{player.id}/deposits/", {"amount": 5}, key="k")
    reply = floor.cashier.send("post", f"players/{player.id}/{route}/", {"amount": amount}, key="k")
    assert (reply.status, reply.body["code"]) == (422, "idempotency_key_reused")
    assert player.balance == 105


def test_a_refusal_is_not_stored(floor, player):
    path = f"players/{player.id}/withdrawals/"
    assert floor.cashier.send("post", path, {"amount": 150}, key="k").status == 409
    floor.cashier.post(f"players/{player.id}/deposits/", amount=50)
    assert floor.cashier.send("post", path, {"amount": 150}, key="k").ok()["balance"] == 0


def test_a_key_belongs_to_its_caller(floor, player):
    for cashier in (floor.cashier, floor.hire("cashier")):
        cashier.send("post", f"players/{player.id}/deposits/", {"amount": 5}, key="k").ok()
    assert player.balance == 110


def test_a_kiosks_next_player_never_gets_the_last_ones_answer(floor, player):
    table, other = floor.table(), floor.player()
    player.send("post", table / "seats", {"amount": 50}, key="k").ok()
    player.post("kiosk/sign-in/", card=other.card, pin=PIN)
    assert player.send("post", table / "seats", {"amount": 50}, key="k").status == 422


@pytest.mark.parametrize("key", ["", "two words", "x" * 201, "clé"])
def test_a_command_needs_a_usable_key(floor, key):
    reply = floor.cashier.send(
        "post", "redemptions/", {"amount": 5}, headers={"Idempotency-Key": key}
    )
    assert reply.body["code"] == "idempotency_key_required"


def test_receipts_expire_after_a_week(floor, player):
    old = Receipt.objects.first()
    Receipt.objects.update(created_at=timezone.now() - timedelta(days=6, hours=23))
    Receipt.objects.filter(pk=old.pk).update(created_at=timezone.now() - timedelta(days=7, hours=1))
    before = set(Receipt.objects.all())
    receipts.discard_expired()
    assert before - set(Receipt.objects.all()) == {old}


def test_encrypted_data_opens_only_in_its_own_place_under_its_own_key(settings):
    stored = crypto.encrypt(b"AsKd", "hand 1")
    assert crypto.decrypt(stored, "hand 1") == b"AsKd"
    with pytest.raises(crypto.WrongKey, match="altered"):
        crypto.decrypt(stored, "hand 2")
    settings.CARD_KEY = "another"
    with pytest.raises(crypto.WrongKey, match="another CASINO_CARD_KEY"):
        crypto.decrypt(stored, "hand 1")


@pytest.mark.parametrize(
    "keys", [('"k"', "k"), ("k", '"k"'), (r'"a\"b\\"', 'a"b\\'), ('"a b"',) * 2]
)
def test_a_key_in_quotes_is_the_same_key(floor, player, keys):
    path = f"players/{player.id}/deposits/"
    first, again = (floor.cashier.send("post", path, {"amount": 5}, key=key) for key in keys)
    assert (again.ok(), again.headers["Idempotent-Replay"]) == (first.body, "true")
    assert player.balance == 105


def test_a_key_that_an_earlier_release_stored_in_quotes_still_replays(floor, player, monkeypatch):
    path = f"players/{player.id}/deposits/"
    with monkeypatch.context() as earlier:
        earlier.setattr(endpoint, "_idempotency_key", lambda request: '"k"')
        first = floor.cashier.send("post", path, {"amount": 5}).ok()
    for key in ('"k"', "k"):
        assert floor.cashier.send("post", path, {"amount": 5}, key=key).ok() == first
        assert floor.cashier.send("post", path, {"amount": 6}, key=key).status == 422
    assert player.balance == 105


def test_a_legal_action_with_a_used_key_is_refused_and_not_made(floor):
    table = floor.electronic(2)
    turn = table.turn
    kiosk = table.kiosks[turn["seat"]]
    kiosk.send("post", table / f"seats/{turn['seat']}/add-on", {"amount": 5}, key="k").ok()
    reply = kiosk.send("post", table / "actions", {"turn": turn["id"], "action": "call"}, key="k")
    assert reply.body["code"] == "idempotency_key_reused"
    assert table.turn["id"] == turn["id"]


def test_a_receipt_keeps_little_of_a_view(floor):
    table = floor.electronic(6)
    view = table.act("call")
    kept = Receipt.objects.latest("pk").answer
    assert len(kept) < len(json.dumps(view, separators=(",", ":"))) / 4


def test_the_dictionary_that_stored_receipts_are_read_by_has_not_changed():
    assert zlib.adler32(receipts._DICTIONARY) == 497966565


def test_a_receipt_that_was_stored_with_no_dictionary_still_replays(floor, player, monkeypatch):
    path = f"players/{player.id}/deposits/"
    with monkeypatch.context() as earlier:
        earlier.setattr(receipts, "_compress_and_pad", zlib.compress)
        first = floor.cashier.send("post", path, {"amount": 5}, key="k").ok()
    assert floor.cashier.send("post", path, {"amount": 5}, key="k").ok() == first
