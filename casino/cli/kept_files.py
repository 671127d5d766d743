"""Reading the keys and checkpoints that an auditor has kept, as the command line names them."""

import codecs
import re
import sys
from pathlib import Path
from typing import TypeVar

from audit.log.proof.note_files import read_notes
from audit.log.proof.notes import Checkpoint, NamedKey

from ..errors import Failure

Key = TypeVar("Key", bound=NamedKey)


def read_keys(given: str, kind: type[Key]) -> list[Key]:
    """Parse a key that is given as text, or else the keys of the file so named, one to a line."""
    is_key = re.search(r"\+[0-9a-f]{8}\+", given)
    text = given if is_key else _read(Path(given)).decode("utf-8-sig", errors="replace")
    try:
        return [kind.parse(each) for each in text.split() or [""]]
    except ValueError as error:
        raise Failure(f"{given}: {error}") from None


def read_key(given: str, kind: type[Key]) -> Key:
    """Parse one key. Of a file that has several, take the first, which is the one in use."""
    return read_keys(given, kind)[0]


def read_checkpoints(path: Path) -> list[Checkpoint]:
    """Read the checkpoints in a file, or in a folder's .txt files.

    A torn one is passed over with a warning, so long as some are whole. Any other text fails.
    """
    found: list[Checkpoint] = []
    torn: dict[Path, str] = {}
    try:
        files = sorted(path.iterdir()) if path.is_dir() else [path]
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}.") from None
    for file in files:
        if file == path or file.suffix == ".txt":
            contents = read_notes(_read(file))
            if contents.stray:
                raise _not_whole(file, contents.stray[0])
            if contents.torn:
                torn[file] = contents.torn[0]
            found += contents.checkpoints
    for file, fragment in torn.items():
        if not found:
            raise _not_whole(file, fragment)
        print(f"casino: {file}: passing over a checkpoint that is cut short.", file=sys.stderr)
    if not found:
        raise Failure(f"{path} holds no checkpoint.")
    return found


def cosignatures_beside(export: Path) -> Path:
    """Name the file that goes with an export, and has its earlier cosignatures."""
    return export.with_name(f"{export.name}.cosigned.txt")


def _not_whole(file: Path, text: str) -> Failure:
    return Failure(f"{file}: {text[:60]!r} is not part of a whole checkpoint.")


def _read(path: Path) -> bytes:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}.") from None
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise Failure(f"{path}: save it as UTF-8.")
    return content
