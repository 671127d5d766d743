"""The rules of promotions: the drop, what qualifies, and who gets how much."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tables.rules import engine
from tables.rules.cards import parse_cards
from tables.rules.errors import Illegal
from tables.rules.games import GAMES
from tables.rules.moves import DEALER
from tables.rules.notation.lines import parse_move
from tables.rules.notation.reading import read_hands
from tables.rules.notation.writing import write_hand
from tables.rules.promotions import terms as promotion_terms
from tables.rules.promotions.drop import split_drop
from tables.rules.promotions.least_hands import LEAST_HANDS, in_words
from tables.rules.promotions.qualifying import Flaw, Missed, Part, Qualified, judge
from tables.rules.promotions.shares import payment
from tables.rules.promotions.showdown import Showing, entered_hands, showing_of
from tables.rules.promotions.terms import BadBeat, Drop, FundTerms, HighHand
from tables.rules.replay import difference, replay
from tables.rules.steps.showdown import Showdown
from tables.rules.terms import Terms

BAD_BEAT = BadBeat(pool=1, name="Bad beat", share=5000, least_hand="full_house:AJ", reseed=40)
HIGH_HAND = HighHand(pool=2, name="High hand", share=3333, least_hand="flush:7", prize=100)
BOARD = "8s8h9hThKd"
TO_THE_RIVER = ["d db 8s8h9h", "p1 cc", "p2 cc", "d db Th", "p1 cc", "p2 cc", "d db Kd"]


def showing(board, *hands, game="NT", seats=4, pot=100, paid_drop=True):
    cards = {seat: parse_cards(text) for seat, text in enumerate(hands, start=1)}
    shown = entered_hands(GAMES[game], parse_cards(board), cards)
    return Showing(parse_cards(board), shown, tuple(range(1, seats + 1)), pot, paid_drop)


def heads_up(drop, lines, first="JhQh", second="8d8c", **house):
    terms = Terms("NT", (100, 100), blinds=(2, 2), min_bet=2, seats=(1, 2), house=house)
    moves = [parse_move(line) for line in (f"d dh p1 {first}", f"d dh p2 {second}", *lines)]
    return engine.run(replace(terms, promotional_drop=drop), moves), moves


def checked_down(drop, *last, **more):
    lines = ["p2 cbr 20", "p1 cc", *TO_THE_RIVER, "p1 cc", "p2 cc", *last]
    return heads_up(drop, lines, **more)


@pytest.mark.parametrize(
    ("drop", "house", "taken"),
    [
        (Drop(3, least_pot=40), {}, 3),
        (Drop(3, least_pot=41), {}, 0),
        (Drop(3, least_players=3), {}, 0),
        (Drop(3, least_pot=40), {"rake_basis_points": 1000}, 3),
        (Drop(3), {"chip": 2}, 2),
    ],
)
def test_a_pot_pays_the_drop_in_whole_chips_if_it_was_large_enough_before_the_rake(
    drop, house, taken
):
    hand, moves = checked_down(drop, "p1 sm JhQh", "p2 sm 8d8c", **house)
    result = hand.result
    assert result.promotional_drop == taken
    assert result.stacks == (120 - taken - result.rake, 80)
    written = write_hand(hand, moves, 1)
    assert ("_promotional_drop" in written) == bool(taken)
    (record,) = read_hands(written.encode(), "hand")
    assert difference(record, replay(record)) is None


def test_no_flop_no_drop_spares_the_promotional_drop_too():
    for spared, taken in ((True, 0), (False, 1)):
        hand, _ = heads_up(Drop(1), ["p2 cbr 20", "p1 f"], no_flop_no_drop=spared)
        assert hand.result.promotional_drop == taken
        assert showing_of(hand) is None


@pytest.mark.parametrize(("cards", "verb"), [("8d8c", "show"), ("AsAd", "muck")])
def test_the_croupier_shows_a_beaten_hand_only_if_it_may_be_a_bad_beat(cards, verb):
    hand, _ = checked_down(Drop(1, shown_from="full_house:AJ"), "p1 sm JhQh", second=cards)
    assert hand.current.automatic(hand, DEALER).verb.name.lower() == verb
    without, _ = checked_down(None, "p1 sm JhQh", second=cards)
    assert without.current.automatic(without, DEALER).verb.name == "MUCK"


def test_a_mucked_hand_is_not_judged_however_strong():
    hand, _ = checked_down(Drop(1), "p1 sm JhQh", "p2 sm")
    assert [each.seat for each in showing_of(hand).shown] == [1]
    assert judge(BAD_BEAT, showing_of(hand)) is None


def test_only_the_first_board_of_a_hand_run_twice_counts():
    boards = ["d db 2c3d4s", "d db 6c", "d db 7d", "d db 8s8h9h", "d db Th", "d db Kd"]
    lines = ["p2 cbr 100", "p1 cc", "d run 2", *boards, "p1 sm JhQh", "p2 sm 8d8c"]
    hand, _ = heads_up(Drop(1), lines, run_it_twice=True)
    assert showing_of(hand).board == parse_cards("2c3d4s6c7d")
    assert not judge(BAD_BEAT, showing_of(hand)).is_near


def test_a_bad_beat_names_its_loser_its_winner_and_the_rest_of_the_table():
    verdict = judge(BAD_BEAT, showing(BOARD, "8d8c", "JhQh", "KsKc"))
    assert verdict.hand.name == "four eights"
    assert verdict.parts == {1: Part.LOSER, 2: Part.WINNER, 3: Part.TABLE, 4: Part.TABLE}


@pytest.mark.parametrize(
    ("shown", "flaws", "is_near"),
    [
        (showing("AsAhJd9h2c", "AdJs", "AcJc"), None, False),
        (showing("AsAhTd9h9c", "AdTs", "9s9d"), [Flaw.TOO_WEAK], True),
        (showing(BOARD, "AsAd", "JhQh"), [Flaw.TOO_WEAK], False),
        (showing("8s8h8d9hTh", "8c2d", "JhQh"), [Flaw.HOLE_CARDS], True),
        (showing("8s8h9hThJh", "8d8c", "Qh2c"), [Flaw.WINNERS_HOLE_CARDS], True),
        (showing(BOARD, "8d8c", "JhQh", pot=49), [Flaw.SMALL_POT], True),
        (
            showing(BOARD, "8d8c", "JhQh", seats=2, paid_drop=False),
            [Flaw.FEW_PLAYERS, Flaw.NO_DROP],
            True,
        ),
    ],
)
def test_a_miss_has_every_reason(shown, flaws, is_near):
    verdict = judge(replace(BAD_BEAT, least_pot=50, least_players=3), shown)
    if flaws is None:
        assert verdict is None
    else:
        assert (list(verdict.flaws), verdict.is_near, verdict.seat) == (flaws, is_near, 1)


@pytest.mark.parametrize(
    "shown",
    [
        showing("AsAhJd9h9c", "AdJs", "9s9d"),  # Just the least hand.
        showing("8s8h8d9hTh", "8cTd", "JhQh"),  # The kicker ties with the board's.
        showing(BOARD, "8d8c2s3s", "JhQh2d3d", game="PO"),
        showing("", "8d8c8h8s2c3c4c", "9d9c9h9s2d3d4d", game="F7S"),
    ],
)
def test_these_are_bad_beats(shown):
    assert isinstance(judge(BAD_BEAT, shown), Qualified)


def test_a_promotion_need_not_ask_for_both_hole_cards():
    one_card = showing("8s8h8d9hTh", "8c2d", "JhQh")
    assert isinstance(judge(replace(BAD_BEAT, both_hole_cards=False), one_card), Qualified)


def test_a_high_hand_is_the_best_of_its_showdown_and_a_tie_there_has_both_seats():
    assert judge(HIGH_HAND, showing(BOARD, "8d8c", "JhQh")).parts == {2: Part.HIGH_HAND}
    assert list(judge(HIGH_HAND, showing("AsAhJd9h2c", "AdJs", "AcJc")).parts) == [1, 2]
    weak = judge(HIGH_HAND, showing(BOARD, "AsAd"))
    assert isinstance(weak, Missed)
    assert not weak.is_near


@pytest.mark.parametrize(
    ("board", "hand", "reason"),
    [
        (BOARD, "8s8c", "8s is entered twice"),
        (BOARD, "8d??", "Name every card"),
        (BOARD, "8d8c2c", "Seat 1 holds 2 cards, not 3"),
        ("8s8h9h", "8d8c", "has a board of 5 cards"),
    ],
)
def test_cards_that_no_deal_could_give_are_refused(board, hand, reason):
    with pytest.raises(Illegal, match=reason):
        showing(board, hand)


def test_the_least_hands_rise_and_have_names():
    assert list(LEAST_HANDS.values()) == sorted(LEAST_HANDS.values())
    assert in_words("full_house:AJ") == "a full house, aces over jacks"
    assert in_words("straight_flush:A") == "a royal flush"


@pytest.mark.parametrize("name", promotion_terms.GAMES)
def test_each_game_that_takes_a_drop_has_a_plain_pack_and_the_usual_showdown(name):
    game = GAMES[name]
    assert (type(game.steps[-1]), len(game.pack), game.wild) == (Showdown, 52, None)


def test_shares_are_by_part_and_odd_units_stay_in_the_pool():
    parts = [Part.LOSER, Part.WINNER, Part.TABLE, Part.TABLE, Part.TABLE]
    assert payment(BAD_BEAT, parts, pool=1001, reserve=25) == ([500, 250, 83, 83, 83], 25)
    assert payment(BAD_BEAT, parts[:2], pool=1000, reserve=99) == ([500, 250], 40)
    assert payment(BAD_BEAT, parts[:2], pool=-3, reserve=99) == ([0, 0], 0)
    assert payment(BAD_BEAT, parts[:2], pool=1000, reserve=110, kept=100) == ([500, 250], 10)


def test_the_reserve_makes_up_a_high_hands_prize_as_far_as_it_can():
    tie = [Part.HIGH_HAND] * 3
    assert payment(HIGH_HAND, tie, pool=500, reserve=9) == ([33, 33, 33], 0)
    assert payment(HIGH_HAND, tie[:1], pool=70, reserve=500) == ([100], 30)
    assert payment(HIGH_HAND, tie[:1], pool=70, reserve=9) == ([79], 9)


@given(st.integers(0, 10**9), st.integers(0, 10**9), st.integers(0, 8))
def test_no_drop_is_lost_and_no_prize_overdraws(pool, reserve, others):
    terms = FundTerms(
        fund=1, name="F", reserve=3, drop=1, least_pot=2, promotions=(BAD_BEAT, HIGH_HAND)
    )
    assert sum(split_drop(terms, pool).values()) == pool
    assert FundTerms.from_data(terms.as_data()) == terms
    for promotion, parts in (
        (BAD_BEAT, [Part.LOSER, Part.WINNER, *[Part.TABLE] * others]),
        (HIGH_HAND, [Part.HIGH_HAND] * (others + 1)),
    ):
        due = payment(promotion, parts, pool, reserve)
        assert 0 <= due.from_reserve <= reserve
        assert sum(due.amounts) <= pool + due.from_reserve
