"""A check that goes on from a bookmark finds what the full one would, but for earlier rows."""

import re
from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from audit.actors import SYSTEM
from audit.log import checkpoint_files, checkpoints
from audit.log.journal import SETUP, record
from audit.log.kinds import EntryKind
from audit.models import Alarm, Entry
from audit.verification.bookmarks import Bookmark
from casino.operations import nightly
from casino.operations.verification import verify
from tests.support import forgery
from tests.support.console import Console
from tests.support.database import sql, triggers_off
from tests.support.forgery import sign


@pytest.fixture
def path(tmp_path):
    return tmp_path / "bookmark"


@pytest.fixture
def table(unchecked_floor, path):
    """Bookmarked in the middle of the second hand, which is then played out."""
    table = unchecked_floor.electronic()
    table.first = sign()
    table.play_hand("fold")
    unchecked_floor.supervisor.post(table / "pause")
    table.act("raise", amount=7)
    table.marked = sign()
    table.act("call")  # Not sealed yet, so it is checked and not bookmarked.
    assert verify(save_to=path).faults == []
    table.play_hand("check", "call")
    sign()
    return table


def faults(path, **given):
    found = verify(resume_from=Bookmark.read(path), **given).faults
    return [f"{fault.where}: {fault.what}" for fault in found]


def test_it_reads_only_what_came_after_and_reports_what_the_full_check_does(table, path, tmp_path):
    read = []
    full = verify(save_to=tmp_path / "full")
    resumed = verify(advance=read.append, resume_from=Bookmark.read(path), save_to=path)
    assert read == [table.marked.size, Entry.objects.count() - table.marked.size]
    assert (resumed.faults, resumed.counts) == ([], full.counts)
    assert resumed.resumed_from == table.marked.size
    assert "were not read again" in resumed.notes[0]
    assert Bookmark.read(path).memories == Bookmark.read(tmp_path / "full").memories
    assert faults(path) == []  # With nothing new to read.


def test_a_bookmark_after_any_command_gives_the_same_verdict(unchecked_floor, path):
    bookmark = None

    def go_on():
        nonlocal bookmark
        sign()
        assert verify(resume_from=bookmark, save_to=path).faults == []
        bookmark = Bookmark.read(path)

    jackpot = unchecked_floor.jackpot()
    go_on()
    banked = unchecked_floor.live(3, "caribbean", stack=100, jackpot=jackpot)
    go_on()
    banked.caribbean("2c2d7h9cQd", {1: "2h4h6h8hTh", 2: "AsKsQsJsTs", 3: "3c4d5c6dKc"})
    table = unchecked_floor.electronic(2)
    for action in ("call", "check", "check", "fold"):
        go_on()
        table.act(action)
    go_on()
    assert verify(resume_from=bookmark).counts == verify().counts


LAST_MOVE = "id = (SELECT max(id) FROM audit_entry WHERE kind = 'hand.move')"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edit", "named"),
    [
        (f"UPDATE audit_entry SET body = body || ' ' WHERE {LAST_MOVE}", "does not match its hash"),
        ("UPDATE payouts_account SET balance = balance + 1 WHERE kind = 'player'", "the log gives"),
        ("UPDATE audit_handseat SET net = net + 1", "The ledger's row differs"),
        ("DELETE FROM audit_seal WHERE position = 2", "neither sealed nor waiting"),
    ],
)
def test_a_later_edit_is_found_and_leaves_the_bookmark_where_it_was(table, path, edit, named):
    before = path.read_bytes()
    with triggers_off():
        sql(edit)
    assert named in " ".join(faults(path, save_to=path))
    assert path.read_bytes() == before


def test_a_history_rewritten_and_signed_again_is_read_whole(table, path):
    forgery.rewrite(table, "hand.closed", lambda data: data.update(secret="00" * 32))
    for file in checkpoint_files.files():
        file.unlink()
    sign()
    report = verify(resume_from=Bookmark.read(path))
    assert (report.resumed_from, "not the one committed" in report.faults[0].what) == (0, True)


def test_kept_checkpoints_from_before_the_bookmark_are_still_checked(table, path):
    assert faults(path, kept=[table.first, table.marked]) == []
    for size in (table.first.size, table.marked.size):
        other = checkpoints.signer().sign(size, bytes(32))
        assert "not the entries that were signed" in faults(path, kept=[other])[0]


def test_a_bookmark_of_other_checks_is_not_used(table, path):
    report = verify(resume_from=replace(Bookmark.read(path), made_by="another release"))
    assert (report.faults, report.resumed_from) == ([], 0)
    assert "the whole record was read" in report.notes[0]


def test_the_daily_check_goes_on_unless_asked_overdue_or_after_a_failure(
    table, monkeypatch, settings
):
    def next_day(asked=False):
        tomorrow = timezone.now() + timedelta(days=1)
        monkeypatch.setattr(timezone, "now", lambda: tomorrow)
        if asked:
            record(SETUP, SYSTEM, EntryKind.RECORD_VERIFY_ASKED, {})
        sign()
        nightly.verify_if_due()
        data = Entry.objects.filter(kind=EntryKind.RECORD_VERIFIED).latest("seq").data
        return "failed" if data["faults"] else "resumed" if data["resumed_from"] else "full"

    settings.FULL_CHECK_DAYS = 3
    assert next_day() == "full"
    full_at = timezone.now()
    assert [next_day(), next_day()] == ["resumed", "resumed"]
    auditor = table.floor.hire("auditor")
    page = Console(auditor).read("proof/")
    assert f"Last full check {full_at:%-d %b, %H:%M}" in page
    assert re.findall("Went on from an earlier|Full", page) == ["Went on from an earlier"] * 2 + [
        "Full"
    ]
    assert datetime.fromisoformat(auditor.get("verifications/")["last_full_at"]) == full_at
    assert next_day() == "full"
    with triggers_off():
        sql("UPDATE audit_handseat SET net = net + 1")
    assert [next_day(), next_day(asked=True), next_day()] == ["resumed", "failed", "failed"]
    assert Alarm.objects.filter(name="verify").exists()
