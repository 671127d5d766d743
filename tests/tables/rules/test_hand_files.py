"""Files as other programs write them, files with faults, and what our own exports hold."""

import datetime
import tomllib
import warnings
from dataclasses import replace
from decimal import Decimal

import pytest
from pokerkit import HandHistory

from tables.rules import engine
from tables.rules.games import GAMES
from tables.rules.notation.reading import Record, Unreadable, read_each_hand, read_hands
from tables.rules.notation.writing import LocalTime, Started, write_hand
from tables.rules.replay import Outcome, difference, replay, script
from tests.support.hands import public_file, random_hand

DEAL = ["d dh p1 TsTd", "d dh p2 KcQd"]
ALL_IN = ["p2 cbr 100", "p1 cc", "d db 2h7s9d", "d db 3c", "d db Jh"]


def text(actions=(*DEAL, *ALL_IN), more="", stacks="[100, 100]"):
    return (
        "variant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\n"
        f"starting_stacks = {stacks}\nactions = {list(actions)}\n{more}\n"
    )


def record(*args, **kwargs):
    (found,) = read_hands(text(*args, **kwargs).encode(), "file")
    return found


def agrees(found):
    return difference(found, replay(found)) is None


def summary(content):
    """Return the name of each hand, with the line of its fault if it has one."""
    hands = read_each_hand(content.encode(), "file")
    return [hand.name if isinstance(hand, Record) else (hand.name, hand.line) for hand in hands]


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("p1 cc", "p1 calls", 15),
        ("min_bet = 2", "min_bet = = 2", 13),
        ("min_bet = 2", "min_bet = 2\nmin_bet = 2", 14),
        ("min_bet = 2", "min_bet = 0x" + "f" * 5000, 13),
        ("min_bet = 2", "min_bet = " + "9" * 5000, 9),
        ("min_bet = 2", "min_bet = " + "[" * 5000, 9),
        ("Jh']", "Jh'", 15),
        ("'NT'", "'''NT", 15),
        ("[b]", "[b", 9),
        ("p1 cc", "p1 sd " + "As" * 600, 15),
        ("'p1 cc',", "''," * 5000, 15),
        ("'p1 cc',", "'d undo'," * 101, 15),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_spoils_only_its_own_hand(old, new, line):
    bad = f"[b]\n{text()}".replace(old, new)
    assert summary(f"[a]\n{text()}{bad}[c]\n{text()}") == ["a", ("b", line), "c"]


def test_the_second_use_of_a_heading_is_unreadable():
    assert summary(f"[a]\n{text()}['a']\n{text()}[c]\n{text()}") == ["a", ("a", 9), "c"]


def test_a_hand_above_the_first_heading_does_not_hide_the_others():
    assert summary(f"{text()}[b]\n{text()}") == ["file", "b"]
    assert summary(f"A title\n[b]\n{text()}") == [("file", 1), "b"]


def test_a_broken_file_keeps_long_strings_and_sub_headings_with_their_hands():
    note = "_note = '''\n[not a hand]\n'''"
    content = f"[a]\n{text(more=note)}[b]\n=\n[a._house]\nrake_cap = 3\n"
    first, _ = read_each_hand(content.encode(), "file")
    assert first.terms.house == {"rake_cap": 3}


@pytest.mark.parametrize(("count", "said"), [(2000, "in a row"), (300_000, "Split it")])
def test_a_flood_of_headings_is_refused(count, said):
    with pytest.raises(Unreadable, match=said):
        summary("[a]\n" * count)


@pytest.mark.parametrize(
    ("actions", "stacks", "expected"),
    [
        ([*DEAL, "p2 cbr 10"], "[98, 90]", True),
        ([*DEAL, "p2 cbr 10"], "[100, 100]", False),
        ([*DEAL, "p2 cbr 10"], "[98, 90]\n_status = 'settled'", False),
        (["d dh p1 ????", DEAL[1], *ALL_IN], "[200, 0]", True),
        (["d dh p1 ????", DEAL[1], *ALL_IN], "[200, 50]", False),
        ([*DEAL, *ALL_IN], "[0, 200]", False),
        ([*DEAL, *ALL_IN], "[199.99999999999997, 5.551115123125783e-17]", True),
        ([*DEAL, *ALL_IN], "[199.00000000000003, 0.9999999999999999]", False),
        ([*DEAL, *ALL_IN], "[199.66666666666666, 0.3333333333333333]", True),
        ([*DEAL, *ALL_IN], "[2e2, inf]", True),
    ],
)
def test_recorded_stacks_must_suit_the_point_where_the_actions_stop(actions, stacks, expected):
    assert agrees(record(actions, f"finishing_stacks = {stacks}")) is expected


def test_an_unfinished_hand_entered_at_a_table_is_compared_too():
    found = record(DEAL, "finishing_stacks = [98, 99]")
    assert difference(found, Outcome("unfinished")) is None


def test_public_hands_cut_short_have_the_stacks_that_pokerkit_gives():
    content = public_file("wsop-2023.phhs").read_bytes()
    with warnings.catch_warnings(action="ignore"):
        histories = HandHistory.loads_all(content.decode())
        for whole, history in zip(read_hands(content, "wsop"), histories, strict=True):
            if history.hand == 85:
                continue  # PokerKit refuses its short raise.
            played = (state for state, action in history.state_actions if action is not None)
            for count, state in enumerate(played, start=1):
                moves = {number: move for number, move in whole.moves.items() if number <= count}
                recorded = replace(whole.recorded, stacks=tuple(state.stacks))
                assert agrees(replace(whole, moves=moves, recorded=recorded)), (whole.name, count)


@pytest.mark.parametrize(
    ("written", "chips", "decimals"),
    [
        ("1e2", 100, 0),
        ("1E+2", 100, 0),
        ("+1_00", 100, 0),
        ("1005e-2", 1005, 2),
        ("10.299999999999999", 1030, 2),
        ("123456789.10000001", 12345678910, 2),
    ],
)
def test_an_amount_reads_alike_in_a_field_and_an_action(written, chips, decimals):
    in_field = record(stacks=f"[{written}, 100]").terms
    assert (in_field.stacks[0], in_field.decimals) == (chips, decimals)
    assert record([f"p2 cbr {written}"]).moves[1].amount == chips


@pytest.mark.parametrize("written", ["1e999", "1e99999999999", "0.123456789", "nan", "inf"])
def test_an_amount_that_no_chips_make_up_is_unreadable(written):
    with pytest.raises(Unreadable, match="not an amount"):
        record([f"p2 cbr {written}"])


def test_a_null_stack_is_unknown():
    found = record(stacks="[100, null]", more="finishing_stacks = [200, 35]")
    assert replay(found).stacks == (Decimal(200), None)
    assert agrees(found)


@pytest.mark.parametrize("cards", ["T?Td", "?sTd", "Ts?d", "T??d", "10?10d", "???d"])
def test_a_half_known_card_can_be_named_later(cards):
    found = record([f"d dh p1 {cards}", DEAL[1], *ALL_IN, "p1 sm TsTd"])
    assert replay(found).stacks == (200, 0)


@pytest.mark.parametrize("last", ["p1 sm", "p1 sm ??Td", "p1 sm -", "", "  ", "# 1.5 seconds"])
def test_a_line_that_changes_nothing_may_follow_the_last_fold(last):
    assert replay(record([*DEAL, "p2 f", last])).stacks == (101, 99)


@pytest.mark.parametrize(
    "field",
    [
        "_house = 'Bellagio'",
        "_house = [1]",
        "_house = { name = 'Bellagio', rake = 5 }",
        "_rules = 'TDA'",
        "_status = 'reviewed'",
        "_next = 'hand-2.phh'",
        "_refused = false",
        "_carry = 'no'",
        "_carried = true",
    ],
)
def test_another_programs_field_is_ignored(field):
    found = record(more=field)
    assert found.foreign == (field.split()[0],)
    assert replay(found).stacks == (200, 0)
    assert agrees(found)


@pytest.mark.parametrize(
    "fields",
    [
        "_house = { rake_cp = 3 }",
        "_house = { rake_cap = 3, jokers = 2 }",
        "_house = { jokers = 2 }\n_rules = 1",
    ],
)
def test_a_wrong_option_among_ours_is_refused(fields):
    assert "no house option" in replay(record(more=fields)).reason


@pytest.mark.parametrize(
    "name", ["7", 'a "b" \\', "a\n[2]\r\x00\x7f\u2028", "🂡 Café 👩‍👩‍👧", "'''"]
)
def test_an_export_keeps_the_tables_name_as_text_and_loads_in_pokerkit(name):
    found = record()
    moves = [move for _, move in script(found)]
    started = Started(LocalTime(9, 5, 0), "Europe/Paris", day=2, month=3, year=2024)
    written = write_hand(engine.run(found.terms, moves), moves, 1, table=name, started=started)
    history = HandHistory.loads(written)
    assert (history.table, history.winnings) == (name, [200, 0])
    assert (history.time, history.time_zone) == (datetime.time(9, 5), "Europe/Paris")
    assert (history.year, history.month, history.day) == (2024, 3, 2)
    assert list(history)[-1].stacks == [200, 0]


@pytest.mark.parametrize("code", GAMES)
def test_winnings_cover_every_gain(code):
    for seed in range(5):
        steps = list(random_hand(code, seed))
        hand = steps[-1][2]
        fields = tomllib.loads(write_hand(hand, [step[1] for step in steps], seed))
        for index, won in enumerate(fields["winnings"]):
            gain = hand.result.stacks[index] - hand.terms.stacks[index] - hand.players[index].added
            assert won >= max(gain, 0)
