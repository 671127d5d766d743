"""Cutting a file's text at its headings, so that each hand can be parsed and located by itself."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

import tomli

from .records import UnreadableHand

# A heading that has lost its last bracket matches too, so that it spoils only its own hand.
_HEADING = re.compile(
    r"""^[ \t]*+\[++[ \t]*+
    (?P<name>"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|[^\].,\#\n]*+)
    [ \t]*+(?P<dot>\.)?[^,\#\n]*+(?:\#.*)?$""",
    re.MULTILINE | re.VERBOSE,
)
# The most lines of one string or array that can look like headings and not be taken for them.
_MOST_FALSE_HEADINGS = 8
TOML_ERRORS = (ValueError, RecursionError, ArithmeticError)


class Piece(NamedTuple):
    """The text from one heading to the next, and the number of its first line in the file."""

    line: int
    text: str


@dataclass(slots=True)
class Section:
    """The text under one heading and its sub-headings. What precedes them all has no name."""

    name: str | None
    pieces: list[Piece]

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    def line_at(self, position: int) -> int:
        """Return the line of the file that holds this position of the section's text."""
        for piece in self.pieces:
            if position < len(piece.text):
                return piece.line + piece.text.count("\n", 0, position)
            position -= len(piece.text)
        last = self.pieces[-1]
        return last.line + last.text.rstrip().count("\n")

    def line_of(self, key: str | None, value: str | None) -> int:
        """Return the line of a field, or of a string in it. TOML parsers keep no positions."""
        patterns = []
        if key:
            patterns.append(rf"^[ \t]*+(?:\[(?:.*\.)?)?['\"]?(?i:{re.escape(key)})\b")
        if value:
            patterns.append(rf"(?<=['\"]){re.escape(value[:200])}(?:['\"]|(?<=.{{200}}))")
        text = self.text
        position = 0
        for pattern in patterns:
            if found := re.compile(pattern, re.MULTILINE).search(text, position):
                position = found.start()
        return self.line_at(position)

    def parse(self, name: str) -> dict[str, Any] | UnreadableHand:
        """Parse the section alone. ``name`` is what to call the hand if that fails."""
        text = self.text
        try:
            return parse_toml(text)
        except tomli.TOMLDecodeError as error:
            line = self.line_at(error.pos)
            if error.pos >= len(text):
                where = f"line {line}, the end of the file or the hand"
            else:
                where = f"line {line}, column {error.colno}"
            return UnreadableHand(name, line, f"not TOML: {error.msg:.200} (at {where})")
        except RecursionError:
            return UnreadableHand(name, self.line_at(0), "a value is nested too deeply.")
        except TOML_ERRORS:
            return UnreadableHand(name, self.line_at(0), "a number has too many digits.")


def parse_toml(text: str) -> dict[str, Any]:
    return tomli.loads(text, parse_float=Decimal)


def split(text: str) -> list[Section]:
    """Return a file's sections in order. A heading that is used twice starts a second one."""
    pieces = _pieces(text)
    top = Section(None, [next(pieces)])
    has_fields = re.search(r"^[ \t]*+[^#\s]", top.text, re.MULTILINE)
    sections = [top]
    latest: dict[str, Section] = {}
    for piece in pieces:
        name, is_dotted = _heading(piece)
        if has_fields and name.startswith("_"):
            top.pieces.append(piece)
        elif name in latest and (is_dotted or _has_only_subheadings(latest[name])):
            latest[name].pieces.append(piece)
        else:
            latest[name] = Section(name, [piece])
            sections.append(latest[name])
    return sections


def _has_only_subheadings(section: Section) -> bool:
    """Return whether a section still lacks its own heading, which TOML allows to come later."""
    return all(_heading(piece)[1] for piece in section.pieces)


def _heading(piece: Piece) -> tuple[str, bool]:
    """Return the first name in a piece's heading, and whether more names follow it."""
    found = _HEADING.match(piece.text)
    if found is None:
        raise ValueError("Only the first piece of a file has no heading.")
    name = found["name"].strip()
    if name.startswith(("'", '"')):
        with suppress(tomli.TOMLDecodeError):
            name = parse_toml(f"name = {name}")["name"]
    return name, bool(found["dot"])


def _pieces(text: str) -> Iterator[Piece]:
    """Yield the text before the first heading, and then the text from each heading."""
    cuts = [0, *(found.start() for found in _HEADING.finditer(text)), len(text)]
    line = 1
    index = 0
    while index < len(cuts) - 1:
        ends = cuts[index + 1 : index + 2 + _MOST_FALSE_HEADINGS]
        passed = _false_headings(text, cuts[index], ends)
        piece = Piece(line, text[cuts[index] : ends[passed]])
        yield piece
        line += piece.text.count("\n")
        index += passed + 1


def _false_headings(text: str, start: int, ends: Sequence[int]) -> int:
    """Count the next headings that are really lines of a string or an array opened before them."""
    first = text[start : ends[0]]
    if "'''" not in first and '"""' not in first and first.count("[") == first.count("]"):
        return 0
    for passed, end in enumerate(ends):
        try:
            parse_toml(text[start:end])
        except tomli.TOMLDecodeError as error:
            if error.pos < len(error.doc):
                break
        except TOML_ERRORS:
            break
        else:
            return passed
    return 0
