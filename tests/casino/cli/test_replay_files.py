import json
from argparse import Namespace

import pytest

from casino.cli import replay
from casino.cli.outcomes import read_file
from casino.errors import Failure

HAND = """\
variant = 'NT'
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [100, 100]
actions = ['d dh p1 ????', 'd dh p2 ????', 'p2 f']
_house = 'Bellagio'
"""


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(replay.gc, "disable", lambda: None)
    path = tmp_path / "hands.phhs"
    path.write_text(f"[1]\n{HAND}[2]\nvariant =\n[3]\n{HAND}")
    return path


def test_an_unreadable_hand_is_reported_and_the_rest_are_played(path, capsys):
    assert replay.run(Namespace(files=[path], json=True)) == 2
    out, err = capsys.readouterr()
    lines = [json.loads(line) for line in out.splitlines()]
    assert [line["status"] for line in lines] == ["settled", "unreadable", "settled"]
    assert (lines[1]["hand"], lines[1]["line"]) == ("2", 9)
    assert f"line 9, hand 2: {lines[1]['reason']}" in err
    assert err.count("another program's _house") == 1


def test_the_strict_read_fails_at_an_unreadable_hand(path):
    with pytest.raises(Failure, match="line 9, hand 2"):
        read_file(path)
