import pytest

from tests.support.drill import drill
from tests.support.failover import failover_drill
from tests.support.service import Service


@pytest.mark.long
def test_a_short_drill_loses_nothing_and_folds_nobody(tmp_path):
    with Service(tmp_path) as service:
        assert drill(service, seed=1, tables=3, rounds=1)["actions"] > 30


@pytest.mark.long
def test_a_silent_link_and_a_failover_lose_nothing_and_fold_nobody(tmp_path):
    figures = failover_drill(tmp_path, seed=1, tables=3)
    assert figures["actions"] > figures["actions_before_failover"] > 0
