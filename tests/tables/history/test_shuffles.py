"""An operator who holds every key rewrites a shuffle. `verify` must notice."""

import io

import pytest

from audit import export
from audit.log import checkpoint_files, checkpoints
from casino.operations.verification import verify, verify_file
from tests.support import forgery
from tests.support.database import sql
from tests.support.receipts import add_randomness

OTHER = "ee" * 32


@pytest.fixture
def table(unchecked_floor):
    table = unchecked_floor.electronic(2, paused=True)
    add_randomness(table, 1).ok()
    unchecked_floor.supervisor.post(table / "open")
    table.hand = table.play_hand("fold")["last_hand"]
    return table


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "change", "found"),
    [
        ("shuffle.committed", {"commitment": OTHER}, "is not the one committed to in"),
        ("shuffle.added", {"randomness": OTHER}, "not those of the committed pack"),
        ("shuffle.added", {"commitment": OTHER}, "for no commitment that was open"),
        ("shuffle.committed", {"withdraws": OTHER}, "which commitment it withdraws"),
        ("hand.started", {"contributors": []}, "just the seats that added"),
        ("hand.started", {"pack": {"root": "", "size": 52}}, "root is not that of its secret"),
        ("hand.started", {"burns": False}, "whether the game burns"),
        ("hand.started", {"shuffle": 1}, "not those of the committed pack"),
        ("hand.move", {"packets": [{"root": "", "size": 5}]}, "packets that were reshuffled"),
    ],
)
def test_a_rewritten_shuffle_is_found_in_the_database_and_an_export(table, kind, change, found):
    forgery.rewrite(table, kind, lambda data: data.update(change))
    for path in checkpoint_files.files():
        path.unlink()
    exported = b"".join(export.lines(forgery.sign(), checkpoints.signer().public))
    for report in (verify(), verify_file(io.BytesIO(exported))):
        assert any(found in fault.what for fault in report.faults), report.faults


def test_a_hands_own_recheck_finds_randomness_that_was_changed(table):
    def pack_passes():
        findings = table.floor.auditor.get(f"ledger/{table.hand}/")["findings"]
        return next(each["passed"] for each in findings if each["check"] == "pack")

    assert pack_passes() is True
    forgery.rewrite(table, "shuffle.added", lambda data: data.update(randomness=OTHER))
    assert pack_passes() is False


def test_randomness_that_is_dropped_from_the_tables_row_is_found(table):
    add_randomness(table, 2).ok()
    sql("UPDATE tables_table SET next_shuffle = jsonb_set(next_shuffle, '{randomness}', '{}')")
    (fault,) = verify().faults
    assert fault.what == "Its next shuffle is not the one that its table has."
