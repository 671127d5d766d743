"""The checks of what the database derives from the log: seals, ledger, index and cases."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Exists, Model, OuterRef, QuerySet

from .. import cases
from ..db import sql
from ..log.kinds import EntryKind
from ..log.ledger import index_row, ledger_rows
from ..models import Dispute, DisputeEvent, Entry, HandRecord, HandSeat, LogIndex, Seal, Unsealed
from . import Check, Fault
from .log import Checkpoints

Batch = list[tuple[int | None, Entry]]
BATCH = 2000
_LAST_POSITION = 2**63 - 1
_ENTRY = sql.Columns(Entry)
_SEALED = f"""
    SELECT position, nodes, {_ENTRY.selected}
    FROM (
        SELECT * FROM audit_seal WHERE position > %s AND position <= %s ORDER BY position LIMIT %s
    ) seal
    LEFT JOIN LATERAL (SELECT * FROM audit_entry WHERE id = entry_id LIMIT 1) audit_entry ON true
    ORDER BY position
"""  # noqa: S608


class Seals(Check):
    """The check of the stored tree against the rebuilt one. It also reads the log for the rest."""

    def __init__(self, rebuilt: Checkpoints) -> None:
        self.rebuilt = rebuilt
        self.sound = True
        self.nodes: dict[int, bytes] = {}
        self.holes: list[Fault] = []

    def batches(self) -> Iterator[Batch]:
        """Yield the sealed entries with their positions, and then those that wait to be sealed."""
        yield from self.sealed()
        yield from self.waiting()

    def sealed(self, after: int = 0, until: int = _LAST_POSITION) -> Iterator[Batch]:
        """Yield the entries from the position after ``after``, up to and including ``until``."""
        last = after
        while rows := sql.run(_SEALED, [last, until, BATCH]):
            batch: Batch = []
            for position, nodes, *columns in rows:
                if position != last + 1:
                    self.holes.append(Fault(f"position {last + 1}", "The seal is missing."))
                if columns[0] is None:
                    what = "The entry that was sealed here is missing."
                    self.holes.append(Fault(f"position {position}", what))
                else:
                    batch.append((position, _ENTRY.load(columns)))
                self.nodes[position] = nodes
                last = position
            yield batch
            self.nodes.clear()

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
        if self.nodes[position] != self.rebuilt.nodes:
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
        strays = Entry.objects.defer("body").filter(
            ~Exists(Seal.objects.filter(entry=OuterRef("pk"))),
            ~Exists(Unsealed.objects.filter(pk=OuterRef("pk"))),
        )
        for entry in strays[:BATCH]:
            yield Fault(str(entry), "The entry is neither sealed nor waiting to be.")
        for waiting in Unsealed.objects.exclude(Exists(Entry.objects.filter(pk=OuterRef("pk")))):
            yield Fault(str(waiting), "The entry is missing.")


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
                    what = "differs from the log" if found else "is missing"
                    yield Fault(hands.get(place, f"position {place}"), f"The ledger's row {what}.")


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
