import random
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

import pytest

from tables.rules.cards import PACK, RANK, RANKS, parse_cards
from tables.rules.lowball import best_ace_to_five, best_badugi, best_eight_or_better, deuce_to_seven
from tables.rules.ranking import HandClass, best_short_deck, value_of
from tables.rules.wild import best_wild


@cache
def _best_filling(naturals, suited):
    """Try every rank for every wild card of five. A flush may not hold a rank twice."""
    values = []
    for filling in combinations_with_replacement(RANKS, 5 - len(naturals)):
        ranks = naturals + filling
        if len(set(ranks)) == 1:
            values.append((HandClass.FIVE_OF_A_KIND, RANK[ranks[0] + "c"]))
        else:
            suits = "ccccc" if suited and len(set(ranks)) == 5 else "cdcdc"
            values.append(value_of(tuple(map("".join, zip(ranks, suits, strict=True)))))
    return max(values)


def brute_force(cards, wild_ranks):
    def best(five):
        naturals = [card for card in five if card[0] not in wild_ranks]
        suited = len({card[1] for card in naturals}) <= 1
        return _best_filling(tuple(sorted(card[0] for card in naturals)), suited)

    return max(map(best, combinations(cards, 5)))


def random_wild_hand(chance):
    """Five to eleven cards, up to eight of them wild, and often short of suits."""
    size = chance.randint(5, 11)
    wilds = min(size, chance.choice([0, 1, 1, 2, 2, 3, chance.randint(0, 8)]))
    suits = chance.choice(["cdhs", "cdhs", "cd"])
    naturals = [card for card in PACK if card[0] not in "39" and card[1] in suits]
    cards = chance.sample([card for card in PACK if card[0] in "39"], wilds)
    return tuple(cards + chance.sample(naturals, size - wilds))


@pytest.mark.parametrize("count", [1500, pytest.param(20_000, marks=pytest.mark.long)])
def test_the_wild_ranking_agrees_with_brute_force(count):
    chance, classes = random.Random(count), Counter()
    for _ in range(count):
        cards = random_wild_hand(chance)
        ranked = best_wild(cards, "39")
        assert ranked.value == brute_force(cards, "39") == brute_force(ranked.cards, "39"), cards
        assert len(set(ranked.cards) & set(cards)) == 5, cards
        classes[ranked.value[0]] += 1
    assert set(classes) == set(HandClass)


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("3c", "ace high"),
        ("3c9d", "a pair of aces"),
        ("3cKd2h", "a pair of kings"),
        ("3c9dKd2h", "three kings"),
        ("3c5h6h7h", "a pair of sevens"),
        ("KcKd2c2d", "two pair, kings and twos"),
    ],
)
def test_hands_showing_count_their_wild_cards(cards, name):
    assert best_wild(parse_cards(cards), "39").name == name


def test_a_wild_flush_holds_no_second_ace():
    assert best_wild(parse_cards("Ah8h5h2h3c"), "3").value == value_of(parse_cards("AcKc8c5c2c"))


@pytest.mark.parametrize(
    ("rank", "best_first"),
    [
        (lambda cards: best_ace_to_five([cards]), "Ac2c3c4c5c 6c4d3h2sAc KcQdJhTs9c AcAd2h3s4c"),
        (deuce_to_seven, "7c5d4h3s2c 8c5d4h3s2c Ac6d4h3s2c 2c2d5h4s3c 6c5d4h3s2c 7c5c4c3c2c"),
        (best_badugi, "Ac2d3h4s KcQdJhTs Ac2d3h3s Ac2c3d4d AcAdAhAs"),
        (best_short_deck, "Ac6c7c8c9c JcTc8c7c6c AcAdAhKsKc Ac6d7h8s9c AcAdAhKsQc"),
    ],
)
def test_the_other_rankings(rank, best_first):
    values = [rank(parse_cards(cards)).value for cards in best_first.split()]
    assert values == sorted(set(values), reverse=True)


@pytest.mark.parametrize(
    ("cards", "name"), [("8c7d3h2sAc", "8-7-3-2-A low"), ("9c4d3h2sAc", None), ("4c4d3h2sAc", None)]
)
def test_a_low_needs_five_ranks_of_eight_or_less(cards, name):
    low = best_eight_or_better([parse_cards(cards)])
    assert (low and low.name) == name
