"""Dividing the prizes that are left among the players who are left, by their chips."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import StrEnum
from fractions import Fraction

from .prizes import apportion


class Method(StrEnum):
    CHIPS = "chips"
    ICM = "icm"


def deal(method: str, stacks: Mapping[int, int], prizes: Sequence[int]) -> dict[int, int]:
    """Return what each player gets. ``prizes`` are the tournament's, from first place down."""
    left = [*prizes, *[0] * len(stacks)][: len(stacks)]
    if method == Method.ICM:
        return apportion(sum(left), _expected_prizes(stacks, left))
    # Each has won the lowest prize already.
    rest = apportion(sum(left) - len(left) * left[-1], stacks)
    return {player: left[-1] + amount for player, amount in rest.items()}


def _expected_prizes(stacks: Mapping[int, int], prizes: Sequence[int]) -> dict[int, Fraction]:
    """Apply the Independent Chip Model: each place goes to those still in it by their chips."""
    expected = dict.fromkeys(stacks, Fraction())
    chances = {frozenset(stacks): Fraction(1)}  # That just these players are still to be placed.
    for prize in prizes:
        following = defaultdict[frozenset[int], Fraction](Fraction)
        for unplaced, chance in chances.items():
            chips = sum(stacks[player] for player in unplaced)
            for player in unplaced:
                takes_it = chance * Fraction(stacks[player], chips)
                expected[player] += takes_it * prize
                following[unplaced - {player}] += takes_it
        chances = following
    return expected
