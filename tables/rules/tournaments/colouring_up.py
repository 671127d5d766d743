"""Retiring a small chip: each stack becomes a whole number of the next. Nobody is put out by it."""

from collections.abc import Mapping

from ..chips import round_down, round_up
from .seating import RandomBelow, pick


def rounded_up(stacks: Mapping[int, int], chip: int) -> dict[int, int]:
    return {seat: round_up(stack, chip) for seat, stack in stacks.items()}


def raced(stacks: Mapping[int, int], chip: int, random_below: RandomBelow) -> dict[int, int]:
    """Race one table's odd chips for as many new ones as they come to, a half counting as one.

    A player's chance goes by their odd chips, and nobody wins two. Whoever would be left with
    nothing is given one.
    """
    after = {seat: round_down(stack, chip) for seat, stack in stacks.items()}
    odd = {seat: stack % chip for seat, stack in stacks.items() if stack % chip}
    for _ in range((2 * sum(odd.values()) + chip) // (2 * chip)):
        winner = _draw_by_weight(odd, random_below)
        after[winner] += chip
        del odd[winner]
    return {seat: stack or (chip if stacks[seat] else 0) for seat, stack in after.items()}


def _draw_by_weight(weights: Mapping[int, int], random_below: RandomBelow) -> int:
    drawn = pick(range(sum(weights.values())), random_below)
    for seat, weight in weights.items():
        drawn -= weight
        if drawn < 0:
            return seat
    raise ValueError("The draw is beyond the weights.")
