"""For each hand and up card, how many of the bank's hands fail, lose, tie and win.

The bank's hands that avoid a player's five cards are counted by inclusion and exclusion over the
subsets of those cards. Hands are swept from the weakest up, while a tally keeps, for each subset of
up to three cards and each up card, the qualifying hands so far that hold them all.
"""

from dataclasses import dataclass
from itertools import combinations
from math import comb
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..cards import PACK
from ..ranking import Value, value_of
from ..steps.banked import QUALIFYING

Ints: TypeAlias = NDArray[np.integer]
CARDS = len(PACK)
BANK_HANDS = comb(CARDS - 6, 4)  # Once a player's hand and the up card are known.
_CHOOSE = np.array([[comb(n, k) for n in range(CARDS)] for k in range(6)], np.int32)
_FIRST_ROW = [sum(comb(CARDS, smaller) for smaller in range(size)) for size in range(5)]
_SMALL = [places for size in range(4) for places in combinations(range(5), size)]
_FOURS = list(combinations(range(5), 4))
_SIGNS = np.array([(-1) ** len(places) for places in _SMALL], np.int32)
_WITH_UP = np.array([(n, up) for n, places in enumerate(_SMALL) for up in {*range(5)} - {*places}])
_BITS = 18


@dataclass(frozen=True)
class Counts:
    """One row for each distinct situation in which a player decides."""

    values: list[Value]  # Every value of a hand, weakest first.
    hands: Ints  # How many hands have each.
    value: Ints  # The player's, as a place in ``values``.
    ways: Ints  # How many pairs of a hand and an up card the row stands for.
    fails: Ints
    wins: Ints
    ties: Ints


def count_deals() -> Counts:
    hands = _every_hand()
    values, place = _ranked(hands)
    first = next(n for n, value in enumerate(values) if value >= QUALIFYING)
    order = np.argsort(place, kind="stable")
    hands, place = hands[order], place[order]
    starts = np.searchsorted(place, np.arange(len(values) + 1))
    fifth = np.full((comb(CARDS, 4), CARDS), -1, np.int16)  # The value that a fifth card makes.
    for places in _FOURS:
        fifth[_number(hands, places), hands[:, 10 - sum(places)]] = place
    chosen, weights = _suit_distinct(hands)
    chosen_starts = np.searchsorted(chosen, starts)

    everything = np.zeros((_FIRST_ROW[4], CARDS), np.int32)
    for start in range(starts[first], len(hands), 20_000):
        _tally(everything, hands[start : start + 20_000])
    so_far, rows = np.zeros_like(everything), []
    for value in range(len(values)):
        some = slice(chosen_starts[value], chosen_starts[value + 1])
        players = hands[chosen[some]]
        subsets, fours = _subsets(players), [_number(players, places) for places in _FOURS]
        made = fifth[np.stack(fours, axis=1)]
        qualifies = made >= first
        qualifying = _avoiding(everything, subsets, qualifies)
        below = _avoiding(so_far, subsets, qualifies & (made < value))
        if value >= first:
            _tally(so_far, hands[starts[value] : starts[value + 1]])
        up_to = _avoiding(so_far, subsets, qualifies & (made <= value))
        free = np.ones((len(players), CARDS), bool)
        np.put_along_axis(free, players.astype(np.intp), False, axis=1)
        packed = (BANK_HANDS - qualifying) << 2 * _BITS | below << _BITS | (up_to - below)
        distinct, which = np.unique(packed[free], return_inverse=True)
        ways = np.bincount(which, np.repeat(weights[some], CARDS - 5)).astype(np.int64)
        rows.append((np.full(len(distinct), value, np.int16), ways, distinct))
    value_of_row, ways, packed = map(np.concatenate, zip(*rows, strict=True))
    fails, wins, ties = ((packed >> n * _BITS & 2**_BITS - 1).astype(np.int32) for n in (2, 1, 0))
    return Counts(values, np.diff(starts), value_of_row, ways, fails, wins, ties)


def _every_hand() -> Ints:
    """Each row ascends."""
    hands = np.arange(CARDS, dtype=np.int8)[:, None]
    for _ in range(4):
        extended = [
            np.insert(hands[hands[:, -1] < top], hands.shape[1], top, 1) for top in range(CARDS)
        ]
        hands = np.concatenate(extended)
    return hands


def _ranked(hands: Ints) -> tuple[list[Value], Ints]:
    """The game's own ranking judges one hand of each shape."""
    shape = (hands & 3 == hands[:, :1] & 3).all(axis=1).astype(np.int32)
    for column in hands.T:
        shape = shape * 13 + (column >> 2)
    example = np.full(2 * 13**5, -1, np.int32)
    example[shape] = np.arange(len(hands), dtype=np.int32)
    shapes = np.flatnonzero(example >= 0)
    found = [value_of(tuple(PACK[card] for card in hands[row])) for row in example[shapes]]
    values = sorted(set(found))
    places = {value: place for place, value in enumerate(values)}
    by_shape = np.zeros(len(example), np.int16)
    by_shape[shapes] = [places[value] for value in found]
    return values, by_shape[shape]


def _suit_distinct(hands: Ints) -> tuple[Ints, Ints]:
    """The hands whose suits come in order of their ranks, and how many each stands for."""
    suits = np.zeros((4, len(hands)), np.int16)
    for suit in range(4):
        for column in hands.T:
            suits[suit] |= (column & 3 == suit).astype(np.int16) << (column >> 2)
    chosen = np.flatnonzero((suits[:-1] <= suits[1:]).all(axis=0))
    run, repeats = np.ones(len(chosen), np.int64), np.ones(len(chosen), np.int64)
    for same in suits[:-1, chosen] == suits[1:, chosen]:
        run = run * same + 1
        repeats *= run
    return chosen, 24 // repeats


def _number(hands: Ints, places: tuple[int, ...]) -> Ints:
    """A subset's place among all those of its size."""
    number = np.zeros(len(hands), np.int32)
    for size, place in enumerate(places, start=1):
        number += _CHOOSE[size][hands[:, place]]
    return number


def _subsets(hands: Ints) -> Ints:
    first, second, third = (_CHOOSE[size][hands] for size in (1, 2, 3))
    columns = [np.zeros((len(hands), 1), np.int32), _FIRST_ROW[1] + first]
    for size, parts in ((2, (first, second)), (3, (first, second, third))):
        places = np.array([each for each in _SMALL if len(each) == size]).T
        columns.append(
            _FIRST_ROW[size] + sum(part[:, at] for part, at in zip(parts, places, strict=True))
        )
    return np.concatenate(columns, axis=1)


def _tally(tally: Ints, hands: Ints) -> None:
    cells = _subsets(hands)[:, _WITH_UP[:, 0]] * CARDS + hands[:, _WITH_UP[:, 1]]
    np.add.at(tally.reshape(-1), cells.ravel(), np.int32(1))


def _avoiding(tally: Ints, subsets: Ints, with_four: NDArray[np.bool_]) -> Ints:
    """Of the hands tallied, those that hold each up card and none of a player's cards."""
    counted: Ints = np.einsum("s,psu->pu", _SIGNS, tally[subsets]) + with_four.sum(axis=1)
    return counted.astype(np.int64)
