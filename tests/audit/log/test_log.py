import hashlib
import threading

import pytest
import rfc8785
from django.db import IntegrityError, connection, transaction

from audit.actors import SYSTEM
from audit.log import sealing
from audit.log.journal import ACCESS, CAGE, canonical, record
from audit.models import Entry, Seal
from tests.support.database import log_text, sql

RECORD = ("audit_entry", "audit_seal", "audit_handrecord", "audit_handseat")
BOOKS = ("payouts_posting", "payouts_leg", "payouts_account", "payouts_paytable")


def pages(caller, path):
    found, cursor = [], ""
    while cursor is not None:
        page = caller.get(f"{path}{cursor}")
        found += page["results"]
        cursor = page["next"] and f"&cursor={page['next']}"
    return found


def test_an_auditor_can_recompute_every_chain_from_the_api(floor):
    floor.electronic().play_hand("check", "call")
    auditor, heads = floor.auditor, {}
    sealing.seal_backlog()
    listed = pages(auditor, "log/?limit=7")
    assert [each["position"] for each in listed] == list(range(1, Entry.objects.count() + 1))
    for each in listed:
        entry = each["entry"]
        assert set(entry) == {"v", "chain", "seq", "prev", "time", "actor", "kind", "hand", "data"}
        assert (entry["seq"] - 1, entry["prev"]) == heads.get(entry["chain"], (0, "0" * 64))
        assert hashlib.sha256(rfc8785.dumps(entry)).hexdigest() == each["hash"]
        heads[entry["chain"]] = (entry["seq"], each["hash"])
    assert len(heads) == 5


def test_every_character_is_written_as_rfc_8785_has_it():
    text = "".join(chr(code) for code in range(0x11000) if not 0xD800 <= code < 0xE000)
    content = {"b": [text, None, True, -(2**53) + 1], "B": {"10": (), "9": {}}, "a_": 0}
    assert canonical(content) == rfc8785.dumps(content)
    assert canonical({"altered": 2**70}) == b'{"altered":%d}' % 2**70


def test_the_log_holds_no_personal_details(floor):
    player = floor.electronic().kiosks[1]
    log = log_text()
    assert f'"player":{player.id}' in log
    assert "Demo player" not in log
    assert player.card not in log


def test_an_entry_that_commits_late_is_sealed_late_and_never_skipped(floor):
    written, go_on = threading.Event(), threading.Event()

    def slow_command():
        with transaction.atomic():
            record(CAGE, SYSTEM, "test.first_id", {})
            written.set()
            go_on.wait(30)
        connection.close()

    thread = threading.Thread(target=slow_command)
    thread.start()
    written.wait(30)
    record(ACCESS, SYSTEM, "test.second_id", {})
    sealing.seal_backlog()
    go_on.set()
    thread.join()
    sealing.seal_backlog()
    order = Seal.objects.order_by("position").values_list("entry__kind", flat=True)
    assert list(order) == ["rows.vouched", "test.second_id", "test.first_id"]


@pytest.mark.parametrize("replica", [False, True])
def test_the_database_refuses_any_edit_of_the_record_or_the_books(floor, replica):
    floor.electronic().play_hand("fold")
    sealing.seal_backlog()
    for table in RECORD + BOOKS:
        column = sql(
            "SELECT attname FROM pg_attribute WHERE attrelid = %s::regclass AND attnum = 2", table
        )[0][0]
        edits = (f"UPDATE {table} SET {column} = {column}", f"DELETE FROM {table}")
        for edit in (*edits, f"TRUNCATE {table} CASCADE"):
            prefix = "SET LOCAL session_replication_role = replica;" * replica
            with (
                pytest.raises(IntegrityError, match=f"{table} is append-only"),
                transaction.atomic(),
            ):
                sql(prefix + edit)
        assert sql(f"SELECT count(*) FROM {table}") != [(0,)]


@pytest.mark.slow
def test_the_ledger_lists_filters_and_opens_finished_hands(floor):
    table, other = floor.electronic(), floor.electronic(1, "caribbean")
    first = table.play_hand("check", "call")["last_hand"]
    table.play_hand("fold")
    other.act("ante", amount=10)
    other.act("surrender")
    sealing.seal_backlog()
    auditor = floor.auditor

    def hands(query):
        return [row["hand"] for row in pages(auditor, f"ledger/?limit=1&{query}")]

    assert len(hands("")) == 3
    assert hands("order=newest") == hands("")[::-1]
    assert hands(f"table={table.id}") == hands("game=nt") == hands("")[:2]
    assert hands(f"player={other.kiosks[1].id}") == hands("")[2:]

    opened = auditor.get(f"ledger/{first}/")
    assert (opened["pot"], sum(seat["net"] for seat in opened["seats"])) == (6, 0)
    assert [bool(seat["hand_class"]) for seat in opened["seats"]] == [True] * 3
    assert "??" not in str(opened["view"]["players"]) + opened["notation"]
    roles = {each["entry"]["actor"]["role"] for each in opened["entries"]}
    assert roles == {"system", "player"}
    assert auditor.send("get", f"ledger/{table.view()['hand']['number']}/").status == 404
