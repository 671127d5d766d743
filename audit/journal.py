"""Appending to the log. ``docs/record.md`` specifies the format, which must never change."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

import rfc8785
from django.utils import timezone

from .actors import Actor
from .models import Chain, Entry
from .problems import one_transaction

LOG_VERSION = 1
GENESIS = bytes(32)

# The chains that belong to no table.
ACCESS, CAGE, SETUP = "access", "cage", "setup"


def table_chain(table_id: int) -> str:
    return f"table:{table_id}"


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


class Journal:
    """The entries that one command adds to one chain. Flush it in the command's transaction."""

    def __init__(self, chain: str, actor: Actor) -> None:
        self.chain = chain
        self.actor = actor
        self._pending: list[dict[str, Any]] = []

    def write(
        self,
        kind: str,
        data: Mapping[str, Any],
        *,
        hand: int | None = None,
        actor: Actor | None = None,
    ) -> None:
        who = (actor or self.actor).as_logged()
        self._pending.append({"kind": kind, "actor": who, "hand": hand, "data": data})

    def lock(self) -> None:
        """Take the chain's lock. A table's chain is guarded by the table's own row instead."""
        if self.chain in (ACCESS, CAGE, SETUP):
            Chain.objects.select_for_update(no_key=True).get_or_create(name=self.chain)

    def flush(self) -> int | None:
        """Gives the number of the chain's last entry, if any was added."""
        if not self._pending:
            return None
        self.lock()
        chain = Entry.objects.filter(chain=self.chain).order_by("-seq")
        seq, previous = chain.values_list("seq", "hash").first() or (0, GENESIS)
        head: dict[str, Any] = {
            "v": LOG_VERSION,
            "chain": self.chain,
            "time": timestamp(timezone.now()),
        }
        entries = []
        for fields in self._pending:
            seq += 1
            body = rfc8785.dumps(head | fields | {"seq": seq, "prev": previous.hex()})
            previous = hashlib.sha256(body).digest()
            entries.append(
                Entry(
                    chain=self.chain,
                    seq=seq,
                    kind=fields["kind"],
                    hand=fields["hand"],
                    hash=previous,
                    body=body,
                )
            )
        Entry.objects.bulk_create(entries)
        self._pending.clear()
        return seq


@contextmanager
def journal_of(chain: str, actor: Actor) -> Iterator[Journal]:
    """A transaction that appends to a chain as it ends, once its other locks are held."""
    journal = Journal(chain, actor)
    with one_transaction():
        yield journal
        journal.flush()


def record(chain: str, actor: Actor, kind: str, data: Mapping[str, Any]) -> None:
    """Append one entry, as the last write of a transaction."""
    with journal_of(chain, actor) as journal:
        journal.write(kind, data)
