"""Pay tables. One is never edited: a change is its next version."""

from collections.abc import Sequence

from audit.actors import Actor
from audit.journal import SETUP, journal_of

from .models import PayTable

HANDS = (
    *("Pair or less", "Two pair", "Three of a kind", "Straight", "Flush", "Full house"),
    *("Four of a kind", "Straight flush", "Royal flush"),
)


def add_version(actor: Actor, name: str, pays: Sequence[int]) -> PayTable:
    """Tables keep the version that they have until their own set-up is changed."""
    with journal_of(SETUP, actor) as journal:
        journal.lock()
        last = PayTable.objects.filter(name=name).order_by("version").last()
        added = PayTable.objects.create(
            name=name, version=last.version + 1 if last else 1, pays=pays
        )
        change = {"before": last.pays if last else None, "after": list(pays)}
        data = {"pay_table": added.pk, "name": name, "version": added.version}
        journal.write("pay_table.added", data | change)
    return added
