"""Three Card Poker's ranking, payments and exact odds, held to independent calculations."""

import json
import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from tables.rules.cards import PACK, parse_cards
from tables.rules.games import GAMES
from tables.rules.games.three_card import BANK, THREE_CARD
from tables.rules.odds import games
from tables.rules.odds.pricing import price
from tables.rules.odds.side_bets import covariance_with, price_side_bet
from tables.rules.odds.strategy import strategies
from tables.rules.three_cards import rank_three
from tests.support import three_card
from tests.support.service import casino
from tests.support.three_card import QUEEN_SIX_FOUR, play_round, strength

HANDS = list(combinations(PACK, 3))


@pytest.fixture(scope="module")
def counts():
    return games.count(THREE_CARD)


def test_every_hand_is_ordered_as_an_independent_ranking_orders_it():
    pairs = {(rank_three(cards).value, strength(cards)) for cards in HANDS}
    ours, theirs = zip(*sorted(pairs), strict=True)
    assert len(set(ours)) == len(pairs) == 741
    assert list(theirs) == sorted(set(theirs))


def test_each_class_has_its_number_of_hands(counts):
    assert counts.hands_by_class == {
        "straight_flush": 48,
        "three_of_a_kind": 52,
        "straight": 720,
        "flush": 1096,
        "pair": 3744,
        "high_card": 16_440,
    }


@pytest.mark.parametrize(
    ("cards", "name", "in_order"),
    [
        ("2dAc3h", "a straight, three high", "3h2dAc"),
        ("QsAsKs", "a straight flush, ace high", "AsKsQs"),
        ("KcAd2h", "ace high", "AdKc2h"),
        ("Ac6d6h", "a pair of sixes", "6d6hAc"),
    ],
)
def test_a_hand_is_named_and_laid_out_as_it_plays(cards, name, in_order):
    ranked = rank_three(parse_cards(cards))
    assert (ranked.name, "".join(ranked.cards)) == (name, in_order)


def test_casino_odds_gives_the_published_figures_to_the_last_digit():
    figures = json.loads(casino("odds", "--game", "three-card", "--json").stdout)
    assert (figures["deals"], figures["player_loss"]) == (407_170_400, 13_733_780)
    assert (f"{figures['house_edge']:.3%}", figures["pays"]) == ("3.373%", [1, 4, 5])
    assert (figures["hands"], figures["bank_qualifies"]) == (22_100, 15_380)
    assert sum(each["deals"] for each in figures["outcomes"]) == figures["deals"]
    assert figures["strategy"]["lines"] == ["Play with Q-6-4 or better.", "Fold with less."]
    pair_plus = figures["pair_plus"]
    assert (pair_plus["deals"], pair_plus["player_loss"]) == (22_100, 512)
    assert [each["deals"] for each in pair_plus["outcomes"]] == [48, 52, 720, 1096, 3744, 16_440]


def test_casino_odds_prices_other_pay_tables_and_warns_of_each_wager_apart():
    asked = ("--game", "three-card", "--pays", "1,3,4", "--side-pays", "1,4,7,30,40")
    printed = casino("odds", *asked).stdout
    assert f"player_loss: {13_733_780 + (48 + 52) * 18_424:,} antes" in printed
    assert f"Pair Plus loses {512 - 720} stakes in 22,100 hands" in printed
    assert printed.count("WARNING") == printed.count("WARNING: Pair Plus favours the player") == 1


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (("--game", "NT"), "caribbean and three-card"),
        (("--game", "three-card", "--pays", "1,4"), "--pays takes 3 payouts, not 2"),
        (("--game", "three-card", "--call-antes", "2"), "leave out --call-antes"),
        (("--game", "three-card", "--max-payout", "9", "--ante", "1"), "no cap on payouts"),
        (("--side-pays", "1"), "leave out --side-pays"),
    ],
)
def test_terms_that_the_game_does_not_have_are_explained(bad, cause):
    finished = casino("odds", *bad)
    assert (finished.returncode, cause in finished.stderr) == (2, True), finished.stderr


def test_every_deal_played_out_gives_the_counted_odds(counts):
    """Each hand meets each of the bank's, but hands that differ only by their suits meet once."""
    strengths = [strength(cards) for cards in HANDS]
    places = {value: place for place, value in enumerate(sorted(set(strengths)))}
    place = np.array([places[value] for value in strengths])
    fails = np.array([value < three_card.QUEEN_HIGH for value in strengths])
    bits = np.array([sum(1 << PACK.index(card) for card in cards) for cards in HANDS])
    alike = defaultdict(list)
    for index, cards in enumerate(HANDS):
        by_suit = ("".join(card[0] for card in cards if card[1] == suit) for suit in "cdhs")
        alike[tuple(sorted(by_suit))].append(index)

    deals = Counter()
    for group in alike.values():
        index = group[0]
        kind = strengths[index][0]
        nets = np.where(fails, 1, 2 * np.sign(place[index] - place))[bits & bits[index] == 0]
        nets += three_card.BONUS.get(kind, 0)
        if nets.mean() <= -1:  # Folding loses no more.
            nets[:] = -1
        for net, ways in zip(*np.unique(nets, return_counts=True), strict=True):
            deals[int(net), three_card.PAIR_PLUS.get(kind, -1)] += int(ways) * len(group)

    def mean(of):
        return Fraction(sum(of(*nets) * ways for nets, ways in deals.items()), deals.total())

    ante = price(counts, BANK.standard_pays)
    pair_plus = price_side_bet(counts, BANK.side_bets[0], BANK.standard_pays)
    assert deals.total() == ante.deals
    assert mean(lambda net, _: net) == -ante.house_edge
    assert mean(lambda net, _: net * net) == ante.variance + ante.house_edge**2
    assert mean(lambda _, side: side * side) == pair_plus.variance + pair_plus.house_edge**2
    together = covariance_with(counts, ante, pair_plus) + ante.house_edge * pair_plus.house_edge
    assert mean(lambda net, side: net * side) == together


def test_random_rounds_of_any_size_pay_what_an_independent_calculation_says():
    chance = random.Random(3)
    nets = []
    for _ in range(1000):
        antes = tuple(chance.randint(1, 50) for _ in range(chance.randint(1, 7)))
        pair_plus = tuple(chance.choice([0, chance.randint(1, 50)]) for _ in antes)
        nets += play_round(antes, pair_plus, chance, lambda cards: chance.random() < 0.8)
    assert max(nets) > 1000  # Some of the rarest hands came.


def test_rounds_under_best_play_average_the_counted_edge(counts):
    chance = random.Random(4)
    rounds = 3000
    won = sum(
        sum(play_round((1,), (0,), chance, lambda cards: strength(cards) >= QUEEN_SIX_FOUR))
        for _ in range(rounds)
    )
    odds = price(counts, BANK.standard_pays)
    assert abs(won / rounds + odds.house_edge) < 4 * (odds.variance / rounds) ** 0.5


def test_the_few_lines_are_exactly_best_play_and_each_simpler_way_costs_more(counts):
    ways = strategies(counts, BANK.standard_pays)
    assert ways.best.house_edge == Fraction(13_733_780, 407_170_400)
    assert [(way.lines[0], f"{float(way.house_edge):.2%}") for way in ways.simple] == [
        ("Play with any hand that would qualify the bank.", "3.45%"),
        ("Always play.", "7.65%"),
        ("Play with a pair or better.", "38.84%"),
    ]


def test_a_bot_plays_from_the_hand_that_the_count_finds():
    assert BANK.is_worth_a_call(rank_three(parse_cards("Qc6d4h")).value)
    assert not BANK.is_worth_a_call(rank_three(parse_cards("Qc6d3h")).value)


def test_just_the_banked_games_have_exact_odds():
    assert [code for code in GAMES if games.can_count(GAMES[code])] == ["caribbean", "three-card"]
