"""The commands that need no running service."""

import pytest

from tests.support.hands import WORKED
from tests.support.service import casino, json_lines

POTS = next(path for path in WORKED if path.stem == "pots")


def test_replay_prints_a_line_a_hand_and_touches_no_data_directory(tmp_path):
    finished = casino("replay", POTS, "--json", "--data-dir", tmp_path / "none")
    lines = {line["hand"]: line for line in json_lines(finished)}
    assert (finished.returncode, finished.stderr, list(tmp_path.iterdir())) == (0, "", [])
    assert lines["side-pots"] == {
        "hand": "side-pots",
        "status": "settled",
        "stacks": [300, 400, 100],
        "carry": 0,
        "next": None,
    }
    assert lines["raise-below-the-minimum"] == {
        "hand": "raise-below-the-minimum",
        "status": "refused",
        "refused": 5,
        "reason": "The least raise is to 18, not 17.",
    }


@pytest.mark.parametrize(
    ("old", "new", "status", "said"),
    [
        ("[300, 400, 100]", "[400, 300, 100]", 1, "the recorded stacks are 400, 300, 100"),
        ("_refused = 5", "", 1, "expects no refusal"),
        ("'p3 cbr 400'", "'p3 shoves'", 2, "pots.toml: line 7, hand side-pots"),
    ],
)
def test_replays_exit_status(tmp_path, old, new, status, said):
    (tmp_path / "pots.toml").write_text(POTS.read_text().replace(old, new))
    finished = casino("replay", tmp_path / "pots.toml")
    assert finished.returncode == status
    assert said in finished.stdout + finished.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["replay", "missing.phh"], "missing.phh: No such file"),
        (["verify"], "There is no database in"),
        (["simulate", "--game", "NT"], "Start one with `casino up --demo`"),
        (["simulate", "--game", "NT", "--hands", "-1"], "not a whole number"),
    ],
)
def test_a_command_that_cannot_run_says_why(tmp_path, arguments, said):
    finished = casino(*arguments, "--data-dir", tmp_path)
    assert (finished.returncode, finished.stdout) == (2, "")
    assert said in finished.stderr


def test_a_hand_file_beyond_the_limit_is_refused(tmp_path):
    with (path := tmp_path / "huge.phhs").open("wb") as file:
        file.truncate(65 * 2**20)
    assert "64 MB at most" in casino("replay", path).stderr
