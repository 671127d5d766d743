"""What reading a file gives for each hand: a record, or the reason why there is none."""

from dataclasses import dataclass

from ..house import MAX_AMOUNT
from ..moves import Move
from ..terms import Terms
from .amounts import Number

# Stands for a stack written `inf`: deep enough never to be all-in.
UNKNOWN_STACK = MAX_AMOUNT


@dataclass(frozen=True, slots=True)
class Recorded:
    """What a file says came of a hand. ``None`` is for what it does not say."""

    stacks: tuple[Number, ...] | None = None
    status: str | None = None
    refused: int | None = None
    carry: Number | None = None
    next: str | None = None


@dataclass(frozen=True, slots=True)
class Record:
    """One hand of a file, ready to be played."""

    name: str
    terms: Terms
    # By the number of the action, from 1. Lines that are only a comment are left out.
    moves: dict[int, Move]
    recorded: Recorded
    # The fields that have a name of ours, but were taken for another program's.
    foreign: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class UnreadableHand:
    """A hand that is not in the notation. ``line`` counts from the top of the file."""

    name: str
    line: int
    reason: str

    def __str__(self) -> str:
        name = self.name if self.name.isprintable() else ascii(self.name)
        return f"line {self.line}, hand {name:.80}: {self.reason}"


class Unreadable(Exception):
    """A file that is not in the notation. The message names the line."""
