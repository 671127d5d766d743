import pytest
from playwright.sync_api import expect

from tests.support.service import eventually
from tests.support.touch import Finger

pytestmark = pytest.mark.slow
STAKES = {"min_ante": 500, "max_ante": 10_000}
CHIP = {"chip": 100}


def test_a_dealer_takes_and_pays_pair_plus(dealing, demo, visit):
    dealer, table = dealing("three-card", 7, STAKES, house=CHIP)
    dealer.sees("Pair Plus")
    dealer.tap("Seat 1 Pair Plus No bet")
    dealer.fill({"Another amount, $1 to $100": "101"}, "Set")
    dealer.sees("Pair Plus is from $1 to $100.")
    dealer.tap("$10", "Seat 2 Pair Plus No bet", "$5", "Seat 3 Pair Plus No bet", "$5")
    expect(dealer.control("Seat 3 Pair Plus $5")).to_be_visible()
    dealer.look("three-card-dealer-antes")
    dealer.tap("Deal")
    dealer.sees("Seat 1 to act")
    dealer.sees("Seat 1 bets Pair Plus for $10")
    dealer.tap("Play to seat 3")
    dealer.sees("Seat 3 to act")
    dealer.tap("Fold")
    dealer.sees("Seat 4 to act")
    dealer.tap("Play round")
    dealer.sees("The bank shows")
    line = dealer.page.locator(".dock input").first
    line.fill("Qh8s4c Ac2d3h Jc9d5h 9s7s2s Qc8d4h 6c6dTh KdTc3s")
    line.press("Enter")
    dealer.sees("Pair Plus: +$60")
    dealer.look("three-card-dealer-payment")
    dealer.tap("Confirm payment")
    expect(dealer.control("Seat 1 Pair Plus $10")).to_be_visible()
    hand = table.view()["hand"]
    nets = [seat["net"] for seat in hand["result"]["seats"]]
    assert (hand["status"], nets) == ("settled", [7500, -1500, -1000, 1000, 0, 1000, 1000])


def test_a_player_bets_pair_plus_at_a_kiosk_and_checks_the_hand(demo, visit):
    table = demo.floor.table("three-card", stakes=STAKES, house=CHIP, clock_seconds=120)
    player = demo.floor.player(50_000)
    player.post(table / "seats", seat=1, amount=20_000)
    kiosk = visit().at_kiosk(player.token)
    kiosk.sees("Place your ante")
    kiosk.tap("Pay table")
    kiosk.sees("40 to 1")
    kiosk.tap("Close")
    expect(kiosk.page.locator("dialog[open]")).to_have_count(0)
    kiosk.tap("Pair Plus: $25")
    expect(Finger(kiosk).type("Amount on Pair Plus", "10")).to_have_value("10")
    kiosk.look("three-card-kiosk-ante")
    kiosk.tap("Ante")
    kiosk.sees("Fold, and you lose the $15 that you have put in.")
    kiosk.look("three-card-kiosk-turn")
    kiosk.tap("Play $5")
    kiosk.sees("Place your ante")
    hand = table.view()["hand"]
    assert hand["players"][0]["side_stakes"] == {"pair_plus": 1000}
    assert table.stacks == {1: 20_000 + hand["result"]["seats"][0]["net"]}
    expect(kiosk.page.get_by_label("Amount on Pair Plus")).to_have_value("")

    eventually(lambda: player.get(f"players/{player.id}/hands/")["results"])
    kiosk.tap("Past hands")
    kiosk.sees("Your past hands")
    kiosk.tap(f"Hand {hand['number']}")
    kiosk.sees("Every move")
    kiosk.look("three-card-kiosk-past-hand")
    kiosk.tap("Check this hand")
    kiosk.sees("This hand passes the check.")
