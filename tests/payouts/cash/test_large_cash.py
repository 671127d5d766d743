"""Large cash, and prizes that need a tax form."""

import pytest
from django.conf import settings

from tests.support.console import Console

NOTED, THRESHOLD = 300_000, 1_000_000
NO_DOCUMENT = "Above the threshold, with no document"


def listed(floor, *columns):
    return [tuple(row[name] for name in columns) for row in floor.report("cash_notes")["rows"]]


def test_an_anonymous_redemption_is_noted_from_one_amount_and_flagged_above_another(floor):
    for amount in (NOTED - 1, NOTED, THRESHOLD, 1_500_000):
        floor.cashier.post("redemptions/", amount=amount)
    assert listed(floor, "cash_out", "flag") == [
        (NOTED, ""),
        (THRESHOLD, ""),
        (1_500_000, NO_DOCUMENT),
    ]


def test_strict_controls_take_a_name_and_then_a_document_as_a_guests_day_grows(floor, strict):
    floor.open_drawer(float_cash=2 * THRESHOLD)
    pay = floor.cashier
    assert pay.refused("redemptions/", amount=NOTED) == "identity_required"
    pay.post("redemptions/", amount=600_000, guest="Demo Guést")
    again = {"amount": 400_001, "guest": "guest, demo"}
    assert pay.refused("redemptions/", **again) == "identity_required"
    pay.post("redemptions/", **again | {"guest": "Somebody else"})
    pay.post("redemptions/", **again, document="X 123")
    assert listed(floor, "cash_out", "document", "flag") == [
        (600_000, "", ""),
        (400_001, "", ""),
        (400_001, "X 123", "Above the threshold"),
    ]


def test_a_players_large_cash_takes_a_document_unless_one_is_on_record(floor, strict):
    floor.open_drawer()
    known, unknown = floor.player(THRESHOLD, document="P-1"), floor.player(THRESHOLD)
    floor.cashier.post(f"players/{known.id}/deposits/", amount=1)
    path = f"players/{unknown.id}/deposits/"
    assert floor.cashier.refused(path, amount=1) == "identity_required"
    assert floor.cashier.post(path, amount=1, document="P-2")["cash_flagged"]
    assert floor.cashier.post(path, amount=1)["balance"] == THRESHOLD + 2


def test_a_guests_cash_at_a_table_is_totalled_over_the_sitting(floor):
    table = floor.live(2, stack=600_000, name="Demo table")
    table.dealer.post(table / "seats/1/add-on", amount=400_001, paid_in="cash")
    assert listed(floor, "where", "cash_in", "flag")[1:] == [
        ("Demo table", 600_000, ""),
        ("Demo table", 400_001, NO_DOCUMENT),
    ]


def test_a_reversal_takes_back_its_cash_and_its_flag(floor):
    player = floor.player(0)
    done = floor.cashier.post(f"players/{player.id}/deposits/", amount=2 * THRESHOLD)
    floor.cashier.post(f"transactions/{done['receipt']}/reversal/", reason="Mistyped.")
    floor.sign()
    assert (done["cash_flagged"], floor.report("cash_flags")["rows"]) == (True, [])
    assert listed(floor, "cash_in", "cash_out") == [(2 * THRESHOLD, 0), (-2 * THRESHOLD, 0)]


def test_a_redemption_takes_a_card_and_never_part_of_a_name(floor):
    floor.open_drawer(float_cash=500)
    player, console = floor.player(0), Console(floor.cashier)
    assert "No player has that card" in console.send("redeem/", amount="5", player="player")
    assert "Pay $5.00" in console.send("redeem/", amount="5", player=player.card)
    assert [each["player"] for each in floor.cashier.get("transactions/")["results"]] == [player.id]


@pytest.mark.parametrize(
    ("prize", "stake", "flagged"), [(60_000, 200, True), (59_999, 100, False), (60_000, 201, False)]
)
def test_a_prize_needs_a_tax_form_from_an_amount_and_a_multiple_of_its_wager(
    floor, prize, stake, flagged
):
    table = floor.live(1, "caribbean", jackpot=floor.jackpot(flush=prize, stake=stake))
    table.caribbean("2c3d4h7s9c", {1: "AhKhQh9h8h"})
    rows = floor.report("tax_forms")["rows"]
    assert [(row["wager"], row["prize"]) for row in rows] == [(stake, prize)] * flagged
    (item,) = floor.auditor.get("to-sign/")["results"]
    assert ("tax form" in item["after"]) == flagged


def test_a_win_against_the_bank_can_need_a_tax_form_too(floor, monkeypatch):
    monkeypatch.setattr(settings, "TAX_FORM_AMOUNT", 1000)
    monkeypatch.setattr(settings, "TAX_FORM_ODDS", 50)
    table = floor.live(1, "caribbean", jackpot=floor.jackpot(seed=0, share=0))
    table.caribbean("2c2d4h7s9c", {1: "AhKhQhJhTh"})
    assert [(row["wager"], row["prize"]) for row in floor.report("tax_forms")["rows"]] == [
        (30, 2010)
    ]


def test_a_guests_prize_in_cash_is_in_the_drawer_and_counts_as_large_cash(floor, strict):
    drawer = floor.open_drawer(float_cash=THRESHOLD)
    table = floor.live(1, "caribbean", jackpot=floor.jackpot(flush=NOTED))
    table.caribbean("2c3d4h7s9c", {1: "AhKhQh9h8h"})
    path = f"payouts/{floor.cashier.get('payouts/')['results'][0]['id']}/sign/"
    floor.supervisor.post(path)
    assert floor.cashier.refused(path) == "identity_required"
    floor.cashier.post(path, guest="Seat 1, red hat")
    assert floor.close_drawer(drawer, THRESHOLD - NOTED)["cash_variance"] == 0
