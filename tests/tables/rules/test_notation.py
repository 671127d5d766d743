import re
from decimal import Decimal

import pytest

from tables.rules.games import GAMES
from tables.rules.notation.reading import Unreadable, read_hands
from tables.rules.notation.writing import write_hand
from tables.rules.replay import difference, replay
from tests.support.hands import random_hand

CLEAN = """\
[one]
variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [100, 100]
actions = [
  'd dh p1 TsTd', 'd dh p2 KcQd',
  'p2 cbr 100', 'p1 cc',
  'd db 2h7s9d', 'd db 3c', 'd db Jh',
]
"""


def read(content):
    return list(read_hands(content if isinstance(content, bytes) else content.encode(), "file"))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("TsTd", "10s10d"),
        CLEAN.replace("TsTd", "10♠ 10♦"),
        CLEAN.upper().replace("ONE", "one"),
        CLEAN.replace("p1 cc", "  p1   cc  # a call"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert read(saved) == read(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("min_bet = 2", "min_bet = = 2", "at line 5"),
        ("min_bet = 2", "min_bet = 'two'", "line 5, hand one: min_bet holds the text 'two'"),
        ("min_bet = 2", "min_bet = 1e999", "line 5, hand one: min_bet holds"),
        ("min_bet = 2", "min_bet = nan", "line 5, hand one: min_bet holds"),
        ("[100, 100]", "100", "line 6, hand one: starting_stacks must be a list"),
        ("p1 cc", "p1 calls", "line 9, hand one: action 4: 'p1 calls' is not an action"),
        ("cbr 100", "cbr 1,000", "line 9, hand one: action 3: '1,000' is not an amount"),
        ("3c", "3x", "line 10, hand one: action 6: '3x' is not a card"),
        ("variant = 'NT'\n", "", "line 1, hand one: variant is missing"),
        ("Jh',\n]", "Jh',", "line 10, the end of the file"),
    ],
)
def test_an_unreadable_file_names_its_line(old, new, message):
    with pytest.raises(Unreadable, match=re.escape(message)):
        read(CLEAN.replace(old, new))


def test_the_line_is_looked_for_in_the_right_hand():
    with pytest.raises(Unreadable, match="line 16, hand two"):
        read(CLEAN + CLEAN.replace("one", "two").replace("min_bet = 2", "min_bet = true"))


def test_a_file_that_is_not_text_names_its_line():
    with pytest.raises(Unreadable, match="line 3: not UTF-8"):
        read(CLEAN.encode().replace(b"antes", b"ant\xe9s"))


def test_decimals_are_exact():
    (record,) = read(CLEAN.replace("[100, 100]", "[100.10, 100.2]").replace("cbr 100", "cbr 100.2"))
    assert replay(record).stacks == (Decimal("200.20"), Decimal("0.10"))


def test_an_unknown_stack_stays_unknown():
    (record,) = read(CLEAN.replace("[100, 100]", "[100, inf]"))
    assert replay(record).stacks == (200, None)


@pytest.mark.parametrize(
    ("old", "new", "number", "reason"),
    [
        ("'NT'", "'rummy'", 0, "There is no game 'rummy'"),
        ("[100, 100]", "[100, -5]", 0, "The starting stack of p2 cannot be -5"),
        ("[0, 0]", "[0, 0, 0]", 0, "There are 2 players, but 3 antes"),
        ("min_bet = 2", "min_bet = 2\n_house = { limt = 2 }", 0, "no house option 'limt'"),
        ("cbr 100", "cbr -4", 3, "The least raise is to 4, not -4"),
        ("p1 cc", "p9 cc", 4, "There is no p9"),
        ("p1 cc", "p9 sm AsAd", 4, "There is no p9"),
        ("p1 cc", "bank cc", 4, "The bank cannot"),
        ("db 3c", "db 3c4c", 6, "The board is owed 1 card, not 2"),
        ("db 3c", "db 2h", 6, "2h is already face up"),
        ("'d db Jh',", "'d db Jh', 'p1 sm AsAd'", 8, "not the cards that were dealt"),
    ],
)
def test_a_readable_but_illegal_hand_is_refused(old, new, number, reason):
    outcome = replay(read(CLEAN.replace(old, new))[0])
    assert (outcome.status, outcome.refused) == ("refused", number)
    assert reason in outcome.reason


@pytest.mark.parametrize(("old", "new"), [(", 'd db Jh'", ""), ("KcQd", "????")])
def test_a_hand_with_no_known_winner_is_unfinished(old, new):
    assert replay(read(CLEAN.replace(old, new))[0]).status == "unfinished"


@pytest.mark.parametrize("code", GAMES)
def test_a_written_hand_replays_to_its_own_result(code):
    for seed in range(20):
        steps = list(random_hand(code, seed))
        hand, moves = steps[-1][2], [move for _, move, _, _ in steps]
        (record,) = read(write_hand(hand, moves, seed))
        assert record.recorded.stacks == hand.result.stacks
        assert difference(record, replay(record)) is None, seed
