"""Reading hand files and printing what came of each hand, for `replay` and `simulate --from`."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path

from tables.rules.notation.reading import Record, Unreadable, UnreadableHand, read_each_hand
from tables.rules.replay import Outcome, difference

from ..errors import Failure
from .progress import progress

MOST_MEGABYTES = 64


def read_file(path: Path) -> list[Record]:
    """Return the hands of a file, or raise ``Failure`` if any of them cannot be read."""
    records = []
    for hand in read_each(path):
        if isinstance(hand, UnreadableHand):
            raise Failure(f"{path}: {hand}")
        records.append(hand)
    return records


def read_each(path: Path) -> Iterator[Record | UnreadableHand]:
    """Yield each hand of a file, readable or not. A fault of the whole file raises ``Failure``.

    Fields that are taken for another program's are named on stderr, once each.
    """
    noted: set[str] = set()
    try:
        for hand in read_each_hand(_content(path), path.stem):
            if isinstance(hand, Record) and not noted.issuperset(hand.foreign):
                fields = ", ".join(key for key in hand.foreign if key not in noted)
                warn(f"{path}: hand {_printable(hand.name)}: ignoring another program's {fields}.")
                noted.update(hand.foreign)
            yield hand
    except Unreadable as error:
        raise Failure(f"{path}: {error}") from None


def warn(message: str) -> None:
    print(f"casino: {message}", file=sys.stderr)


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}.") from None
    if len(content) > MOST_MEGABYTES * 2**20:
        raise Failure(f"{path}: a hand file may have {MOST_MEGABYTES} MB at most. Split it.")
    return content


def report(
    records: Sequence[Record | UnreadableHand], play: Callable[[Record], Outcome], *, as_json: bool
) -> bool:
    """Play each hand and print a line for it. Return whether none differs from its record."""
    line = _json_line if as_json else _text_line
    counts: Counter[str] = Counter()
    differing = 0
    # Lines that scroll past on a terminal are progress enough.
    with progress("Playing", len(records), shown=not sys.stdout.isatty()) as advance:
        for record in records:
            if isinstance(record, UnreadableHand):
                print(_unreadable_line(record, as_json=as_json))
                counts["unreadable"] += 1
            else:
                outcome = play(record)
                differs = difference(record, outcome)
                print(line(record.name, outcome, differs))
                counts[outcome.status] += 1
                if differs:
                    differing += 1
            advance()
    if not as_json:
        tally = ", ".join(f"{count} {status}" for status, count in counts.items())
        print(f"{tally}; {differing} differing from the record.")
    return not differing


def _unreadable_line(hand: UnreadableHand, *, as_json: bool) -> str:
    if as_json:
        fields = {
            "hand": hand.name,
            "status": "unreadable",
            "line": hand.line,
            "reason": hand.reason,
        }
        return json.dumps(fields)
    return f"{_printable(hand.name)}: unreadable at line {hand.line}"


def _printable(name: str) -> str:
    return name if name.isprintable() else ascii(name)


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
    line = f"{_printable(name)}: {outcome.status}"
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
