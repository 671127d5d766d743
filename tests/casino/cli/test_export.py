import io
import json

import pytest

from audit import export
from audit.log import checkpoint_files, checkpoints
from audit.log.proof.notes import Signer
from casino.operations.verification import NO_CHECKPOINTS, NO_KEY, verify_file
from tests.support import forgery
from tests.support.service import casino, eventually


def exported():
    checkpoint = forgery.sign()
    return b"".join(export.lines(checkpoint, checkpoints.signer().public)).splitlines(keepends=True)


def faults(lines, **kept):
    return [f"{f.where}: {f.what}" for f in verify_file(io.BytesIO(b"".join(lines)), **kept).faults]


@pytest.fixture
def table(unchecked_floor):
    table = unchecked_floor.electronic(2)
    unchecked_floor.supervisor.post(table / "pause")
    table.kept = [forgery.sign()]
    table.play_hand("call", "check")
    return table


@pytest.mark.slow
def test_an_export_fails_with_any_line_changed_dropped_doubled_or_moved_or_its_end_cut(table):
    lines = exported()
    assert faults(lines) == []
    for at, line in enumerate(lines):
        before, after = lines[:at], lines[at + 1 :]
        digit = next(place for place, byte in enumerate(line) if chr(byte).isdigit())
        changed = (
            line[:digit] + (b"7" if line[digit : digit + 1] != b"7" else b"8") + line[digit + 1 :]
        )
        moved = [*before, *after[:1], line, *after[1:]] if after else [line, *before]
        for altered in (
            [*before, changed, *after],
            [*before, *after],
            [*before, line, line, *after],
            moved,
            before,
            [*before, line[: len(line) // 2]],
        ):
            assert faults(altered), at


def test_an_export_survives_windows(table):
    lines = [line.replace(b"\n", b"\r\n") for line in exported()]
    assert faults([b"\xef\xbb\xbf", *lines, b"\r\n"]) == []


def test_verify_says_what_it_could_not_check_and_what_was_kept_closes_those_gaps(table, settings):
    key, honest = checkpoints.signer().public, exported()
    table.kept.append(checkpoints.latest())
    assert {NO_KEY, NO_CHECKPOINTS} <= set(verify_file(io.BytesIO(b"".join(honest))).notes)
    assert faults(honest, keys=[key], kept=table.kept) == []

    forgery.rewrite(table, "hand.closed", lambda data: data.update(timeouts=1))
    for path in checkpoint_files.files():
        path.unlink()
    resigned, (first, last) = exported(), table.kept
    assert faults(resigned, keys=[key]) == []
    assert faults(resigned, keys=[key], kept=table.kept) == [
        f"positions {first.size + 1} to {last.size}: These are not the entries that were signed."
    ]
    assert "signed by another key" in faults(honest, keys=[Signer("another").public])[0]


@pytest.mark.slow
def test_the_commands_export_a_running_service_and_verify_it_with_no_database(demo, tmp_path):
    demo.floor.electronic(2).play_hand("fold")
    kept, file = tmp_path / "kept.txt", tmp_path / "record.jsonl"
    listed = eventually(lambda: demo.floor.auditor.get("checkpoints/?order=newest")["results"])
    kept.write_bytes(listed[0]["note"].replace("\n", "\r\n").encode("utf-8-sig"))
    summary = json.loads(demo.casino("export", "--output", file, "--json").stdout)
    nowhere = {"CASINO_DATA_DIR": str(tmp_path / "nothing"), "CASINO_POSTGRES_BIN": str(tmp_path)}
    given = ("--public-key", summary["public_key"], "--checkpoints", kept, "--json")
    finished = casino("verify", file, *given, **nowhere)
    report = json.loads(finished.stdout)
    assert (finished.returncode, report["entries"]) == (0, summary["entries"])
    assert not (tmp_path / "nothing").exists()

    kept.write_text(listed[0]["note"][:50])
    assert "is not part of a whole checkpoint" in casino("verify", file, *given).stderr
    finished = casino("verify", kept)
    assert (finished.returncode, finished.stdout[:14]) == (1, "BROKEN line 1:")


@pytest.mark.slow
def test_the_command_goes_on_from_a_bookmark_and_never_overwrites_another_file(demo, tmp_path):
    bookmark = tmp_path / "bookmark"
    eventually(lambda: demo.floor.auditor.get("checkpoints/")["results"])
    assert "The record is whole and" in demo.casino("verify", "--bookmark", bookmark).stdout
    again = demo.casino("verify", "--bookmark", bookmark)
    assert (again.returncode, "whole since the bookmark" in again.stdout) == (0, True)

    bookmark.write_text("My notes")
    refused = demo.casino("verify", "--bookmark", bookmark)
    assert (refused.returncode, "is not a bookmark" in refused.stderr) == (2, True)
    assert bookmark.read_text() == "My notes"
