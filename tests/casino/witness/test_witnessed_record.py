"""The record under a real witness, as an auditor finds it who kept only the witness's key."""

import io
import json
import shutil
import uuid
from datetime import timedelta
from urllib.parse import quote

import pytest
from django.db import IntegrityError
from django.utils import timezone

from audit import export
from audit.log import checkpoints, cosignatures
from audit.log.proof.cosigning import Cosigner, Witness
from audit.log.proof.notes import Checkpoint, PublicKey
from audit.models import Alarm, Cosignature, Entry
from audit.verification.bookmarks import Bookmark
from audit.verification.witnessed import GRACE, Required
from audit.witnessing import client, sending
from casino.cli.kept_files import read_checkpoints, read_keys
from casino.operations.verification import verify, verify_file
from tests.support import forgery
from tests.support.console import Console
from tests.support.database import sql, triggers_off
from tests.support.service import casino, free_port
from tests.support.witness import NAME


def cosign():
    forgery.sign()
    return sending.cosign_latest()


def alarms():
    return " ".join(Alarm.objects.values_list("text", flat=True))


def said(report):
    return " ".join(f"{fault.where}: {fault.what}" for fault in report.faults)


def exported():
    """An export as the operator would make it, and the cosignatures that go beside it."""
    closing = cosign()
    content = b"".join(export.lines(closing, checkpoints.signer().public))
    return content, [Checkpoint.parse(note) for note in cosignatures.for_export(closing.size)]


def audit(witness, content, beside, since=None):
    return verify_file(io.BytesIO(content), witnesses=Required([witness.key], since, beside))


def verdicts(witness):
    """What the auditor finds wrong with an export, and with the database."""
    return said(audit(witness, *exported())), said(verify(witnesses=Required([witness.key])))


@pytest.fixture
def table(unchecked_floor, witness, settings, monkeypatch):
    """A table with one hand played. The witness cosigned before that hand, and after it."""
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 90)  # Only against hanging.
    settings.LOG_ORIGIN = f"example.com/{uuid.uuid4()}"
    settings.WITNESSES = witness.setting
    witness.follow(checkpoints.signer().public)
    table = unchecked_floor.electronic(2)
    unchecked_floor.supervisor.post(table / "pause")
    table.before = cosign()
    table.play_hand("fold")
    table.after = cosign()
    return table


@pytest.fixture
def cheat(table, settings):
    """Change the hand, and sign the new history with the log's own key."""

    def cheat():
        forgery.rewrite(table, "hand.closed", lambda data: data.update(timeouts=1))
        shutil.rmtree(settings.CHECKPOINT_DIR)
        forgery.sign()
        assert verify().faults == []  # Without a witness, nothing shows.

    return cheat


@pytest.fixture
def later(monkeypatch):
    """Move the auditor's clock on, past the time that an honest log may take to be cosigned."""
    then = timezone.now() + 2 * GRACE
    return lambda: monkeypatch.setattr(timezone, "now", lambda: then)


def drop_cosignatures(after=0):
    with triggers_off():
        sql("DELETE FROM audit_cosignature WHERE size > %s", after)


def test_a_rewritten_history_fails_whatever_the_cheat_does_with_the_cosignatures(
    table, witness, cheat, later
):
    assert verdicts(witness) == ("", "")
    cheat()
    for verdict in verdicts(witness):  # They are all kept.
        assert f"to {table.after.size}: These are not the entries that {NAME} cosigned" in verdict
    assert f"{NAME} REFUSES the record" in alarms()
    table.floor.player()
    assert witness.key.cosigned(cosign().note) is None  # Nor does it help that the log has grown.
    assert witness.log(table.after.origin).latest.root == table.after.root

    drop_cosignatures(after=table.before.size)  # Only those from before the change are kept.
    asked_at = timezone.now() + timedelta(seconds=1)
    assert "may have been rewritten" in said(audit(witness, *exported(), since=asked_at))
    later()
    for verdict in verdicts(witness):
        assert verdict.startswith(f"positions {table.before.size + 1} to ")
        assert "and not these, so they may have been rewritten" in verdict

    drop_cosignatures()
    for verdict in verdicts(witness):
        assert f"There is no cosignature by {NAME}" in verdict

    forged = checkpoints.latest()  # The witness's last line is put under the new checkpoint.
    cosignatures.keep(witness.key, forged, witness.key.cosigned(table.after.note))
    for verdict in verdicts(witness):
        assert f"Its cosignature by {NAME} is forged" in verdict


def test_a_rewritten_history_fails_under_a_new_name_or_a_witness_of_the_cheats_own(
    table, witness, cheat, settings
):
    settings.LOG_ORIGIN = "example.com/a-fresh-start"
    cheat()
    for verdict in verdicts(witness):
        assert f"{NAME} has cosigned only a log of another name" in verdict
    assert "it follows no log named example.com/a-fresh-start" in alarms()

    drop_cosignatures()
    impostor, forged = Cosigner(NAME, bytes(32)), checkpoints.latest()
    line = impostor.cosign(forged.note, int(timezone.now().timestamp()))
    cosignatures.keep(witness.key, forged, impostor.public.cosigned(forged.note + line))
    for verdict in verdicts(witness):
        assert f"There is no cosignature by {NAME}" in verdict


def test_a_record_that_is_cut_back_to_an_old_cosignature_fails(table, witness, settings, later):
    old = b"".join(export.lines(table.before, checkpoints.signer().public))
    later()
    report = audit(witness, old, [])
    assert said(report) == ""  # It is a true export of its day, so the auditor must give the day.
    assert any("This says nothing of any time after" in note for note in report.notes)
    assert "may have been cut off" in said(audit(witness, old, [], since=timezone.now()))
    assert "may have been cut off" in said(verify(witnesses=Required([witness.key])))


def test_entries_that_were_long_kept_from_the_witness_are_named(table, witness, monkeypatch):
    with monkeypatch.context() as patch:
        earlier = timezone.now() - 3 * GRACE
        patch.setattr(timezone, "now", lambda: earlier)
        table.floor.supervisor.post(table / "open")
    assert "and was not shown these" in said(verify(witnesses=Required([witness.key])))
    size = cosign().size
    report = verify(witnesses=Required([witness.key]))
    assert said(report) == ""
    assert f"Positions {table.after.size + 1} to {size} go back to" in " ".join(report.notes)


def test_a_witness_that_is_down_raises_an_alarm_stops_no_play_and_catches_up(
    table, witness, settings
):
    auditor = table.floor.auditor
    settings.WITNESSES = [Witness(witness.key, f"http://127.0.0.1:{free_port()}")]
    table.floor.supervisor.post(table / "open")
    cosign()
    table.play_hand("fold")
    assert cosign().size == Entry.objects.count()
    assert "it cannot be reached" in alarms()
    (listed,) = auditor.get("witnesses/")["results"]
    assert (listed["state"], listed["size"]) == ("failing", table.after.size)
    console = Console(auditor)
    assert f"{NAME} is not vouching for the record" in console.read("log/")
    assert "Not cosigning" in console.read("proof/")

    settings.WITNESSES = witness.setting
    drop_cosignatures()  # As after a restore: the log must ask which size the witness holds.
    assert witness.key.cosigned(cosign().note)
    assert (alarms(), verdicts(witness)) == ("", ("", ""))
    page = console.read("proof/")
    assert f"{NAME} Cosigned {checkpoints.latest().size} entries on" in page
    assert "Not cosigning" not in page
    with pytest.raises(IntegrityError, match="append-only"):
        Cosignature.objects.all().delete()


def test_an_answer_by_another_key_is_not_kept_and_its_alarm_goes_with_the_witness(
    table, witness, settings
):
    other = Cosigner(NAME, bytes(32)).public
    settings.WITNESSES = [Witness(other, witness.url)]
    cosign()
    assert "its answer has no cosignature by the key" in alarms()
    assert not Cosignature.objects.filter(witness=str(other)).exists()
    settings.WITNESSES = []
    sending.start_due()
    assert alarms() == ""


def test_a_quiet_log_is_cosigned_afresh_once_that_is_due(table, monkeypatch):
    monkeypatch.setattr(sending, "RENEW_AFTER", timedelta(days=1))
    cosign()
    assert Cosignature.objects.filter(size=table.after.size).count() == 1
    monkeypatch.setattr(sending, "RENEW_AFTER", timedelta(0))
    cosign()
    assert Cosignature.objects.filter(size=table.after.size).count() == 2


def test_a_new_key_goes_on_with_the_same_log_and_the_proof_pages_files_verify_it(
    table, witness, settings, tmp_path
):
    settings.RETIRED_PUBLIC_KEYS = [str(checkpoints.signer().public)]
    settings.SIGNING_KEY = "a new signing key"
    console = Console(table.floor.auditor)
    cosign()
    assert "has not been given the log's present public key" in alarms()
    witness.follow(checkpoints.signer().public)
    assert (verdicts(witness), alarms()) == (("", ""), "")

    page = console.get("proof/").content.decode()
    for name, route in (("key", "public-key"), ("kept", "export")):
        assert f'href="/admin/api/checkpoints/{route}/"' in page
        (tmp_path / name).write_bytes(console.get(f"api/checkpoints/{route}/").content)
    keys, kept = read_keys(str(tmp_path / "key"), PublicKey), read_checkpoints(tmp_path / "kept")
    assert [key.name for key in keys] == [table.before.origin] * 2
    assert witness.key.cosigned(kept[-1].note)
    assert verify(keys, [table.before, *kept]).faults == []


def test_a_check_that_requires_a_witness_goes_on_from_a_bookmark(table, witness, tmp_path, later):
    def go_on():
        return verify(resume_from=Bookmark.read(path), witnesses=Required([witness.key]))

    path = tmp_path / "bookmark"
    assert verify(save_to=path).faults == []
    report = go_on()
    assert (said(report), report.resumed_from) == ("", 0)
    table.floor.player()
    size = cosign().size
    table.floor.player()
    report = go_on()
    assert (said(report), report.resumed_from) == ("", table.after.size)
    assert f"cosigned the first {size} entries" in " ".join(report.notes)
    later()
    assert said(go_on()).startswith(f"positions {size + 1} to {Entry.objects.count()}: ")


@pytest.mark.slow
def test_the_commands_catch_a_rewritten_export_with_nothing_but_the_witnesss_key(
    table, witness, cheat, settings, tmp_path
):
    database, file = settings.DATABASES["default"], tmp_path / "record.jsonl"
    host = quote(database["HOST"], safe="")
    operators = {
        "DATABASE_URL": f"postgres://{database['USER']}@{host}/{database['NAME']}",
        "CASINO_DATA_DIR": str(tmp_path / "operator"),
        "CASINO_SECRET_KEY": settings.SECRET_KEY,
        "CASINO_SIGNING_KEY": settings.SIGNING_KEY,
        "CASINO_LOG_ORIGIN": settings.LOG_ORIGIN,
        "CASINO_CHECKPOINT_DIR": str(settings.CHECKPOINT_DIR),
        "CASINO_WITNESSES": f"{witness.key} {witness.url}",
    }
    checking = ("verify", file, "--witness", witness.key, "--data-dir", tmp_path / "nothing")

    made = casino("export", "--output", file, "--json", **operators)
    assert (made.returncode, made.stderr) == (0, "")
    entries = json.loads(made.stdout)["entries"]
    checked = casino(*checking)
    assert checked.returncode == 0
    assert f"{NAME} cosigned the first {entries} entries" in checked.stdout

    cheat()
    assert "has not cosigned the end" in casino("export", "--output", file, **operators).stderr
    checked = casino(*checking)
    assert checked.returncode == 1
    assert f"These are not the entries that {NAME} cosigned" in checked.stdout
