"""The checkpoints that are kept outside the database, in text files that are named by day.

A file is only ever replaced whole, so neither a power cut nor a reader can catch it half written.
To keep that cheap, a busy day goes on in further files: ``2027-03-01.txt``, ``2027-03-01_001.txt``.
Whatever reads or writes here raises ``OSError`` if it cannot.
"""

import os
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from .proof.note_files import read_notes
from .proof.notes import Checkpoint

DRAFT_SUFFIX = ".new"
FULL_BYTES = 128 * 1024
_TAIL_BYTES = 4096  # Enough of a file's end to hold its last checkpoint.


def files(from_size: int = 0) -> list[Path]:
    """Return the checkpoint files, oldest first, less those that end before ``from_size``."""
    directory = Path(settings.CHECKPOINT_DIR)
    try:
        # Not glob(), which takes a folder that it may not read for an empty one.
        found = sorted(path for path in directory.iterdir() if path.suffix == ".txt")
    except FileNotFoundError:
        return []
    if from_size:
        for place in reversed(range(len(found))):
            last = _last_in(found[place])
            if last and last.size < from_size:
                return found[place + 1 :]
    return found


def read(path: Path) -> list[Checkpoint]:
    """Return the whole checkpoints in one file, in the order of signing."""
    return read_notes(path.read_bytes()).checkpoints


def every(from_size: int = 0) -> Iterator[Checkpoint]:
    """Yield the checkpoints of at least ``from_size`` entries, in the order of signing."""
    for path in files(from_size):
        yield from (checkpoint for checkpoint in read(path) if checkpoint.size >= from_size)


def latest() -> Checkpoint | None:
    """Return the whole checkpoint that was written last, if there is one."""
    for path in reversed(files()):
        if last := _last_in(path):
            return last
    return None


def add(checkpoint: Checkpoint) -> None:
    """Add a checkpoint to the newest file, and wait until it is on the disk."""
    today = Path(settings.CHECKPOINT_DIR) / f"{timezone.now():%Y-%m-%d}.txt"
    today.parent.mkdir(parents=True, exist_ok=True)
    # If the clock has been set back, the order of the files must still be the order of signing.
    path = max([today, *files()])
    earlier = path.read_bytes() if path.exists() else b""
    if len(earlier) >= FULL_BYTES:
        path = _next_after(path)
        earlier = b""
    write_whole(path, earlier + _file_bytes([checkpoint]))


def set_aside(lost: list[Checkpoint]) -> None:
    """Move checkpoints into ``lost/``, where they stay as evidence and are no longer checked."""
    directory = Path(settings.CHECKPOINT_DIR) / "lost"
    lost_notes = {checkpoint.note for checkpoint in lost}
    directory.mkdir(exist_ok=True)
    write_whole(directory / f"{timezone.now():%Y-%m-%dT%H%M%S%f}.txt", _file_bytes(lost))
    for path in files():
        found = read(path)
        kept = [checkpoint for checkpoint in found if checkpoint.note not in lost_notes]
        if len(kept) < len(found):
            write_whole(path, _file_bytes(kept))


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file's content, all of it or none, and wait until it is on the disk."""
    draft = path.with_suffix(DRAFT_SUFFIX)
    draft.unlink(missing_ok=True)  # One that a crash left may belong to another user.
    draft.write_bytes(content)
    flush(draft)
    draft.replace(path)
    flush(path.parent)


def flush(path: Path) -> None:
    """Wait until a file's content, or a folder's list of names, is on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def cause_of(error: OSError) -> str:
    """Say which file or folder failed, and why."""
    return f"{error.filename or settings.CHECKPOINT_DIR}: {error.strerror or error}"


def _last_in(path: Path) -> Checkpoint | None:
    with path.open("rb") as file:
        if file.seek(max(0, path.stat().st_size - _TAIL_BYTES)):
            file.readline()  # It is only the end of a line.
        found = read_notes(file.read()).checkpoints or read(path)
    return found[-1] if found else None


def _next_after(path: Path) -> Path:
    """Name the file in which a full one goes on."""
    day, _, part = path.stem.rpartition("_")
    if day and part.isdecimal():
        return path.with_stem(f"{day}_{int(part) + 1:03}")
    return path.with_stem(f"{path.stem}_001")


def _file_bytes(checkpoints: list[Checkpoint]) -> bytes:
    return "".join(f"\n{each.note}" for each in checkpoints).encode()
