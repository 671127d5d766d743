"""The checkpoints that are kept outside the database: one text file for each day."""

import os
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from .proof.notes import Checkpoint, checkpoints_in

_TAIL_BYTES = 4096  # Enough of a file's end to hold its last checkpoint.


def files() -> list[Path]:
    """Return the checkpoint files, oldest first."""
    return sorted(Path(settings.CHECKPOINT_DIR).glob("*.txt"))


def read(path: Path) -> list[Checkpoint]:
    """Return the checkpoints in one file, in the order of signing."""
    return checkpoints_in(path.read_text(encoding="utf-8", errors="replace"))


def every(from_size: int = 0) -> Iterator[Checkpoint]:
    """Yield the checkpoints of at least some size, in the order of signing."""
    paths = files()
    first = len(paths) if from_size else 0
    while first:  # Go back only as far as the day that holds that size.
        first -= 1
        if any(each.size < from_size for each in read(paths[first])):
            break
    for path in paths[first:]:
        yield from (each for each in read(path) if each.size >= from_size)


def latest() -> Checkpoint | None:
    """Return the checkpoint that was written last, if there is one."""
    for path in reversed(files()):
        with path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - _TAIL_BYTES))
            if found := checkpoints_in(file.read().decode(errors="replace")):
                return found[-1]
    return None


def add(checkpoint: Checkpoint) -> None:
    """Append a checkpoint to today's file, and wait until it is on the disk."""
    today = Path(settings.CHECKPOINT_DIR) / f"{timezone.now():%Y-%m-%d}.txt"
    today.parent.mkdir(parents=True, exist_ok=True)
    # If the clock has been set back, the order of the files must still be the order of signing.
    with max([today, *files()]).open("a", encoding="utf-8") as file:
        file.write(f"\n{checkpoint.note}")
        file.flush()
        os.fsync(file.fileno())


def set_aside(lost: list[Checkpoint]) -> None:
    """Move checkpoints into ``lost/``, where they stay as evidence and are no longer checked."""
    directory = Path(settings.CHECKPOINT_DIR) / "lost"
    lost_notes = {checkpoint.note for checkpoint in lost}
    directory.mkdir(exist_ok=True)
    (directory / f"{timezone.now():%Y-%m-%dT%H%M%S%f}.txt").write_text(_file_text(lost), "utf-8")
    for path in files():
        found = read(path)
        kept = [checkpoint for checkpoint in found if checkpoint.note not in lost_notes]
        if len(kept) < len(found):
            draft = path.with_suffix(".new")
            draft.write_text(_file_text(kept), "utf-8")
            draft.replace(path)


def _file_text(checkpoints: list[Checkpoint]) -> str:
    return "".join(f"\n{each.note}" for each in checkpoints)
