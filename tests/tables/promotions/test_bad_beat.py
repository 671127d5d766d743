"""A bad beat, from the showdown to the players' money, and back if it was a mistake."""

import threading
import uuid
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from django.db import ProgrammingError, connection

from audit.log import sealing
from casino.operations.grants import grant_to_service
from tables.promotions import accounts, funds
from tests.support.console import Console
from tests.support.database import sql
from tests.support.floor import PIN
from tests.support.promotions import (
    BAD_BEAT,
    QUADS,
    STRAIGHT_FLUSH,
    entered,
    fund_for,
    live_table,
    notices,
    show_down,
)


@pytest.fixture
def table(floor):
    return live_table(floor)


@pytest.fixture
def fund(table):
    """After the next hand's drop, the bad beat has 1005 and the reserve 505."""
    made = fund_for(table, high_hand=None)
    made.seed(made.reserve, 500)
    return made


def balances(table):
    return [kiosk.balance for kiosk in table.kiosks.values()]


def at_the_cage(floor):
    waiting = floor.cashier.get("to-sign/")["results"]
    return [each for each in waiting if each["kind"] == "promotion_prize"]


def test_the_prizes_wait_for_a_signature_and_go_to_accounts_and_to_the_cage(floor, table, fund):
    show_down(table, pay=False)
    assert "Seat 1 lost with four eights. Leave the cards" in notices(table)[0]
    table.act("pay")
    (item,) = floor.requests
    assert (item["amount"], item["asked_by"]["id"]) == (1004, table.dealer.id)
    assert "Seat 1: 8♦ 8♣. Seat 2: J♥ Q♥. The board: 8♠ 8♥ 9♥ 10♥ K♦." in item["before"]
    assert "A guest (seat 3) gets $2.51 as a share for the table, at the cage." in item["after"]
    assert (fund.pools, balances(table), at_the_cage(floor)) == ([301, 205], [0, 0], [])
    assert "held until a supervisor signs" in notices(table, table.kiosks[1])[0]
    guests = fund.hits(fund.bad_beat)[0]["prizes"][-1]["id"]
    assert floor.cashier.refused(f"promotions/prizes/{guests}/pay/") == "wrong_stage"

    floor.sign()
    assert balances(table) == [502, 251]
    assert [each["number"] for each in at_the_cage(floor)] == [guests]
    page = Console(floor.cashier).send(f"promotions/prizes/{guests}/pay/", guest="Red hat")
    assert "promotion prize" in page
    assert floor.cashier.refused(f"promotions/prizes/{guests}/pay/") == "wrong_stage"
    assert notices(table) == [
        "Seat 1 lost with four eights. Its prizes came to $10.04, and have been paid."
    ]
    assert "Yours is $5.02" in notices(table, table.kiosks[1])[0]
    sealing.seal_backlog()
    (won,) = floor.auditor.get("feed/?types=promotion.won")["results"]
    assert [each["amount"] for each in won["data"]["prizes"]] == [502, 251, 251]


def test_a_large_prize_is_flagged_for_a_tax_form_when_it_is_signed(floor, table):
    fund_for(table, high_hand=None, seed=200_000)
    show_down(table)
    assert floor.requests[0]["after"].count("It needs a tax form.") == 1
    assert floor.report("tax_forms")["rows"] == []
    floor.sign()
    assert [row["prize"] for row in floor.report("tax_forms")["rows"]] == [100_002]


def test_a_near_miss_is_explained_and_a_mucked_hand_is_never_named(floor, table, fund):
    show_down(table, {1: "8c2d", 2: STRAIGHT_FLUSH}, board="8s8h8d9hTh")
    told = "Seat 1 lost with four eights. It does not qualify: both hole cards must play."
    assert notices(table, table.kiosks[2]) == [told]
    assert table.view()["promotion_hand"] == table.view()["last_hand"]
    show_down(table, {2: STRAIGHT_FLUSH})
    assert (notices(table), floor.requests) == ([], [])


def test_a_refusal_gives_the_money_back_to_the_pool_and_the_reserve(floor, table, fund):
    show_down(table)
    floor.refuse("They talked about it.")
    assert (fund.pools, balances(table)) == ([1005, 505], [0, 0])
    assert fund.hits(fund.bad_beat)[0]["standing"] == "Withdrawn: They talked about it."
    assert notices(table) == ["Seat 1 lost with four eights. It has been withdrawn."]


def test_a_correction_takes_the_claim_back_and_the_true_cards_can_be_entered(floor, table, fund):
    hand = show_down(table)
    (request,) = floor.requests
    swapped = entered(hand, {2: QUADS, 1: STRAIGHT_FLUSH})
    assert table.dealer.refused(table / "promotions/hands", **swapped) == "wrong_stage"
    floor.supervisor.post(
        table / "corrections", hand=hand, chips_moved=False, reason="The seats were mixed up."
    )
    assert (fund.pools, floor.requests) == ([1005, 505], [])
    assert floor.manager.refused(f"requests/{request['number']}/sign/") == "already_decided"
    table.dealer.post(table / "promotions/hands", **swapped)
    floor.supervisor.post(f"requests/{floor.requests[0]['number']}/sign/")
    floor.sign()
    assert balances(table) == [251, 502]


def test_paid_prizes_come_back_under_a_second_signature_and_the_house_makes_good(
    floor, table, fund
):
    hand = show_down(table)
    floor.sign()
    floor.cashier.post(f"players/{table.kiosks[1].id}/withdrawals/", amount=500, pin=PIN)
    floor.supervisor.post(
        table / "corrections", hand=hand, chips_moved=False, reason="It was a seven."
    )
    (guests,) = at_the_cage(floor)
    assert floor.cashier.refused(f"promotions/prizes/{guests['number']}/pay/") == "wrong_stage"
    assert balances(table) == [2, 251]
    floor.sign()
    assert (balances(table), at_the_cage(floor), fund.pools) == ([0, 0], [], [1305, 205])
    house = sql("SELECT balance FROM payouts_account WHERE name = %s", accounts.of_house(fund.id))
    assert house == [(-1500 - 500,)]


@pytest.mark.long
def test_a_prize_that_nobody_collects_goes_back_to_its_pool(floor, table, fund):
    show_down(table)
    floor.sign()
    path = f"promotions/prizes/{at_the_cage(floor)[0]['number']}/"
    assert floor.supervisor.post(f"{path}refuse/", reason="Never came.")["reason"] == "Never came."
    assert (fund.pools, floor.cashier.refused(f"{path}pay/")) == ([552, 205], "wrong_stage")


@pytest.mark.long
def test_a_prize_follows_a_merge_and_waits_at_the_cage_for_a_closed_account(floor, table, fund):
    show_down(table)
    request = floor.requests[0]["number"]
    loser, winner = table.kiosks.values()
    kept = floor.player(0)
    for seat in (1, 2):
        table.dealer.post(table / f"seats/{seat}/recount", stack=0)
        table.dealer.post(table / f"seats/{seat}/leave")
    floor.cashier.post(f"players/{loser.id}/merge/", into=kept.id)
    floor.sign()
    floor.cashier.post(f"players/{winner.id}/close/")
    floor.manager.post(f"requests/{request}/sign/")
    assert kept.balance == 502
    assert [each["amount"] for each in at_the_cage(floor)] == [251, 251]


def test_where_cards_are_not_recorded_the_dealer_enters_them_and_the_floor_confirms(floor):
    table = live_table(floor, level="seats")
    fund = fund_for(table, bad_beat=BAD_BEAT | {"least_pot": 50})
    hand = table.dealer.post(table / "tallies", rake=5)["last_hand"]
    offered = table.dealer.get(table / "promotions")["enterable"]
    assert offered == {"hand": hand, "seats": [1, 2, 3], "board_cards": 5, "needs_pot": True}
    for body, cause in (
        (entered(hand), "Give the pot"),
        (entered(hand + 1, pot=60), "has no paid hand"),
        (entered(hand, {4: QUADS}, pot=60), "Seat 4 was not dealt"),
        (entered(hand, {1: "8s8c"}, pot=60), "8s is entered twice"),
        (entered(hand, {1: "2c3c", 2: "AsAd"}, pot=49), "at least four twos, and both hole cards"),
    ):
        assert cause in table.dealer.send("post", table / "promotions/hands", body).body["detail"]
    table.dealer.post(table / "promotions/hands", **entered(hand, pot=60))
    again = table.dealer.send("post", table / "promotions/hands", entered(hand, pot=60))
    assert "entered already" in again.body["detail"]
    assert fund.pools == [1005, 3, 2]
    floor.supervisor.post(f"requests/{floor.requests[0]['number']}/sign/")
    assert fund.view["promotions"][1]["leaders"][0]["seats"] == [2]
    (prizes,) = floor.requests
    assert floor.supervisor.refused(f"requests/{prizes['number']}/sign/") == "not_independent"
    floor.sign()
    assert balances(table) == [502, 251]


@pytest.mark.parametrize("confirmed", [False, True])
def test_striking_out_a_tally_takes_back_its_hits(floor, confirmed):
    table = live_table(floor, 0, 3, level="results")
    fund = fund_for(table)
    hand = table.dealer.post(table / "tallies", pot=60, winners=[{"seat": 2}])["last_hand"]
    wrong_winner = entered(hand, {2: QUADS, 1: STRAIGHT_FLUSH})
    assert table.dealer.refused(table / "promotions/hands", **wrong_winner) == "does_not_qualify"
    table.dealer.post(table / "promotions/hands", **entered(hand))
    strike = {"hand": hand, "reason": "Tapped twice."}
    if confirmed:
        floor.sign()
        assert table.dealer.refused(table / "tallies/strike", **strike) == "cannot_undo"
    (floor.supervisor if confirmed else table.dealer).post(table / "tallies/strike", **strike)
    assert (fund.pools, floor.requests) == ([1000, 0, 0], [])
    assert fund.view["promotions"][1]["leaders"] == []
    assert table.dealer.refused(table / "promotions/hands", **entered(hand)) == "does_not_qualify"


def test_the_services_restricted_role_runs_a_promotion_and_cannot_edit_its_terms(floor, table):
    role = f"service_{uuid.uuid4().hex}"
    sql(f"CREATE ROLE {role}")
    grant_to_service(role)
    sql(f"SET ROLE {role}")
    try:
        fund_for(table, high_hand=None)
        show_down(table)
        floor.sign()
        assert balances(table) == [502, 251]
        with pytest.raises(ProgrammingError, match="permission denied"):
            sql("UPDATE tables_fundversion SET data = '{}'")
    finally:
        sql("RESET ROLE")


@pytest.mark.long
def test_an_electronic_table_finds_a_bad_beat_among_the_hands_that_it_shows(floor):
    table = floor.electronic(9, stack=1000, paused=True)
    easy = {"least_hand": "three_of_a_kind:2", "both_hole_cards": False}
    fund = fund_for(table, drop=1, least_pot=2, bad_beat=BAD_BEAT | easy, high_hand=None)
    floor.supervisor.post(table / "open")
    while not (hits := fund.hits(fund.bad_beat)):  # About one hand in three.
        table.play_hand("check", "call")
    (hit,) = hits
    seen = floor.auditor.get(f"hands/{hit['hand']}/")["players"]
    assert {each["seat"] for each in hit["shown"]} == {each["seat"] for each in seen if each["up"]}
    assert floor.requests[0]["asked_by"] is None
    floor.sign()
    won = {each["seat"]: each["amount"] for each in hit["prizes"]}
    assert {seat: kiosk.balance for seat, kiosk in table.kiosks.items()} == won


def in_threads(*jobs):
    def run(job):
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def meet_at_the_lock(monkeypatch, threads):
    """Hold each thread until all have come to lock the fund for the first time."""
    barrier, seen, lock = threading.Barrier(threads, timeout=20), set(), funds.lock

    def lock_together(numbers):
        if threading.get_ident() not in seen:
            seen.add(threading.get_ident())
            barrier.wait()
        lock(numbers)

    monkeypatch.setattr(funds, "lock", lock_together)


def test_two_hits_at_one_moment_never_pay_the_same_money(floor, monkeypatch):
    tables = [live_table(floor, 0, 3) for _ in range(2)]
    fund = fund_for(*tables, high_hand=None, seed=10_000)
    fund.seed(fund.reserve, 400)
    for table in tables:
        show_down(table, pay=False)
    with monkeypatch.context() as patch:
        meet_at_the_lock(patch, 2)
        in_threads(*(lambda table=table: table.act("pay") for table in tables))
    second, first = sorted(item["amount"] for item in floor.requests)
    assert (first, second) == (10_004, 305)
    assert first + second + sum(fund.pools) == 10_000 + 400 + 2 * 10


@pytest.mark.long
def test_a_signature_and_a_correction_at_one_moment_do_not_both_have_the_money(
    floor, table, fund, monkeypatch
):
    hand = show_down(table)
    sign = f"requests/{floor.requests[0]['number']}/sign/"
    with monkeypatch.context() as patch:
        meet_at_the_lock(patch, 2)
        signing, correcting = in_threads(
            lambda: floor.manager.send("post", sign),
            lambda: floor.supervisor.send(
                "post",
                table / "corrections",
                {"hand": hand, "chips_moved": False, "reason": "Wrong."},
            ),
        )
    assert correcting.status == 200
    outcome = (signing.status, balances(table), fund.pools, len(floor.requests))
    assert outcome in ((200, [502, 251], [301, 205], 1), (409, [0, 0], [1005, 505], 0))


def test_an_ordinary_hand_does_not_wait_for_the_fund_or_for_its_pools(floor, table, fund):
    with psycopg.connect(**connection.get_connection_params()) as other:
        other.execute("SELECT FROM tables_fund FOR UPDATE")
        other.execute("SELECT FROM payouts_account WHERE kind = 'pool' FOR UPDATE")
        show_down(table, {1: "2c3d"})
    assert fund.pools == [1005, 505]
