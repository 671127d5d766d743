"""The database's owner, with the triggers off, changes the record. `verify` must notice."""

import hashlib
import json
from dataclasses import replace

import pytest
import rfc8785

from audit import sealing
from audit.models import Entry
from casino.verification import verify
from tables.rules.games import GAMES
from tables.rules.ranking import Ranked
from tests.support.database import sql, triggers_off


@pytest.fixture
def table(unchecked_floor):
    table = unchecked_floor.electronic()
    unchecked_floor.supervisor.post(table / "pause")
    table.act("raise", amount=7)
    table.play_hand("check", "call")
    unchecked_floor.supervisor.post(table / "open")
    table.play_hand("fold")
    sealing.seal_backlog()
    assert verify().faults == []
    return table


def first_fault():
    fault = verify().faults[0]
    return f"{fault.where}: {fault.what}"


ENTRY = "chain LIKE 'table:%' AND seq = 12"


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        (
            f"UPDATE audit_entry SET body = body || ' ' WHERE {ENTRY}",
            "#12: The entry does not match",
        ),
        (
            f"UPDATE audit_entry SET body = 'x', hash = sha256('x') WHERE {ENTRY}",
            "#12: The entry cannot",
        ),
        (f"UPDATE audit_entry SET kind = 'other' WHERE {ENTRY}", "#12: The entry is filed under"),
        (f"DELETE FROM audit_entry WHERE {ENTRY}", "#12: The entry is missing"),
        ("DELETE FROM audit_entry WHERE chain LIKE 'table:%'", "sealed here is missing"),
        (
            "DELETE FROM audit_entry WHERE id = (SELECT max(id) FROM audit_entry)",
            "sealed here is missing",
        ),
        ("DELETE FROM audit_seal WHERE position = 5", "position 5: The seal is missing"),
        ("UPDATE payouts_leg SET amount = 2 * amount", "in the books differs"),
        ("DELETE FROM payouts_posting WHERE kind = 'settlement'", "missing from the books"),
        (
            "INSERT INTO payouts_posting (kind, at, leg_count) VALUES ('x', now(), 2)",
            "not in the log",
        ),
        (
            "UPDATE payouts_account SET balance = 1 WHERE name = 'chips:cage'",
            "chips:cage: The balance is 1",
        ),
        ("UPDATE audit_handseat SET net = net + 1", "The ledger's row differs"),
        ("DELETE FROM audit_handrecord", "missing from the ledger"),
    ],
)
def test_an_edit_is_found_and_named(table, edit, named):
    with triggers_off():
        sql(edit)
    assert named in first_fault()


def rewrite(table, kind, change):
    """Change the first entry of a kind, and give its chain and its seals fresh hashes."""
    previous, changed = "0" * 64, False
    with triggers_off():
        for entry in Entry.objects.filter(chain=f"table:{table.id}").order_by("seq"):
            content = json.loads(entry.body) | {"prev": previous}
            if entry.kind == kind and not changed:
                changed = not change(content["data"])
            body = rfc8785.dumps(content)
            digest = hashlib.sha256(body).digest()
            sql("UPDATE audit_entry SET body = %s, hash = %s WHERE id = %s", body, digest, entry.pk)
            sql("UPDATE audit_seal SET hash = %s WHERE entry_id = %s", digest, entry.pk)
            previous = digest.hex()


def test_hidden_cards_cannot_be_changed_after_the_fact(table):
    def swap(data):
        line = data["lines"][0]
        data["lines"][0] = line[:-4] + line[-2:] + line[-4:-2]

    rewrite(table, "hand.closed", swap)
    assert "The move does not open" in first_fault()


def test_the_secret_cannot_be_changed_after_the_fact(table):
    rewrite(table, "hand.closed", lambda data: data.update(secret="00" * 32))
    assert "not the one committed to" in first_fault()


def test_cards_that_did_not_come_from_the_committed_pack_are_found(table):
    rewrite(table, "hand.closed", lambda data: data.update(secret="00" * 32))
    rewrite(
        table, "hand.started", lambda d: d.update(commitment=hashlib.sha256(bytes(32)).hexdigest())
    )
    assert "not those of the committed pack" in first_fault()


def test_a_replay_that_differs_is_told_apart_from_tampering(unchecked_floor, monkeypatch):
    table = unchecked_floor.live(2)
    table.dealer.post(table / "hands", button=2)
    table.act("deal", seat=1, cards="AsAd")
    table.act("deal", seat=2, cards="KsKd")
    table.act("raise", amount=200)
    table.act("call")
    for board in ("2h7s9d", "3c", "Jh"):
        table.act("deal_board", cards=board)
    table.act("show", seat=1)
    table.act("show", seat=2)
    table.act("pay")
    all_tie = replace(GAMES["NT"], rank=lambda *_: Ranked((0,), (), "", "nothing"))
    monkeypatch.setattr("tables.rules.engine.find_game", lambda code: all_tie)
    (fault,) = verify().faults
    assert (fault.tampering, fault.what.endswith("replays to another result.")) == (False, True)
