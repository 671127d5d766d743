"""Reading the service's checkpoint files for a verification, and reporting the state of each."""

from collections.abc import Iterator
from pathlib import Path

from ..log import checkpoint_files
from ..log.proof.note_files import read_notes
from ..log.proof.notes import Checkpoint
from . import Fault, Report


class FiledCheckpoints:
    """The checkpoints that are in the files now. Make it before the database's snapshot begins."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.last: Checkpoint | None = None
        self.unreadable: set[str] = set()
        try:
            for path in reversed(checkpoint_files.files()):
                if found := self._whole(path):
                    self.last = found[-1]
                    break
        except OSError as error:
            self._report_unreadable(error)

    def every(self, from_size: int = 0) -> Iterator[Checkpoint]:
        """Yield those of at least ``from_size`` entries. A torn one is noted and passed over."""
        # What is signed after the snapshot begins is not in it.
        until = self.last.size if self.last else -1
        try:
            for path in checkpoint_files.files(from_size):
                found = self._whole(path, report_flaws=True)
                yield from (each for each in found if from_size <= each.size <= until)
        except OSError as error:
            self._report_unreadable(error)

    def _whole(self, path: Path, *, report_flaws: bool = False) -> list[Checkpoint]:
        try:
            contents = read_notes(path.read_bytes())
        except OSError as error:
            self._report_unreadable(error)
            return []
        if report_flaws and contents.torn:
            self.report.notes.append(
                f"{path} has a checkpoint that is cut short, as by a power cut. It is passed over: "
                "any later checkpoint covers the same entries."
            )
        if report_flaws and contents.stray:
            what = f"{contents.stray[0][:60]!a} is no part of a checkpoint, whole or cut short."
            self.report.faults.append(Fault(str(path), what))
        return contents.checkpoints

    def _report_unreadable(self, error: OSError) -> None:
        cause = checkpoint_files.cause_of(error)
        if cause not in self.unreadable:
            self.unreadable.add(cause)
            self.report.faults.append(Fault("the checkpoint files", f"Cannot read {cause}."))
