"""The checks of what the database derives from the log: seals, ledger, index and cases."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Exists, F, Model, OuterRef, QuerySet

from .. import cases
from ..log import archives, positions, tree
from ..log.kinds import EntryKind
from ..log.ledger import index_row, ledger_rows
from ..log.proof.merkle import HASH_BYTES
from ..models import Dispute, DisputeEvent, Entry, HandRecord, HandSeat, LogIndex, Seal, Unsealed
from . import Check, Fault
from .log import Checkpoints

Batch = list[tuple[int | None, Entry]]
BATCH = 2000
_SEALS = 250  # In a batch, each of up to sixteen entries.


class Seals(Check):
    """The check of the stored tree against the rebuilt one. It also reads the log for the rest."""

    def __init__(self, rebuilt: Checkpoints) -> None:
        self.rebuilt = rebuilt
        self.sound = True
        self.seals: dict[int, Seal] = {}  # That of each position in the batch.
        self.holes: list[Fault] = []

    def batches(self) -> Iterator[Batch]:
        """Yield the sealed entries with their positions, and then those that wait to be sealed."""
        yield from self.sealed()
        yield from self.waiting()

    def sealed(self, after: int = 0, until: int = positions.LAST) -> Iterator[Batch]:
        """Yield the entries from the position after ``after``, up to and including ``until``."""
        end = min(archives.size(), until)
        for start in range(after, end, BATCH):
            yield self._archived(start, min(start + BATCH, end))
            self.seals.clear()
        last = after = max(after, end)
        ordered = Seal.objects.order_by("position")
        while last < until and (seals := list(ordered.filter(position__gt=last)[:_SEALS])):
            places = [(seal, *place) for seal in seals for place in seal.places.items()]
            found = positions.by_id(entry_id for _, _, entry_id in places)
            batch: Batch = []
            for seal, position, entry_id in places:
                if not after < position <= until:
                    continue
                if position != last + 1:
                    what = "The seal is missing." if position > last else "It is sealed twice."
                    self.holes.append(Fault(f"position {min(last + 1, position)}", what))
                if entry_id in found:
                    batch.append((position, found[entry_id]))
                else:
                    what = "The entry that was sealed here is missing."
                    self.holes.append(Fault(f"position {position}", what))
                self.seals[position] = seal
                last = position
            last = max(last, min(seals[-1].position, until))
            yield batch
            self.seals.clear()

    def _archived(self, after: int, last: int) -> Batch:
        """Return a batch from an archived period: its play from files, and the rest from rows."""
        found = dict(positions.between(after, last, BATCH))
        what = "The entry that was sealed here is missing."
        missing = sorted(set(range(after + 1, last + 1)) - found.keys())
        self.holes += [Fault(f"position {position}", what) for position in missing]
        self.seals = dict(positions.seals_of(found.values()).values())
        return list(found.items())

    def waiting(self) -> Iterator[Batch]:
        """Yield the entries that wait to be sealed."""
        waiting = Entry.objects.filter(unsealed__isnull=False).order_by("pk")
        last = 0
        while entries := list(waiting.filter(pk__gt=last)[:BATCH]):
            yield [(None, entry) for entry in entries]
            last = entries[-1].pk

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        if not position or not self.sound or self.holes:
            return ()
        seal = self.seals.get(position)  # Archived play may have none.
        if seal and not _holds(seal, position, self.rebuilt):
            self.sound = False  # Every later subtree over it differs too.
            return [Fault(str(entry), f"It is not the entry that was sealed at {position}.")]
        return ()

    def end_batch(self) -> Iterable[Fault]:
        holes = self.holes
        self.holes = []
        if holes:
            self.sound = False
        return holes

    def finish(self) -> Iterator[Fault]:
        if Seal.objects.filter(position__lt=1).exists():
            yield Fault("position 0", "Something is sealed before the first place in the tree.")
        covering = Seal.objects.filter(
            entry__gte=OuterRef("pk"), entry__lt=OuterRef("pk") + Seal.LONGEST_RUN
        ).filter(entry__lt=OuterRef("pk") + F("run"))
        strays = Entry.objects.defer("stored_body").filter(
            ~Exists(covering),
            ~Exists(Unsealed.objects.filter(pk=OuterRef("pk"))),
        )
        for entry in strays[:BATCH]:
            yield Fault(str(entry), "The entry is neither sealed nor waiting to be.")
        for waiting in Unsealed.objects.exclude(Exists(Entry.objects.filter(pk=OuterRef("pk")))):
            yield Fault(str(waiting), "The entry is missing.")


def _holds(seal: Seal, position: int, rebuilt: Checkpoints) -> bool:
    """Say whether a seal has the hashes that rebuilding the tree gave at a position of its run."""
    if not seal.matches(position, rebuilt.nodes[:HASH_BYTES]):
        return False
    due = tree.to_store(rebuilt.nodes) if seal.leaves else rebuilt.nodes
    if position != seal.position:
        return not due
    return bytes(seal.nodes) == due and bytes(seal.edge) in (b"", tree.small_edge(rebuilt.tree))


@dataclass
class _Compared:
    until: int = -1  # The last position whose rows have been compared.


class Ledger(Check):
    """The check that the ledger and the index hold just the rows that the entries give."""

    def __init__(self) -> None:
        self.memory: _Compared = _Compared()
        self.reached = 0  # The last position that has been seen.
        self.due: list[Model] = []

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        if position:
            self.reached = position
            if entry.kind == EntryKind.HAND_CLOSED:
                record, seats = ledger_rows(entry, position)
                self.due += [record, *seats]
            elif row := index_row(entry, position):
                self.due.append(row)
        return ()

    def end_batch(self) -> Iterable[Fault]:
        due = self.due
        after = self.memory.until
        self.due = []
        self.memory.until = max(after, self.reached)
        return self._compare(due, {"gt": after, "lte": self.memory.until})

    def finish(self) -> Iterable[Fault]:
        return self._compare([], {"gt": self.memory.until})

    def _compare(self, due: list[Model], bounds: dict[str, int]) -> Iterator[Fault]:
        """Compare the rows that are due with those stored at the positions within ``bounds``."""
        for model, key in ((HandRecord, "position"), (HandSeat, "record"), (LogIndex, "seal")):
            names = [each.attname for each in model._meta.fields if each.name != "id"]
            rows: QuerySet[Any] = model.objects.filter(
                **{f"{key}__{test}": bound for test, bound in bounds.items()}
            )
            stored = sorted(rows.order_by().values_list(*names)[: 20 * BATCH], key=_sort_key)
            logged = [
                tuple(getattr(row, name) for name in names) for row in due if type(row) is model
            ]
            if stored == sorted(logged, key=_sort_key):
                continue
            hands = {row.position: f"hand {row.hand}" for row in due if isinstance(row, HandRecord)}
            for place in sorted({row[0] for row in stored + logged}):
                found = [row for row in stored if row[0] == place]
                wanted = [row for row in logged if row[0] == place]
                if found != wanted:
                    what = _difference(names, found, wanted) if found else "is missing"
                    yield Fault(hands.get(place, f"position {place}"), f"The ledger's row {what}.")


def _difference(
    names: list[str], found: list[tuple[Any, ...]], wanted: list[tuple[Any, ...]]
) -> str:
    """Say that some rows differ from the log and, if none is added or lost, in which columns."""
    if len(found) != len(wanted):
        return "differs from the log"
    pairs = list(zip(sorted(found, key=_sort_key), sorted(wanted, key=_sort_key), strict=True))
    columns = [
        f"'{name.replace('_', ' ')}'"
        for place, name in enumerate(names)
        if any(stored[place] != logged[place] for stored, logged in pairs)
    ]
    return "differs from the log" + (f" in {' and '.join(columns)}" if columns else "")


def _sort_key(row: tuple[Any, ...]) -> tuple[Any, ...]:
    return row[:2]


@dataclass
class _Added:
    events: set[int] = field(default_factory=set)


class Cases(Check):
    """The check that dispute cases hold all that the log says was added, and nothing else."""

    def __init__(self) -> None:
        self.memory: _Added = _Added()

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        if entry.kind != EntryKind.DISPUTE_ADDED:
            return ()
        self.memory.events.add(entry.data["event"])
        event = (
            DisputeEvent.objects.filter(pk=entry.data["event"]).select_related("dispute").first()
        )
        if event and cases.digest(event) == entry.data["hash"]:
            return ()
        return [Fault(f"case {entry.data['dispute']}", f"It does not hold what {entry} added.")]

    def finish(self) -> Iterator[Fault]:
        for event, case in DisputeEvent.objects.values_list("pk", "dispute").iterator(BATCH):
            if event not in self.memory.events:
                yield Fault(f"case {case}", "It holds something that is not in the log.")
        for empty in Dispute.objects.filter(events=None):
            yield Fault(str(empty), "It is not in the log.")
