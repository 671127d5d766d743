"""The promotional drop, at an electronic table and at every level of tracking."""

from audit.log import entries
from audit.log.kinds import EntryKind
from tests.support.promotions import RAKED, fund_for, live_table, show_down
from tests.tables.tracking.support import sheet


def test_an_electronic_pot_feeds_the_pools_and_a_table_outside_the_fund_is_as_before(floor):
    inside, outside = (floor.electronic(2, house=RAKED, paused=True) for _ in range(2))
    fund = fund_for(inside, bad_beat=None, seed=0)
    logged = {}
    for table in (inside, outside):
        floor.supervisor.post(table / "open")
        floor.supervisor.post(table / "pause")
        table.act("raise", amount=20)
        table.act("call")
        table.act("bet", amount=2)
        hand = table.act("fold")["last_hand"]
        logged[table.id] = b"".join(entry.body for entry in entries.of_hand(hand))
    assert fund.pools == [3, 7]
    assert sum(inside.stacks.values()) == 400 - 4 - 10
    assert inside.view()["hand"]["result"]["promotional_drop"] == 10
    assert b"promotion" in logged[inside.id]
    assert b"promotion" not in logged[outside.id]


def test_an_action_takes_no_more_statements_for_the_drop(floor, django_assert_num_queries):
    table = floor.electronic(3, paused=True)
    fund_for(table, high_hand=None, seed=0)
    floor.supervisor.post(table / "open")
    turn = table.turn
    with django_assert_num_queries(4 + 2):  # With the transaction's start and end.
        table.kiosks[turn["seat"]].post(table / "actions", turn=turn["id"], action="call")


def test_a_live_drop_is_on_the_pay_list_and_in_the_count_and_is_neither_rake_nor_win(floor):
    table = live_table(floor, 0, 3)
    fund_for(table)
    table.count({1: 100})
    show_down(table, {1: "2c3d"}, pay=False)
    pay_list = table.view()["pay_list"]
    assert (pay_list["rake"], pay_list["promotional_drop"]) == (5, 10)
    assert pay_list["seats"][0]["total"] == 45
    table.act("pay")
    table.count({1: 115})
    (counted,) = sheet("counts").rows
    assert [counted[name] for name in ("variance", "promotional_drop", "house_win")] == [0, 10, 5]
    lines = {line.label: line.amount for line in sheet("counts").workings[0].lines}
    assert lines["The promotional drop, which is the players'"] == -10
    assert not any("Not explained" in label for label in lines)
    for by in ("day", "table", "game", "dealer", "shift"):
        totals = sheet(by).totals
        assert [totals[name] for name in ("rake", "win", "promotional_drop")] == [5, 5, 10]


def test_a_void_hand_pays_no_drop_and_hits_nothing(floor):
    table = live_table(floor)
    fund = fund_for(table)
    hand = show_down(table, pay=False)
    floor.supervisor.post(table / "void", hand=hand, reason="A card was missing.")
    assert (fund.pools, fund.hits(fund.bad_beat), floor.requests) == ([1000, 0, 0], [], [])


def dropped(table, **takings):
    return table.dealer.post(table / "tallies", **takings)["unfollowed"]["last"]["promotional_drop"]


def test_at_seats_the_rake_shows_whether_the_pot_paid_the_drop(floor):
    table = live_table(floor, 0, 3, level="seats")
    fund = fund_for(table, seed=0)
    assert table.view()["unfollowed"]["drop"] == {"amount": 10, "least_pot": 20, "least_rake": 2}
    assert [dropped(table, rake=rake) for rake in (0, 1, 2, 5)] == [0, 0, 10, 10]
    assert dropped(table, rake=5, promotional_drop=0) == 0
    assert table.dealer.refused(table / "tallies", rake=5, promotional_drop=11)
    assert fund.pools == [10, 6, 4]


def test_at_results_the_winner_takes_the_pot_less_the_rake_and_the_drop(floor):
    table = live_table(floor, 0, 3, level="results")
    fund_for(table, least_players=3)
    won = {"winners": [{"seat": 1}]}
    assert [dropped(table, pot=pot, **won) for pot in (19, 20)] == [0, 10]
    assert table.view()["unfollowed"]["last"]["winners"] == [{"seat": 1, "amount": 8}]
    assert dropped(table, pot=100, rake=0, **won) == 0
    assert table.dealer.refused(table / "tallies", pot=19, promotional_drop=10, **won)
    table.dealer.post(table / "seats/3/sit-out")
    assert (table.view()["unfollowed"]["drop"], dropped(table, pot=100, **won)) == (None, 0)


def test_restating_or_striking_a_tally_puts_its_drop_right(floor):
    table = live_table(floor, 0, 3, level="results")
    fund = fund_for(table, seed=0)
    won = {"winners": [{"seat": 1}], "reason": "A slip."}
    hand = table.dealer.post(table / "tallies", pot=100, winners=won["winners"])["last_hand"]
    for takings, pools in (
        ({"pot": 90}, [5, 3, 2]),
        ({"pot": 15}, [0, 0, 0]),
        ({"pot": 80, "promotional_drop": 10}, [5, 3, 2]),
    ):
        floor.supervisor.post(table / "tallies/restate", hand=hand, **takings, **won)
        assert fund.pools == pools
    table.dealer.post(table / "tallies/strike", hand=hand, reason="Tapped twice.")
    assert (fund.pools, sheet("day").totals["promotional_drop"]) == ([0, 0, 0], 0)


def test_a_hand_recorded_by_its_result_alone_pays_the_drop_that_the_dealer_gives(floor):
    table = live_table(floor, 0, 2)
    fund = fund_for(table, seed=0)
    result = {"seats": [{"seat": 1, "net": 35}, {"seat": 2, "net": -50}], "rake": 5}
    assert table.dealer.refused(table / "results", **result) == "amount_out_of_range"
    hand = table.dealer.post(table / "results", promotional_drop=10, **result)["last_hand"]
    assert fund.pools == [5, 3, 2]
    assert entries.first_of_hand(hand, EntryKind.HAND_CLOSED).data["rake"] == 5
