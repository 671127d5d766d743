"""High-hand ranking with wild cards.

It asks, from the best class down, which hand the natural cards and the wild ones can fill.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import TypeAlias

from .cards import ACE, RANK, SUITS, Card, Cards
from .ranking import HandClass, Ranked, Value, named

# A hand to try for: its value, the rank of each of its cards, and their suit if that matters.
Wanted: TypeAlias = tuple[Value, Sequence[int], str]

_RANKS = range(ACE, 1, -1)
# The ranks of each straight, by its top card. The ace also ends the lowest.
_RUNS = {
    top: [rank if rank > 1 else ACE for rank in range(top, top - 5, -1)] for top in _RANKS[:10]
}


def best_wild(cards: Cards, wild_ranks: str) -> Ranked:
    """Return the best hand of up to five of these cards. Those of ``wild_ranks`` are wild."""
    wilds = [card for card in cards if card[0] in wild_ranks]
    naturals: dict[int, list[Card]] = {rank: [] for rank in _RANKS}
    for card in cards:
        if card[0] not in wild_ranks:
            naturals[RANK[card]].append(card)
    size = min(5, len(cards))
    value, ranks, suit = next(_reachable(naturals, len(wilds), size))
    chosen: list[Card] = []
    for rank in ranks:
        held = (card for card in naturals[rank] if suit in ("", card[1]) and card not in chosen)
        chosen.append(next(held, None) or wilds.pop())
    # Every wild card that could help is in by now, so the odd cards are natural ones.
    odd = [held[0] for rank, held in naturals.items() if held and rank not in ranks]
    odd = odd[: size - len(chosen)]
    return named((*value, *(RANK[card] for card in odd)), (*chosen, *odd))


def _reachable(naturals: dict[int, list[Card]], wilds: int, size: int) -> Iterator[Wanted]:
    """Yield the hands that can be made, best first, each without its odd cards."""

    def sets(hand_class: HandClass, count: int) -> Iterator[Wanted]:
        if count > size:
            return
        for rank in _RANKS:
            if len(naturals[rank]) + wilds >= count:
                yield (hand_class, rank), [rank] * count, ""

    def two_sets(hand_class: HandClass, count: int) -> Iterator[Wanted]:
        held = [rank for rank in _RANKS if naturals[rank] and count + 2 <= size]
        for first, second in permutations(held, 2):
            missing = max(0, count - len(naturals[first])) + max(0, 2 - len(naturals[second]))
            if missing <= wilds:
                yield (hand_class, first, second), [first] * count + [second] * 2, ""

    suited = {}  # The ranks held in each suit that can make a flush.
    for suit in SUITS:
        ranks = {RANK[card] for held in naturals.values() for card in held if card[1] == suit}
        if len(ranks) + wilds >= 5:
            suited[suit] = ranks
    yield from sets(HandClass.FIVE_OF_A_KIND, 5)
    yield from _runs(HandClass.STRAIGHT_FLUSH, suited, wilds)
    yield from sets(HandClass.FOUR_OF_A_KIND, 4)
    yield from two_sets(HandClass.FULL_HOUSE, 3)
    yield from sorted((_flush(suit, ranks, wilds) for suit, ranks in suited.items()), reverse=True)
    yield from _runs(HandClass.STRAIGHT, {"": {rank for rank in _RANKS if naturals[rank]}}, wilds)
    yield from sets(HandClass.THREE_OF_A_KIND, 3)
    yield from two_sets(HandClass.TWO_PAIR, 2)
    yield from sets(HandClass.PAIR, 2)
    yield from sets(HandClass.HIGH_CARD, 1)


def _runs(hand_class: HandClass, held: dict[str, set[int]], wilds: int) -> Iterator[Wanted]:
    """Yield the straights that the ranks held in each suit can fill, highest first."""
    for top, run in _RUNS.items():
        for suit, ranks in held.items():
            if len(ranks.intersection(run)) + wilds >= 5:
                yield (hand_class, top), run, suit


def _flush(suit: str, held: set[int], wilds: int) -> Wanted:
    """Return the best flush in one suit.

    A flush never holds a rank twice, so wild cards are the highest that it lacks.
    """
    lacking = [rank for rank in _RANKS if rank not in held]
    ranks = sorted([*held, *lacking[:wilds]], reverse=True)[:5]
    return (HandClass.FLUSH, *ranks), ranks, suit
