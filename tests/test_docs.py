"""The docs cannot drift from the product."""

import json
import re
import subprocess
from functools import reduce
from importlib import import_module
from inspect import ismodule

import pytest

from audit.log.kinds import EntryKind
from audit.problems import CATALOGUE
from payouts.models import PostingKind
from tables.gameplay.actions import ACTIONS
from tables.rules.games import GAMES
from tables.rules.notation.reading import read_hands
from tables.rules.replay import difference, replay
from tests.support import contract
from tests.support.floor import ANTES
from tests.support.python_names import APPS
from tests.support.service import ROOT, environment

PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md"))]
SOURCE_PATH = re.compile(rf"({'|'.join(APPS)}|tests|deploy|docs|\.ci)/[\w./@-]*|[\w/]+\.py")
DOTTED_NAME = re.compile(rf"({'|'.join(APPS)}|tests)(\.\w+)+")


def page(name):
    return (ROOT / name).read_text()


def is_defined(dotted_name):
    """Whether a module, or a name in one, is really there. A path kept by `moved.toml` is not."""
    parts = dotted_name.split(".")
    for length in range(len(parts), 0, -1):
        path = ROOT.joinpath(*parts[:length])
        if path.with_suffix(".py").exists() or (path / "__init__.py").exists():
            module = import_module(".".join(parts[:length]))
            try:
                found = reduce(lambda holder, name: vars(holder)[name], parts[length:], module)
            except KeyError:
                return False
            # Importing an old path leaves its module among the package's names.
            return found is module or not ismodule(found)
    return False


def missing_sources(text):
    """List the source paths and dotted names, in backticks, that do not exist."""
    units = {path.name for path in (ROOT / "deploy" / "systemd").iterdir()}
    words = [word for word in re.findall(r"`([^`\s]+)[^`\n]*`", text) if word not in units]
    paths = [word for word in words if SOURCE_PATH.fullmatch(word)]
    names = [word for word in words if DOTTED_NAME.fullmatch(word)]
    missing_paths = [path for path in paths if not (ROOT / path).exists()]
    return missing_paths + [name for name in names if not is_defined(name)]


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", PAGES)
def test_every_source_path_and_dotted_name_exists(name):
    assert missing_sources(page(name)) == []


def test_a_path_that_has_moved_counts_as_missing():
    import_module("tables.desk")
    stale = ["tables/desk.py", "pulse.py", "tables.desk", "audit.cases.ADDED"]
    sound = ["tables/{id}/", "deploy/bench NAME", "tables.rules.engine.apply", "casino.target"]
    assert missing_sources(" ".join(f"`{each}`" for each in stale + sound)) == stale


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_to_a_page_and_a_heading(name):
    here = ROOT / name
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page(name)):
        target = here.parent / file if file else here
        assert target.exists()
        assert not anchor or anchor in anchors(target.read_text())


def test_the_map_has_every_package():
    packages = {path.parent for app in APPS for path in (ROOT / app).glob("*/__init__.py")}
    names = {f"{path.relative_to(ROOT)}/" for path in packages if path.name != "migrations"}
    assert names - set(re.findall(r"`([\w/]+)`", page("docs/architecture.md"))) == set()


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


def add_example(monkeypatch, name):
    """Run the example of adding a game that declares this name, and offer its game."""
    examples = re.findall(r"```python\n(.*?)```", page("docs/adding-a-game.md"), re.DOTALL)
    (example,) = [each for each in examples if f"{name} = Game(" in each]
    exec(example, declared := {})
    monkeypatch.setitem(GAMES, declared[name].code, declared[name])


def test_the_example_of_a_banked_game_plays_at_both_kinds_of_table_and_has_odds(monkeypatch, floor):
    add_example(monkeypatch, "DUEL")
    wagers = {"amount": 10, "side_stakes": {"twins": 5}}
    live = floor.live(1, "duel", stack=0, stakes=ANTES)
    live.dealer.post(live / "hands", antes=[{"seat": 1, **wagers}])
    live.act("deal_unseen")
    live.act("call")
    live.act("show_bank", cards="Jh9s")
    (pay,) = live.act("show", seat=1, cards="4c4d")["pay_list"]["seats"]
    paid = {part["label"]: part["amount"] for part in pay["parts"]}
    assert paid == {"Ante": 10, "Call": 20, "Twins": 75}
    live.act("pay")
    assert live.stacks == {1: 105}

    table = floor.electronic(1, "duel", stack=25, stakes=ANTES)
    table.act("ante", **wagers)
    assert table.act("call")["hand"]["status"] == "settled"

    odds = floor.auditor.post("odds/", game="duel", pays=[1, 2])
    assert (odds["deals"], odds["favours_player"]) == (1326 * 1225, False)
    assert odds["side_bets"][0]["house_edge"] == 1 / 17
    assert f"{odds['house_edge']:.3%}" in page("docs/adding-a-game.md")


def test_the_example_of_a_new_game_plays_at_a_table_and_verifies(monkeypatch, floor):
    add_example(monkeypatch, "CINCINNATI")
    table = floor.electronic(3, "cincinnati")
    floor.supervisor.post(table / "pause")
    hand = table.play_hand("check")["hand"]
    (pot,) = hand["result"]["pots"]
    assert (len(hand["board"]), pot["amount"], len(pot["winners"][0]["cards"])) == (5, 3, 5)


def test_the_notation_pages_examples_replay():
    examples = re.findall(r"```toml\n(.*?)```", page("docs/notation.md"), re.DOTALL)
    assert examples
    for example in examples:
        (record,) = read_hands(example.encode(), "example")
        assert record.recorded.stacks
        assert difference(record, replay(record)) is None
