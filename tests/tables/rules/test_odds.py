import json
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from tables.rules.cards import PACK
from tables.rules.games.caribbean import STANDARD_PAYS
from tables.rules.odds.pricing import price
from tables.rules.odds.strategy import strategies
from tables.rules.ranking import value_of
from tables.rules.steps.banked import QUALIFYING
from tables.wagers import pay_odds
from tests.support.caribbean import play_rounds
from tests.support.service import casino

PUBLISHED = {
    "wins_with_royal_flush": 16_759_740,
    "wins_with_straight_flush": 156_929_720,
    "wins_with_four_of_a_kind": 2_832_435_800,
    "wins_with_full_house": 16_624_475_280,
    "wins_with_flush": 21_856_990_280,
    "wins_with_straight": 43_805_516_100,
    "wins_with_three_of_a_kind": 234_242_908_320,
    "wins_with_two_pair": 488_012_139_360,
    "wins_with_pair": 2_324_742_321_600,
    "wins_with_ace_king": 18_505_682_208,
    "bank_does_not_qualify": 4_532_514_033_720,
    "push": 321_623_100,
    "surrender": 9_523_005_974_460,
    "bank_wins": 2_726_592_727_512,
}


@pytest.mark.slow
def test_casino_odds_gives_the_published_figures_to_the_last_digit():
    figures = json.loads(casino("odds", "--json").stdout)
    assert {each["outcome"]: each["deals"] for each in figures["outcomes"]} == PUBLISHED
    assert (figures["deals"], figures["player_loss"]) == (19_933_230_517_200, 1_041_372_912_372)
    assert (figures["bank_qualifies"], figures["hands"]) == (1_463_700, 2_598_960)
    edges = [figures["house_edge"], *figures["house_edge_if"].values()]
    assert [f"{edge:.6%}" for edge in edges[:3]] == ["5.224306%", "16.607245%", "5.469621%"]
    assert f"{edges[3]:.3%}" == "-1.431%"


@pytest.mark.long
def test_a_call_of_one_ante_gives_the_player_the_edge():
    assert "The player has an edge of 1.431%." in casino("odds", "--call-antes", 1).stdout


def test_the_counts_of_a_deal_agree_with_plain_enumeration():
    counts, hand, up = pay_odds._counted("caribbean"), ("As", "Kd", "Js", "8h", "3c"), "Jd"
    own, rest = value_of(hand), [card for card in PACK if card not in (*hand, up)]
    banks = (value_of((up, *four)) for four in combinations(rest, 4))
    tally = Counter("fails" if bank < QUALIFYING else (bank < own) - (bank > own) for bank in banks)
    rows = counts.value == counts.values.index(own)
    found = zip(counts.fails[rows], counts.wins[rows], counts.ties[rows], strict=True)
    assert (tally["fails"], tally[1], tally[0]) in set(found)


def test_a_cap_costs_the_player_just_what_it_takes_from_each_win():
    counts = pay_odds._counted("caribbean")
    free, capped = price(counts, STANDARD_PAYS), price(counts, STANDARD_PAYS, Fraction(101, 2))
    lost = PUBLISHED["wins_with_royal_flush"] * 299 + PUBLISHED["wins_with_straight_flush"] * 99
    assert capped.player_loss - free.player_loss == Fraction(lost, 2)


def test_best_play_changes_with_the_pay_table():
    generous = price(pay_odds._counted("caribbean"), (3, *STANDARD_PAYS[1:]))
    surrenders = {each.name: each.deals for each in generous.outcomes}["surrender"]
    assert (generous.house_edge < 0, surrenders < PUBLISHED["surrender"]) == (True, True)


def test_a_few_lines_come_close_to_best_play_and_the_usual_single_rule_is_found():
    counts = pay_odds._counted("caribbean")
    ways = strategies(counts, STANDARD_PAYS)
    assert 0 < ways.best.house_edge - price(counts, STANDARD_PAYS).house_edge < Fraction(1, 50_000)
    assert "another rank that you hold, call with A-K-4-3-2 or better" in ways.best.lines[1]
    assert [(way.lines[0], f"{float(way.house_edge):.3%}") for way in ways.simple] == [
        ("Call with A-K-J-8-3 or better, whatever the bank shows.", "5.316%"),
        ("Call with a pair or better.", "5.470%"),
        ("Call with any hand that would qualify the bank.", "5.682%"),
        ("Always call.", "16.607%"),
    ]


def test_the_strategy_follows_the_terms():
    ways = strategies(pay_odds._counted("caribbean"), STANDARD_PAYS, call=1)
    assert ways.best.lines[2] == "If the bank shows any other card, call with any hand."


def test_each_rounds_payout_matches_an_independent_calculation():
    nets = play_rounds(4000, random.Random(7))
    odds = pay_odds.odds_of(STANDARD_PAYS)
    mean = sum(net * times for net, times in nets.items()) / nets.total()
    assert abs(mean + odds.house_edge) < 4 * (odds.variance / nets.total()) ** 0.5


@pytest.mark.parametrize(
    "bad", [("--pays", "1,2,3"), ("--pays", "1,2,3,4,5,6,7,8,x"), ("--ante", "5")]
)
def test_bad_arguments_are_explained(bad):
    finished = casino("odds", *bad)
    assert (finished.returncode, bad[0] in finished.stderr) == (2, True)
