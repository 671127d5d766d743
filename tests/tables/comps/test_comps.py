"""Earning comps by time and by theoretical loss, and spending them."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connections

from audit import days
from audit.actors import SYSTEM
from audit.log import sealing
from audit.log.journal import CAGE, journal_of
from casino.operations.verification import verify
from tables.comps import lines
from tables.comps.crediting import credit_ended_sittings
from tables.models import CompLine, Sitting
from tests.support.console import Console
from tests.support.floor import PIN
from tests.tables.tracking.support import rated, seat_player, sheet, start_of_a_day, unfollowed

MINUTE, HOUR = 60, 3600


def set_rate(floor, **rate):
    floor.supervisor.post("comp-rates/", **rate)
    floor.sign()


def comps(player):
    credit_ended_sittings()
    return player.get(f"players/{player.id}/comps/")["balance"]


def leave(table, seat=1):
    table.dealer.post(table / f"seats/{seat}/leave")


def with_comps(floor, wait, amount=1000):
    """A player who has earned this much, in an hour of blackjack."""
    set_rate(floor, per_hour=amount)
    table = rated(floor)
    player = seat_player(table, 1, 0)
    wait(HOUR)
    leave(table)
    assert comps(player) == amount
    return player


@pytest.fixture(autouse=True)
def nobody_goes_idle(settings):
    settings.STAFF_IDLE_MINUTES = 10**6
    settings.PLAYER_IDLE_SECONDS = 0


def tally(table, wait, minutes, rake=0):
    wait(minutes * MINUTE)
    table.dealer.post(table / "tallies", rake=rake)


def test_only_time_in_hands_earns_and_a_sitting_is_credited_once(floor, wait):
    set_rate(floor, per_hour=600)
    table = unfollowed(floor, "seats", players=2)
    player = seat_player(table, 3, 200)
    for minutes in (1, 2, 3):
        tally(table, wait, minutes)
    table.dealer.post(table / "seats/3/sit-out")
    for _ in range(5):
        tally(table, wait, 2)
    assert comps(player) == 0  # Not until they leave.
    wait(HOUR)
    leave(table, 3)
    assert [comps(player), comps(player)] == [60, 60]
    assert player.get("me/")["comps"] == 60


def test_a_hand_counts_for_ten_minutes_at_most(floor, wait):
    set_rate(floor, per_hour=600)
    table = unfollowed(floor, "seats", players=2)
    player = seat_player(table, 3, 200)
    tally(table, wait, 1)
    tally(table, wait, 18)
    leave(table, 3)
    assert comps(player) == 110


def test_a_games_own_rate_comes_first_and_then_the_highest_stake_that_the_table_reaches(
    floor, wait
):
    set_rate(floor, per_hour=6000, least_stake=1)
    for least, per_hour in ((0, 60), (2, 600), (4, 1200), (50, 60_000)):
        set_rate(floor, game="NT", least_stake=least, per_hour=per_hour)
    table = unfollowed(floor, "seats", players=2)
    player = seat_player(table, 3, 200)
    tally(table, wait, 1)
    floor.supervisor.post(table / "setup", stakes={"small_blind": 2, "big_blind": 4})
    for seat in (1, 2, 3):
        table.dealer.post(table / f"seats/{seat}/come-back")
    tally(table, wait, 1)
    floor.supervisor.post(table / "setup", stakes={"small_blind": 25, "big_blind": 50})
    leave(table, 3)
    assert comps(player) == 10 + 20  # The last change of stakes came after the play.


def test_a_rate_holds_from_its_signature_until_it_is_replaced_or_withdrawn(floor, wait):
    table = rated(floor)
    player = seat_player(table, 1, 0)
    assert player.get("me/")["comps"] is None
    floor.supervisor.post("comp-rates/", game="Blackjack", per_hour=100)
    request = floor.requests[-1]["number"]
    assert floor.supervisor.refused(f"requests/{request}/sign/") == "not_independent"
    wait(HOUR)
    floor.sign()
    wait(HOUR)
    set_rate(floor, game="Blackjack", per_hour=1000)
    wait(HOUR)
    set_rate(floor, game="Blackjack", per_hour=None)
    wait(HOUR)
    leave(table)
    assert (comps(player), player.get("comp-rates/")["results"]) == (1100, [])


@pytest.mark.parametrize(("average_bet", "earned"), [(2000, 360), (50_000, 1000)])
def test_a_share_of_the_loss_in_theory_stops_at_the_most_for_the_time(
    floor, wait, average_bet, earned
):
    set_rate(floor, per_hour=1000, share=2000)
    table = rated(floor)
    player = seat_player(table, 1, 0)
    table.dealer.post(table / "seats/1/average-bet", amount=average_bet)
    wait(HOUR)
    leave(table)
    assert comps(player) == earned  # A fifth of 1.5% of 60 bets.


def test_in_a_pot_game_the_loss_in_theory_is_the_seats_share_of_the_rake(floor, wait):
    set_rate(floor, per_hour=10_000, share=5000)
    table = unfollowed(floor, "seats", players=2)
    player = seat_player(table, 3, 200)
    for _ in range(4):
        tally(table, wait, 2, rake=3)
    leave(table, 3)
    assert comps(player) == 2


@pytest.mark.slow
def test_against_the_bank_the_loss_in_theory_is_the_exact_edge_on_the_ante(floor, wait):
    set_rate(floor, per_hour=10**6, share=10_000)
    table = floor.table("caribbean", "live", stakes={"min_ante": 10, "max_ante": 10_000})
    player = seat_player(table, 1, 30_000, deposit=30_000)
    wait(MINUTE)
    table.dealer.post(table / "hands", antes=[{"seat": 1, "amount": 10_000}])
    table.act("deal_unseen")
    table.act("deal_bank", cards="2c2d7h9cQd")
    table.act("surrender")
    table.act("pay")
    leave(table)
    assert comps(player) == 522


def test_a_bad_rate_is_refused_in_words(floor):
    def refusal(**rate):
        return floor.supervisor.send("post", "comp-rates/", rate).body["detail"]

    assert "neither the code of a game" in refusal(game="Holdem", per_hour=1)
    assert "no rate to withdraw" in refusal(per_hour=None)
    assert "needs the most" in refusal(per_hour=None, share=100)


def test_redeeming_takes_the_pin_and_enough_comps_and_moves_no_money(floor, wait):
    player = with_comps(floor, wait)
    path, books = f"players/{player.id}/comps/redeem/", floor.books
    assert floor.cashier.refused(path, amount=1, given="Tea", pin="9999") == "wrong_pin"
    assert floor.cashier.refused(path, amount=1001, given="Tea", pin=PIN) == "insufficient_funds"
    body = {"amount": 250, "given": "Lunch", "pin": PIN}
    first, again = (floor.cashier.send("post", path, body, key="once").ok() for _ in range(2))
    assert (first, first["balance"], comps(player), floor.books) == (again, 750, 750, books)
    assert floor.player().send("get", f"players/{player.id}/comps/").status == 403


def test_neither_a_pin_that_the_cashier_set_nor_an_excluded_player_will_do(floor, wait):
    player = with_comps(floor, wait)
    path, body = f"players/{player.id}/comps/redeem/", {"amount": 1, "given": "Tea", "pin": "1357"}
    floor.cashier.post(f"players/{player.id}/pin/", pin="1357")
    assert floor.cashier.refused(path, **body) == "not_independent"
    other = floor.hire("cashier")
    assert other.post(path, **body)["balance"] == 999
    other.post(f"players/{player.id}/exclusion/", days=30)
    assert other.refused(path, **body) == "self_excluded"


def test_two_cashiers_at_once_cannot_spend_the_same_comps(floor, wait):
    player = with_comps(floor, wait)

    def redeem(cashier):
        body = {"amount": 600, "given": "Dinner", "pin": PIN}
        try:
            return cashier.send("post", f"players/{player.id}/comps/redeem/", body).status
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as threads:
        statuses = list(threads.map(redeem, [floor.hire("cashier") for _ in range(4)]))
    assert (statuses.count(200), comps(player)) == (1, 400)


def test_a_mistake_is_reversed_once_under_a_signature_and_the_report_adds_up(floor, wait):
    start_of_a_day(wait)
    wait(22 * HOUR)
    player = with_comps(floor, wait)
    wait(2 * HOUR)
    redeem = f"players/{player.id}/comps/redeem/"
    wrong = floor.cashier.post(redeem, amount=900, given="Lunch", pin=PIN)["id"]
    floor.cashier.post(f"comps/{wrong}/reverse/", reason="It was 90.")
    assert floor.cashier.refused(f"comps/{wrong}/reverse/", reason="Again.") == "wrong_stage"
    assert comps(player) == 100
    floor.sign()
    assert floor.cashier.refused(f"comps/{wrong}/reverse/", reason="Again.") == "wrong_stage"
    floor.cashier.post(redeem, amount=90, given="Lunch", pin=PIN)
    names = ("opening", "earned", "redeemed", "reversed", "closing")
    for day, figures in ((1, [0, 1000, 0, 0, 1000]), (0, [1000, 0, 990, 900, 910])):
        (row,) = sheet("comps", days.today() - timedelta(days=day)).rows
        assert [row[name] for name in names] == figures


def test_a_merged_record_brings_its_comps(floor, wait):
    duplicate, kept = with_comps(floor, wait), floor.player()
    floor.cashier.post(f"players/{duplicate.id}/merge/", into=kept.id)
    floor.sign()
    left = floor.cashier.post(f"players/{kept.id}/comps/redeem/", amount=1, given="Tea", pin=PIN)
    assert left["balance"] == 999
    assert [(row["key"], row["closing"]) for row in sheet("comps").rows] == [(kept.id, 999)]


def test_verify_works_a_sitting_out_again(unchecked_floor):
    set_rate(unchecked_floor, per_hour=1)
    table = rated(unchecked_floor)
    player = seat_player(table, 1, 0)
    leave(table)
    with journal_of(CAGE, SYSTEM) as journal:
        sitting = Sitting.objects.get()
        line = lines.add_line(journal, CompLine.Kind.EARNED, player.id, 5000, sitting=sitting)
    sealing.seal_backlog()
    (fault,) = verify().faults
    assert (fault.where, fault.what) == (
        str(line),
        "It gives $50.00, where the sitting earned $0.00.",
    )


def test_the_console_sets_a_rate_and_prints_a_voucher_whose_words_stay_words(floor, wait):
    player = with_comps(floor, wait)
    boss, cashier = Console(floor.supervisor), Console(floor.cashier)
    boss.send("comp-rates/", game="NT", least_stake="2", per_hour="3", share="12.5")
    floor.sign()
    assert "at a stake of $2.00 or more 12.5% of the loss in theory, up to $3.00 an hour" in (
        boss.read("comp-rates/")
    )
    redeem = f"players/{player.id}/comps/redeem/"
    assert "has $10.00 in comps, which does not cover $10.01" in cashier.send(
        redeem, amount="10.01", given="Tea", pin=PIN
    )
    assert "For <b>Tea</b> Worth $2.50" in cashier.send(
        redeem, amount="2.50", given="<b>Tea</b>", pin=PIN
    )
    assert "Earned in 60 min of play +$10.00" in cashier.read(f"players/{player.id}/comps/")
