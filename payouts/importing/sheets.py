"""A saved spreadsheet as headings and rows, whatever separates its cells or stands above them."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from audit.policy import bounds
from audit.problems import TOO_LARGE

from ..problems import IMPORT_REFUSED
from .headings import Headings, likeness
from .options import Encoding

MOST_BYTES = 64 * 2**20  # Room for the most rows with every column, at two bytes a character.
TOO_BIG = f"A file may have {MOST_BYTES // 2**20} MB at most. Split it, or delete unused columns."
TOO_LONG = f"A file may have {bounds.IMPORTED_ROWS.most:,} players at most. Split it."
_MOST_LINES = 1_100_000  # A whole worksheet, should its empty rows be saved too.
_MOST_ROWS = bounds.IMPORTED_ROWS.most * 11 // 10  # With totals, and headings that are repeated.
_LONGEST_LINE = 20_000
_MOST_COLUMNS = 300
_HEADINGS_WITHIN = 50  # Lines.
_SEPARATORS = ",;\t|"
_OTHER_ENCODING = (
    "Choose the encoding that it was saved in: Windows-1252 for Excel's plain CSV, or UTF-16 for "
    "its Unicode Text. A workbook must first be saved as CSV."
)


class Record(NamedTuple):
    """A row that is not empty, with the line of the file on which it starts."""

    line: int
    cells: list[str]


class Sheet(NamedTuple):
    headings: Headings
    records: list[Record]


def read_sheet(content: bytes, encoding: str) -> Sheet:
    """Split a file into its headings and the rows below them, or refuse it."""
    if len(content) > MOST_BYTES:
        raise TOO_LARGE(TOO_BIG)
    lines = _lines(_text(content, Encoding(encoding)))
    above, separator = _find_headings(lines)
    headings, *records = islice(_records(lines, above, separator), _MOST_ROWS + 1)
    if len(records) == _MOST_ROWS:
        raise IMPORT_REFUSED(TOO_LONG)
    return Sheet(Headings(*headings), records)


def _text(content: bytes, encoding: Encoding) -> str:
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise IMPORT_REFUSED(
            f"Line {line} is not {encoding.upper()} text. {_OTHER_ENCODING}"
        ) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise IMPORT_REFUSED(f"Line {line} has a null character. {_OTHER_ENCODING}")
    return text.removeprefix("\ufeff")


def _lines(text: str) -> list[str]:
    lines = list(islice(io.StringIO(text, newline=None), _MOST_LINES + 1))
    if len(lines) > _MOST_LINES:
        raise IMPORT_REFUSED(TOO_LONG)
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            raise IMPORT_REFUSED(
                f"Line {number} has over {_LONGEST_LINE:,} characters. Give each player a line."
            )
    return lines


def _find_headings(lines: list[str]) -> tuple[int, str]:
    """Return how many lines are above the row that is most like headings, and its separator."""
    best = 0
    found = None
    for above in range(min(len(lines), _HEADINGS_WITHIN)):
        for separator in _SEPARATORS:
            # A heading that is wrapped in its cell goes on over the next lines.
            reader = csv.reader(
                lines[above : above + 6], delimiter=separator, skipinitialspace=True
            )
            score = likeness(next(reader)[:_MOST_COLUMNS])
            if score > best:
                best = score
                found = (above, separator)
    if found is None:
        raise IMPORT_REFUSED(
            f"No headings were found in the first {_HEADINGS_WITHIN} lines. Above the players, put "
            "a row that has Name, or First name and Last name. If it has, check the encoding."
        )
    return found


def _records(lines: list[str], above: int, separator: str) -> Iterator[Record]:
    # Strictly, or a stray quotation mark would swallow the players on the lines after it.
    reader = csv.reader(lines[above:], delimiter=separator, skipinitialspace=True, strict=True)
    line = above + 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                if any(cell.strip() for cell in cells[_MOST_COLUMNS:]):
                    raise IMPORT_REFUSED(
                        f"Line {line} has over {_MOST_COLUMNS} columns. Delete the unused ones."
                    )
                yield Record(line, cells[:_MOST_COLUMNS])
            line = above + reader.line_num + 1
    except csv.Error:
        raise IMPORT_REFUSED(
            f"Line {line} has a quotation mark that is not closed at the end of its cell. "
            "Remove it, or save the file again from a spreadsheet."
        ) from None
