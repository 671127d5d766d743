"""The database's owner, with the triggers off, changes the record. `verify` must notice."""

import hashlib
import json
from dataclasses import replace

import pytest

from audit.actors import SYSTEM
from audit.log import checkpoint_files, checkpoints, positions, tree
from audit.log.journal import SETUP, record
from audit.models import Alarm, Entry
from casino.operations import nightly
from casino.operations.verification import verify
from tables.rules.games import GAMES
from tables.rules.ranking import Ranked
from tests.support import forgery
from tests.support.console import Console
from tests.support.database import sql, triggers_off
from tests.support.forgery import sign


@pytest.fixture
def table(unchecked_floor):
    """Two hands, with a checkpoint before, between and after them."""
    table = unchecked_floor.electronic()
    unchecked_floor.supervisor.post(table / "pause")
    table.signed = [sign()]
    table.act("raise", amount=7)
    table.play_hand("check", "call")
    table.signed.append(sign())
    unchecked_floor.supervisor.post(table / "open")
    unchecked_floor.supervisor.post(table / "pause")
    table.play_hand("fold")
    table.signed.append(sign())
    report = verify()
    assert (report.faults, report.notes) == ([], [])
    return table


def faults(**kept):
    return [f"{fault.where}: {fault.what}" for fault in verify(**kept).faults]


def first_fault():
    return faults()[0]


ENTRY = "chain LIKE 'table:%' AND seq = 12"
SWAP = """
    UPDATE audit_entry SET id = -id WHERE chain LIKE 'table:%' AND seq IN (12, 13);
    UPDATE audit_entry SET id = id - (SELECT sum(id) FROM audit_entry WHERE id < 0) WHERE id < 0
"""
A_MICROSECOND_OFF = "set_byte(body, 40, get_byte(body, 40) # 1)"
LAST_MOVE = "id = (SELECT max(id) FROM audit_entry WHERE kind = 'hand.move')"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edit", "named"),
    [
        (f"UPDATE audit_entry SET body = body || ' ' WHERE {ENTRY}", "#12: The entry does not"),
        (f"UPDATE audit_entry SET body = 'x', hash = sha256('x') WHERE {ENTRY}", "#12: The entry"),
        (f"UPDATE audit_entry SET kind = 'other' WHERE {ENTRY}", "#12: The entry is filed under"),
        (f"DELETE FROM audit_entry WHERE {ENTRY}", "#12: The entry is missing"),
        (SWAP, "is missing, or out of its place"),
        ("DELETE FROM audit_entry WHERE chain LIKE 'table:%'", "sealed here is missing"),
        (f"UPDATE audit_entry SET body = repeat('[', 9999)::bytea WHERE {ENTRY}", "cannot be read"),
        ("UPDATE audit_seal SET position = 0 WHERE position = 1", "before the first place"),
        ("UPDATE audit_handrecord SET position = 0 WHERE pot > 9", "position 0: The ledger's row"),
        ("DELETE FROM audit_seal WHERE position = 2", "position 2: The seal is missing"),
        ("UPDATE audit_seal SET nodes = sha256('x') WHERE position = 2", "was sealed at 2"),
        (
            "UPDATE audit_signedcheckpoint SET note = replace(note, 'tables/', 'x/')",
            "not signed by",
        ),
        ("UPDATE payouts_leg SET amount = 2 * amount", "in the books differs"),
        ("UPDATE payouts_posting SET day = day - 1", "in the books differs"),
        ("DELETE FROM payouts_posting WHERE kind = 'settlement'", "missing from the books"),
        (
            "INSERT INTO payouts_posting (kind, at, day, game, leg_count) "
            "VALUES ('x', now(), now(), '', 2)",
            "not in the log",
        ),
        ("UPDATE payouts_account SET balance = 1 WHERE name = 'chips:cage'", "cage: The balance"),
        ("UPDATE payouts_account SET balance = 0 WHERE kind = 'player'", "The balance is 0"),
        ("UPDATE audit_handseat SET net = net + 1", "differs from the log in 'net'"),
        ("UPDATE audit_handrecord SET timeouts = 1", "The ledger's row differs"),
        ("DELETE FROM audit_handrecord", "The ledger's row is missing"),
        ("DELETE FROM audit_logindex WHERE kind = 'player.signed_in'", "row is missing"),
    ],
)
def test_an_edit_is_found_and_named(table, edit, named):
    with triggers_off():
        sql(edit)
    assert named in "\n".join(faults()[:60])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edit", "named"),
    [
        (
            f"UPDATE audit_entry SET body = {A_MICROSECOND_OFF} WHERE {LAST_MOVE}",
            "does not match its hash",
        ),
        (f"UPDATE audit_entry SET hand = hand + 1 WHERE {LAST_MOVE}", "does not match its hash"),
        (f"UPDATE audit_entry SET body = substr(body, 1, 50) WHERE {LAST_MOVE}", "was sealed at"),
        ("UPDATE audit_seal SET run = run - 1 WHERE run > 1", "The seal is missing"),
        ("UPDATE audit_seal SET run = run + 1 WHERE run > 1 AND run < 16", "sealed twice"),
        ("UPDATE audit_seal SET leaves = 'abcd' || substr(leaves, 5) WHERE run > 1", "sealed at"),
        ("UPDATE audit_seal SET nodes = sha256('x') WHERE position = 16", "was sealed at 16"),
        ("UPDATE audit_seal SET edge = sha256('x') WHERE position = 16", "was sealed at 16"),
    ],
)
def test_an_edit_of_a_packed_entry_or_of_a_run_is_found(table, edit, named):
    with triggers_off(unpack=False):
        sql(edit)
    assert named in "\n".join(faults())


def test_an_entry_that_is_altered_for_a_while_spoils_no_later_seal(table):
    record(SETUP, SYSTEM, "test.padding", {})
    if sign().size % 16 == 0:  # The last entry is to be in a subtree that is not whole yet.
        record(SETUP, SYSTEM, "test.padding", {})
    last = sign().size
    entry = positions.at([last])[last]
    with triggers_off():
        sql("UPDATE audit_entry SET body = 'x' WHERE id = %s", entry.pk)
    for _ in range(16):
        record(SETUP, SYSTEM, "test.padding", {})
    assert sign().size == last + 16
    with triggers_off():
        sql("UPDATE audit_entry SET body = %s WHERE id = %s", entry.body, entry.pk)
    assert faults() == []


def test_a_cut_tail_is_found_though_all_else_is_made_to_agree(table):
    _, middle, last = table.signed
    forgery.reseal(Entry.objects.filter(pk__lte=positions.at([middle.size])[middle.size].pk + 1))
    assert (
        f"positions {middle.size + 1} to {last.size}: {last.size} entries were signed"
        in first_fault()
    )


def test_a_dropped_table_is_found_though_the_tree_is_rebuilt(table):
    forgery.reseal(Entry.objects.exclude(chain=f"table:{table.id}"))
    assert any(fault.startswith(f"positions 1 to {table.signed[-1].size}") for fault in faults())


def test_a_chain_rewritten_with_fresh_hashes_is_placed_between_two_checkpoints(table):
    first, middle, _ = table.signed
    forgery.rewrite(table, "hand.closed", lambda data: data.update(timeouts=1))
    assert faults() == [
        f"positions {first.size + 1} to {middle.size}: These are not the entries that were signed."
    ]
    checkpoints.sign()
    assert (checkpoints.latest(), "Signing has stopped" in Alarm.objects.get().text) == (None, True)


def test_an_operator_who_signs_a_rewrite_is_caught_only_by_a_kept_checkpoint(table):
    forgery.rewrite(table, "hand.closed", lambda data: data.update(timeouts=1))
    for path in checkpoint_files.files():
        path.unlink()
    checkpoints.sign()
    assert faults() == []
    assert "not the entries that were signed" in faults(kept=table.signed)[0]


def test_an_older_backup_is_found_and_signing_waits_until_the_loss_is_logged(table):
    backup, floor = forgery.backup(), table.floor
    floor.player()
    intact, lost = table.signed[-1].size, sign()
    forgery.restore(backup)
    assert f"positions {intact + 1} to {lost.size}" in first_fault()

    floor.player()
    floor.player()  # The log grows past what was signed, which must not hide the loss.
    assert sign().size == intact
    assert f"positions {intact + 1} to {lost.size}: These are not" in first_fault()
    assert "Signing has stopped" in Console(floor.supervisor).read("floor/")

    assert checkpoints.log_loss(SYSTEM, "Restored last night's backup.") == lost.size - intact
    assert (sign().size, Alarm.objects.exists()) == (tree.size(), False)
    report = verify()
    assert (report.faults, "signed entries were lost" in report.notes[0]) == ([], True)
    assert faults(kept=[lost])


def test_the_nightly_check_runs_once_a_day_and_its_failure_shows_in_the_console(table):
    console = Console(table.floor.auditor)
    nightly.verify_if_due()
    with triggers_off():
        sql("UPDATE audit_handseat SET net = net + 1")
    nightly.verify_if_due()
    assert "Passed" in console.read("proof/")
    console.send("proof/")
    nightly.verify_if_due()
    assert "The record failed its check" in console.read("ledger/")
    checks = Entry.objects.filter(kind="record.verified").order_by("seq")
    assert [bool(json.loads(check.body)["data"]["faults"]) for check in checks] == [False, True]


def rewrite(table, kind, change):
    """As an operator would who held the key too: only the hand's own checks are left."""
    forgery.rewrite(table, kind, change)
    for path in checkpoint_files.files():
        path.unlink()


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
    for kind in ("shuffle.committed", "hand.started"):
        rewrite(table, kind, lambda d: d.update(commitment=hashlib.sha256(bytes(32)).hexdigest()))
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


def _hit(place, **change):
    return lambda data: data["hits"][place].update(change)


@pytest.mark.parametrize(
    ("kind", "change", "found"),
    [
        ("hand.started", lambda data: data["side_bets"].clear(), "side bets taken are not"),
        ("jackpot.hit", _hit(0, seat=3), "not those that the cards won"),
        ("jackpot.hit", _hit(0, hand_class="full_house"), "not those that the cards won"),
        ("jackpot.hit", _hit(1, amount=1), "not those that the cards won"),
        ("jackpot.hit", lambda data: data["hits"].clear(), "not those that the cards won"),
        ("jackpot.hit", _hit(0, amount=51), "not paid as they were won"),
    ],
)
def test_side_bets_and_their_prizes_are_worked_out_again(unchecked_floor, kind, change, found):
    jackpot = unchecked_floor.jackpot()
    table = unchecked_floor.live(3, "caribbean", stack=100, jackpot=jackpot)
    table.caribbean("2c2d7h9cQd", {1: "2h4h6h8hTh", 2: "AsKsQsJsTs", 3: "3c4d5c6dKc"})
    sign()
    assert faults() == []
    rewrite(table, kind, change)
    assert found in first_fault()
