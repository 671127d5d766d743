"""A Python program that was written against an earlier release still imports and runs."""

import gzip
import json
import subprocess
import sys
import tomllib
from importlib import import_module
from inspect import Parameter
from pathlib import Path
from unittest import mock

import pytest
from django.db import transaction
from django.utils.module_loading import import_string

from audit.actors import SYSTEM, Actor, Role
from tables.gameplay import settling
from tests.support.python_names import APPS, arguments, find
from tests.support.service import ROOT, environment

KEPT = sorted(Path(__file__).parent.glob("*/python.json.gz"))
BY_POSITION = (Parameter.POSITIONAL_ONLY.name, Parameter.POSITIONAL_OR_KEYWORD.name)
CATCH_ALLS = (Parameter.VAR_POSITIONAL.name, Parameter.VAR_KEYWORD.name)


def takes_every_old_call(old, new):
    """Whether each argument keeps its name and place, and none has become required."""
    old_order, new_order = ([a[0] for a in each if a[1] in BY_POSITION] for each in (old, new))
    old_required, new_required = (
        {name for name, kind, required in each if required and kind not in CATCH_ALLS}
        for each in (old, new)
    )
    return (
        new_order[: len(old_order)] == old_order
        and {a[0] for a in old} <= {a[0] for a in new}
        and new_required <= old_required
    )


@pytest.mark.parametrize("kept", KEPT, ids=lambda path: path.parent.name)
def test_every_released_name_imports_by_its_old_path_and_takes_its_old_arguments(kept):
    broken, checked = [], 0
    for module, names in json.loads(gzip.decompress(kept.read_bytes())).items():
        imported = import_module(module)
        for name, old in names.items():
            checked += 1
            try:
                new = arguments(find(imported, name))
            except AttributeError:
                broken.append(f"{module}.{name} is gone")
                continue
            if old and not takes_every_old_call(old, new or []):
                broken.append(f"{module}.{name} took {old}, and takes {new}")
    assert broken == []
    assert checked > 2000


def test_a_renamed_argument_or_a_new_required_one_counts_as_a_break():
    old = arguments(lambda desk, amount=0: None)
    assert takes_every_old_call(old, arguments(lambda desk, amount=0, chip=1: None))
    assert not takes_every_old_call(old, arguments(lambda state, amount=0: None))
    assert not takes_every_old_call(old, arguments(lambda desk, amount: None))


def test_an_old_program_plays_by_the_old_names_and_keywords(floor):
    from tables.desk import Desk, lock_table

    from tables import actions, flow

    table = floor.electronic(2)
    player = table.kiosks[table.turn["seat"]]
    with transaction.atomic():
        desk = lock_table(table.id, SYSTEM)
        assert isinstance(desk, Desk)
        number = desk.play.number
        desk.act_as(Actor(Role.PLAYER, player=player.id))
        actions.act(desk=desk, action=actions.Action(desk.turns[0].id, "fold"))
        flow.advance(desk=desk)
    assert table.view()["last_hand"] == number


def test_patching_an_old_name_patches_the_real_one():
    with mock.patch("tables.hands.time_charge", "patched"):
        assert settling.time_charge == "patched"
    assert callable(settling.time_charge)


def test_a_name_that_never_existed_is_still_an_error():
    with pytest.raises(ImportError):
        from tables.desk import Drawer  # noqa: F401
    with pytest.raises(ImportError):
        import_module("tables.drawer")


@pytest.mark.parametrize(
    "path",
    [
        "audit.hashers.FloorHasher",
        "casino.authentication.BearerToken",
        "casino.logs.JSONFormatter",
        "casino.observation.ObservingMiddleware",
        "casino.pages.PageMiddleware",
        "casino.parsing.JSONObjectParser",
        "casino.problems.handle_exception",
    ],
)
def test_the_dotted_paths_of_released_settings_still_load(path):
    assert import_string(path).__name__ == path.rpartition(".")[2]


def test_released_celery_tasks_keep_their_names():
    script = (
        "import django; django.setup(); from casino.celery import app; "
        "app.loader.import_default_modules(); print(*app.tasks)"
    )
    env = environment(DJANGO_SETTINGS_MODULE="tests.settings")
    listed = subprocess.check_output([sys.executable, "-c", script], env=env, cwd=ROOT, text=True)
    assert set(listed.split()) >= {
        "audit.tasks.discard_expired",
        "audit.tasks.seal",
        "audit.tasks.sign",
        "casino.tasks.play_demo_bots",
        "casino.tasks.verify_if_due",
        "tables.tasks.call_the_waiting",
        "tables.tasks.sweep_deadlines",
    }


@pytest.mark.parametrize("app", APPS)
def test_no_old_module_path_is_taken_by_a_new_file(app):
    table = ROOT / app / "moved.toml"
    old = tomllib.loads(table.read_text()).get("modules", {})
    paths = [ROOT / name.replace(".", "/") for name in old]
    files = [file for path in paths for file in (path.with_suffix(".py"), path / "__init__.py")]
    assert [file for file in files if file.exists()] == []
