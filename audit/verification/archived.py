"""The checks of the archives: their files, and that the log tells of each."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from ..log import archives, archiving
from ..log.kinds import EntryKind
from ..log.proof.notes import PublicKey
from ..models import Archive, ArchivedBlock, ArchivedStretch, Entry
from ..problems import ARCHIVE_UNREADABLE, Refusal
from . import Check, Fault, Report


@contextmanager
def stopping_at_a_bad_archive(report: Report) -> Iterator[None]:
    """End the block with a fault if an archive cannot be read, as all that follows rests on it."""
    try:
        yield
    except Refusal as refusal:
        if refusal.problem is not ARCHIVE_UNREADABLE:
            raise
        report.faults.append(_fault(refusal))
        report.notes.append("The rest of the record cannot be checked without its archives.")
        report.counts = dict.fromkeys(("entries", "sealed", "postings", "hands"), 0)


def check_files(report: Report, keys: Collection[PublicKey]) -> None:
    """Check every archive's file. Those before a bookmark need only be there.

    Call it inside ``stopping_at_a_bad_archive``. The report then names each file that is bad.
    """
    refusals = []
    for archive in Archive.objects.all():
        try:
            if archive.last > report.resumed_from:
                archiving.check(archive, keys)
            else:
                archiving.check_present(archive)
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals:
        report.faults += map(_fault, refusals[:-1])
        raise refusals[-1]


def _fault(refusal: Refusal) -> Fault:
    return Fault(f"archive {refusal.members['archive']}", refusal.members["reason"])


@dataclass
class _Logged:
    by_name: dict[str, dict[str, Any]] = field(default_factory=dict)


class Archives(Check):
    """The check that the database lists just the archives that the log says were made."""

    def __init__(self) -> None:
        self.memory: _Logged = _Logged()

    def see(self, position: int | None, entry: Entry) -> Iterable[Fault]:
        if entry.kind == EntryKind.RECORD_ARCHIVED:
            self.memory.by_name[entry.data["name"]] = entry.data
        return ()

    def finish(self) -> Iterator[Fault]:
        logged = self.memory.by_name
        listed = {each.name: archiving.as_logged(each) for each in Archive.objects.all()}
        for name in sorted(logged.keys() | listed.keys()):
            if logged.get(name) != listed.get(name):
                yield Fault(f"archive {name}", "The database does not list it as the log does.")
        end = archives.size()
        for model in (ArchivedBlock, ArchivedStretch):
            if stray := model.objects.exclude(last__range=(1, end)).first():
                yield Fault(str(stray), "It is listed as archived, and is in no archive.")
