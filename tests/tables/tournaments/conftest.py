import pytest

from tables.monitoring import heartbeat
from tables.tournaments import running


@pytest.fixture
def later(wait):
    """Move time on, and do what the tournaments' task would. No turn times out."""
    heartbeat.beat(heartbeat.CLOCKS)

    def later(seconds, *, served=True):
        wait(seconds, served=served, fire=False)
        if not served:
            heartbeat.beat(heartbeat.WEB)
            heartbeat.beat(heartbeat.CLOCKS)
        for number in running.needing_attention():
            running.tick(number)

    return later
