"""The sealed record as a file. ``docs/record.md`` specifies the format."""

import codecs
import hashlib
import json
from collections.abc import Iterator
from typing import BinaryIO

from .log import positions
from .log.journal import canonical
from .log.proof.notes import Checkpoint, PublicKey
from .models import Entry
from .verification import Fault

EXPORT_VERSION = 1
_BATCH = 2000
_LONGEST_LINE = 2**24


class NotAnExport(Exception):
    """The file does not start with the heading of an export that this release can read."""


def lines(checkpoint: Checkpoint, key: PublicKey) -> Iterator[bytes]:
    """Yield an export file in chunks of whole lines.

    It has a heading, each entry just as it was hashed, and the checkpoint that covers them all.
    """
    yield _heading(checkpoint.size, key) + b"\n"
    for after in range(0, checkpoint.size, _BATCH):
        last = min(after + _BATCH, checkpoint.size)
        yield b"".join(entry.body + b"\n" for _, entry in positions.between(after, last, _BATCH))
    yield _closing(checkpoint) + b"\n"


class ExportFile:
    """An export that is being read back. Flaws in the file itself collect in ``faults``."""

    def __init__(self, file: BinaryIO) -> None:
        self.lines = (
            line.rstrip(b"\r\n") for line in iter(lambda: file.readline(_LONGEST_LINE), b"")
        )
        self.faults: list[Fault] = []
        self.closing: Checkpoint | None = None
        first = next(self.lines, b"").removeprefix(codecs.BOM_UTF8)
        try:
            heading = json.loads(first)
            version = heading["export"]
            self.size = int(heading["entries"])
            self.key = PublicKey.parse(heading["public_key"])
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            raise NotAnExport("It is not the heading that `casino export` writes.") from None
        if first != _heading(self.size, self.key):
            raise NotAnExport(
                f"It is altered, or of a format ({version!r}) that is not known here."
            )

    def batches(self) -> Iterator[list[tuple[int | None, Entry]]]:
        """Yield the entries with their positions, and then check that the file was whole."""
        batch: list[tuple[int | None, Entry]] = []
        position = 0
        for number, line in enumerate(self.lines, start=2):
            if self.closing:
                if line:
                    self.faults.append(
                        Fault(f"line {number}", "It follows the closing checkpoint.")
                    )
                    break
            elif entry := self._parse_line(number, line):
                position += 1
                batch.append((position, entry))
            if len(batch) == _BATCH:
                yield batch
                batch = []
            if len(self.faults) > _BATCH:
                break
        yield batch
        if self.closing is None:
            self.faults.append(Fault("the end", "The file is cut off: its checkpoint is missing."))
        elif not self.size == position == self.closing.size:
            sizes = (
                f"{self.size} entries, the checkpoint {self.closing.size}, and {position} are here"
            )
            self.faults.append(Fault("the file", f"The heading has {sizes}."))

    def _parse_line(self, number: int, line: bytes) -> Entry | None:
        """Return a line's entry, or else note it as the closing checkpoint or as a fault."""
        try:
            content = json.loads(line)
            if "checkpoint" in content:
                checkpoint = Checkpoint.parse(content["checkpoint"])
                if line == _closing(checkpoint):
                    self.closing = checkpoint
                    return None
            entry = Entry(
                chain=str(content["chain"]),
                seq=int(content["seq"]),
                kind=str(content["kind"]),
                hand=content["hand"],
                stored_hash=hashlib.sha256(line).digest(),
                stored_body=line,
            )
        except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
            self.faults.append(Fault(f"line {number}", "It is not an entry."))
            return None
        entry.content = content
        return entry


def _heading(size: int, key: PublicKey) -> bytes:
    return canonical({"export": EXPORT_VERSION, "entries": size, "public_key": str(key)})


def _closing(checkpoint: Checkpoint) -> bytes:
    return canonical({"checkpoint": checkpoint.note})
