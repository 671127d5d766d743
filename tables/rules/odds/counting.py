"""Count every deal of Caribbean Poker, without playing each one out.

A player decides knowing five cards and the bank's up card. For each such situation we want to know
how many of the bank's possible hands fail to qualify, lose, tie and win. The method:

1. List all 2,598,960 hands, and sort them from the weakest to the strongest.
2. Of the player's hands that differ only by swapping suits, keep one, weighted by how many it
   stands for.
3. Sweep up through the values of a hand, keeping a *tally* of the qualifying hands passed so far.
   For each subset of up to three cards, and each other card as the up card, the tally says how many
   of those hands hold them all.
4. The bank cannot hold any of the player's cards, so count by inclusion and exclusion: take the
   hands that hold the up card, subtract those that also hold one given card of the player's, add
   back those that hold two, subtract three, and add four. Four cards and the up card make exactly
   one hand, so that last term is looked up and not tallied.
5. Do that just before a value is tallied to get the bank's hands that the player beats, and just
   after to get the ties too. A tally of all the qualifying hands gives those that fail.
6. Merge the situations of one value whose counts and kind of up card are the same into one row.

A card is its index in ``PACK``, so its rank is ``card // 4`` and its suit is ``card % 4``. A hand
is a row of five cards in ascending order, and a *position* is one of its five columns.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import comb
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..cards import KING, PACK, RANK
from ..game import Game
from ..games.caribbean import BANK, CARIBBEAN
from ..ranking import Ranked, Value, best_high, value_of

Ints: TypeAlias = NDArray[np.integer]
CARDS = len(PACK)
BANK_HANDS = comb(CARDS - 6, 4)  # Once a player's hand and the up card are known.
# _CHOOSE[size][cards] is the number of ways to choose ``size`` from ``cards``.
_CHOOSE = np.array([[comb(cards, size) for cards in range(CARDS)] for size in range(6)], np.int32)
# A tally has a row for each subset of cards, the smaller first. Each size starts at this row.
_FIRST_ROW = [sum(comb(CARDS, smaller) for smaller in range(size)) for size in range(5)]
# The subsets of a hand, as positions: those of up to three cards, and those of four.
_SMALL_SUBSETS = [positions for size in range(4) for positions in combinations(range(5), size)]
_FOUR_CARD_SUBSETS = list(combinations(range(5), 4))
# Inclusion and exclusion adds the subsets of even size, and subtracts the others.
_SIGNS = np.array([(-1) ** len(positions) for positions in _SMALL_SUBSETS], np.int32)
# Each small subset's index, paired with each position outside it that could be the up card.
_SUBSET_AND_UP = np.array(
    [
        (index, up)
        for index, positions in enumerate(_SMALL_SUBSETS)
        for up in range(5)
        if up not in positions
    ]
)
_COUNT_BITS = 18  # Enough for any count up to BANK_HANDS.
_COUNT_MASK = 2**_COUNT_BITS - 1
_TALLY_BATCH = 20_000  # Hands tallied at once, which bounds the memory used.
_SUIT_ORDERS = 24  # The ways to arrange four suits.
# The kinds of up card that a strategy tells apart. The first helps the bank to qualify.
_UP_CARDS = ("an ace or a king", "another rank that you hold", "any other card")
_IS_ACE_OR_KING = np.array([RANK[card] >= KING for card in PACK])


@dataclass(frozen=True)
class Counts:
    """The bank's prospects, with one row for each distinct situation in which a player decides."""

    values: list[Value]  # Every value of a hand, weakest first.
    hands: Ints  # How many hands have each.
    value: Ints  # The player's, as a place in ``values``.
    ways: Ints  # How many pairs of a hand and an up card the row stands for.
    fails: Ints  # How many of the bank's hands do not qualify.
    wins: Ints  # How many qualify, and lose to the player.
    ties: Ints  # How many qualify, and tie with the player.
    game: Game = CARIBBEAN
    bank_hands: int = BANK_HANDS  # How many the bank may have in any one situation.
    examples: Sequence[Ranked] = ()  # A hand of each value.
    # If the bank shows a card: the kinds that it can be, in words, and each row's place among them.
    up_cards: Sequence[str] = ()
    up_card: Ints | None = None
    # What an outcome calls a class of hand, where that is not the class's own name.
    class_names: Mapping[str, str] = field(default_factory=dict)

    @property
    def hands_by_class(self) -> Counter[str]:
        """How many hands each class has, from the weakest class up."""
        found = Counter[str]()
        for example, hands in zip(self.examples, self.hands, strict=True):
            found[example.hand_class] += int(hands)
        return found


def count_deals() -> Counts:
    """Count how the bank's hands fare in every situation, by the steps at the top of this file."""
    # Step 1. From here on a value is its place in ``values``, and its hands begin at ``starts``.
    hands = _every_hand()
    values, hand_values = _rank_hands(hands)
    least_qualifying = next(place for place, value in enumerate(values) if value >= BANK.qualifier)
    order = np.argsort(hand_values, kind="stable")
    hands = hands[order]
    hand_values = hand_values[order]
    starts = np.searchsorted(hand_values, np.arange(len(values) + 1))
    value_with_fifth = _values_by_fifth_card(hands, hand_values)

    # Step 2.
    chosen, weights = _distinct_by_suit(hands)
    chosen_starts = np.searchsorted(chosen, starts)

    # Step 3.
    full_tally = np.zeros((_FIRST_ROW[4], CARDS), np.int32)
    for start in range(starts[least_qualifying], len(hands), _TALLY_BATCH):
        _add_to_tally(full_tally, hands[start : start + _TALLY_BATCH])
    running_tally = np.zeros_like(full_tally)
    rows = []
    for value in range(len(values)):
        of_this_value = slice(chosen_starts[value], chosen_starts[value + 1])
        players = hands[chosen[of_this_value]]
        subsets = _tally_rows(players)
        fours = [_subset_number(players, positions) for positions in _FOUR_CARD_SUBSETS]
        # The value of each four of the player's cards with each up card.
        made = value_with_fifth[np.stack(fours, axis=1)]
        qualifies = made >= least_qualifying

        # Steps 4 and 5. Each count has a row for each player's hand, and a column for each up card.
        qualifying = _count_avoiding(full_tally, subsets, qualifies)
        weaker = _count_avoiding(running_tally, subsets, qualifies & (made < value))
        if value >= least_qualifying:
            _add_to_tally(running_tally, hands[starts[value] : starts[value + 1]])
        weaker_or_equal = _count_avoiding(running_tally, subsets, qualifies & (made <= value))

        # Step 6. A row's parts are packed into one number, so that equal rows are found fast.
        failing = BANK_HANDS - qualifying
        equal = weaker_or_equal - weaker
        packed = (failing << (2 * _COUNT_BITS)) | (weaker << _COUNT_BITS) | equal
        packed |= _kinds_of_up_card(players) << (3 * _COUNT_BITS)
        can_be_up = np.ones((len(players), CARDS), bool)
        np.put_along_axis(can_be_up, players.astype(np.intp), False, axis=1)
        distinct, row_of_situation = np.unique(packed[can_be_up], return_inverse=True)
        situation_weights = np.repeat(weights[of_this_value], CARDS - 5)
        ways = np.bincount(row_of_situation, situation_weights).astype(np.int64)
        rows.append((np.full(len(distinct), value, np.int16), ways, distinct))

    value_of_row, ways, packed = map(np.concatenate, zip(*rows, strict=True))
    return Counts(
        values=values,
        hands=np.diff(starts),
        value=value_of_row,
        ways=ways,
        fails=((packed >> (2 * _COUNT_BITS)) & _COUNT_MASK).astype(np.int32),
        wins=((packed >> _COUNT_BITS) & _COUNT_MASK).astype(np.int32),
        ties=(packed & _COUNT_MASK).astype(np.int32),
        examples=[best_high(tuple(PACK[card] for card in hand)) for hand in hands[starts[:-1]]],
        up_cards=_UP_CARDS,
        up_card=(packed >> (3 * _COUNT_BITS)).astype(np.int8),
        class_names={"high_card": "ace_king"},  # No other can beat a bank that qualifies.
    )


def _kinds_of_up_card(players: Ints) -> Ints:
    """Return each up card's place in ``_UP_CARDS``, with a row for each player's hand."""
    is_held = (players[:, :, None] // 4 == np.arange(CARDS) // 4).any(axis=1)
    return np.where(_IS_ACE_OR_KING, 0, np.where(is_held, 1, 2)).astype(np.int64)


def _every_hand() -> Ints:
    """Return every five-card hand, each as a row of ascending cards."""
    hands = np.arange(CARDS, dtype=np.int8)[:, None]
    for size in range(1, 5):
        extended = []
        for top in range(CARDS):
            below_top = hands[hands[:, -1] < top]
            extended.append(np.insert(below_top, size, top, axis=1))
        hands = np.concatenate(extended)
    return hands


def _rank_hands(hands: Ints) -> tuple[list[Value], Ints]:
    """Return every value of a hand, weakest first, and each hand's place in that list.

    A hand's *shape* is its five ranks and whether it is a flush, written as one number in base 13.
    Hands of one shape have one value, so the game's own ranking judges just one example of each.
    """
    suits = hands % 4
    is_flush = (suits == suits[:, :1]).all(axis=1)
    shape = is_flush.astype(np.int32)
    for cards in hands.T:
        shape = shape * 13 + cards // 4
    example = np.full(2 * 13**5, -1, np.int32)
    example[shape] = np.arange(len(hands), dtype=np.int32)
    shapes = np.flatnonzero(example >= 0)
    shape_values = [value_of(tuple(PACK[card] for card in hands[row])) for row in example[shapes]]
    values = sorted(set(shape_values))
    places = {value: place for place, value in enumerate(values)}
    place_by_shape = np.zeros(len(example), np.int16)
    place_by_shape[shapes] = [places[value] for value in shape_values]
    return values, place_by_shape[shape]


def _values_by_fifth_card(hands: Ints, hand_values: Ints) -> Ints:
    """Return the value that each four cards make with each fifth, or -1 if it is one of them."""
    table = np.full((comb(CARDS, 4), CARDS), -1, np.int16)
    for positions in _FOUR_CARD_SUBSETS:
        fifth = next(position for position in range(5) if position not in positions)
        table[_subset_number(hands, positions), hands[:, fifth]] = hand_values
    return table


def _distinct_by_suit(hands: Ints) -> tuple[Ints, Ints]:
    """Choose one of each group of hands that differ only by swapping suits.

    Return the indexes of the chosen hands, and how many hands each stands for.
    """
    # The ranks that a hand holds in a suit, as one bit for each rank.
    holdings = np.zeros((4, len(hands)), np.int16)
    for suit in range(4):
        for cards in hands.T:
            in_suit = (cards % 4 == suit).astype(np.int16)
            holdings[suit] |= in_suit << (cards // 4)
    # In each group, just one hand has its four holdings in ascending order.
    chosen = np.flatnonzero((holdings[:-1] <= holdings[1:]).all(axis=0))
    # Swapping suits with equal holdings gives the same hand, so a run of n of them divides by n!.
    run_length = np.ones(len(chosen), np.int64)
    repeats = np.ones(len(chosen), np.int64)
    for same_as_previous in holdings[:-1, chosen] == holdings[1:, chosen]:
        run_length = np.where(same_as_previous, run_length + 1, 1)
        repeats *= run_length
    return chosen, _SUIT_ORDERS // repeats


def _subset_number(hands: Ints, positions: tuple[int, ...]) -> Ints:
    """Number the cards at these positions of each hand, among all subsets of that size.

    This is the combinatorial number system: cards a < b < c are C(a, 1) + C(b, 2) + C(c, 3).
    """
    number = np.zeros(len(hands), np.int32)
    for size, position in enumerate(positions, start=1):
        number += _CHOOSE[size][hands[:, position]]
    return number


def _tally_rows(hands: Ints) -> Ints:
    """Return the tally's row for each small subset of each hand, in the order of _SMALL_SUBSETS.

    The numbering is that of ``_subset_number``, worked out for all subsets of a size at once.
    """
    terms = [_CHOOSE[size][hands] for size in (1, 2, 3)]
    columns = [np.zeros((len(hands), 1), np.int32)]  # The empty subset.
    for size in (1, 2, 3):
        subsets = np.array([positions for positions in _SMALL_SUBSETS if len(positions) == size])
        numbers = sum(terms[nth][:, subsets[:, nth]] for nth in range(size))
        columns.append(_FIRST_ROW[size] + np.asarray(numbers))
    return np.concatenate(columns, axis=1)


def _add_to_tally(tally: Ints, hands: Ints) -> None:
    """Count each hand under each of its small subsets, with each of its other cards as up card."""
    rows = _tally_rows(hands)[:, _SUBSET_AND_UP[:, 0]]
    up_cards = hands[:, _SUBSET_AND_UP[:, 1]]
    cells = rows * CARDS + up_cards
    np.add.at(tally.reshape(-1), cells.ravel(), np.int32(1))


def _count_avoiding(tally: Ints, subsets: Ints, with_four: NDArray[np.bool_]) -> Ints:
    """Count the tallied hands that hold each up card and none of each player's cards.

    ``with_four`` says whether each four of a player's cards, with each up card, is such a tallied
    hand.
    """
    # A signed sum over the subsets (s), for each player's hand (p) and each up card (u).
    up_to_three = np.einsum("s,psu->pu", _SIGNS, tally[subsets])
    counted: Ints = up_to_three + with_four.sum(axis=1)
    return counted.astype(np.int64)
