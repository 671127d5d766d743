from contextlib import ExitStack
from ipaddress import ip_address, ip_network

import pytest

from tables.webhooks import sending
from tests.support.receiver import Receiver


@pytest.fixture
def names(monkeypatch):
    """What each name stands for. No other is looked up."""
    known = {"127.0.0.1": ["127.0.0.1"]}
    monkeypatch.setattr(sending, "resolve", lambda host: [ip_address(each) for each in known[host]])
    return known


@pytest.fixture
def receivers(settings, names):
    """Makes a receiver, in a room that allows its address."""
    settings.WEBHOOK_PRIVATE_NETWORKS = [ip_network("127.0.0.1")]
    with ExitStack() as stack:
        yield lambda: stack.enter_context(Receiver())
