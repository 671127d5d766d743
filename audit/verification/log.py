"""The checks that need only the entries: their chains, and the checkpoints over their tree."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

import rfc8785

from ..log.journal import GENESIS, LOG_VERSION, Head, canonical
from ..log.kinds import EntryKind
from ..log.proof.merkle import Tree
from ..log.proof.notes import Checkpoint, PublicKey
from ..models import Entry
from . import Check, Fault, Report


@dataclass
class _Heads:
    by_chain: dict[str, Head]


class Chains(Check):
    """The check that each entry is intact, and follows the one before it in its chain."""

    def __init__(self, heads: dict[str, Head] | None = None) -> None:
        self.memory: _Heads = _Heads(heads or {})

    @property
    def heads(self) -> dict[str, Head]:
        """The last entry that has been seen of each chain."""
        return self.memory.by_chain

    def see(self, position: int | None, entry: Entry) -> Iterator[Fault]:
        seq, previous = self.heads.get(entry.chain, (0, GENESIS))
        if entry.seq <= seq:
            yield Fault(str(entry), "The entry is there twice, or out of its chain's order.")
            return
        self.heads[entry.chain] = entry.seq, bytes(entry.hash)
        if entry.seq > seq + 1:
            yield Fault(f"{entry.chain} #{seq + 1}", "The entry is missing, or out of its place.")
        elif hashlib.sha256(entry.body).digest() != entry.hash:
            yield Fault(str(entry), "The entry does not match its hash.")
        elif flaw := _flaw(entry):
            yield Fault(str(entry), flaw)
        elif entry.content["prev"] != previous.hex():
            where = f"{entry.chain} #{seq}" if seq else str(entry)
            yield Fault(where, f"It is not the entry that #{entry.seq} was written after.")


def _flaw(entry: Entry) -> str | None:
    """Say what is wrong with an entry's form or its columns, if anything is."""
    content = entry.content
    if entry.body != canonical(content) and entry.body != rfc8785.dumps(content):
        return "The entry is not in canonical form."
    if content["v"] != LOG_VERSION:
        return f"The entry has format version {content['v']}, which this release does not know."
    if any(content[name] != getattr(entry, name) for name in ("chain", "seq", "kind", "hand")):
        return "The entry is filed under another chain, number, kind or hand than its own."
    return None


class Checkpoints(Check):
    """The check that rebuilds the tree, and compares it with each checkpoint.

    The checkpoints must come in order of size.
    """

    def __init__(self, checkpoints: Iterable[Checkpoint], keys: Collection[PublicKey]) -> None:
        self.keys = keys
        self.memory: Tree = Tree()
        self.nodes = b""  # Those that the last entry completed.
        self.proved = 0  # The size of the last checkpoint that matched, before any that did not.
        self.broken = False
        self.expect(checkpoints)

    def expect(self, checkpoints: Iterable[Checkpoint]) -> None:
        """Set the checkpoints that are to come. None may be smaller than the tree is now."""
        self.waiting = iter(checkpoints)
        self.next = next(self.waiting, None)

    @property
    def tree(self) -> Tree:
        """The tree of the entries that have been seen."""
        return self.memory

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        if position is None:
            return ()
        self.nodes = self.tree.append(bytes(entry.body))
        if self.next and self.next.size <= self.tree.size:
            return self.check_reached()
        return ()

    def check_reached(self) -> Iterator[Fault]:
        """Check each checkpoint whose size the tree has now reached."""
        seen = set()
        while self.next and self.next.size <= self.tree.size:
            checkpoint = self.next
            self.next = next(self.waiting, None)
            if checkpoint in seen:
                continue
            seen.add(checkpoint)
            if self.keys and not checkpoint.is_signed_by(self.keys):
                yield Fault(f"checkpoint {checkpoint.size}", "It is not signed by the log's key.")
            elif (checkpoint.size, checkpoint.root) == (self.tree.size, self.tree.root):
                if not self.broken:
                    self.proved = checkpoint.size
            elif not self.broken:
                self.broken = True
                where = f"positions {min(self.proved + 1, checkpoint.size)} to {checkpoint.size}"
                yield Fault(where, "These are not the entries that were signed.")

    def finish(self) -> Iterator[Fault]:
        if self.next:
            signed = max([self.next, *self.waiting]).size
            where = f"positions {self.proved + 1} to {signed}"
            yield Fault(where, f"{signed} entries were signed, and only {self.tree.size} are here.")


@dataclass
class _Counted:
    kinds: Counter[str] = field(default_factory=Counter)
    sealed: int = 0
    losses: list[str] = field(default_factory=list)


class Tally(Check):
    """A check that finds no faults, but counts entries and notes logged losses for the report."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.memory: _Counted = _Counted()

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        self.memory.kinds[entry.kind] += 1
        if position is not None:
            self.memory.sealed += 1
        if entry.kind == EntryKind.RECORD_LOSS:
            lost = f"positions {entry.data['intact'] + 1} to {entry.data['signed']}"
            reason = ascii(entry.data["reason"])
            self.memory.losses.append(
                f"{entry} says that signed entries were lost, {lost}: {reason}"
            )
        if entry.kind == EntryKind.RECORD_RECOVERED:
            voided = ", ".join(map(str, entry.data["hands"])) or "none"
            self.memory.losses.append(
                f"{entry} records a recovery, {entry.data['reason']!a}. Hands made void: {voided}."
            )
        return ()

    def finish(self) -> Iterable[Fault]:
        self.report.notes += self.memory.losses
        self.report.counts = {
            "entries": self.memory.kinds.total(),
            "sealed": self.memory.sealed,
            "postings": self.memory.kinds[EntryKind.POSTING],
            "hands": self.memory.kinds[EntryKind.HAND_CLOSED],
        }
        return ()
