"""The least hands that a promotion can ask for, each with a code such as ``full_house:AJ``."""

from collections.abc import Iterator
from itertools import permutations

from ..cards import ACE, RANKS
from ..ranking import HandClass, Value, describe

_ANY_RANK = range(2, ACE + 1)
_TOPS_OF_STRAIGHTS = range(5, ACE + 1)
_TOPS_OF_FLUSHES = range(7, ACE + 1)


def _values() -> Iterator[Value]:
    """Yield each hand from three twos up, without the kickers that its name leaves out."""
    yield from ((HandClass.THREE_OF_A_KIND, rank) for rank in _ANY_RANK)
    yield from ((HandClass.STRAIGHT, top) for top in _TOPS_OF_STRAIGHTS)
    yield from ((HandClass.FLUSH, top) for top in _TOPS_OF_FLUSHES)
    yield from ((HandClass.FULL_HOUSE, *ranks) for ranks in permutations(_ANY_RANK, 2))
    yield from ((HandClass.FOUR_OF_A_KIND, rank) for rank in _ANY_RANK)
    yield from ((HandClass.STRAIGHT_FLUSH, top) for top in _TOPS_OF_STRAIGHTS)


def _code(value: Value) -> str:
    hand_class, *ranks = value
    letters = "".join(RANKS[rank - 2] for rank in ranks)
    return f"{HandClass(hand_class).name.lower()}:{letters}"


# From the weakest to the strongest. A hand is at least one of these if its value is no less.
LEAST_HANDS: dict[str, Value] = {_code(value): value for value in _values()}


def in_words(code: str) -> str:
    """Name a least hand, such as "a full house, aces over jacks"."""
    return describe(LEAST_HANDS[code])
