"""Reading a file of hands."""

import codecs
import re
from collections.abc import Iterator
from typing import Any

from .amounts import Number
from .fields import REQUIRED, BadField, to_record
from .records import UNKNOWN_STACK, Record, Recorded, Unreadable, UnreadableHand
from .sections import TOML_ERRORS, Section, parse_toml, split

__all__ = [
    "UNKNOWN_STACK",
    "Number",
    "Record",
    "Recorded",
    "Unreadable",
    "UnreadableHand",
    "read_each_hand",
    "read_hands",
]

MOST_HEADINGS = 250_000
MOST_UNREADABLE_IN_A_ROW = 1000
_BRACKETED_LINE = re.compile(r"\n[ \t]*+\[")
_STACKS = re.compile(
    r"^[ \t]*+(?:starting|finishing)_stacks[ \t]*+=[ \t]*+\[[^\[\]]*+", re.MULTILINE | re.IGNORECASE
)


def read_hands(content: bytes, default_name: str) -> Iterator[Record]:
    """Yield the hands of a file, and raise ``Unreadable`` at the first that cannot be read.

    A hand that stands under no heading gets ``default_name``.
    """
    for hand in read_each_hand(content, default_name):
        if isinstance(hand, UnreadableHand):
            raise Unreadable(str(hand))
        yield hand


def read_each_hand(content: bytes, default_name: str) -> Iterator[Record | UnreadableHand]:
    """Yield each hand of a file, or why it cannot be read, and go on to the next.

    It raises ``Unreadable`` only for a fault of the whole file, such as not being text.
    """
    text = _nulls_as_inf(_decode(content))
    _check_size(text)
    in_a_row = 0
    is_empty = True
    for hand in _hands(text, default_name):
        is_empty = False
        if isinstance(hand, Record):
            in_a_row = 0
        elif in_a_row < MOST_UNREADABLE_IN_A_ROW:
            in_a_row += 1
        else:
            raise Unreadable(
                f"line {hand.line}: {in_a_row} hands in a row are unreadable, "
                "so the rest of the file is not read."
            )
        yield hand
    if is_empty:
        raise Unreadable("line 1: there is no hand in this file.")


def _decode(content: bytes) -> str:
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Unreadable(f"line {line}: not UTF-8 text. Save the file as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _nulls_as_inf(text: str) -> str:
    """Respell each ``null`` stack, which PHH allows although TOML has no such value."""
    if "null" not in text:
        return text
    return _STACKS.sub(lambda stacks: stacks[0].replace("null", "inf "), text)


def _check_size(text: str) -> None:
    for count, found in enumerate(_BRACKETED_LINE.finditer(text), start=1):
        if count > MOST_HEADINGS:
            line = text.count("\n", 0, found.end()) + 1
            raise Unreadable(f"line {line}: a file may have {MOST_HEADINGS} headings. Split it.")


def _hands(text: str, default_name: str) -> Iterator[Record | UnreadableHand]:
    """Read a file as one TOML document if it is one, and otherwise a section at a time."""
    try:
        document = parse_toml(text)
    except TOML_ERRORS:
        yield from _hands_by_section(text, default_name)
        return
    # Only a fault needs line numbers, so a sound file is never split.
    sections: dict[str | None, Section] = {}
    for heading, fields in _tables(document):
        name = default_name if heading is None else heading
        try:
            yield to_record(name, fields)
        except BadField as error:
            sections = sections or {section.name: section for section in split(text)}
            section = sections.get(heading)
            # An inline table has no heading to find it by.
            line = section.line_of(error.key, error.value) if section else 1
            yield UnreadableHand(name, line, error.reason)


def _tables(document: dict[str, Any]) -> Iterator[tuple[str | None, dict[str, Any]]]:
    """Yield each hand's heading and fields. Fields above the first heading are a hand too."""
    if all(isinstance(value, dict) for value in document.values()):
        yield from document.items()
        return
    yield None, document
    for heading, value in document.items():
        if isinstance(value, dict) and not heading.startswith("_") and _is_a_hand(value):
            yield heading, value


def _is_a_hand(table: dict[str, Any]) -> bool:
    return any(key.lower() in REQUIRED for key in table)


def _hands_by_section(text: str, default_name: str) -> Iterator[Record | UnreadableHand]:
    first_lines: dict[str | None, int] = {}
    for section in split(text):
        name = default_name if section.name is None else section.name
        line = section.pieces[0].line
        first_line = first_lines.setdefault(section.name, line)
        if first_line != line:
            reason = f"this heading is already used on line {first_line}. Rename one of them."
            yield UnreadableHand(name, line, reason)
            continue
        document = section.parse(name)
        if isinstance(document, UnreadableHand):
            yield document
            continue
        for heading, fields in _tables(document):
            try:
                yield to_record(heading or name, fields)
            except BadField as error:
                line = section.line_of(error.key, error.value)
                yield UnreadableHand(heading or name, line, error.reason)
