import json

import pytest

from tables.rules.games import GAMES
from tests.support.hands import WORKED, public_file
from tests.support.service import casino, json_lines

OTHER_KINDS = ("caribbean", "three-card", "F7S", "draw", "anaconda", "baseball", "chinese", "guts")


def results(finished):
    """The lines printed, less the wording of refusals, which the API puts in its own terms."""
    assert finished.returncode == 0, finished.stderr + finished.stdout
    return [{k: v for k, v in line.items() if k != "reason"} for line in json_lines(finished)]


def check_over_http(demo, path):
    entered = results(demo.casino("simulate", "--from", path, "--json"))
    assert entered == results(casino("replay", path, "--json"))
    return entered


def first_hands(name, count, directory):
    path = directory / name
    path.write_text(public_file(name).read_text().partition(f"\n[{count + 1}]\n")[0])
    return path


def test_a_hand_is_entered_over_http_unless_it_paid_a_promotional_drop(demo, tmp_path):
    hand = """
        variant = "NT"
        antes = [0, 0]
        blinds_or_straddles = [1, 2]
        min_bet = 2
        starting_stacks = [50, 50]
        actions = ["d dh p1 AsAd", "d dh p2 7c2d", "p2 f"]
    """
    path = tmp_path / "hand.phh"
    path.write_text(hand)
    assert [line["status"] for line in check_over_http(demo, path)] == ["settled"]
    path.write_text(f"{hand}_promotional_drop = 1")
    (line,) = json_lines(demo.casino("simulate", "--from", path, "--json"))
    assert "no promotion" in line["reason"]


@pytest.mark.slow
@pytest.mark.parametrize("path", WORKED, ids=lambda path: path.stem)
@pytest.mark.long
def test_worked_hands_entered_over_http_end_as_they_replay(demo, path):
    assert check_over_http(demo, path)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("pluribus-1.phhs", 30),
        ("online-2009.phhs", 30),
        pytest.param("pluribus-1.phhs", 500, marks=pytest.mark.long),
        pytest.param("online-2009.phhs", 60, marks=pytest.mark.long),
    ],
)
def test_public_hands_entered_over_http_end_as_they_replay(demo, tmp_path, name, count):
    assert len(check_over_http(demo, first_hands(name, count, tmp_path))) == count


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        pytest.param("wsop-2023.phhs", marks=pytest.mark.long),
        "dwan-ivey-2009.phh",
        "phua-xuan-2019.phh",
        "alice-carol-wikipedia.phh",
    ],
)
def test_card_room_hands_entered_over_http_end_as_they_replay(demo, name):
    assert {line["status"] for line in check_over_http(demo, public_file(name))} == {"settled"}


@pytest.mark.parametrize(
    "code",
    [
        "NT",
        *(pytest.param(code, marks=pytest.mark.slow) for code in OTHER_KINDS),
        *(
            pytest.param(code, marks=pytest.mark.long)
            for code in GAMES
            if code not in ("NT", *OTHER_KINDS)
        ),
    ],
)
def test_bots_play_without_error(demo, code):
    finished = demo.casino("simulate", "--game", code, "--hands", 3, "--tables", 2, "--json")
    figures = json.loads(finished.stdout)
    assert list(figures) == ["hands", "void", "actions", "errors", "actions_per_s", "p99_ms"]
    assert (finished.returncode, figures["hands"], figures["errors"]) == (0, 3, 0), finished.stderr
    assert figures["actions"] >= 3


@pytest.mark.parametrize("code", ["draw", "NT", "F7S", "caribbean", "three-card"])
def test_bots_deal_live_tables_through_irregularities(demo, code):
    finished = demo.casino(
        "simulate", "--game", code, "--hands", 4, "--irregularities", 1, "--json"
    )
    figures = json.loads(finished.stdout)
    assert (finished.returncode, figures["hands"], figures["errors"]) == (0, 4, 0), finished.stderr


@pytest.mark.parametrize("live", [(), ("--irregularities", 0.3)], ids=["electronic", "live"])
def test_bots_play_with_a_real_rooms_options(demo, live):
    options = ("chip=25", "straddle=either", "run_it_twice=true", "chop=true", "bomb_ante=100")
    house = [word for option in (*options, "bomb_every=2") for word in ("--house", option)]
    finished = demo.casino("simulate", "--game", "NT", "--hands", 6, *house, *live, "--json")
    figures = json.loads(finished.stdout)
    assert (finished.returncode, figures["hands"], figures["errors"]) == (0, 6, 0), finished.stderr


def test_hands_are_staged_only_at_the_replay_table(demo):
    table = demo.floor.live()
    assert table.dealer.refused(f"demo/tables/{table.id}/clear/") == "forbidden"


def test_after_all_that_the_record_verifies(demo):
    demo.floor.electronic().play_hand("check", "call")
    finished = demo.casino("verify", "--json")
    report = json.loads(finished.stdout)
    assert (finished.returncode, report["faults"]) == (0, [])
    assert report["hands"] > 0
    assert "Traceback" not in demo.output
