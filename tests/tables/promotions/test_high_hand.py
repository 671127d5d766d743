"""The high hand of each period, across tables."""

from datetime import UTC, datetime

import pytest

from tables.promotions.periods import end_of_period
from tables.tasks import decide_high_hands
from tests.support.promotions import HIGH_HAND, entered, fund_for, live_table, notices, show_down
from tests.tables.tracking.support import start_of_a_day

BOARD = "Qh9c9d4s2h"
QUEENS_FULL, FOURS_FULL, NINES = "QsQd", "4c4d", "9s9h"
PERIOD, GRACE = 600, 120


@pytest.fixture
def tables(floor, wait):
    start_of_a_day(wait)
    return [live_table(floor, 1, 1, name=name) for name in ("East", "West")]


@pytest.fixture
def fund(tables):
    made = fund_for(*tables, bad_beat=None, high_hand=HIGH_HAND | {"period_minutes": 10})
    made.seed(made.reserve, 1000)
    return made


def show(table, cards):
    return show_down(table, {1: cards}, BOARD)


def leaders(fund):
    return [
        (each["table_name"], each["hand_name"]) for each in fund.view["promotions"][0]["leaders"]
    ]


def balances(tables):
    return [table.kiosks[1].balance for table in tables]


def test_the_best_hand_of_the_period_wins_once_it_is_over(floor, wait, tables, fund):
    east, west = tables
    show(east, FOURS_FULL)
    show(west, NINES)
    assert leaders(fund) == [("West", "four nines")]
    assert "Another hand of its period is better." in notices(east)[0]
    board = floor.device(kind="board").get("board/")["promotions"]
    assert [(each["on_offer"], each["leaders"][0]["table_name"]) for each in board] == [
        (100, "West")
    ]
    wait(PERIOD)
    show(east, QUEENS_FULL)
    decide_high_hands()
    assert (floor.requests, leaders(fund)) == ([], [("East", "a full house, queens over nines")])
    wait(GRACE)
    for _ in range(2):
        decide_high_hands()
    assert [item["amount"] for item in floor.requests] == [100]
    floor.sign()
    assert balances(tables) == [0, 100]
    assert fund.pools == [0, 1000 + 21 - 91]


def test_ties_share_and_a_corrected_hand_leaves_the_prize_to_the_other(floor, wait, tables, fund):
    east, west = tables
    hand = show(east, QUEENS_FULL)
    show(west, QUEENS_FULL)
    wait(PERIOD + GRACE)
    decide_high_hands()
    assert floor.requests[0]["after"].count("gets $0.50 as the high hand") == 2
    floor.supervisor.post(
        east / "corrections", hand=hand, chips_moved=False, reason="It was a jack."
    )
    assert floor.requests == []
    decide_high_hands()
    floor.sign()
    assert balances(tables) == [0, 100]


def test_a_corrected_hand_is_entered_again_after_its_period_and_wins(floor, wait, tables, fund):
    east, west = tables
    hand = show(east, NINES)
    show(west, FOURS_FULL)
    wait(PERIOD + GRACE)
    decide_high_hands()
    floor.supervisor.post(east / "corrections", hand=hand, chips_moved=False, reason="A slip.")
    decide_high_hands()
    east.dealer.post(east / "promotions/hands", **entered(hand, {1: NINES}, BOARD))
    (confirming,) = (each for each in floor.requests if each["what"].startswith("Cards"))
    floor.manager.post(f"requests/{confirming['number']}/sign/")
    decide_high_hands()
    (claim,) = floor.requests
    floor.hire("supervisor").post(f"requests/{claim['number']}/sign/")
    assert balances(tables) == [100, 0]


def test_the_dealer_is_offered_an_earlier_hand_only_while_its_hit_is_withdrawn(floor, tables, fund):
    east, _ = tables

    def offered():
        return [each["hand"] for each in east.dealer.get(east / "promotions")["enterable_again"]]

    hand = show(east, NINES)
    floor.supervisor.post(east / "corrections", hand=hand, chips_moved=False, reason="A slip.")
    east.dealer.post(east / "hands")
    east.play_hand("pay", "deal_unseen", "fold")
    assert offered() == [hand]
    east.dealer.post(east / "promotions/hands", **entered(hand, {1: NINES}, BOARD))
    assert offered() == []


def test_whoever_withdraws_the_best_hand_cannot_sign_for_the_next(floor, wait, tables, fund):
    east, west = tables
    show(east, NINES)
    show(west, FOURS_FULL)
    wait(PERIOD + GRACE)
    decide_high_hands()
    path = f"promotions/hits/{fund.hits(fund.high_hand)[0]['id']}/withdraw/"
    assert floor.supervisor.post(path, reason="A foul hand.") == {"request": None}
    assert floor.supervisor.refused(path, reason="Again.") == "wrong_stage"
    decide_high_hands()
    sign = f"requests/{floor.requests[0]['number']}/sign/"
    assert floor.supervisor.refused(sign) == "not_independent"
    floor.manager.post(sign)
    assert balances(tables) == [0, 100]


@pytest.mark.long
def test_a_period_waits_for_the_floor_and_takes_no_hand_after_its_grace(floor, wait, tables, fund):
    east, west = tables
    show(east, FOURS_FULL)
    floor.supervisor.post(west / "tracking", tracking="seats")
    first, second = (west.dealer.post(west / "tallies", rake=5)["last_hand"] for _ in range(2))
    wait(PERIOD + GRACE - 1)
    west.dealer.post(west / "promotions/hands", **entered(first, {1: QUEENS_FULL}, BOARD, pot=50))
    wait(1)
    late = west.dealer.send(
        "post", west / "promotions/hands", entered(second, {1: NINES}, BOARD, pot=50)
    )
    assert "The hand's period is over." in late.body["detail"]
    decide_high_hands()
    (confirming,) = floor.requests
    assert confirming["what"].startswith("Cards to confirm")
    floor.sign()
    decide_high_hands()
    floor.sign()
    assert balances(tables) == [0, 100]


def test_the_last_period_of_a_short_day_ends_with_the_day(settings):
    settings.TIME_ZONE, settings.DAY_STARTS_AT = "America/New_York", 6
    late_on_a_day_of_23_hours = datetime(2027, 3, 14, 9, 30, tzinfo=UTC)
    assert end_of_period(late_on_a_day_of_23_hours, 120) == datetime(2027, 3, 14, 10, tzinfo=UTC)
