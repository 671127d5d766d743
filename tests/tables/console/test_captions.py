"""A hand's page tells each entry in English."""

import random
import re

import pytest

from audit.log import entries
from audit.log.kinds import EntryKind
from tables.console.captions import caption
from tables.gameplay.hand_log import find_finished
from tables.rules.games import GAMES
from tests.support.console import Console
from tests.support.estate import seat_players
from tests.support.floor import stakes_of
from tests.support.history import play_hands


def test_moves_and_postings_read_as_sentences_with_money_and_suits(floor):
    table = floor.live(2)
    table.all_in_for_a_flush(all_in=200)
    page = Console(floor.auditor).read(f"ledger/{table.act('pay')['last_hand']}/")
    for sentence in (
        "Seat 1 posts a blind of $0.02.",
        "Seat 1 is dealt 2 cards face down.",
        "Seat 2 raises to $2.00.",
        "The board is dealt 2♥ 7♥ 9♦.",
        "Seat 2 shows K♠ K♦. Seat 2 collects $4.00.",
        "seat 1 -$2.00",
    ):
        assert sentence in page


def test_a_prize_is_told_with_no_account_codes(floor):
    table = floor.live(1, "caribbean", jackpot=floor.jackpot())
    hand = table.caribbean("2c4d7h9cQd", {1: "AsKsQsJsTs"})["last_hand"]
    page = Console(floor.auditor).read(f"ledger/{hand}/")
    assert "Royal flush: the side bet of seat 1 wins $10.02." in page
    assert "the jackpot's meter -$10.02, the held prize +$10.02." in page


@pytest.mark.parametrize("code", GAMES)
def test_every_move_of_every_game_has_a_caption_with_no_raw_card(floor, code):
    (table,) = seat_players(1, 3, code, **stakes_of(GAMES[code]))
    play_hands(table, 3, random.Random(code), timeouts=0.1)
    hands = entries.latest(f"table:{table}", EntryKind.HAND_CLOSED, count=3)
    assert len(hands) == 3
    for closed in hands:
        finished = find_finished(closed.hand)
        for entry in entries.of_hand(closed.hand):
            told = caption(entry, closed, every_card=True, finished=finished)
            assert re.fullmatch(r"[A-Z][^_?{]*\.", told), (entry.data, told)
            assert not re.search(r"\b[2-9TJQK][shdc]\b|None", told)


def page_of_last_hand(table):
    return Console(table.floor.auditor).read(f"ledger/{table.view()['last_hand']}/")


def test_a_straddle_is_not_called_a_blind_even_in_an_older_log(floor):
    table = floor.live(3, house={"straddle": "button"})
    table.dealer.post(table / "seats/3/straddle", straddles=True)
    table.dealer.post(table / "hands", button=3)
    hand = table.play_hand("deal_unseen", "fold", "pay")["last_hand"]
    told = "Seat 2 posts a blind of $0.02. Seat 3 straddles for $0.04."
    assert told in page_of_last_hand(table)
    older = find_finished(hand)
    del older.started.data["straddlers"]
    assert "straddlers" not in older.started.data
    assert told in caption(older.started, older.closed, every_card=True, finished=older)


def test_the_rules_in_force_give_the_stakes_and_the_rake_and_no_idle_cap(floor):
    table = floor.electronic(2, house={"rake_basis_points": 250})
    table.play_hand("fold")
    page = page_of_last_hand(table)
    for told in ("Small blind $0.01 Big blind $0.02", "Rake 2.5%", "Starting stack"):
        assert told in page
    assert "Raise cap" not in page


def test_a_kill_pot_is_told_as_one(floor):
    table = floor.live(3, "FT", stakes={"small_blind": 1, "big_blind": 2}, house={"kill": "full"})
    pages = []
    for _ in range(3):
        table.dealer.post(table / "hands", button=1)
        table.play_hand("deal_unseen", "fold", "pay")
        pages.append(page_of_last_hand(table))
    assert "kill pot" not in pages[1]
    for told in ("It was a kill pot.", "Seat 3 posts the kill of $0.04.", "Raise cap 4"):
        assert told in pages[2]
    assert "Big bet $0.08, raised by the kill" in pages[2]


def test_a_bomb_pot_is_told_as_one_and_not_as_the_tables_only_game(floor):
    table = floor.live(2, house={"bomb_ante": 10})
    table.dealer.post(table / "hands", bomb=True)
    table.act("deal_unseen")
    table.act("deal_board", cards="2h7h9h")
    table.play_hand("fold", "pay")
    page = page_of_last_hand(table)
    assert "It was a bomb pot." in page
    assert "Bomb pots only" not in page


def test_an_offer_and_a_silence_are_told_as_such(floor, wait):
    table = floor.electronic(3, house={"chop": True})
    table.act("fold")
    small = table.turn["seat"]
    table.act("chop")
    big = table.turn["seat"]
    wait(31)
    table.act("fold")
    page = page_of_last_hand(table)
    assert f"Seat {small} offers to chop the blinds." in page
    assert f"Seat {big} does not answer in time, and so declines to chop the blinds." in page


def test_each_card_of_a_hand_run_twice_is_told_with_its_own_board(floor):
    table = floor.live(2, house={"run_it_twice": True})
    table.dealer.post(table / "hands", button=2)
    table.act("deal_unseen")
    table.act("raise", amount=200)
    table.act("call")
    table.act("run_twice")
    for cards in ("6c5d2c", "3c", "Qc", "4h6h7c", "9c", "Ad"):
        table.act("deal_board", cards=cards)
    table.act("muck", seat=1)
    table.act("pay")
    page = page_of_last_hand(table)
    assert "The first board is dealt Q♣. The first board is complete." in page
    assert "The second board is dealt 4♥ 6♥ 7♣." in page
