"""Count every deal of a banked game in which each hand is a few cards, all face down.

The player decides on their own cards alone. For each hand we want to know how many of the bank's
possible hands are weaker than some value. The bank cannot hold any of the player's cards, so count
by inclusion and exclusion: take all the weaker hands, subtract those that hold one given card of
the player's, add back those that hold two, and so on.
"""

from itertools import combinations
from math import comb

import numpy as np

from ..cards import Cards
from ..game import Game
from ..moves import BANK
from ..ranking import Ranked
from ..state import Hand, Holder
from ..terms import Terms
from .counting import Counts, Ints


def count_small_hands(game: Game, size: int) -> Counts:
    """Count how the bank's hands fare against each hand of ``size`` cards."""
    ranked = [_rank(game, cards) for cards in combinations(game.pack, size)]
    examples = {each.value: each for each in ranked}
    values = sorted(examples)
    places = {value: place for place, value in enumerate(values)}
    own = np.array([places[each.value] for each in ranked])
    least_qualifying = sum(value < game.the_bank.qualifier for value in values)
    hands = np.array(list(combinations(range(len(game.pack)), size)))

    fails = _count_below(hands, own, np.full_like(own, least_qualifying))
    weaker = _count_below(hands, own, np.maximum(own, least_qualifying))
    not_stronger = _count_below(hands, own, np.maximum(own + 1, least_qualifying))
    situations = np.stack([own, fails, weaker - fails, not_stronger - weaker], axis=1)
    rows, ways = np.unique(situations, axis=0, return_counts=True)
    return Counts(
        values=values,
        hands=np.bincount(own),
        value=rows[:, 0],
        ways=ways,
        fails=rows[:, 1],
        wins=rows[:, 2],
        ties=rows[:, 3],
        game=game,
        bank_hands=comb(len(game.pack) - size, size),
        examples=[examples[value] for value in values],
    )


def _rank(game: Game, cards: Cards) -> Ranked:
    """Rank some cards by the game's own ranking."""
    hand = Hand(game, Terms(game.code, stacks=()), players=[], bank=Holder(up=cards))
    return game.rank(hand, BANK)


def _count_below(hands: Ints, values: Ints, bounds: Ints) -> Ints:
    """For each hand, count those that share no card with it and have a value below its bound."""
    size = hands.shape[1]
    span = int(values.max()) + 2  # More than any value or bound.
    counted = np.zeros(len(hands), np.int64)
    for shared in range(size + 1):
        # A key is a subset of a hand's cards, followed by a value. Sorted, each subset's keys run
        # from its weakest hand to its strongest.
        starts = [span * _as_bits(hands[:, list(at)]) for at in combinations(range(size), shared)]
        keys = np.sort(np.concatenate([start + values for start in starts]))
        for start in starts:
            below = np.searchsorted(keys, start + bounds) - np.searchsorted(keys, start)
            counted += (-1) ** shared * below
    return counted


def _as_bits(cards: Ints) -> Ints:
    """Write each row of cards as one number, with six bits for each card."""
    number = np.zeros(len(cards), np.int64)
    for column in cards.T:
        number = (number << 6) | column
    return number
