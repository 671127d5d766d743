"""CSV that a spreadsheet opens as it was meant: in UTF-8, and with no text run as a formula."""

import codecs
import csv
import io
from collections.abc import Iterable, Sequence

BOM = codecs.BOM_UTF8
_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")  # noqa: RUF001


def csv_rows(rows: Iterable[Sequence[object]]) -> bytes:
    """Numbers must be given as numbers, or a negative one would be taken for a formula."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode()


def _inert(cell: object) -> object:
    risky = isinstance(cell, str) and (
        cell.lstrip().startswith(_FORMULA) or cell[:1] in ("\t", "\r")
    )
    return f"'{cell}" if risky else cell
