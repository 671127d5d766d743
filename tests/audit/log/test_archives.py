"""Archiving changes where the play is kept, and nothing that anybody is told."""

import gzip
import io
import json
import random
from datetime import date
from pathlib import Path

import pytest
from django.conf import settings
from django.db import IntegrityError, transaction

from audit import export
from audit.actors import SYSTEM
from audit.log import archives, archiving, checkpoints, entries, tree
from audit.log.kinds import EntryKind
from audit.log.proof import archive_format
from audit.log.proof.notes import Signer
from audit.models import Archive, Entry, HandRecord
from audit.problems import Refusal
from audit.verification.bookmarks import Bookmark
from casino.operations.verification import verify
from tables.reporting import REPORTS
from tests.support.console import Console
from tests.support.database import dump, sql, triggers_off
from tests.support.forgery import backup, restore, sign
from tests.support.history import play_hands
from tests.support.receipts import add_randomness, checked
from tests.support.service import casino

EVERYTHING = date(2999, 1, 1)
OTHER = "convert_to(replace(convert_from(body, 'UTF8'), ' f', ' x'), 'UTF8')"


@pytest.fixture
def table(unchecked_floor, monkeypatch):
    """Over three blocks of play at two tables, for archives of two blocks. One hand is in play."""
    monkeypatch.setattr(archiving, "MOST_ENTRIES", 512)
    floor = unchecked_floor
    table = floor.electronic(3, paused=True)
    add_randomness(table, 2).ok()
    floor.supervisor.post(table / "open")
    floor.supervisor.post(table / "pause")
    table.act("fold")
    table.hand = table.play_hand("check", "call")["last_hand"]
    table.early = sign()
    table.waiting = floor.electronic(2)
    chance = random.Random(1)
    while tree.size() < 800:
        play_hands(table.id, 5, chance)
    sign()
    return table


def archive():
    return list(archiving.archive_before(SYSTEM, EVERYTHING))


def faults(**options):
    return [f"{fault.where}: {fault.what}" for fault in verify(**options).faults]


def told(table):
    """What the auditor, the players and other programs are told of the first 790 entries."""
    floor, hand, chain = table.floor, table.hand, f"table:{table.id}"
    routes = [
        "books/",
        "ledger/?limit=20",
        f"ledger/?player={table.kiosks[1].id}&outcome=won",
        f"ledger/{hand}/",
        "log/?limit=300&cursor=240",
        "log/?limit=30&cursor=780&order=newest",
        f"log/?chain={chain}&limit=200&cursor=30",
        f"log/?chain={chain}&kind=posting&order=newest&cursor=790",
        "log/?kind=hand.closed&limit=25",
        f"log/?hand={hand}",
        "feed/?limit=100",
        *(f"proofs/inclusion/?position={n}&size=790" for n in (1, 60, 256, 257, 700, 768, 769)),
        *(f"proofs/consistency/?earlier={n}&size=790" for n in (table.early.size, 512, 767)),
        "proofs/consistency/?earlier=100&size=333",
    ]
    answers = {route: floor.auditor.get(route) for route in routes}
    answers["feed/?limit=100"].pop("latest", None)
    for seat, kiosk in table.kiosks.items():
        answers[seat] = kiosk.get(f"hands/{hand}/"), kiosk.get(f"hands/{hand}/receipt/")
    answers["in play"] = table.waiting.view(table.waiting.kiosks[1])["hand"]
    answers["reports"] = [
        row | {"hours": None} for name in REPORTS for row in floor.report(name)["rows"]
    ]
    answers["stream"] = entries.bodies_after(chain, 5, 100)
    answers["next"] = entries.next_after(chain, 40, EntryKind.POSTING).body
    answers["export"] = b"".join(export.lines(checkpoints.latest(), checkpoints.signer().public))
    return answers


@pytest.mark.slow
def test_an_archived_period_is_read_proved_and_verified_as_before(table):
    floor, console = table.floor, Console(table.floor.auditor)
    before, rows = told(table), Entry.objects.count()
    page = console.read(f"ledger/{table.hand}/")
    assert list(archiving.archive_before(SYSTEM, HandRecord.objects.first().day)) == []

    assert [(each.first, each.last) for each in archive()] == [(1, 512), (513, 768)]
    assert archive() == []
    assert Entry.objects.count() < rows - 700
    assert not Entry.objects.filter(hand=table.hand).exists()
    after = told(table)
    for what, answer in before.items():
        assert after[what] == answer, what
    assert checked(after[2][1]).cards
    assert console.read(f"ledger/{table.hand}/") == page
    assert len(entries.latest("setup", EntryKind.RECORD_ARCHIVED, count=9)) == 2

    table.waiting.play_hand("check", "call")  # Its start is in an archive.
    floor.auditor.post("disputes/", hand=table.hand, statement="A complaint.")
    play_hands(table.id, 25, random.Random(2))
    sign()
    assert archive()[0].first == 769
    assert sign().size == tree.size()
    report = verify(kept=[table.early])
    assert (report.faults, report.notes) == ([], [])
    assert report.counts["hands"] == HandRecord.objects.count()


@pytest.mark.slow
def test_a_missing_or_altered_archive_is_named_and_never_shown(table, tmp_path):
    auditor, mark = table.floor.auditor, tmp_path / "bookmark"
    first, second = archive()
    sign()
    assert faults(save_to=mark) == []
    path = archives.path_of(first)
    whole = path.read_bytes()
    keys = checkpoints.public_keys()
    assert archive_format.check(io.BytesIO(whole), keys).checkpoint.root == tree.root(512)
    text = gzip.decompress(whole)
    for forged, key, why in [
        (gzip.compress(text.replace(b'"pot":', b'"pot":1', 1)), keys[0], "not the entries"),
        (gzip.compress(text.rpartition(b'{"checkpoint"')[0]), keys[0], "cut off"),
        (whole[:-9], keys[0], "damaged"),
        (whole, Signer("another").public, "not signed by"),
    ]:
        with pytest.raises(archive_format.BadArchive, match=why):
            archive_format.check(io.BytesIO(forged), [key])

    path.unlink()
    missing = f"archive {first.name}: No such file or directory."
    assert faults() == faults(resume_from=Bookmark.read(mark)) == [missing]
    assert first.name in auditor.send("get", f"ledger/{table.hand}/").body["detail"]
    table.waiting.play_hand("check", "call")
    assert sign().size == tree.size()

    path.write_bytes(whole[:900] + bytes([whole[900] ^ 1]) + whole[901:])
    assert faults() == [f"archive {first.name}: It has been altered."]
    assert auditor.send("get", f"ledger/{table.hand}/").body["code"] == "archive_unreadable"
    path.write_bytes(whole)

    for edit, named in [
        ("UPDATE audit_archivedstretch SET hand = hand + 1", "does not list just"),
        ("UPDATE audit_archivedblock SET nodes = sha256('x')", "does not list just"),
        ("UPDATE audit_archive SET size = 1 WHERE last = 768", f"{second.name}: The database"),
        ("UPDATE audit_entry SET body = body || ' ' WHERE kind = 'seat.taken'", "its hash"),
        ("DELETE FROM audit_entry WHERE kind = 'seat.taken'", "sealed here is missing"),
    ]:
        kept = backup()
        with triggers_off(unpack=False):
            sql(edit)
        assert named in " ".join(faults()), edit
        restore(kept)


@pytest.mark.slow
def test_nothing_is_removed_unless_it_is_safely_in_a_file(table, monkeypatch):
    def fail(*arguments):
        raise OSError(28, "No space left on device")

    before = dump()
    for module, step in [(archiving.os, "fsync"), (archiving, "check"), (archiving, "as_logged")]:
        with monkeypatch.context() as patch:
            patch.setattr(module, step, fail)
            with pytest.raises(OSError, match="No space"):
                archive()
        assert dump() == before

    kept = backup()
    with triggers_off():
        sql(f"UPDATE audit_entry SET body = {OTHER}, hash = sha256({OTHER}) WHERE hand IS NOT NULL")
    with pytest.raises(Refusal, match="1 to 512 are not as they were signed"):
        archive()
    restore(kept)

    names = [each.name for each in archive()]
    assert sorted(path.name for path in Path(settings.ARCHIVE_DIR).iterdir()) == names
    for edit in (
        "DELETE FROM audit_entry WHERE kind = 'seat.taken'",
        "DELETE FROM audit_entry WHERE kind = 'hand.move'",
        "DELETE FROM audit_entry WHERE kind = 'record.archived'",
        "DELETE FROM audit_seal WHERE position < 700",
        "DELETE FROM audit_archive",
        "UPDATE audit_archivedstretch SET hand = 1",
    ):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            sql(edit)


@pytest.mark.slow
def test_the_command_archives_and_a_backup_carries_the_files(table, tmp_path):
    def run(*arguments, data=Path(settings.ARCHIVE_DIR).parent):
        keys = {"CASINO_SIGNING_KEY": settings.SIGNING_KEY, "CASINO_CARD_KEY": settings.CARD_KEY}
        done = casino(*arguments, "--data-dir", data, "--json", **keys)
        assert done.returncode == 0, done.stdout + done.stderr
        return json.loads(done.stdout)

    (made,) = run("archive", "--before", EVERYTHING)["archives"]
    path = archives.path_of(Archive.objects.get(name=made["name"]))
    assert run("verify", path, "--public-key", checkpoints.signer().public)["last"] == 768

    folder = tmp_path / "backup"
    assert run("backup", "--output", folder)["archives"] == {"copied": 1, "left_out": 0}
    run("restore", folder, data=tmp_path / "data")
    assert run("verify", data=tmp_path / "data")["hands"] == HandRecord.objects.count()
