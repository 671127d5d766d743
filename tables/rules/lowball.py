"""Low-hand rankings. Their values are negated, so that here too the greater is the better."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

from .cards import ACE, LOW_RANK, Cards, low_card_order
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
# A-5-4-3-2 as a high hand, and the class that it has where the ace cannot be low.
_FIVE_HIGH_STRAIGHTS: dict[Value, HandClass] = {
    (HandClass.STRAIGHT, 5): HandClass.HIGH_CARD,
    (HandClass.STRAIGHT_FLUSH, 5): HandClass.FLUSH,
}


def best_ace_to_five(hands: Iterable[Cards]) -> Ranked:
    """Return the lowest of these hands. Aces are low, and straights and flushes do not count."""
    five = min(hands, key=_ace_low_value)
    return _as_low(_ace_low_value(five), tuple(sorted(five, key=low_card_order, reverse=True)))


def best_eight_or_better(hands: Iterable[Cards]) -> Ranked | None:
    """Return the best low of five different ranks, none above an eight, if there is one."""
    qualifying = [
        five
        for five in hands
        if len({LOW_RANK[card] for card in five if LOW_RANK[card] <= _EIGHT_OR_BETTER}) == 5
    ]
    return best_ace_to_five(qualifying) if qualifying else None


def deuce_to_seven(cards: Cards, *, ace_low_straight: bool = False) -> Ranked:
    """Rank a hand for deuce-to-seven, in which the worst high hand is the best.

    The ace is only high, so A-5-4-3-2 is no straight, unless ``ace_low_straight`` says so.
    """
    high = best_high(cards)
    low = _as_low(high.value, high.cards)
    if high.value in _FIVE_HIGH_STRAIGHTS and not ace_low_straight:
        *others, ace = high.cards
        value = (_FIVE_HIGH_STRAIGHTS[high.value], ACE, 5, 4, 3, 2)
        low = _as_low(value, (ace, *others))
    # A hand that was drawn short would otherwise be lower than any whole one.
    return replace(low, value=(len(cards), *low.value))


def best_badugi(cards: Cards) -> Ranked:
    """Return the best badugi hand: the most cards of different ranks and suits, then the lowest."""

    def rank(subset: Cards) -> Ranked:
        subset = tuple(sorted(subset, key=low_card_order, reverse=True))
        kind = "badugi" if len(subset) == 4 else f"{len(subset)}-card hand"
        value = (len(subset), *(-LOW_RANK[card] for card in subset))
        hand_class = kind.replace(" ", "_").replace("-", "_")
        return Ranked(value, subset, hand_class, name=f"a {kind}, {_spell_ranks(subset)}")

    playable = (
        subset
        for size in range(1, len(cards) + 1)
        for subset in combinations(cards, size)
        if len({card[0] for card in subset}) == len({card[1] for card in subset}) == size
    )
    return max(map(rank, playable), key=by_value)


def _ace_low_value(cards: Cards) -> Value:
    return value_by_pairs(LOW_RANK[card] for card in cards)


def _as_low(value: Value, cards: Cards) -> Ranked:
    """Turn the value of a high hand into a ranked low hand."""
    negated = tuple(-part for part in value)
    if value[0] == HandClass.HIGH_CARD:
        return Ranked(negated, cards, hand_class="low", name=f"{_spell_ranks(cards)} low")
    return Ranked(negated, cards, hand_class=class_name(value), name=describe(value))


def _spell_ranks(cards: Cards) -> str:
    """Write the ranks of some cards, as in ``7-5-4-3-2``."""
    return "-".join(card[0] for card in cards)
