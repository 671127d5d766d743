"""A hand's page tells each entry in English."""

import random
import re

import pytest

from audit.log import entries
from audit.log.kinds import EntryKind
from tables.console.captions import caption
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
        "Seat 2 shows K♠ K♦. Seat 2 takes $4.00.",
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
        for entry in entries.of_hand(closed.hand):
            told = caption(entry, closed, every_card=True)
            assert re.fullmatch(r"[A-Z][^_?{]*\.", told), (entry.data, told)
            assert not re.search(r"\b[2-9TJQK][shdc]\b|None", told)
