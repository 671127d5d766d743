"""Checkpoint files outlast a power cut, and whatever stops the signing raises an alarm."""

import json
import os
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from audit.actors import SYSTEM
from audit.log import checkpoint_files, checkpoints
from audit.log.journal import ACCESS, record
from audit.log.kinds import EntryKind
from audit.log.proof.cosigning import Cosigner
from audit.log.proof.note_files import read_notes
from audit.log.proof.notes import PublicKey, Signer
from audit.models import Alarm
from casino.embedded.data_dir import DataDir
from casino.operations import backups
from casino.operations.networks import read_log_name, read_witnesses
from casino.operations.verification import verify
from tests.support import forgery
from tests.support.database import sql, triggers_off
from tests.support.service import casino

WITNESS = Cosigner("witness", bytes(32)).public


def grow():
    record(ACCESS, SYSTEM, EntryKind.RECORD_EXPORTED, {})
    return forgery.sign()


def faults():
    return " ".join(f"{fault.where}: {fault.what}" for fault in verify().faults)


def alarm():
    return " ".join(Alarm.objects.values_list("text", flat=True))


@pytest.fixture
def file(database):
    forgery.sign()  # A new database has one entry.
    grow()
    return checkpoint_files.files()[-1]


@pytest.mark.parametrize("origin", ["", "casino.example.com/log"])
def test_a_cut_at_any_byte_is_torn_and_loses_no_other_checkpoint(origin):
    first, cut, last = (Signer("a key", origin).sign(size, bytes(32)) for size in (9, 10, 11))
    before, after = f"\n{first.note}\n".encode(), f"\n{last.note}".encode()
    for length in range(1, len(cut.note.encode()) - 1):
        for padding in (b"", bytes(40)):
            torn = before + cut.note.encode()[:length] + padding
            for content, whole in ((torn, [first]), (torn + after, [first, last])):
                found = read_notes(content)
                assert (found.checkpoints, len(found.torn), found.stray) == (whole, 1, []), content


def test_thirty_bytes_cut_off_a_file_are_noted_and_signing_goes_on(file):
    file.write_bytes(file.read_bytes()[:-30])
    assert faults() == ""
    assert grow().size == 3
    report = verify()
    assert (report.faults, alarm()) == ([], "")
    assert f"{file} has a checkpoint that is cut short" in " ".join(report.notes)
    assert [each.size for each in checkpoint_files.every()] == [1, 3]


def test_a_forged_checkpoint_or_stray_text_is_not_taken_for_a_torn_one(file):
    honest = file.read_text()
    letter = "B" if honest[-20] == "A" else "A"
    file.write_text(honest[:-20] + letter + honest[-19:])
    assert faults() == "checkpoint 2: It is not signed by the log's key."
    file.write_text(f"{honest}\n{checkpoints.signer().sign(2, bytes(32)).note}")
    assert "These are not the entries that were signed" in faults()
    file.write_text(f"{honest}\nAll is well here\n")
    assert "'All is well here' is no part of a checkpoint" in faults()


def test_a_write_that_breaks_off_leaves_the_file_as_it_was(file, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    before = list(checkpoint_files.every())
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        assert grow().size == 2
    assert list(checkpoint_files.every()) == before
    assert "Signing has stopped: cannot write" in alarm()
    assert (forgery.sign().size, alarm(), faults()) == (3, "", "")


def test_a_full_file_goes_on_in_another(file, monkeypatch):
    monkeypatch.setattr(checkpoint_files, "FULL_BYTES", 1)
    last = [grow(), grow()][-1]
    assert len(checkpoint_files.files()) >= 3
    assert [each.size for each in checkpoint_files.every(2)] == [2, 3, 4]
    assert (checkpoint_files.latest(), faults()) == (last, "")


def test_whatever_stops_the_signing_raises_an_alarm_that_names_it(file, settings):
    unreadable = Path(settings.CHECKPOINT_DIR) / "9999-12-31.txt"
    unreadable.mkdir()  # Root can read a file of any mode, but not this.
    assert grow().size == 2
    assert f"Signing has stopped: cannot read {unreadable}" in alarm()
    assert f"Cannot read {unreadable}" in faults()
    unreadable.rmdir()

    key, settings.SIGNING_KEY = settings.SIGNING_KEY, ""
    assert grow().size == 2
    assert "CASINO_SIGNING_KEY is not set" in alarm()
    settings.SIGNING_KEY, settings.LOG_ORIGIN = key, "example.com/renamed"
    assert grow().size == 2
    assert f"CASINO_LOG_ORIGIN must be {checkpoints.latest().origin}" in alarm()
    settings.LOG_ORIGIN = ""
    assert (grow().size, alarm()) == (6, "")

    with triggers_off():
        sql("UPDATE audit_signedcheckpoint SET note = 'damaged'")
    checkpoints.sign()
    assert "last checkpoint is damaged" in alarm()


def test_a_backup_takes_the_checkpoints_and_no_draft_that_a_crash_left(file, tmp_path):
    file.with_suffix(checkpoint_files.DRAFT_SUFFIX).write_text("casino-ta")
    backups.back_up(tmp_path / "backup", {})
    copies = sorted((tmp_path / "backup" / backups.CHECKPOINTS).iterdir())
    assert [each.name for each in copies] == [each.name for each in checkpoint_files.files()]
    assert copies[-1].read_bytes() == file.read_bytes()


def test_a_key_that_is_replaced_by_hand_keeps_the_logs_name(file, settings):
    first = checkpoints.signer().public
    settings.RETIRED_PUBLIC_KEYS, settings.SIGNING_KEY = [str(first)], "another key"
    assert (grow().origin, faults()) == (first.name, "")
    assert not checkpoints.latest().is_signed_by([first])


def test_the_command_that_rotates_the_key_keeps_the_logs_name(tmp_path):
    data = DataDir(tmp_path)
    data.create()
    first = Signer(data.read_keys()["signing"]).public
    printed = casino("keys", "--rotate", "signing", "--json", "--data-dir", tmp_path).stdout
    second = PublicKey.parse(json.loads(printed)["public_key"])
    assert second.raw != first.raw
    assert second.name == data.read_keys()["origin"] == first.name
    assert data.read_keys()["retired_public"] == str(first)


@pytest.mark.parametrize(
    ("read", "given", "said"),
    [
        (read_log_name, "two words", "has no space"),
        (read_witnesses, ["https://witness.example"], "NAME.ID.KEY"),
        (read_witnesses, [f"{Signer('a key').public} https://w.example"], "That is a log's key"),
        (read_witnesses, [str(WITNESS)], "with a space and its URL"),
        (read_witnesses, [f"{WITNESS} ftp://w.example"], "with a space and its URL"),
        (read_witnesses, [f"{WITNESS} https://w.example"] * 2, "twice"),
    ],
)
def test_a_wrong_name_or_witness_in_the_settings_is_refused(read, given, said):
    with pytest.raises(ImproperlyConfigured, match=said):
        read(given)
