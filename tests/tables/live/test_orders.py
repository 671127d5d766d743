"""A ruling names the seats, cards and amounts of its hand."""

import pytest

from tests.tables.live.test_shortcuts import STUD, dealt, happened, send

BLINDS = {"small_blind": 100, "big_blind": 200}
CLASSIC = {"rulebook": "classic"}
RAISE = {"kind": "early", "seat": 1, "action": "raise", "amount": 1000}


def orders(table, **report):
    preview = table.dealer.post(table / "reports/preview", hand=table.hand, **report)
    view = table.dealer.post(table / "reports", hand=table.hand, **report)
    assert view["hand"]["rulings"][-1] == preview
    return preview["instruction"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("house", "report", "expected"),
    [
        (
            {},
            {"kind": "duplicate"},
            "The hand is void. Give back $1.00 to seat 1. Give back $2.00 to seat 2. "
            "Change the pack. Shuffle, and deal again.",
        ),
        (
            CLASSIC,
            {"kind": "count", "seat": 2, "count": 3, "lifted": True},
            "The hand of seat 2 is dead. Muck it. Leave its $2.00 in the pot.",
        ),
        ({}, {"kind": "faced", "cards": "Td"}, "Set Td aside. Deal the next card in its place."),
        (
            {},
            {"kind": "premature", "cards": "Td2c"},
            "Take Td 2c off the board. Finish the betting, from seat 3. "
            "Shuffle Td 2c into the stub. Deal again, with no new burn.",
        ),
        (
            {},
            {"kind": "early", "seat": 1, "action": "fold"},
            "Go back to seat 3. The fold of seat 1 stands. Muck that hand in its turn.",
        ),
        (
            {},
            {"kind": "early", "seat": 2, "action": "check"},
            "Go back to seat 3. If nobody bets more, seat 2 checks. "
            "If somebody does, seat 2 acts afresh.",
        ),
        (
            {},
            RAISE,
            "Go back to seat 3. Leave $10.00 in front of seat 1. If nobody raises first, seat 1 "
            "raises to $10.00. If somebody does, give back $9.00: seat 1 acts afresh.",
        ),
        (
            CLASSIC,
            RAISE,
            "Go back to seat 3. Leave $10.00 in front of seat 1. If nobody raises first, seat 1 "
            "raises to $10.00. Over a bet of up to $6.00, seat 1 raises to $10.00. Over any other "
            "bet of up to $10.00, seat 1 calls. If the bet passes $10.00, seat 1 makes it up, or "
            "folds and loses it.",
        ),
        (
            CLASSIC,
            {"kind": "early", "seat": 1, "action": "call"},
            "Go back to seat 3. Leave $2.00 in front of seat 1. If nobody raises first, seat 1 "
            "calls $1.00. If the bet passes $2.00, seat 1 makes it up, or folds and loses it.",
        ),
    ],
)
def test_the_orders_at_holdem(floor, house, report, expected):
    table = dealt(floor, 3, stack=20_000, stakes=BLINDS, house=house)
    assert orders(table, **report) == expected


@pytest.mark.parametrize(("bet", "outcome"), [(600, "raise"), (601, "call")])
def test_the_classic_orders_name_the_bet_at_which_a_raise_becomes_a_call(floor, bet, outcome):
    table = dealt(floor, 3, stack=20_000, stakes=BLINDS, house=CLASSIC)
    assert "Over a bet of up to $6.00" in orders(table, **RAISE)
    assert happened(table.act("raise", amount=bet))[-1] == (outcome, 1)


def test_a_stud_ruling_names_the_up_card_that_goes_down(floor):
    table = dealt(floor, 3, "F7S", stakes=STUD | {"small_bet": 2, "big_bet": 4})
    send(table, "cards", cards="As Kh 2d").ok()
    said = orders(table, kind="exposed", seat=3, cards="9c")
    assert said == "Leave 9c face up at seat 3. Turn 2d face down."


def test_a_draw_ruling_counts_the_cards(floor):
    table = dealt(floor, 3, "draw")
    send(table, "round", action="call").ok()
    assert orders(table, kind="miscount", seat=1, cards="????", count=3) == (
        "Deal 3 cards to seat 1. Seat 1 may correct that until the next player is served. "
        "After that, seat 1 discards 1 card before looking."
    )
    (serving,) = (turn for turn in table.view()["turns"] if turn["seat"] is None)
    table.dealer.post(table / "actions", turn=serving["id"], action="deal_unseen")
    assert orders(table, kind="ask", seat=1, count=2) == (
        "Take 1 card back from seat 1, unseen. Play on."
    )


def test_the_floor_is_told_what_overruling_takes_back(floor):
    table = dealt(floor, 4)
    said = orders(table, kind="faced", cards="Td")
    table.act("call")
    table.act("fold")
    offer = table.view(floor.supervisor)["overrule"]
    assert offer["instruction"] == said
    assert happened({"hand": offer}) == [("call", 3), ("fold", 4)]
