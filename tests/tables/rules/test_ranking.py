from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise

import pytest

from tables.rules.cards import PACK, parse_cards
from tables.rules.lowball import deuce_to_seven
from tables.rules.ranking import HandClass, best_high, value_of

LADDER = {
    "7s5h4d3c2c": "seven high",
    "KcAd2h3s4c": "ace high",
    "2c2d5h4s3c": "a pair of twos",
    "2c2dAh4s3c": "a pair of twos",
    "6c6d2h2sAc": "two pair, sixes and twos",
    "6c6d3h3s2c": "two pair, sixes and threes",
    "2c2d2hAsKc": "three twos",
    "Ac2d3h4s5c": "a straight, five high",
    "2c3d4h5s6c": "a straight, six high",
    "TcJdQhKsAc": "a straight, ace high",
    "7c5c4c3c2c": "a flush, seven high",
    "2c2d2hAsAc": "a full house, twos over aces",
    "3c3d3h2s2c": "a full house, threes over twos",
    "2c2d2h2s3c": "four twos",
    "Ac2c3c4c5c": "a straight flush, five high",
    "TsJsQsKsAs": "a royal flush",
}


def rank(text):
    return best_high(parse_cards(text))


def test_each_hand_of_the_ladder_beats_the_one_below():
    assert all(rank(low).value < rank(high).value for low, high in pairwise(LADDER))
    assert {cards: rank(cards).name for cards in LADDER} == LADDER


def test_suits_never_decide():
    assert rank("AsKs9s5s3s").value == rank("AcKc9c5c3c").value


def test_fewer_than_five_cards_make_no_straight_or_flush():
    assert rank("5h6h7h8h").name == "eight high"


@pytest.mark.parametrize(
    ("seven", "five"), [("2c9d9hKsKc2dAh", "KsKc9d9hAh"), ("Ac2d3h4s5cKdKh", "5c4s3h2dAc")]
)
def test_the_five_that_play_are_named_in_deciding_order(seven, five):
    assert "".join(rank(seven).cards) == five


@pytest.mark.slow
def test_all_five_card_hands_give_the_known_counts():
    values = Counter(map(value_of, combinations(PACK, 5)))
    classes = Counter()
    for value, count in values.items():
        classes[HandClass(value[0]).name] += count
    assert values.total() == 2_598_960
    assert len(values) == 7_462
    assert classes == {
        "HIGH_CARD": 1_302_540,
        "PAIR": 1_098_240,
        "TWO_PAIR": 123_552,
        "THREE_OF_A_KIND": 54_912,
        "STRAIGHT": 10_200,
        "FLUSH": 5_108,
        "FULL_HOUSE": 3_744,
        "FOUR_OF_A_KIND": 624,
        "STRAIGHT_FLUSH": 40,
    }
    ace_king = (HandClass.HIGH_CARD, 14, 13)
    assert sum(count for value, count in values.items() if value >= ace_king) == 1_463_700


def plain_deuce_to_seven(cards):
    """Sort lowest first, written apart from the engine: the class, and then the ranks."""
    ranks = sorted(("23456789TJQKA".index(card[0]) for card in cards), reverse=True)
    groups = sorted(((ranks.count(rank), rank) for rank in set(ranks)), reverse=True)
    shape = [count for count, _ in groups]
    flush = len({card[1] for card in cards}) == 1
    straight = len(groups) == 5 and ranks[0] - ranks[4] == 4
    kinds = [
        True,
        shape == [2, 1, 1, 1],
        shape == [2, 2, 1],
        shape == [3, 1, 1],
        straight,
        flush,
        shape == [3, 2],
        shape == [4, 1],
        straight and flush,
    ]
    return max(kind for kind, is_made in enumerate(kinds) if is_made), *(r for _, r in groups)


def assert_same_deuce_to_seven_order(hands):
    pairs = {(plain_deuce_to_seven(five), deuce_to_seven(five).value) for five in hands}
    values = [value for _, value in sorted(pairs)]
    assert len({plain for plain, _ in pairs}) == len(set(values)) == len(values) == 7462
    assert values == sorted(values, reverse=True)


def test_each_distinct_deuce_to_seven_hand_is_in_the_order_of_a_plain_ranking():
    def hands():
        for ranks in combinations_with_replacement("23456789TJQKA", 5):
            if len(set(ranks)) > 1:
                yield tuple(rank + "cdhsc"[place] for place, rank in enumerate(ranks))
            if len(set(ranks)) == 5:
                yield tuple(rank + "s" for rank in ranks)

    assert_same_deuce_to_seven_order(hands())


@pytest.mark.long
def test_the_deuce_to_seven_order_of_every_hand_agrees_with_a_plain_ranking():
    assert_same_deuce_to_seven_order(combinations(PACK, 5))


@pytest.mark.parametrize(
    ("cards", "name"), [("As5d4c3h2s", "A-5-4-3-2 low"), ("As5s4s3s2s", "a flush, ace high")]
)
def test_in_deuce_to_seven_the_ace_is_only_high(cards, name):
    assert deuce_to_seven(parse_cards(cards)).name == name
