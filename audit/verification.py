"""Checking the chains, the sealer's order and the hand ledger."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

import rfc8785
from django.db.models import Exists, Model, OuterRef

from .journal import GENESIS, LOG_VERSION
from .ledger import HAND_CLOSED, ledger_rows
from .models import Entry, HandRecord, Seal, Unsealed

T = TypeVar("T")
BATCH = 1000


@dataclass(frozen=True, slots=True)
class Fault:
    where: str
    what: str
    # False where the record is intact, but today's rules give it another result.
    tampering: bool = True


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch


def check_chains() -> Iterator[Fault]:
    chain, seq, previous = "", 0, GENESIS
    for entry in Entry.objects.order_by("chain", "seq").iterator(BATCH):
        if entry.chain != chain:
            chain, seq, previous = entry.chain, 0, GENESIS
        if entry.seq != seq + 1:
            yield Fault(f"{chain} #{seq + 1}", "The entry is missing.")
        elif what := _flaw(entry, previous):
            yield Fault(str(entry), what)
        seq, previous = entry.seq, bytes(entry.hash)


def _flaw(entry: Entry, previous: bytes) -> str | None:
    if hashlib.sha256(entry.body).digest() != entry.hash:
        return "The entry does not match its hash."
    try:
        content = entry.content
        if rfc8785.dumps(content) != entry.body:
            return "The entry is not in canonical form."
        if content["v"] != LOG_VERSION:
            return f"The entry has format version {content['v']}, which this release does not know."
        if content["prev"] != previous.hex():
            return "The entry does not follow the one before it."
        if any(content[name] != getattr(entry, name) for name in ("chain", "seq", "kind", "hand")):
            return "The entry is filed under another chain, number, kind or hand than its own."
    except (ValueError, KeyError, TypeError):
        return "The entry cannot be read."
    return None


def check_seals() -> Iterator[Fault]:
    sealed: dict[str, int] = {}
    position = 0
    for seals in batches(Seal.objects.order_by("position").iterator(BATCH)):
        entries = Entry.objects.defer("body").in_bulk([seal.entry_id for seal in seals])
        for seal in seals:
            if seal.position != position + 1:
                yield Fault(f"position {position + 1}", "The seal is missing.")
            position = seal.position
            if (entry := entries.get(seal.entry_id)) is None:
                yield Fault(str(seal), "The entry that was sealed here is missing.")
                continue
            if entry.hash != seal.hash:
                yield Fault(str(entry), "The entry is not the one that was sealed.")
            elif entry.seq != sealed.get(entry.chain, 0) + 1:
                yield Fault(str(entry), "The entry is sealed out of its chain's order.")
            sealed[entry.chain] = entry.seq
    for entry in Entry.objects.filter(seal=None, unsealed=None).defer("body").iterator(BATCH):
        yield Fault(str(entry), "The entry is neither sealed nor waiting to be.")
    for waiting in Unsealed.objects.exclude(Exists(Entry.objects.filter(pk=OuterRef("pk")))):
        yield Fault(str(waiting), "The entry is missing.")


def check_ledger() -> Iterator[Fault]:
    closings = Seal.objects.filter(entry__kind=HAND_CLOSED)
    for seals in batches(closings.select_related("entry").order_by("position").iterator(BATCH)):
        records = HandRecord.objects.prefetch_related("seats").in_bulk(s.position for s in seals)
        for seal in seals:
            record, seats = ledger_rows(seal.entry, seal.position)
            stored = records.get(seal.position)
            if stored is None:
                yield Fault(str(record), "The hand is missing from the ledger.")
            elif _columns([stored, *stored.seats.all()]) != _columns([record, *seats]):
                yield Fault(str(record), f"The ledger's row differs from {seal.entry}.")
    for stray in HandRecord.objects.exclude(Exists(closings.filter(pk=OuterRef("pk")))):
        yield Fault(str(stray), "The ledger has a hand that the log has not.")


def _columns(rows: Iterable[Model]) -> list[list[Any]]:
    return [
        [field.value_from_object(row) for field in row._meta.fields if field.name != "id"]
        for row in rows
    ]
