"""A lost card, a bar, and closing, merging and erasing an account."""

from datetime import timedelta
from threading import Thread

from django.db import connection
from django.utils import timezone

from audit.actors import SYSTEM
from tables.pit import exclusion, player_locks
from tests.support.database import dump
from tests.support.floor import PIN


def test_a_replaced_card_stops_working_and_its_kiosk_is_signed_out(floor):
    player = floor.player()
    card = floor.cashier.post(f"players/{player.id}/card/")["card"]
    assert player.get("me/")["player"] is None
    assert player.refused("kiosk/sign-in/", card=player.card, pin=PIN) == "wrong_pin"
    assert player.post("kiosk/sign-in/", card=card, pin=PIN)["balance"] == 1000


def test_a_barred_player_finishes_the_hand_and_can_then_only_withdraw(floor):
    table = floor.electronic(3)
    player = table.kiosks[1]
    path = f"players/{player.id}/"
    floor.supervisor.post(f"{path}bar/", days=7, reason="Abuse.")
    assert 1 in table.stacks
    table.play_hand("fold")
    assert 1 not in table.stacks
    assert player.refused(table / "seats", amount=100) == "barred"
    assert player.refused("waiting/", table=table.id) == "barred"
    assert floor.cashier.refused(f"{path}deposits/", amount=1) == "barred"
    floor.cashier.post(f"{path}withdrawals/", amount=1, pin=PIN)
    assert floor.cashier.get(f"{path}details/")["bar_reason"] == "Abuse."
    floor.supervisor.post(f"{path}bar/lift/")
    assert player.post(table / "seats", amount=100)["your_seat"]


def test_an_exclusion_reaches_a_seat_that_is_taken_as_it_is_made(floor, monkeypatch):
    table, player = floor.table(), floor.player()
    find_player = player_locks.find_player

    def sit_down():
        player.post(table / "seats", amount=200)
        connection.close()

    def sit_down_first(*arguments, **options):
        monkeypatch.undo()
        elsewhere = Thread(target=sit_down)
        elsewhere.start()
        elsewhere.join()
        return find_player(*arguments, **options)

    monkeypatch.setattr(player_locks, "find_player", sit_down_first)
    exclusion.exclude(SYSTEM, player.id, timezone.now() + timedelta(days=1))
    kinds = [line["kind"] for line in player.get(f"players/{player.id}/statement/")["results"]]
    assert (kinds, table.stacks) == (["deposit", "buy_in", "cash_out"], {})


def test_only_an_empty_account_closes_and_it_takes_nothing_until_it_reopens(floor):
    table, player = floor.table(), floor.player(200)
    path = f"players/{player.id}/"
    assert floor.cashier.refused(f"{path}close/") == "wrong_stage"
    player.post(table / "seats", amount=200)
    assert floor.cashier.refused(f"{path}close/") == "already_seated"
    player.post(table / "seats/1/leave")
    floor.cashier.post(f"{path}withdrawals/", amount=200, pin=PIN)
    assert floor.cashier.refused(f"{path}erase/") == "wrong_stage"
    assert floor.cashier.post(f"{path}close/")["closed"]
    assert floor.cashier.refused(f"{path}deposits/", amount=1) == "account_closed"
    assert player.refused("kiosk/sign-in/", card=player.card, pin=PIN) == "account_closed"
    floor.cashier.post(f"{path}reopen/")
    assert floor.cashier.post(f"{path}deposits/", amount=1)["balance"] == 1


def test_a_merge_waits_for_a_supervisor_and_keeps_the_money_and_the_stricter_limits(floor):
    duplicate = floor.player(600_000, other_id="77", phone="555 0100")
    kept = floor.player(500_000)
    duplicate.post(f"players/{duplicate.id}/loss-limit/", limit=50)
    kept.post(f"players/{kept.id}/loss-limit/", limit=90)
    duplicate.post(f"players/{duplicate.id}/exclusion/", days=30)
    floor.cashier.post(f"players/{duplicate.id}/merge/", into=kept.id)
    assert kept.balance == 500_000
    floor.sign()
    old, new = (floor.cashier.get(f"players/{each.id}/") for each in (duplicate, kept))
    assert (old["balance"], old["closed"], old["merged_into"]) == (0, True, kept.id)
    assert (new["balance"], new["loss_limit"], new["cash_flagged"]) == (1_100_000, 50, True)
    assert new["excluded_until"] == old["excluded_until"] is not None
    details = floor.cashier.get(f"players/{kept.id}/details/")
    assert (details["other_id"], details["phone"]) == ("77", "555 0100")
    assert duplicate.get("me/")["player"] is None
    assert floor.cashier.refused(f"players/{duplicate.id}/reopen/") == "wrong_stage"


def test_a_merge_moves_no_more_than_the_supervisor_was_shown(floor):
    duplicate, kept = floor.player(10), floor.player()
    request = floor.cashier.post(f"players/{duplicate.id}/merge/", into=kept.id)["request"]
    floor.cashier.post(f"players/{duplicate.id}/deposits/", amount=5000)
    assert floor.manager.refused(f"requests/{request}/sign/") == "wrong_stage"


def test_money_that_is_due_to_a_merged_record_goes_to_the_one_that_was_kept(floor):
    duplicate, kept = floor.player(), floor.player()
    table = floor.table("caribbean", "live", jackpot=floor.jackpot(flush=900))
    table.dealer.post(table / "seats", amount=0, card=duplicate.card, pin=PIN)
    table.caribbean("2c3d4h7s9c", {1: "AhKhQh9h8h"})
    table.dealer.post(table / "seats/1/leave")
    floor.cashier.post(f"players/{duplicate.id}/merge/", into=kept.id)
    floor.sign()
    floor.supervisor.post(f"payouts/{floor.cashier.get('payouts/')['results'][0]['id']}/sign/")
    assert kept.balance == 2900


def test_an_erasure_leaves_no_personal_detail_of_either_record_and_the_log_verifies(floor):
    details = {"document": "ZQ-4471", "email": "zq@example.com", "address": "Zq Street"}
    duplicate, kept = floor.player(0, phone="555 0177"), floor.player(0, **details)
    floor.cashier.post(f"players/{kept.id}/details/", name="Demo Zqname")
    floor.cashier.post(f"players/{kept.id}/deposits/", amount=2_000_000, document="ZQ-OTHER")
    floor.cashier.post(f"players/{kept.id}/withdrawals/", amount=2_000_000, pin=PIN)
    floor.supervisor.post(f"players/{kept.id}/bar/", days=1, reason="Zq reason")
    floor.cashier.post(f"players/{duplicate.id}/merge/", into=kept.id)
    floor.sign()
    for step in ("close", "erase"):
        floor.cashier.post(f"players/{kept.id}/{step}/")
    personal = ["Zqname", "ZQ-4471", "ZQ-OTHER", "zq@", "Zq Street", "Zq reason", "555 0177"]
    personal += [kept.card, duplicate.card]
    assert all(each in str(dump()) for each in personal)
    floor.sign()
    stored = str(dump())
    assert [each for each in personal if each in stored] == []
    assert len(floor.cashier.get(f"players/{kept.id}/statement/")["results"]) == 2
