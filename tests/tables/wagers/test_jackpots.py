from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from audit.actors import SYSTEM
from payouts import jackpots
from tables.rules.progressive import hits
from tests.support.floor import JACKPOT, PIN

WEAK, PAIR = "2c4d7h9cQd", "2c2d7h9cQd"
ROYALS = ("AsKsQsJsTs", "AhKhQhJhTh")


@pytest.fixture
def jackpot(floor):
    return floor.jackpot()


def pit(floor, jackpot, players=1):
    return floor.live(players, "caribbean", stack=100, jackpot=jackpot)


def prizes(view):
    return [(hit["seat"], hit["amount"]) for hit in view["side_bet"]["hits"]]


def test_straight_flushes_are_paid_first_and_royals_share_the_rest():
    classes = {
        1: "royal_flush",
        2: "straight_flush",
        3: "flush",
        4: "straight_flush",
        5: "royal_flush",
    }
    paid = {hit.seat: hit.amount for hit in hits(classes, 10_009, {"flush": 50})}
    assert paid == {3: 50, 2: 1000, 4: 900, 1: 4055, 5: 4054}


def test_no_fraction_of_a_contribution_is_lost(floor, jackpot):
    table = pit(floor, jackpot)
    meters = [table.caribbean(WEAK, {1: "AcAd3s5h8d"})["side_bet"]["meter"] for _ in range(8)]
    assert meters == [1000 + rounds * 213 // 100 for rounds in range(1, 9)]
    assert table.stacks == {1: 100 + 8 * (10 - 3)}


def test_a_fixed_prize_is_paid_by_the_house_whatever_the_bank_holds(floor, jackpot):
    table = pit(floor, jackpot)
    assert prizes(table.caribbean("AcAdAhKcKd", {1: "2s5s8sJsKs"}, pay=False)) == [(1, 50)]
    view = table.act("pay")
    assert (table.stacks, view["side_bet"]["meter"]) == ({1: 100 - 30 - 3 + 50}, 1002)


def test_a_void_hand_takes_no_stake_and_a_surrender_wins_nothing(floor, jackpot):
    table, antes = pit(floor, jackpot), [{"seat": 1, "amount": 10, "side_bet": True}]
    hand = table.dealer.post(table / "hands", antes=antes)["hand"]["number"]
    assert table.stacks == {1: 87}
    floor.supervisor.post(table / "void", hand=hand, reason="Fouled.")
    table.dealer.post(table / "hands", antes=antes)
    table.act("deal", seat=1, cards=ROYALS[0])
    table.act("deal_bank", cards=WEAK)
    table.act("surrender")
    assert (prizes(table.act("pay")), table.stacks) == ([], {1: 87})


def test_a_large_prize_waits_for_a_supervisor_and_the_house_reseeds(floor, jackpot):
    table, player = pit(floor, jackpot), floor.player()
    table.dealer.post(table / "seats", seat=2, amount=100, card=player.card, pin=PIN)
    view = table.caribbean(WEAK, dict(enumerate(ROYALS, 1)))
    assert (prizes(view), view["side_bet"]["meter"]) == ([(1, 502), (2, 502)], 1000)
    assert (table.stacks, floor.books["payout"]) == ({1: 107, 2: 107}, 1004)
    own, guests = (f"payouts/{p['id']}/sign/" for p in floor.cashier.get("payouts/")["results"])
    assert floor.cashier.refused(guests) == "wrong_stage"
    assert (floor.supervisor.post(own)["paid"], player.balance) == (True, 1402)
    assert floor.supervisor.post(guests)["paid"] is False
    assert floor.cashier.post(guests)["paid"] is True
    assert {floor.supervisor.refused(own), floor.cashier.refused(guests)} == {"wrong_stage"}
    assert floor.books["payout"] == 0


def test_simultaneous_hits_never_pay_the_same_money_twice(floor, jackpot):
    tables = [pit(floor, jackpot) for _ in range(4)]
    for table in tables:
        table.caribbean(WEAK, {1: ROYALS[0]}, pay=False)

    def pay(table):
        try:
            return prizes(table.act("pay"))[0][1]
        finally:
            connection.close()

    floor.supervisor.post("jackpots/", **JACKPOT | {"name": "Another"})
    jackpots.change_jackpot(SYSTEM, jackpot, seed=0)
    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(pay, tables)) == [2, 2, 2, 1002]
    assert jackpots.meter(jackpot) == 0


def test_an_ordinary_hand_does_not_wait_for_the_meter(floor, jackpot):
    table = pit(floor, jackpot)
    with transaction.atomic(), ThreadPoolExecutor(1) as pool:
        jackpots.find_jackpot(jackpot, lock=True)

        def play():
            try:
                return table.caribbean(PAIR, {1: "2s5s8sJsKs"})
            finally:
                connection.close()

        assert prizes(pool.submit(play).result()) == [(1, 50)]


def test_a_kiosk_makes_the_side_bet_only_if_its_stack_covers_it(floor, jackpot):
    table = floor.electronic(1, "caribbean", stack=35, jackpot=jackpot)
    assert table.try_to("ante", amount=11, side_bet=True).body["code"] == "amount_out_of_range"
    seat = table.act("ante", amount=10, side_bet=True)["seats"][0]
    assert (seat["side_bet"], seat["stack"]) == (True, 22)
    table.act("surrender")
    assert (table.stacks, floor.books["contribution"]) == ({1: 22}, 2)
    plain = floor.electronic(1, "caribbean")
    assert "no side bet" in plain.try_to("ante", amount=10, side_bet=True).body["detail"]


def test_a_pay_table_needs_a_second_approval_and_warns_if_it_favours_the_player(floor):
    proposed = floor.supervisor.post(
        "pay-tables/", name="Rich", pays=[1, 3, 5, 7, 9, 11, 50, 99, 500]
    )
    path, second = f"pay-tables/{proposed['id']}/approve/", floor.hire("supervisor")
    setup = {"name": "T", "kind": "live", "game": "caribbean", "pay_table": proposed["id"]}
    setup["stakes"] = {"min_ante": 1, "max_ante": 1}
    assert floor.supervisor.refused("tables/", **setup) == "invalid_setup"
    assert floor.supervisor.refused(path, favours_player=True) == "forbidden"
    assert floor.auditor.post("odds/", pays=proposed["pays"])["favours_player"]
    assert second.refused(path) == "favours_player"
    assert second.post(path, favours_player=True)["approved"]
    assert floor.supervisor.post("tables/", **setup)["pay_table"] == proposed["id"]


def test_a_stake_that_changes_after_it_was_agreed_to_is_not_taken(floor, jackpot):
    table = floor.electronic(2, "caribbean", jackpot=jackpot)
    table.act("ante", amount=10, side_bet=True)
    jackpots.change_jackpot(SYSTEM, jackpot, stake=150)
    assert table.act("skip")["hand"] is None
    assert (table.stacks[1], table.seat(1)["must_agree"]) == (200, "stakes_changed")


def test_a_replay_says_that_a_corrected_card_wins_the_side_bet(floor, jackpot):
    hand = pit(floor, jackpot).caribbean(WEAK, {1: "AsKsQsJsTh"})["last_hand"]
    told = floor.auditor.post(f"ledger/{hand}/replay/", swap="Th Ts")["explanations"]
    assert "The side bet of seat 1 wins $10.02: royal flush." in told
