"""The arithmetic of the patterns, against figures that are worked out another way."""

import random
from fractions import Fraction
from itertools import product
from math import comb

import pytest

from tables.review.patterns import bank, exact_test
from tables.review.patterns.evidence import Pattern, Trial
from tables.review.patterns.exact_test import Comparison
from tables.review.patterns.survey import Survey
from tables.rules import croupier, engine
from tables.rules.games import GAMES
from tables.rules.moves import Move
from tables.rules.notation.lines import parse_move
from tables.rules.terms import Terms
from tests.support.hands import random_terms


def test_the_exact_test_gives_fishers_figure_for_the_lady_tasting_tea():
    assert exact_test.p_value([Comparison(4, 4, 0, 4)]) == pytest.approx(1 / 70)
    assert exact_test.p_value([Comparison(3, 4, 1, 4)]) == pytest.approx(17 / 70)


def test_the_exact_test_over_two_situations_matches_a_count_of_every_outcome():
    def weight(each, count):
        rest = each.happened + each.happened_elsewhere - count
        ways = comb(each.trials, count) * comb(each.trials_elsewhere, rest) if rest >= 0 else 0
        return ways * Fraction(each.allowance) ** count

    first, second = Comparison(5, 7, 3, 20, 1.5), Comparison(4, 9, 6, 8, 2)
    weights = {(a, b): weight(first, a) * weight(second, b) for a in range(8) for b in range(10)}
    tail = sum(each for counts, each in weights.items() if sum(counts) >= 9)
    assert exact_test.p_value([first, second]) == pytest.approx(tail / sum(weights.values()))


def test_no_bet_on_the_banks_cards_gains_on_average_whatever_the_player_chooses():
    for called, playable, chance in product((True, False), (True, False, None), (0.1, 0.44, 0.9)):
        safe, unsafe = (
            bank.payoff(bank.Call(1, 1, called, playable, outcome, chance), 0.4, 0.03)
            for outcome in (True, False)
        )
        assert 0.99 < chance * safe + (1 - chance) * unsafe < 1 + 1e-12
        assert (safe > unsafe) == called


def test_the_same_evidence_counts_for_less_when_more_people_are_tested():
    def years(dealers):
        survey = Survey()
        for hand in range(1, 101):
            survey.add_dealing(hand, 1, "NT", {Pattern.UNDOS} if hand <= 33 else ())
        for hand in range(101, 2101):
            incidents = {Pattern.UNDOS} if hand % 13 == 0 else ()
            survey.add_dealing(hand, 2 + hand % dealers, "NT", incidents)
        return [finding.years for finding in survey.findings(looks=12).found]

    (few,), (many,) = years(1), years(19)
    assert few // 10 == many


def test_a_style_that_is_the_same_against_everybody_is_no_pattern():
    def found(folds_to_others):
        survey = Survey()
        for hand in range(1, 401):
            rival = 2 + hand % 4
            folded = rival == 2 or folds_to_others
            survey.trials.append(Trial(Pattern.STRONG_FOLDED, hand, 1, rival, "any", folded))
        return [finding.evidence.subject[1:3] for finding in survey.findings().found]

    assert found(folds_to_others=True) == []
    assert found(folds_to_others=False) == [(1, 2)]


@pytest.mark.parametrize(
    ("cards", "answer", "happened"),
    [
        ("AsAh", "f", {Pattern.STRONG_FOLDED}),
        ("AsAh", "cc", {Pattern.NEVER_RAISED}),
        ("3s2h", "cc", {Pattern.CHIPS_LOST}),
        ("3s2h", "f", set()),
    ],
)
def test_an_answer_to_a_raise_is_read_by_the_cards_held(cards, answer, happened):
    lines = [f"d dh p1 {cards}", "d dh p2 9c8c", "d dh p3 KdKc", "p3 cbr 6", f"p1 {answer}", "p2 f"]
    if answer == "cc":
        lines += ["d db Td9dJd", "p1 cc", "p3 cbr 6", "p1 f"]
    survey = Survey()
    terms = Terms("NT", (200,) * 3, blinds=(1, 2, 0), min_bet=2)
    survey.add_play(1, terms, [parse_move(line) for line in lines], [11, None, 13])
    first_round = [each for each in survey.trials if each.situation.first_round]
    assert {(each.who, each.against) for each in first_round} == {(11, 13)}
    assert {each.pattern for each in first_round if each.happened} == happened


def test_hands_of_every_game_can_be_read():
    chance, silent = random.Random(5), set()
    for code in GAMES:
        survey = Survey()
        for number in range(1, 5):
            terms = random_terms(code, chance)
            players = list(range(1, len(terms.stacks) + 1))
            survey.add_play(number, terms, play_at_random(terms, chance), players)
        assert survey.findings().found == []
        if not (survey.trials or survey.calls):
            silent.add(code)
    assert silent == {"chinese", "guts"}  # They have no bets to answer.


def play_at_random(terms, chance):
    hand = engine.start(terms)
    pack = croupier.Pack.shuffled(hand.game, chance.randbytes(32))
    moves = []
    while not hand.result:
        due, pack = croupier.next_moves(hand, pack)
        if not due:
            who = engine.waiting(hand)[0]
            offer = chance.choice(engine.offers(hand, who))
            amount = offer.least or 0
            due = [Move(offer.verb, who, amount, hand.players[who].down[: offer.cards or 0])]
        for move in due:
            engine.play(hand, move)
        moves += due
    return moves
