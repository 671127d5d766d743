"""The review of simulated rooms, and of public hands. No real cheat's hands have been tried."""

import tomllib

import pytest

from tables.review.patterns import pairs
from tables.review.patterns.evidence import Pattern
from tables.review.patterns.survey import Survey
from tables.rules.replay import script
from tests.support.hands import public_file, records
from tests.support.simulated_room import Room


def test_a_small_room_of_bold_cheats_lists_no_honest_player_and_marks_each_cheat_most():
    room = Room(1, casuals=6, honest_pairs=1, dealers=5, boldness=4)
    found, honest_players, honest_dealers = room.play(holdem=600, caribbean=100, seats=3).outcome()
    assert honest_players == honest_dealers == set()
    assert found >= {subject for subject in room.planted if not subject.other}
    # So few hands need not list a pair, but no other pair's test comes out as marked.
    for subject in room.planted:
        if subject.other:
            tests = pairs.weigh(subject.pattern, room.survey.trials, {})
            most_marked = min(tests, key=lambda each: each.p_value)
            assert most_marked.subject == subject
    assert room.survey.findings(dict.fromkeys(room.planted, room.hands)).found == []


@pytest.mark.long
def test_20000_simulated_hands_show_each_kind_of_cheat_and_under_1_percent_of_the_honest():
    room = Room(731_001).play(holdem=16_000, caribbean=4_000)  # Nothing was tuned on this seed.
    found, honest_players, honest_dealers = room.outcome()
    print(
        f"{len(found)} of {len(room.planted)} cheats, {len(honest_players)} of "
        f"{len(room.honest)} honest players, {len(honest_dealers)} honest dealers"
    )
    assert room.hands == 20_000
    assert {subject.pattern for subject in found} == set(Pattern)
    assert len(honest_players) < len(room.honest) / 100
    assert honest_dealers == set()


@pytest.mark.long
def test_the_pluribus_hands_list_nobody():
    survey, ids, hands = Survey(), {}, 0
    for path in map(public_file, ("pluribus-1.phhs", "pluribus-2.phhs")):
        written = tomllib.loads(path.read_text())
        for record in records(path):
            hands += 1
            names = written[record.name]["players"]
            players = [ids.setdefault(name, len(ids) + 1) for name in names]
            survey.add_play(hands, record.terms, [move for _, move in script(record)], players)
    findings = survey.findings()
    print(f"{hands} hands, {len(ids)} players, {findings.tests} tests")
    assert findings.tests > 100
    assert findings.found == []
