"""Low-hand rankings. Their values are negated, so that here too the greater is the better."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

from .cards import LOW_RANK, Cards, low_card_order
from .ranking import (
    HandClass,
    Ranked,
    Value,
    best_high,
    by_value,
    class_name,
    describe,
    value_by_pairs,
)

_EIGHT_OR_BETTER = 8


def best_ace_to_five(hands: Iterable[Cards]) -> Ranked:
    """Aces are low, and straights and flushes do not count."""
    five = min(hands, key=_ace_low_value)
    return _low(_ace_low_value(five), tuple(sorted(five, key=low_card_order, reverse=True)))


def best_eight_or_better(hands: Iterable[Cards]) -> Ranked | None:
    """The best low of five different ranks, none above an eight."""
    qualifying = [
        five
        for five in hands
        if len({LOW_RANK[card] for card in five if LOW_RANK[card] <= _EIGHT_OR_BETTER}) == 5
    ]
    return best_ace_to_five(qualifying) if qualifying else None


def deuce_to_seven(cards: Cards) -> Ranked:
    """The worst high hand is the best."""
    high = best_high(cards)
    low = _low(high.value, high.cards)
    # A hand that was drawn short would otherwise be lower than any whole one.
    return replace(low, value=(len(cards), *low.value))


def best_badugi(cards: Cards) -> Ranked:
    """The most cards of different ranks and suits, and then the lowest."""

    def rank(some: Cards) -> Ranked:
        some = tuple(sorted(some, key=low_card_order, reverse=True))
        kind = "badugi" if len(some) == 4 else f"{len(some)}-card hand"
        value = (len(some), *(-LOW_RANK[card] for card in some))
        return Ranked(
            value, some, kind.replace(" ", "_").replace("-", "_"), f"a {kind}, {_spelt(some)}"
        )

    sound = (
        some
        for size in range(1, len(cards) + 1)
        for some in combinations(cards, size)
        if len({card[0] for card in some}) == len({card[1] for card in some}) == size
    )
    return max(map(rank, sound), key=by_value)


def _ace_low_value(cards: Cards) -> Value:
    return value_by_pairs(LOW_RANK[card] for card in cards)


def _low(value: Value, cards: Cards) -> Ranked:
    unpaired = value[0] == HandClass.HIGH_CARD
    name = f"{_spelt(cards)} low" if unpaired else describe(value)
    return Ranked(tuple(-n for n in value), cards, "low" if unpaired else class_name(value), name)


def _spelt(cards: Cards) -> str:
    return "-".join(card[0] for card in cards)
