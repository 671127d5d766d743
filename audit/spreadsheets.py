"""CSV that a spreadsheet opens as it was meant: in UTF-8, and with no text run as a formula."""

import codecs
import csv
import io
from collections.abc import Iterable, Sequence

BOM = codecs.BOM_UTF8
_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")  # noqa: RUF001


def csv_rows(rows: Iterable[Sequence[object]]) -> bytes:
    """Encode rows as CSV, escaping any text that looks like a formula.

    Numbers must be given as numbers, or a negative one would be taken for a formula.
    """
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        map(_escape_formula, row) for row in rows
    )
    return text.getvalue().encode()


def _escape_formula(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    if cell.lstrip().startswith(_FORMULA) or cell.startswith(("\t", "\r")):
        return f"'{cell}"
    return cell
