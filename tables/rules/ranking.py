"""High-hand ranking: which five cards play, and how good they are."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import TypeAlias

from .cards import ACE, RANK, Cards

# The class, then the ranks that decide within it. A greater value is a better hand.
Value: TypeAlias = tuple[int, ...]


class HandClass(IntEnum):
    """The classes of high hand, from the worst to the best."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    FIVE_OF_A_KIND = 9


@dataclass(frozen=True, slots=True)
class Ranked:
    """A hand as it plays: its value, its cards in deciding order, and its name."""

    value: Value
    cards: Cards
    hand_class: str
    name: str


ROYAL_FLUSH: Value = (HandClass.STRAIGHT_FLUSH, ACE)
_WHEEL = (ACE, 5, 4, 3, 2)
# The class of a hand, by how many cards it has of its two commonest ranks.
_BY_SHAPE = {
    (4, 1): HandClass.FOUR_OF_A_KIND,
    (3, 2): HandClass.FULL_HOUSE,
    (3, 1): HandClass.THREE_OF_A_KIND,
    (2, 2): HandClass.TWO_PAIR,
    (2, 1): HandClass.PAIR,
    (1, 1): HandClass.HIGH_CARD,
}
_SHORT_DECK_PLACES: dict[int, int] = {
    HandClass.FLUSH: HandClass.FULL_HOUSE,
    HandClass.FULL_HOUSE: HandClass.FLUSH,
}
_WORDS = "ace two three four five six seven eight nine ten jack queen king ace"
RANK_NAMES = dict(enumerate(_WORDS.split(), start=1))
_NAMES = {
    HandClass.HIGH_CARD: "{high} high",
    HandClass.PAIR: "a pair of {first}",
    HandClass.TWO_PAIR: "two pair, {first} and {second}",
    HandClass.THREE_OF_A_KIND: "three {first}",
    HandClass.STRAIGHT: "a straight, {high} high",
    HandClass.FLUSH: "a flush, {high} high",
    HandClass.FULL_HOUSE: "a full house, {first} over {second}",
    HandClass.FOUR_OF_A_KIND: "four {first}",
    HandClass.STRAIGHT_FLUSH: "a straight flush, {high} high",
    HandClass.FIVE_OF_A_KIND: "five {first}",
}


def value_of(cards: Cards) -> Value:
    """Return the value of one to five known cards."""
    ranks = tuple(sorted([RANK[card] for card in cards], reverse=True))
    return _value(ranks, len(cards) == 5 and len({card[1] for card in cards}) == 1)


@cache
def _value(ranks: tuple[int, ...], flush: bool) -> Value:
    """Return the value of these ranks, which are sorted from the highest down."""
    if len(set(ranks)) == 5 and (ranks == _WHEEL or ranks[0] - ranks[4] == 4):
        top = 5 if ranks == _WHEEL else ranks[0]
        return (HandClass.STRAIGHT_FLUSH if flush else HandClass.STRAIGHT, top)
    return (HandClass.FLUSH, *ranks) if flush else value_by_pairs(ranks)


def value_by_pairs(ranks: Iterable[int]) -> Value:
    """Return the value of up to five ranks, with no regard to straights and flushes."""
    counts = Counter(ranks)
    deciding = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    most = counts[deciding[0]]
    next_most = counts[deciding[1]] if len(deciding) > 1 else 1
    return (_BY_SHAPE[most, next_most], *deciding)


def best_high(cards: Cards) -> Ranked:
    """Return the best five of any number of known cards."""
    return best_of(combinations(cards, min(5, len(cards))))


def best_of(hands: Iterable[Cards]) -> Ranked:
    """Return the best high hand among these, each of up to five cards."""
    five = max(hands, key=value_of)
    value = value_of(five)
    return named(value, _in_deciding_order(five, value))


def best_short_deck(cards: Cards) -> Ranked:
    """Return the best five cards under the short-deck ranking.

    With no twos to fives, A-6-7-8-9 is the lowest straight, and a flush beats a full house.
    """

    def rank(five: Cards) -> Ranked:
        ranked = best_high(five)
        if {card[0] for card in five} == set("A6789"):
            flush = ranked.value[0] == HandClass.FLUSH
            value = (HandClass.STRAIGHT_FLUSH if flush else HandClass.STRAIGHT, 9)
            return named(value, ranked.cards[1:] + ranked.cards[:1])
        place = _SHORT_DECK_PLACES.get(ranked.value[0], ranked.value[0])
        return replace(ranked, value=(place, *ranked.value[1:]))

    return max(map(rank, combinations(cards, min(5, len(cards)))), key=by_value)


def by_value(ranked: Ranked) -> Value:
    """Return the key by which ranked hands are sorted."""
    return ranked.value


def named(value: Value, cards: Cards) -> Ranked:
    """Return a ranked hand, with the class and the name that its value gives it."""
    return Ranked(value, cards, class_name(value), describe(value))


def class_name(value: Value) -> str:
    """Return the code of a value's class, such as ``full_house``."""
    return "royal_flush" if value == ROYAL_FLUSH else HandClass(value[0]).name.lower()


def describe(value: Value) -> str:
    """Return a value in words, such as "a full house, kings over twos"."""
    if value == ROYAL_FLUSH:
        return "a royal flush"
    first = value[1]
    second = value[2] if len(value) > 2 else first
    return _NAMES[HandClass(value[0])].format(
        high=RANK_NAMES[first], first=_plural(first), second=_plural(second)
    )


def _plural(rank: int) -> str:
    return RANK_NAMES[rank] + ("es" if rank == 6 else "s")


def _in_deciding_order(cards: Cards, value: Value) -> Cards:
    """Sort cards with the largest set first, and then by rank. The ace of 5-4-3-2-A goes last."""
    ranks = [RANK[card] for card in cards]
    ordered = sorted(cards, key=lambda card: (ranks.count(RANK[card]), RANK[card]), reverse=True)
    if value in ((HandClass.STRAIGHT, 5), (HandClass.STRAIGHT_FLUSH, 5)):
        ordered.append(ordered.pop(0))
    return tuple(ordered)
