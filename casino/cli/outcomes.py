"""Reading hand files and printing what came of each hand, for `replay` and `simulate --from`."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from pathlib import Path

from tables.rules.notation.reading import Record, Unreadable, read_hands
from tables.rules.replay import Outcome, difference

from ..errors import Failure
from .progress import progress

MOST_MEGABYTES = 64


def read_file(path: Path) -> list[Record]:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_MEGABYTES * 2**20 + 1)
        if len(content) > MOST_MEGABYTES * 2**20:
            raise Failure(f"{path}: a hand file may have {MOST_MEGABYTES} MB at most. Split it.")
        return list(read_hands(content, path.stem))
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}.") from None
    except Unreadable as error:
        raise Failure(f"{path}: {error}") from None


def report(records: Sequence[Record], play: Callable[[Record], Outcome], *, as_json: bool) -> bool:
    """Play each hand and print a line for it. Says whether all agree with their records."""
    counts: Counter[str] = Counter()
    differing = 0
    # Lines that scroll past on a terminal are progress enough.
    with progress("Playing", len(records), shown=not sys.stdout.isatty()) as advance:
        for record in records:
            outcome = play(record)
            differs = difference(record, outcome)
            line = _json_line if as_json else _text_line
            print(line(record.name, outcome, differs))
            counts[outcome.status] += 1
            differing += bool(differs)
            advance()
    if not as_json:
        tally = ", ".join(f"{count} {status}" for status, count in counts.items())
        print(f"{tally}; {differing} differing from the record.")
    return not differing


def _json_line(name: str, outcome: Outcome, differs: str | None) -> str:
    line: dict[str, object] = {"hand": name, "status": outcome.status}
    if outcome.status == "refused":
        line |= {"refused": outcome.refused, "reason": outcome.reason}
    elif outcome.status != "unfinished":
        line |= {"stacks": outcome.stacks, "carry": outcome.carry, "next": outcome.next}
    return json.dumps(line | ({"differs": differs} if differs else {}), default=_number)


def _number(amount: Decimal) -> int | float:
    # No amount has more than 15 digits, and a float prints that many back exactly.
    return int(amount) if amount == int(amount) else float(amount)


def _text_line(name: str, outcome: Outcome, differs: str | None) -> str:
    line = f"{name if name.isprintable() else ascii(name)}: {outcome.status}"
    if outcome.status == "refused":
        where = f"action {outcome.refused}" if outcome.refused else "the set-up"
        line += f" at {where}: {outcome.reason}"
    elif outcome.stacks:
        line += ", stacks " + " ".join("?" if s is None else f"{s:f}" for s in outcome.stacks)
    if outcome.carry:
        line += f", carry {outcome.carry:f}"
    if outcome.next:
        line += f", next {outcome.next}"
    return line + (f"  DIFFERS: {differs}" if differs else "")
