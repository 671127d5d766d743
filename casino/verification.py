"""Every layer's checks, run on one snapshot of the database."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from audit.ledger import HAND_CLOSED
from audit.models import Entry, Seal
from audit.verification import Fault, check_chains, check_ledger, check_seals
from payouts.models import Posting
from payouts.verification import check_balances, check_postings
from tables.desk import snapshot
from tables.verification import check_hands

CHECKS = (check_chains, check_seals, check_postings, check_balances, check_ledger, check_hands)
MOST_FAULTS = 100


@dataclass(frozen=True)
class Report:
    counts: dict[str, int]
    faults: list[Fault]


def verify(after_each: Callable[[], None] = lambda: None) -> Report:
    faults: list[Fault] = []
    with snapshot():
        for check in CHECKS:
            try:
                faults.extend(islice(check(), MOST_FAULTS))
            except (ValueError, LookupError, TypeError) as error:
                # The later checks read the entries, and one that was altered may hold anything.
                faults.append(Fault("the log", f"{check.__name__} could not read it: {error!r}"))
            after_each()
        counts = {
            "entries": Entry.objects.count(),
            "sealed": Seal.objects.count(),
            "postings": Posting.objects.count(),
            "hands": Entry.objects.filter(kind=HAND_CLOSED).count(),
        }
    return Report(counts, faults[:MOST_FAULTS])
