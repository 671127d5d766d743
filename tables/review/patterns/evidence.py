"""What the patterns have in common: their names, whom they concern, and the evidence for one."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeAlias


class Pattern(StrEnum):
    """A kind of item. The values are stored, and are in the API."""

    CHIPS_LOST = "chips_lost"
    STRONG_FOLDED = "strong_folded"
    NEVER_RAISED = "never_raised"
    BANK_CALLS = "bank_calls"
    VOIDS = "voids"
    UNDOS = "undos"
    RECOUNTS = "recounts"


DEALERS_PATTERNS = (Pattern.VOIDS, Pattern.UNDOS, Pattern.RECOUNTS)


class Subject(NamedTuple):
    """A pattern, and the player, the pair or the dealer in whose hands it is looked for."""

    pattern: Pattern
    player: int | None = None
    other: int | None = None
    dealer: int | None = None


# For each subject that has been listed before, the last hand that was read then.
Reviewed: TypeAlias = Mapping[Subject, int]


class Trial(NamedTuple):
    """One chance that somebody had to do what a pattern looks for, and whether they did."""

    pattern: Pattern
    hand: int
    who: int
    against: int | None  # None for a guest, and in a dealer's trial.
    situation: Hashable  # A trial is compared only with those of the same situation.
    happened: bool


@dataclass(frozen=True, slots=True)
class Evidence:
    """The outcome of one test of one subject."""

    subject: Subject
    chances: int
    hands: tuple[int, ...]  # Those in which it happened.
    expected: float  # How many such hands would be usual.
    p_value: float  # Of this one test, with no allowance for all the others.
