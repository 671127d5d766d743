"""The fields in which a director types chips, a list of levels, and the shares of the prizes."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from django import forms

from audit.policy import bounds
from payouts.currency import show_chips

from ..percent import show_percent

_MOST_CHARACTERS = 20_000
# Digits alone, or in groups of three that one kind of mark divides, as in 1,500 or 1.500.
_CHIPS = re.compile(r"[0-9]+|[1-9][0-9]{0,2}(?:([,.' \u00a0\u202f])[0-9]{3})(?:\1[0-9]{3})*")
_MINUTES = re.compile(r"[0-9]{1,4}(?:\.[0-9]{1,3})?")
_BETWEEN_CELLS = re.compile(r"[;/|\t ]+|,(?=\s)")
_WORDS_OF_A_LEVEL = re.compile(r"\b(?:min|mins|minutes?|ante|break)\b\.?", re.IGNORECASE)
_PERCENT = re.compile(r"[0-9]{1,3}(?:\.[0-9]{1,2})?")


def read_chips(text: str) -> int | None:
    """Return the number of chips that some text stands for, if it does."""
    is_number = len(text) < 20 and _CHIPS.fullmatch(text)
    return int(re.sub(r"\D", "", text)) if is_number else None


class ChipsField(forms.Field):
    """A number of a tournament's chips."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})

    def __init__(self, within: bounds.Range, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.within = within

    def to_python(self, value: str | None) -> int | None:
        if not (value or "").strip():
            return None
        chips = read_chips((value or "").strip())
        if chips is None or not self.within.least <= chips <= self.within.most:
            least, most = map(show_chips, self.within)
            raise forms.ValidationError(f"Type a whole number of chips, from {least} to {most}.")
        return chips


class _LinesField(forms.CharField):
    """A list with one thing on each line. Empty lines are skipped, and so is any heading."""

    def __init__(self, rows: int, **kwargs: Any) -> None:
        widget = forms.Textarea({"rows": rows, "spellcheck": "false"})
        super().__init__(widget=widget, max_length=_MOST_CHARACTERS, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(self.write_line, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[dict[str, Any]]:
        read = []
        for number, line in _lines_after_heading(super().clean(value)):
            try:
                read.append(self.read_line(line))
            except ValueError as error:
                raise forms.ValidationError(f"Line {number}, “{line[:40]}”: {error}") from None
        return read

    def write_line(self, data: dict[str, Any]) -> str:
        raise NotImplementedError

    def read_line(self, line: str) -> dict[str, Any]:
        raise NotImplementedError


def _lines_after_heading(text: str) -> Iterator[tuple[int, str]]:
    has_begun = False
    for number, whole in enumerate(text.splitlines(), start=1):
        line = whole.strip(" \t,;")
        has_begun = has_begun or line[:1].isdecimal()
        if line and has_begun:
            yield number, line


class LevelsField(_LinesField):
    """Levels, as lines such as ``20 100 200 25`` and ``10 break``."""

    def write_line(self, data: dict[str, Any]) -> str:
        minutes = f"{data['seconds'] / 60:.3f}".rstrip("0").rstrip(".")
        if not data["big"]:
            return f"{minutes} break"
        return f"{minutes} {data['small']} / {data['big']} {data['ante'] or ''}".strip()

    def read_line(self, line: str) -> dict[str, Any]:
        bare = _WORDS_OF_A_LEVEL.sub(" ", line).strip(" \t,;")
        cells = [cell for cell in _BETWEEN_CELLS.split(bare) if cell]
        if len(cells) == 1:
            cells = cells[0].split(",")  # A line of a CSV file.
        minutes, *amounts = cells or [""]
        seconds = round(Decimal(minutes) * 60) if _MINUTES.fullmatch(minutes) else 0
        if not bounds.LEVEL_SECONDS.least <= seconds <= bounds.LEVEL_SECONDS.most:
            raise ValueError("begin with its length in minutes, up to a day.")
        is_break = "break" in line.lower()
        if len(amounts) not in ((0,) if is_break else (2, 3)):
            raise ValueError(
                "give the minutes, the two stakes and any ante, with no level number. "
                "For a break, give the minutes and the word break."
            )
        chips = [read_chips(amount) for amount in amounts]
        if any(each is None or each > bounds.LEVEL_STAKE.most for each in chips):
            raise ValueError("its stakes must be whole numbers of chips, such as 1500 or 1,500.")
        if not is_break and not chips[1]:
            raise ValueError("its second stake cannot be nothing.")
        return {"seconds": seconds} | dict(zip(("small", "big", "ante"), chips, strict=False))


class PrizesField(_LinesField):
    """The shares of the pool by the size of the field, as lines such as ``10: 50 30 20``."""

    def write_line(self, data: dict[str, Any]) -> str:
        return f"{data['entries']}: {' '.join(map(show_percent, data['shares']))}"

    def read_line(self, line: str) -> dict[str, Any]:
        entries, *shares = re.split(r"[\s:;,/%]+", line.rstrip("% "))
        least = read_chips(entries) or 0
        percents = [Decimal(each) for each in shares if _PERCENT.fullmatch(each)]
        is_sound = len(percents) == len(shares) <= bounds.PLACES_PAID.most and all(percents)
        if not (percents and is_sound and 1 <= least <= bounds.TOURNAMENT_ENTRIES.most):
            raise ValueError("give the least entries and then each percent, as in 10: 62.5 37.5")
        return {"entries": least, "shares": [int(100 * each) for each in percents]}
