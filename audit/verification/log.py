"""The checks that need only the entries: their chains, and the checkpoints over their tree."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

import rfc8785

from ..log.journal import GENESIS, LOG_VERSION, Head, canonical
from ..log.kinds import EntryKind
from ..log.proof.merkle import Tree
from ..log.proof.notes import Checkpoint, PublicKey
from ..models import Entry
from . import Check, Fault, Report


class Chains(Check):
    def __init__(self, heads: dict[str, Head] | None = None) -> None:
        self.heads = heads or {}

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
    content = entry.content
    if entry.body != canonical(content) and entry.body != rfc8785.dumps(content):
        return "The entry is not in canonical form."
    if content["v"] != LOG_VERSION:
        return f"The entry has format version {content['v']}, which this release does not know."
    if any(content[name] != getattr(entry, name) for name in ("chain", "seq", "kind", "hand")):
        return "The entry is filed under another chain, number, kind or hand than its own."
    return None


class Checkpoints(Check):
    """Rebuilds the tree, and holds it to each checkpoint. Those come in order of size."""

    def __init__(self, checkpoints: Iterable[Checkpoint], keys: Collection[PublicKey]) -> None:
        self.waiting, self.keys, self.tree = iter(checkpoints), keys, Tree()
        self.next = next(self.waiting, None)
        self.nodes = b""  # Those that the last entry completed.
        self.proved, self.broken = 0, False

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        if position is None:
            return ()
        self.nodes = self.tree.append(bytes(entry.body))
        return self._reach() if self.next and self.next.size <= self.tree.size else ()

    def _reach(self) -> Iterator[Fault]:
        seen = set()
        while (checkpoint := self.next) and checkpoint.size <= self.tree.size:
            self.next = next(self.waiting, None)
            if checkpoint in seen:
                continue
            seen.add(checkpoint)
            if self.keys and not checkpoint.is_signed_by(self.keys):
                yield Fault(f"checkpoint {checkpoint.size}", "It is not signed by the log's key.")
            elif (checkpoint.size, checkpoint.root) == (self.tree.size, self.tree.root):
                self.proved = self.proved if self.broken else checkpoint.size
            elif not self.broken:
                self.broken = True
                where = f"positions {min(self.proved + 1, checkpoint.size)} to {checkpoint.size}"
                yield Fault(where, "These are not the entries that were signed.")

    def finish(self) -> Iterator[Fault]:
        if self.next:
            signed = max([self.next, *self.waiting]).size
            where = f"positions {self.proved + 1} to {signed}"
            yield Fault(where, f"{signed} entries were signed, and only {self.tree.size} are here.")


class Tally(Check):
    def __init__(self, report: Report) -> None:
        self.report, self.kinds, self.sealed = report, Counter[str](), 0

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        self.kinds[entry.kind] += 1
        self.sealed += position is not None
        if entry.kind == EntryKind.RECORD_LOSS:
            lost = f"positions {entry.data['intact'] + 1} to {entry.data['signed']}"
            reason = ascii(entry.data["reason"])
            self.report.notes.append(
                f"{entry} says that signed entries were lost, {lost}: {reason}"
            )
        return ()

    def finish(self) -> Iterable[Fault]:
        self.report.counts = {
            "entries": self.kinds.total(),
            "sealed": self.sealed,
            "postings": self.kinds[EntryKind.POSTING],
            "hands": self.kinds[EntryKind.HAND_CLOSED],
        }
        return ()
