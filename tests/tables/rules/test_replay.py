from dataclasses import replace
from decimal import Decimal

import pytest

from tables.rules.replay import difference, replay
from tests.support.hands import WORKED, public_file, records

HANDS = {f"{path.stem}:{record.name}": record for path in WORKED for record in records(path)}


@pytest.mark.parametrize("name", HANDS)
def test_worked_hand(name):
    record = HANDS[name]
    assert record.recorded.stacks or record.recorded.refused is not None
    outcome = replay(record)
    assert difference(record, outcome) is None, outcome


@pytest.mark.parametrize(
    "wrong",
    [
        {"stacks": (Decimal(301), Decimal(399), Decimal(100))},
        {"stacks": (Decimal(300), Decimal(400))},
        {"status": "void"},
        {"refused": 3},
        {"carry": Decimal(5)},
        {"next": "jackpot"},
    ],
)
def test_a_wrong_record_is_a_difference(wrong):
    record = HANDS["pots:side-pots"]
    assert difference(replace(record, recorded=replace(record.recorded, **wrong)), replay(record))


def test_a_refusal_says_whose_turn_it_is():
    assert replay(HANDS["betting:out-of-turn"]).reason == "It is p3's turn, not p1's."


@pytest.mark.slow
def test_all_pluribus_hands_end_on_their_recorded_stacks():
    hands = [*records(public_file("pluribus-1.phhs")), *records(public_file("pluribus-2.phhs"))]
    gaps = [
        max(abs(a - b) for a, b in zip(replay(hand).stacks, hand.recorded.stacks, strict=True))
        for hand in hands
    ]
    assert len(gaps) == 7976
    assert [gap for gap in gaps if gap] == [Decimal("0.5")] * 7  # The records that split a chip.


def test_all_wsop_hands_end_on_their_recorded_stacks():
    hands = records(public_file("wsop-2023.phhs"))
    assert [replay(hand).stacks for hand in hands] == [hand.recorded.stacks for hand in hands]
    assert len(hands) == 55


@pytest.mark.parametrize(
    ("name", "stacks"),
    [
        ("dwan-ivey-2009.phh", (572100, 1997500, 1109500)),
        ("phua-xuan-2019.phh", (489000, 226000, 684000, 400000, 0, 198000)),
        ("alice-carol-wikipedia.phh", (196, 220, 200, 184)),
    ],
)
def test_the_single_hands(name, stacks):
    (record,) = records(public_file(name))
    assert replay(record).stacks == stacks
