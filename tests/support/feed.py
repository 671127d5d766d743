"""Reading the feed, and making service accounts."""

import uuid

from audit.log import sealing
from tests.support.floor import Caller


def service_account(floor, *scopes, name=None):
    name = name or f"Program {uuid.uuid4().hex[:8]}"
    added = floor.supervisor.post("service-accounts/", name=name, scopes=list(scopes))
    return Caller(floor.transport, added["token"], added["account"]["id"])


def whole_feed(reader, cursor=0, limit=500, more=""):
    """Seal what waits, and read to the end as a client would."""
    sealing.seal_backlog()
    events = []
    while True:
        page = reader.get(f"feed/?cursor={cursor}&limit={limit}{more}")
        events += page["results"]
        cursor = page["next"]
        if cursor == page["latest"]:
            return events
