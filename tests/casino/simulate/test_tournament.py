"""Bots play a tournament over HTTP, against real processes."""

import json
import signal
import subprocess
from datetime import datetime
from itertools import pairwise

import pytest

from tests.support.drill import connect
from tests.support.service import CASINO, Service, environment, eventually, family, signal_all


@pytest.mark.slow
def test_bots_play_a_tournament_to_its_last_prize(demo):
    finished = demo.casino("simulate", "--tournament", 4, "--json")
    figures = {"entries": 4, "places": 4, "pool": 8000, "paid": 8000, "errors": 0}
    assert json.loads(finished.stdout) == figures, finished.stderr


def logged(service, kind):
    """The data of each entry of a kind, in the bots' tournament."""
    with connect(service) as connection:
        rows = connection.execute(
            "SELECT body FROM audit_entry WHERE kind = %s AND chain = "
            "(SELECT 'tournament:' || id FROM tables_tournament WHERE name LIKE 'Bots %%') "
            "ORDER BY seq",
            [kind],
        )
        return [json.loads(body) for (body,) in rows]


def kill_and_start_again(service):
    pids = [pid for child in service.children().values() for pid in family(child)]
    signal_all([service.process.pid, *pids], signal.SIGKILL)
    service.process.wait()
    service.http.close()
    service.__enter__()


def seconds_between(earlier, later):
    return (datetime.fromisoformat(later) - datetime.fromisoformat(earlier)).total_seconds()


@pytest.mark.long
def test_200_bots_play_to_a_winner_while_the_service_is_killed_three_times(tmp_path):
    command = [*CASINO, "simulate", "--tournament", "200", "--json", "--data-dir"]
    with Service(tmp_path) as service:
        bots = subprocess.Popen([*command, service.data], stdout=subprocess.PIPE, env=environment())
        try:
            for out in (20, 100, 170):
                eventually(lambda out=out: len(logged(service, "tournament.out")) >= out, 600)
                kill_and_start_again(service)
            figures = json.loads(bots.communicate(timeout=900)[0])
        finally:
            bots.kill()
        assert figures == {
            "entries": 200,
            "places": 200,
            "pool": 400_000,
            "paid": 400_000,
            "errors": 0,
        }
        checked = service.casino("verify")
        assert checked.returncode == 0, checked.stdout
        ticks = logged(service, "tournament.clock")
    steps = [each["data"]["step"] for each in ticks if each["data"]["cause"] == "next_level"]
    assert steps == list(range(1, len(steps) + 1))
    outages = [pair for pair in pairwise(ticks) if pair[1]["data"]["cause"] == "outage"]
    assert len(outages) >= 3
    for before, after in outages:  # The level goes on, and ends later than it was going to.
        assert after["data"]["step"] == before["data"]["step"]
        assert seconds_between(before["data"]["until"], after["data"]["until"]) > 0
    print(f"{len(steps) + 1} levels, and {len(outages)} outages")
