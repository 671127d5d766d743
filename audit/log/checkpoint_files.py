"""The checkpoints that are kept outside the database: one text file for each day."""

import os
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from .proof.notes import Checkpoint, checkpoints_in


def files() -> list[Path]:
    return sorted(Path(settings.CHECKPOINT_DIR).glob("*.txt"))


def read(path: Path) -> list[Checkpoint]:
    return checkpoints_in(path.read_text(encoding="utf-8", errors="replace"))


def every() -> Iterator[Checkpoint]:
    for path in files():
        yield from read(path)


def latest() -> Checkpoint | None:
    for path in reversed(files()):
        with path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - 4096))
            if found := checkpoints_in(file.read().decode(errors="replace")):
                return found[-1]
    return None


def add(checkpoint: Checkpoint) -> None:
    today = Path(settings.CHECKPOINT_DIR) / f"{timezone.now():%Y-%m-%d}.txt"
    today.parent.mkdir(parents=True, exist_ok=True)
    # If the clock has been set back, the order of the files must still be the order of signing.
    with max([today, *files()]).open("a", encoding="utf-8") as file:
        file.write(f"\n{checkpoint.note}")
        file.flush()
        os.fsync(file.fileno())


def set_aside(lost: list[Checkpoint]) -> None:
    """Move checkpoints into ``lost/``, where they stay as evidence and are no longer checked."""
    directory, notes = Path(settings.CHECKPOINT_DIR) / "lost", {each.note for each in lost}
    directory.mkdir(exist_ok=True)
    (directory / f"{timezone.now():%Y-%m-%dT%H%M%S%f}.txt").write_text(_text(lost), "utf-8")
    for path in files():
        if notes & {each.note for each in read(path)}:
            draft = path.with_suffix(".new")
            draft.write_text(
                _text([each for each in read(path) if each.note not in notes]), "utf-8"
            )
            draft.replace(path)


def _text(checkpoints: list[Checkpoint]) -> str:
    return "".join(f"\n{each.note}" for each in checkpoints)
