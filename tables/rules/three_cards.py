"""Ranking three cards, among which a straight is rarer than a flush, and so beats it."""

from .cards import ACE, RANK, Cards
from .ranking import RANK_NAMES, HandClass, Ranked, Value, describe, value_by_pairs

# The classes from the worst to the best. A value begins with its class's place here.
_ORDER = (
    HandClass.HIGH_CARD,
    HandClass.PAIR,
    HandClass.FLUSH,
    HandClass.STRAIGHT,
    HandClass.THREE_OF_A_KIND,
    HandClass.STRAIGHT_FLUSH,
)
_LOWEST_STRAIGHT = [ACE, 3, 2]


def high_card(*ranks: int) -> Value:
    """Return the value of the worst hand whose highest cards are these, and which makes nothing."""
    return (_ORDER.index(HandClass.HIGH_CARD), *ranks)


def rank_three(cards: Cards) -> Ranked:
    """Rank three known cards. A-2-3 is the lowest straight, and A-K-Q the highest."""
    ranks = [RANK[card] for card in cards]
    ordered = sorted(cards, key=lambda card: (ranks.count(RANK[card]), RANK[card]), reverse=True)
    by_pairs, *deciding = value_by_pairs(ranks)
    hand_class = HandClass(by_pairs)
    is_flush = len({card[1] for card in cards}) == 1
    if deciding == _LOWEST_STRAIGHT:
        ordered.append(ordered.pop(0))
        deciding = [3, 2, 1]
    if len(deciding) == 3 and deciding[0] - deciding[2] == 2:
        hand_class = HandClass.STRAIGHT_FLUSH if is_flush else HandClass.STRAIGHT
    elif is_flush:
        hand_class = HandClass.FLUSH
    return Ranked(
        value=(_ORDER.index(hand_class), *deciding),
        cards=tuple(ordered),
        hand_class=hand_class.name.lower(),
        name=_in_words(hand_class, deciding),
    )


def _in_words(hand_class: HandClass, deciding: list[int]) -> str:
    """Name a hand as five cards would be named, but with no royal flush."""
    if hand_class == HandClass.STRAIGHT_FLUSH:
        return f"a straight flush, {RANK_NAMES[deciding[0]]} high"
    return describe((hand_class, *deciding))
