"""Deadlines go by the database's clock, and a jump of it is an outage."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from audit.db import clock
from tables import tasks
from tables.monitoring import heartbeat
from tests.tables.gameplay.test_clocks import events, seconds_left

HOUR = 3600


@pytest.fixture(autouse=True)
def short_sweeps(monkeypatch):
    monkeypatch.setattr(tasks, "WATCH_SECONDS", 0.01)


@pytest.mark.parametrize("hours", [1, -1])
def test_a_machine_whose_clock_is_wrong_folds_nobody_and_gives_no_more_time(
    floor, monkeypatch, hours
):
    heartbeat.beat(heartbeat.WEB)
    table = floor.electronic(clock_seconds=600, time_bank_seconds=0)
    turn = table.turn
    monkeypatch.setattr(timezone, "now", lambda: datetime.now(UTC) + timedelta(hours=hours))
    heartbeat.beat(heartbeat.WEB)
    tasks.sweep_deadlines()
    assert table.turn == turn
    table.act("call")
    left = datetime.fromisoformat(table.turn["deadline"]) - datetime.now(UTC)
    assert 300 < left.total_seconds() <= 600
    assert abs(clock.estimate() - datetime.now(UTC)) < timedelta(minutes=5)
    assert heartbeat.Heartbeat.objects.get(name="web").last <= datetime.now(UTC)


def test_a_jump_forwards_folds_nobody(floor, wait):
    table = floor.electronic()
    wait(HOUR, served=False, fire=False)
    heartbeat.beat(heartbeat.WEB)
    tasks.sweep_deadlines()
    assert (events(table, "timeout"), seconds_left(table)) == ([], 90)


def test_after_a_jump_back_play_goes_on_and_an_outage_still_folds_nobody(floor, wait):
    table, pausing = floor.electronic(), floor.electronic(pause_seconds=4)
    heartbeat.note_held_up([table.id])
    wait(-HOUR, served=False, fire=False)
    heartbeat.beat(heartbeat.WEB)
    tasks.sweep_deadlines()
    assert seconds_left(table) == 90
    wait(90, served=False)
    assert (events(table, "timeout"), seconds_left(table)) == ([], 90)
    assert pausing.view()["hand"]["status"] == "playing"

    heartbeat.beat(heartbeat.WEB)
    heartbeat.Heartbeat.objects.filter(name="web").update(last=clock.now() + timedelta(seconds=90))
    wait(90, served=False)
    assert len(events(table, "timeout")) == 1
