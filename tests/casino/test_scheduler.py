from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from casino import scheduler
from casino.celery import app
from tests.support.database import sql


@pytest.fixture
def run_beat(database, monkeypatch):
    """Run the real scheduler on the real broker, with no worker, for pretended seconds."""
    clock = SimpleNamespace(seconds=0.0)
    monkeypatch.setattr(scheduler, "time", SimpleNamespace(monotonic=lambda: clock.seconds))
    beat = scheduler.SteadyScheduler(app)
    for queue in ("clocks", "chores"):
        beat.producer.channel.queue_declare(queue)
        beat.producer.channel.queue_purge(queue)

    def run(seconds):
        end = clock.seconds + seconds
        while clock.seconds <= end:
            clock.seconds += beat.tick()

    yield run
    beat.connection.release()


def waiting(queue):
    return [headers for (headers,) in sql(f"SELECT headers::text FROM pgmq.q_{queue}")]


def test_tasks_do_not_pile_up_while_the_workers_are_away(run_beat, caplog):
    run_beat(64)
    assert 1 <= len(waiting("clocks")) <= 20
    assert 1 <= len(waiting("chores")) <= 60
    assert "The clocks worker is away" in caplog.text
    assert "cannot measure" not in caplog.text


def test_no_machines_time_of_day_decides_whether_a_sweep_runs(run_beat, monkeypatch):
    monkeypatch.setattr(app, "now", lambda: datetime.now(UTC) - timedelta(hours=1))
    run_beat(3)
    sweeps = [headers for headers in waiting("clocks") if "sweep_deadlines" in headers]
    assert ['"expires": null' in headers for headers in sweeps] == [True] * 3
