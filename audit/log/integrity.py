"""A quick check that some entries are as they were written, for the pages that show them.

It holds each entry to its hash, its seal and the entry after it. Whoever rewrites all three is
caught only by a signed checkpoint, which is the work of ``casino verify``.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import orjson
from django.db.models import Exists, OuterRef, Q

from ..models import Entry, Seal
from . import archives, entries, positions
from .kinds import EntryKind
from .proof.merkle import leaf_hash

_COLUMNS = ("chain", "seq", "kind", "hand")
_Place = tuple[str, int]  # A chain, and a number in it.


@dataclass
class HandEntries:
    """A hand's entries in the order of writing, and what is wrong with them."""

    logged: list[Entry] = field(default_factory=list)
    altered: set[int] = field(default_factory=set)  # By id.
    missing: list[str] = field(default_factory=list)  # By place.

    @property
    def sound(self) -> list[Entry]:
        return [entry for entry in self.logged if entry.pk not in self.altered]

    def first(self, kind: EntryKind) -> Entry | None:
        """Return the first entry of a kind that is as it was written."""
        return next((entry for entry in self.sound if entry.kind == kind), None)

    @property
    def faults(self) -> list[str]:
        """Each thing that is wrong, in a sentence."""
        altered = [entry for entry in self.logged if entry.pk in self.altered]
        return [
            f"An entry {'has been altered' if readable(entry) else 'cannot be read'} ({entry})."
            for entry in altered
        ] + [f"An entry is missing ({place})." for place in self.missing]


def readable(entry: Entry) -> dict[str, Any]:
    """Return an entry's content, or nothing if it is no longer a JSON object."""
    try:
        content = orjson.loads(bytes(entry.body))
    except orjson.JSONDecodeError:
        return {}
    return content if isinstance(content, dict) else {}


def altered(logged: Collection[Entry]) -> set[int]:
    """Return the ids of the entries that do not match their hashes, columns or seals."""
    seals = positions.seals_of(logged)
    return {entry.pk for entry in logged if not _is_intact(entry, seals.get(entry.pk))}


def _is_intact(entry: Entry, sealed: tuple[int, Seal] | None) -> bool:
    body = bytes(entry.body)
    if hashlib.sha256(body).digest() != bytes(entry.hash):
        return False
    if sealed:
        position, seal = sealed
        if not seal.matches(position, leaf_hash(body)):
            return False
    content = readable(entry)
    return all(content.get(name, "") == getattr(entry, name) for name in _COLUMNS)


def of_hands(hands: Iterable[int]) -> dict[int, HandEntries]:
    """Return the entries of hands by number, checked in a few queries."""
    found: dict[int, HandEntries] = defaultdict(HandEntries)
    own = entries.of_hands(hands)
    for entry in own:
        found[entry.hand or 0].logged.append(entry)
    at = {(entry.chain, entry.seq): entry for entry in own}
    around = {hand: set(_places_around(each.logged)) for hand, each in found.items()}
    at |= _entries_at(set().union(*around.values()) - at.keys())
    broken = altered(at.values())
    for hand, each in found.items():
        for entry in each.logged:
            following = at.get((entry.chain, entry.seq + 1))
            is_witness = following is not None and following.pk not in broken
            disowned = following and is_witness and readable(following)["prev"] != entry.hash.hex()
            if entry.pk in broken or disowned:
                each.altered.add(entry.pk)
        for chain, seq in sorted(around[hand]):
            there = at.get((chain, seq))
            if there is None:
                is_lost = _goes_on(chain, seq, at)
            else:
                is_lost = there.hand != hand and readable(there).get("hand") == hand
            if is_lost:
                each.missing.append(f"{chain} #{seq}")
    return found


def _places_around(logged: list[Entry]) -> Iterator[_Place]:
    """Yield the places where a hand could have had another entry: those next to its own."""
    for entry in logged:
        if entry.chain.startswith("table:"):
            if entry.kind != EntryKind.HAND_STARTED and entry.seq > 1:
                yield entry.chain, entry.seq - 1
            if entry.kind != EntryKind.HAND_CLOSED:
                yield entry.chain, entry.seq + 1
        elif entry.kind == EntryKind.DISPUTE_ADDED and entry.seq > 1:
            yield entry.chain, entry.seq - 1  # An award's posting comes just before its approval.


def _entries_at(places: Collection[_Place]) -> dict[_Place, Entry]:
    by_chain = defaultdict(list)
    for chain, seq in places:
        by_chain[chain].append(seq)
    wanted = Q(pk__in=[])
    for chain, numbers in by_chain.items():
        wanted |= Q(chain=chain, seq__in=numbers)
    found = {(entry.chain, entry.seq): entry for entry in Entry.objects.filter(wanted)}
    for chain, seq in set(places) - found.keys():
        if archived := next(archives.of_chain(chain, seq, seq), None):
            found[chain, seq] = archived
    return found


def _goes_on(chain: str, seq: int, at: Collection[_Place]) -> bool:
    """Say whether a chain has entries past a place that is empty, so that it is a hole."""
    if (chain, seq + 1) in at:
        return True
    # One query for both, as the place may have been written since it was found empty.
    filled = Entry.objects.filter(chain=OuterRef("chain"), seq=seq)
    return Entry.objects.filter(~Exists(filled), chain=chain, seq__gt=seq).exists()
