import gc
import shutil
from collections import defaultdict
from datetime import timedelta

import pytest
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

from audit.actors import SYSTEM
from audit.log import sealing
from audit.problems import one_transaction
from casino.cli.django_setup import close_connections
from casino.embedded.data_dir import DataDir
from casino.embedded.postgres import Postgres
from casino.operations.verification import verify
from tables.gameplay.advance import meet_deadline
from tables.models import Table
from tables.monitoring import heartbeat
from tables.rules.games import GAMES
from tables.state.table_state import lock_table
from tests.support.database import empty_database
from tests.support.floor import Floor
from tests.support.service import Service

ONE_GAME_OF_EACH_KIND = ("caribbean", "NT", "F7S/8", "draw", "anaconda", "chinese")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow suites too")
    parser.addoption("--long", action="store_true", help="run only the exhaustive tests")
    parser.addoption(
        "--retry-browser", action="store_true", help="give a failed browser test a second try"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "demo" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("demo"))
        if "browser" in item.fixturenames and config.getoption("--retry-browser"):
            item.add_marker(pytest.mark.flaky(reruns=1))
    for item in _other_games(items):
        item.add_marker(pytest.mark.slow)
    config.hook.pytest_deselected(items=[item for item in items if not _is_wanted(config, item)])
    items[:] = [item for item in items if _is_wanted(config, item)]


def pytest_collection_finish():
    """Keep the collector from walking every test and all of Django, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def _is_wanted(config, item):
    is_long = bool(item.get_closest_marker("long"))
    if is_long or config.getoption("--long"):
        return is_long and config.getoption("--long")
    return config.getoption("--all") or not item.get_closest_marker("slow")


def _other_games(items):
    """Of each test that is run for most games, the runs that a plain `deploy/test` leaves out."""
    runs = defaultdict(list)
    for item in items:
        params = item.callspec.params if hasattr(item, "callspec") else {}
        game = params.get("code") or getattr(params.get("game"), "code", None)
        if isinstance(game, str) and game in GAMES:
            runs[item.function].append((game, item))
    for each in runs.values():
        if len({game for game, _ in each}) > len(GAMES) / 2:
            yield from (item for game, item in each if game not in ONE_GAME_OF_EACH_KIND)


@pytest.fixture(scope="session")
def postgres(django_db_blocker):
    data = DataDir.from_environment()
    data.create()
    with Postgres(data, ["fsync=off"]).running():
        with django_db_blocker.unblock():
            call_command("migrate", verbosity=0)
        yield data
        close_connections()
    shutil.rmtree(data.path)


@pytest.fixture
def database(postgres, django_db_blocker):
    """An empty database in which tests really commit, so that deferred checks run."""
    with django_db_blocker.unblock():
        empty_database()
        shutil.rmtree(settings.CHECKPOINT_DIR, ignore_errors=True)
        shutil.rmtree(settings.ARCHIVE_DIR, ignore_errors=True)
        yield


@pytest.fixture
def unchecked_floor(database):
    return Floor()


@pytest.fixture
def floor(unchecked_floor):
    """The service in this process. Whatever a test does to it, the record must still verify."""
    yield unchecked_floor
    sealing.seal_backlog()
    assert verify().faults == []


@pytest.fixture
def wait(floor, monkeypatch):
    """Move time on, and do what the clocks worker would."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    monkeypatch.setattr("audit.db.clock.reading", lambda _: now[0])
    monkeypatch.setattr("audit.db.clock.estimate", lambda: now[0])
    heartbeat.beat(heartbeat.WEB)

    def wait(seconds, *, served=True, fire=True):
        now[0] += timedelta(seconds=seconds)
        if served:
            heartbeat.Heartbeat.objects.exclude(name__startswith="t:").update(last=now[0])
        for table_id in Table.objects.values_list("pk", flat=True) if fire else ():
            with one_transaction():
                meet_deadline(lock_table(table_id, SYSTEM))

    return wait


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """`casino up --demo`: real processes, with a PostgreSQL of their own."""
    with Service(tmp_path_factory.mktemp("demo")) as service:
        yield service


@pytest.fixture
def strict(monkeypatch):
    """The API makes every check that the console does."""
    monkeypatch.setattr(settings, "STRICT_CONTROLS", True)
