"""Who lost their last chip in a hand, and to whom."""

from collections import Counter
from typing import NamedTuple

from ..state import Hand, Pot, Result


class Knockout(NamedTuple):
    """A seat that has lost all that it began a hand with."""

    seat: int
    stack: int
    by: dict[int, int]  # What each seat won of the pot that held its last chips.


def knockouts(hand: Hand, result: Result) -> list[Knockout]:
    seats = hand.terms.seats
    found = []
    for index, stack in enumerate(result.stacks):
        if stack or not result.pots:
            continue
        won = Counter[int]()
        for share in _pot_with_last_chips(hand, result, index).shares:
            won[seats[share.player]] += share.amount
        found.append(Knockout(seats[index], hand.terms.stacks[index], dict(+won)))
    return found


def _pot_with_last_chips(hand: Hand, result: Result, index: int) -> Pot:
    """Find the last pot that a player paid into, even if their hand was mucked or killed."""
    own = hand.players[index].staked
    within_reach = sum(player.dead + min(own, player.staked) for player in hand.players)
    for pot in result.pots:
        within_reach -= pot.amount
        if within_reach <= 0:
            return pot
    return result.pots[-1]
