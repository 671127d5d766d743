"""Bookmarks: where a check of the record got to, so that a later one can go on from there."""

import hashlib
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, TypeAdapter, create_model

from ..log.proof.notes import Checkpoint
from . import Check


@dataclass(frozen=True)
class Bookmark:
    """A checkpoint up to which the record was whole, and what each check remembered there.

    Whoever can change a bookmark can make the next check pass, so it is never in the database.
    """

    note: str
    # When the full check ran that this bookmark, through any others, goes back to.
    full_check_at: datetime
    # A digest of which checks there were, and of the shapes of their memories.
    made_by: str
    memories: dict[str, Any]

    @classmethod
    def take(
        cls, checks: Sequence[Check], checkpoint: Checkpoint, full_check_at: datetime
    ) -> "Bookmark":
        """Copy the memories of checks that have seen just the entries under a checkpoint."""
        held = {_name(check): check.memory for check in checks if check.memory is not None}
        memories = _memories_model(checks).model_construct(**held).model_dump(mode="json")
        return cls(checkpoint.note, full_check_at, _digest(checks), memories)

    @classmethod
    def read(cls, path: Path) -> "Bookmark":
        """Read a bookmark's file. Raise ``ValueError`` if it holds anything else."""
        bookmark = TypeAdapter(cls).validate_json(path.read_bytes())
        Checkpoint.parse(bookmark.note)
        return bookmark

    def write(self, path: Path) -> None:
        """Replace a file with this bookmark, whole or not at all."""
        draft = path.with_name(f"{path.name}.new")
        with draft.open("wb") as file:
            file.write(TypeAdapter(Bookmark).dump_json(self))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)

    @property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint.parse(self.note)

    def fits(self, checks: Sequence[Check]) -> bool:
        """Say whether these checks made the bookmark. Another release's may not have."""
        return self.made_by == _digest(checks)

    def restore(self, checks: Sequence[Check]) -> None:
        """Give each check the memory that it had at the checkpoint."""
        memories = _memories_model(checks).model_validate_json(json.dumps(self.memories))
        for check in checks:
            if check.memory is not None:
                check.memory = getattr(memories, _name(check))


def _name(check: Check) -> str:
    return type(check).__name__


def _memories_model(checks: Sequence[Check]) -> type[BaseModel]:
    """Make a model that has a field for the memory of each check."""
    fields: dict[str, Any] = {
        _name(check): (type(check.memory), ...) for check in checks if check.memory is not None
    }
    config = ConfigDict(ser_json_bytes="hex", val_json_bytes="hex")
    return create_model("Memories", __config__=config, **fields)


def _digest(checks: Sequence[Check]) -> str:
    shapes = [[_name(check) for check in checks], _memories_model(checks).model_json_schema()]
    return hashlib.sha256(json.dumps(shapes, sort_keys=True).encode()).hexdigest()
