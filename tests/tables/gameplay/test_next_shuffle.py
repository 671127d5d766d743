"""The table commits to its secret first, and seated players then add to it."""

import hashlib
import hmac
from base64 import b64encode

import orjson
import pytest

from audit import crypto
from audit.log import entries
from audit.log.proof import merkle
from casino.operations import backups
from casino.operations.verification import verify
from tables.gameplay import next_shuffle
from tables.gameplay.hand_log import find_finished
from tables.models import Table
from tables.rules.cards import PACK
from tables.rules.shuffle import shuffle
from tests.support.database import dump
from tests.support.forgery import sign
from tests.support.receipts import add_randomness, checked


def commitment(table):
    return table.view()["next_shuffle"]["commitment"]


def test_the_pack_and_its_root_come_from_the_secret_and_every_seat_as_the_docs_specify(floor):
    table = floor.electronic(3, paused=True)
    committed = commitment(table)
    add_randomness(table, 3).ok()
    assert add_randomness(table, 1).ok()["next_shuffle"]["seats"] == [1, 3]
    before_the_deal = str(dump())
    floor.supervisor.post(table / "open")
    hand = find_finished(table.play_hand("fold")["last_hand"])

    secret = bytes.fromhex(hand.closed.data["secret"])
    assert hashlib.sha256(secret).hexdigest() == committed == hand.started.data["commitment"]
    assert secret.hex() not in before_the_deal
    seed = hmac.digest(secret, f"seed 1:{'01' * 32} 3:{'03' * 32}".encode(), "sha256")
    pack, tree = shuffle(PACK, seed), merkle.Tree()
    for depth, card in enumerate(pack):
        salt = hmac.digest(seed, f"place:0:{depth}".encode(), "sha256")[:16].hex()
        tree.append(f"{salt} {card}".encode())
    assert hand.moves[0].cards == (pack[0], pack[3])
    assert hand.started.data["pack"] == {"root": b64encode(tree.root).decode(), "size": 52}
    assert (hand.started.data["shuffle"], hand.started.data["contributors"]) == (2, [1, 3])


def test_adding_during_a_hand_changes_no_turn_or_clock_and_counts_for_the_next(floor, wait):
    table = floor.electronic(2)
    before = table.view()
    wait(5)
    add_randomness(table, before["turns"][0]["seat"]).ok()
    after = table.view()
    assert [after[part] for part in ("turns", "hand", "seats")] == [
        before[part] for part in ("turns", "hand", "seats")
    ]
    following = table.play_hand("fold")["hand"]
    assert following["commitment"] == before["next_shuffle"]["commitment"]
    (started,) = entries.of_hand(following["number"], "hand.started")
    assert started.data["contributors"] == [before["turns"][0]["seat"]]


def test_adding_keeps_no_idle_player_signed_in(floor, wait, settings):
    table = floor.electronic(2, paused=True)
    settings.PLAYER_IDLE_SECONDS = 60
    wait(50)
    add_randomness(table, 1).ok()
    wait(20)
    assert table.kiosks[1].get("me/")["player"] is None


def test_a_seat_adds_once_for_itself_to_the_commitment_that_is_open(floor):
    table, live = floor.electronic(2), floor.live(2)
    kiosk, route = table.kiosks[1], table / "seats/1/randomness"
    body = {"commitment": commitment(table), "randomness": "ab" * 32}
    dealt_under = table.view()["hand"]["commitment"]
    assert kiosk.refused(route, **body | {"commitment": dealt_under}) == "stale_commitment"
    for bad in ("", "ab" * 31, "ab" * 33, "AB" * 32, "zz" * 32, 7, None):
        assert kiosk.refused(route, **body | {"randomness": bad}) == "invalid_request"
    assert table.kiosks[2].refused(route, **body) == "not_your_seat"
    assert kiosk.refused(live / "seats/1/randomness", **body) == "wrong_table_kind"
    assert live.view()["next_shuffle"] is None
    for _ in range(2):  # A retry is no second go.
        kiosk.send("post", route, body, key="once").ok()
    assert kiosk.refused(route, **body | {"randomness": "cd" * 32}) == "randomness_already_added"


def test_the_hand_after_a_void_one_has_a_secret_of_its_own(floor):
    table = floor.electronic(2)
    void = table.view()["hand"]
    again = floor.supervisor.post(table / "void", hand=void["number"], reason="A test.")["hand"]
    assert again["number"] != void["number"]
    assert len({void["commitment"], again["commitment"], commitment(table)}) == 3


@pytest.mark.parametrize("cause", ["restore", "log-loss", "lost key"])
def test_a_secret_that_may_be_known_or_is_lost_is_withdrawn_in_the_open(settings, floor, cause):
    table = floor.electronic(2, paused=True)
    withdrawn = commitment(table)
    add_randomness(table, 1).ok()
    if cause == "restore":
        backups.discard_shuffle_secrets()
    elif cause == "log-loss":
        next_shuffle.discard_secrets()
    else:
        settings.CARD_KEY = "another key"
    assert floor.supervisor.post(table / "open")["hand"]["commitment"] != withdrawn
    hand = find_finished(table.play_hand("fold")["last_hand"])
    assert hand.started.data["contributors"] == []
    sign()
    note, *of_the_key = verify().notes
    assert len(of_the_key) == (cause == "lost key")
    assert "withdrew its commitment to a shuffle once" in note
    assert checked(table.kiosks[1].get(f"hands/{hand.closed.hand}/receipt/")).withdraws == withdrawn


def test_a_hand_stored_by_version_1_finishes_under_it_and_has_no_receipt(floor, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("tables.gameplay.starting.SHUFFLE_VERSION", 1)
        earlier.setattr("tables.gameplay.starting.seed_of", lambda secret, randomness: secret)
        earlier.setattr("tables.gameplay.hand_log.pack_data", lambda *_: {})
        earlier.setattr(next_shuffle, "keep_committed", lambda state: None)
        earlier.setattr(next_shuffle, "take", lambda state: (b"1" * 32, {}))
        table = floor.electronic(2)
    row = Table.objects.get()
    stored = orjson.loads(crypto.decrypt(bytes(row.hand_state), f"hand {row.hand}"))
    stored = {name: stored[name] for name in stored.keys() - {"seed", "shuffle", "packets"}}
    row.hand_state = crypto.encrypt(orjson.dumps(stored | {"v": 2}), f"hand {row.hand}")
    row.save()
    old = table.play_hand("check", "call")["last_hand"]
    new = table.play_hand("fold")["last_hand"]
    assert [find_finished(each).started.data["shuffle"] for each in (old, new)] == [1, 2]
    sign()
    assert verify().notes == []
    assert table.kiosks[1].send("get", f"hands/{old}/receipt/").body["code"] == "no_receipt"
    assert all(each["passed"] for each in floor.auditor.get(f"ledger/{old}/")["findings"])
