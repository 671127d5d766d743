"""What is wrong with a file, line by line."""

from collections import defaultdict

from audit.problems import Refusal

from ..problems import IMPORT_REFUSED

MOST_FAULTS = 100
_MOST_QUOTED = 40


class Unreadable(ValueError):
    """A cell cannot be read for certain. The message follows the cell's value, and has the fix."""


class Faults:
    """The faults found in a file so far. Checking stops when there are enough to list."""

    def __init__(self) -> None:
        self.found: list[tuple[int, str]] = []

    def __bool__(self) -> bool:
        return bool(self.found)

    def add(self, line: int, message: str) -> None:
        self.found.append((line, message))

    def refusal(self, advice: str) -> Refusal:
        """Make the refusal that lists the first faults by line. ``advice`` ends its words."""
        listed = sorted(self.found, key=lambda fault: fault[0])[:MOST_FAULTS]
        errors = defaultdict(list)
        for line, message in listed:
            errors[f"line {line}"].append(message)
        count = "One fault" if len(listed) == 1 else f"{len(listed)} faults"
        if len(self.found) > MOST_FAULTS:
            count = f"More than {MOST_FAULTS} faults"
        line, message = listed[0]
        return IMPORT_REFUSED(
            f"{count}, so nothing is imported. Line {line}: {message} {advice}", errors=dict(errors)
        )


def quoted(value: str) -> str:
    """Return a value as a message shows it: in quotation marks, and cut short if it is long."""
    return f"“{value[:_MOST_QUOTED]}…”" if len(value) > _MOST_QUOTED else f"“{value}”"
