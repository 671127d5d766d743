"""The docs cannot drift from the product."""

import json
import re
import subprocess

from audit.log.kinds import EntryKind
from audit.problems import CATALOGUE
from payouts.models import PostingKind
from tables.gameplay.actions import ACTIONS
from tables.rules.games import GAMES
from tables.rules.notation.reading import read_hands
from tables.rules.replay import difference, replay
from tests.support import contract
from tests.support.service import ROOT, environment


def page(name):
    return (ROOT / name).read_text()


def test_the_readmes_curl_lines_play_a_hand(demo):
    (script,) = re.findall(r"## Play a hand.*?```sh\n(.*?)```", page("README.md"), re.DOTALL)
    env = environment(CASINO_DATA_DIR=str(demo.data), no_proxy="127.0.0.1")
    finished = subprocess.run(["bash", "-euc", script], env=env, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    *_, cards, explanation, balance = finished.stdout.splitlines()
    assert len(json.loads(cards.replace("'", '"'))) == 5
    assert "bank" in explanation
    (hand,) = demo.floor.auditor.get("tables/1/")["hand"]["result"]["seats"]
    assert int(balance) == 500_000 + hand["net"]


def test_the_api_page_has_every_problem_code_and_action():
    contract.schema()  # Loads every route, and so every problem.
    documented = set(re.findall(r"`([a-z_]+)`", page("docs/api.md")))
    assert {*CATALOGUE, *ACTIONS} - documented == set()


def test_the_rules_have_every_game_and_option():
    documented = set(re.findall(r"`([^`\s]+)`", page("docs/rules.md") + page("docs/games.md")))
    options = {option.name for game in GAMES.values() for option in game.options}
    assert {*GAMES, *options} - documented == set()


def test_the_record_page_has_every_kind_of_entry_and_posting():
    documented = set(re.findall(r"`([a-z_.]+)`", page("docs/record.md")))
    assert {*EntryKind, *PostingKind} - documented == set()


def test_the_example_of_a_new_game_plays_at_a_table_and_verifies(monkeypatch, floor):
    (example,) = re.findall(r"```python\n(.*?)```", page("docs/adding-a-game.md"), re.DOTALL)
    exec(example, declared := {})
    monkeypatch.setitem(GAMES, "cincinnati", declared["CINCINNATI"])
    table = floor.electronic(3, "cincinnati")
    floor.supervisor.post(table / "pause")
    hand = table.play_hand("check")["hand"]
    (pot,) = hand["result"]["pots"]
    assert (len(hand["board"]), pot["amount"], len(pot["winners"][0]["cards"])) == (5, 3, 5)


def test_the_notation_pages_example_replays():
    (example,) = re.findall(r"```toml\n(.*?)```", page("docs/notation.md"), re.DOTALL)
    (record,) = read_hands(example.encode(), "example")
    assert record.recorded.stacks
    assert difference(record, replay(record)) is None
