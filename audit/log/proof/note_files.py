"""Reading a text of checkpoints, and telling what a power cut leaves from what it cannot.

A torn checkpoint is the beginning of one, or has zero bytes where the disk wrote nothing. It has
no whole signature, so it says nothing. A checkpoint of full length is never taken for a torn one,
and so answers for its signature.
"""

import re
from dataclasses import dataclass, field

from .notes import NAME_PREFIX, Checkpoint

_NAME = r"[^\s+\0]+"
_LETTER = "[A-Za-z0-9+/]"
_ROOT = f"{_LETTER}{{43}}="
# An Ed25519 signature, after its key's id, is 92 characters. Cosignatures may follow it.
_WHOLE = re.compile(
    rf"^{_NAME}\n(?:0|[1-9][0-9]{{0,18}})\n{_ROOT}\n\n"
    rf"— {_NAME} {_LETTER}{{91,}}=*(?<=[^ ]{{92}})\n(?:— {_NAME} {_LETTER}+=*\n)*",
    re.MULTILINE,
)
# A cut inside the dash's three bytes is decoded as U+FFFD.
_CUT_SIGNATURE = rf"(?:\ufffd|—(?: (?:{_NAME}(?: {_LETTER}{{0,91}})?)?)?)"
_CUT_BODY = rf"{_NAME}\n[0-9]+(?:\n(?:{_ROOT}(?:\n\n{_CUT_SIGNATURE})?|{_LETTER}{{1,43}}))?"
_TORN = re.compile(rf"^(?:{_CUT_BODY}|{_CUT_SIGNATURE})$", re.MULTILINE)


@dataclass
class Contents:
    """What a text of checkpoints holds."""

    checkpoints: list[Checkpoint] = field(default_factory=list)
    torn: list[str] = field(default_factory=list)
    # Lines that are no part of a checkpoint, whole or torn.
    stray: list[str] = field(default_factory=list)


def read_notes(content: bytes) -> Contents:
    """Sort a file's bytes into whole checkpoints, torn ones and stray text."""
    text = content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").rstrip() + "\n"
    found = Contents([Checkpoint.parse(note) for note in _WHOLE.findall(text)])
    names = {checkpoint.origin for checkpoint in found.checkpoints}
    for between in filter(str.strip, _WHOLE.split(text)):
        rest = [] if "\0" in between else _TORN.sub("", between).split("\n")
        if stray := [line for line in rest if line.strip() and not _begins_a_name(line, names)]:
            found.stray += stray
        else:
            found.torn.append(between.strip())
    return found


def _begins_a_name(line: str, names: set[str]) -> bool:
    """Say whether a line could be a checkpoint that was cut in its first line."""
    if re.fullmatch(rf"{NAME_PREFIX}[0-9a-f]{{0,16}}", line):
        return True
    if not names:  # With no whole checkpoint beside it, the log's name is not known.
        return bool(re.fullmatch(_NAME, line))
    return any(name.startswith(line) for name in (NAME_PREFIX, *names))
