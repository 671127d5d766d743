"""A card room's options, at the dealer's console and at kiosks."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.service import eventually

pytestmark = pytest.mark.slow
BLINDS = {"small_blind": 100, "big_blind": 200}
HOUSE = {"chip": 100, "straddle": "either", "run_it_twice": True, "chop": True, "bomb_ante": 500}
STACK = 20_000


def at_console(demo, visit, players, game="NT", stakes=BLINDS, house=HOUSE):
    table = demo.floor.live(players, game, STACK, stakes=stakes, house=house)
    return table, visit().sign_in(table.dealer.username, table.dealer.password)


def fold_round(table, button):
    """Play a live hand that all fold to the big blind."""
    table.dealer.post(table / "hands", button=button)
    table.play_hand("deal_unseen", "fold", "pay")


def at_kiosks(demo, visit):
    """Seat three players at a paused table. Return it, and each seat's kiosk."""
    table = demo.floor.table("NT", stakes=BLINDS, house=HOUSE, clock_seconds=120)
    demo.floor.supervisor.post(table / "pause")
    kiosks = {}
    for seat in (1, 2, 3):
        player = demo.floor.player(STACK)
        player.post(table / "seats", seat=seat, amount=STACK)
        kiosks[seat] = visit().at_kiosk(player.token)
    return table, kiosks


def deal_one_hand(table):
    """Deal a hand, and no more. Return its small blind, big blind and button."""
    table.floor.supervisor.post(table / "open")
    hand = eventually(lambda: table.view()["hand"])
    table.floor.supervisor.post(table / "pause")
    return [player["seat"] for player in hand["players"]]


def test_a_dealer_enters_a_straddled_hand_that_is_run_twice(demo, visit):
    table, dealer = at_console(demo, visit, 4)
    fold_round(table, button=3)
    dealer.tap("Seat 4 straddles $4", "Seat 3 straddles $4")  # The second takes the first's place.
    expect(dealer.page.locator("[aria-pressed=true]")).to_have_text("Seat 3 straddles $4")
    expect(dealer.page.get_by_role("button", name="straddles")).to_have_count(2)
    dealer.look("dealer-straddle")
    dealer.tap("Deal")
    dealer.sees("Straddled by seat 3")
    dealer.sees("Seat 4 to act")
    dealer.fill({"Amount to raise": "10.50"}, "Raise to")
    dealer.sees("The smallest chip here is $1. Make it $10 or $11.")
    dealer.tap("Fold", "All in $201", "Fold", "Call $196, all in", "Run it twice")
    for board, cards in (("first", "2c7d9hJs3s"), ("second", "Kh8d4c5sTd")):
        dealer.sees(f"Deal the {board} board")
        dealer.page.keyboard.type(cards)
    dealer.sees("Seat 1 shows")
    expect(dealer.page.locator("button[data-key=Kh]")).to_be_disabled()
    dealer.page.keyboard.type("AsAdKsKd")
    dealer.sees("First board: Seat 1 wins the main pot with a pair of aces")
    dealer.sees("Second board: Seat 3 wins the main pot with three kings")
    expect(dealer.page.locator(".boards .card:not(.blank)")).to_have_count(10)
    dealer.look("dealer-two-boards")
    dealer.tap("Confirm payment")
    eventually(lambda: table.stacks == {1: 20_200, 2: 19_800, 3: 20_100, 4: 19_900})


def test_kiosks_play_a_straddled_hand_and_agree_to_run_it_twice(demo, visit):
    table, kiosks = at_kiosks(demo, visit)
    kiosks[1].tap("Straddle $4", "Cancel straddle")
    for kiosk in kiosks.values():  # The first button is drawn by lot.
        kiosk.tap("Straddle $4")
        kiosk.sees("You straddle $4 once, when you are next under the gun or on the button")
    small, big, button = deal_one_hand(table)
    kiosks[small].sees(f"Straddled by seat {button}")
    kiosks[small].tap("Fold")
    kiosks[big].tap("All in $200", "Raise to")
    kiosks[button].tap("Call $196, all in")
    kiosks[big].sees("If you do not answer in time, it is run once")
    expect(kiosks[big].page.locator(".dock [role=timer]")).to_be_visible()
    kiosks[big].look("kiosk-run-twice")
    kiosks[small].sees(f"Waiting for seats {min(big, button)} and {max(big, button)} to say")
    kiosks[big].tap("Run it twice")
    kiosks[small].sees(f"Waiting for seat {button} to say whether to run it twice")
    kiosks[button].tap("Run it twice")
    kiosks[small].sees(re.compile("Second board: (Seat|You)"))
    for board in ("first", "second"):
        expect(kiosks[small].page.get_by_text(f"The {board} board:")).to_have_count(3)
    kiosks[big].look("kiosk-two-boards")

    hand = table.view()["hand"]
    assert [pot["amount"] for pot in hand["result"]["pots"]] == [20_100, 20_000]
    expected = {small: 19_900, big: 0, button: 0}
    for pot in hand["result"]["pots"]:
        for winner in pot["winners"]:
            expected[winner["seat"]] += winner["amount"]
    assert table.stacks == expected

    eventually(
        lambda: demo.floor.auditor.get(f"players/{table.seat(big)['player']}/hands/")["results"]
    )
    kiosks[big].tap("Past hands")
    kiosks[big].sees("Your past hands")
    kiosks[big].tap(f"Hand {hand['number']}")
    expect(kiosks[big].page.locator("dialog .boards .card:not(.blank)")).to_have_count(10)
    kiosks[big].look("kiosk-past-two-boards")


def test_kiosks_chop_and_then_one_sits_out_a_bomb_pot(demo, visit):
    table, kiosks = at_kiosks(demo, visit)
    small, big, button = deal_one_hand(table)
    kiosks[button].tap("Fold")
    kiosks[small].tap("Offer a chop")
    kiosks[small].sees(f"Waiting for seat {big} to say whether to chop")
    kiosks[big].tap("Chop")
    kiosks[button].sees("The blinds are chopped")
    assert set(table.stacks.values()) == {STACK}

    kiosks[1].tap("Rules")
    kiosks[1].sees("You may straddle under the gun or on the button")
    kiosks[1].look("kiosk-rules")
    kiosks[1].tap("Close", "Ask for a bomb pot", "Ask the table")
    kiosks[2].sees("The next hand is a bomb pot, with an ante of $5")
    demo.floor.supervisor.post(table / "open")
    kiosks[1].tap("Play, and ante $5")
    kiosks[2].sees("Agrees")
    kiosks[2].look("kiosk-bomb-pot")
    kiosks[2].tap("Sit this one out")
    kiosks[3].tap("Play, and ante $5")
    kiosks[2].sees("Bomb pot $10")
    demo.floor.supervisor.post(table / "pause")
    assert table.stacks == {1: 19_500, 2: STACK, 3: 19_500}


def test_a_dealer_turns_down_a_bomb_pot_chops_and_deals_one_that_a_player_sits_out(demo, visit):
    table, dealer = at_console(demo, visit, 3)
    dealer.tap("Table…", "Bomb pot next hand")
    dealer.sees("The next hand is a bomb pot")
    dealer.look("dealer-bomb-pot-due")
    dealer.tap("No bomb pot: deal", "Fold", "Chop the blinds")
    dealer.sees("Give back the blinds")
    dealer.look("dealer-chop")
    dealer.tap("Confirm payment", "Bomb pot…")
    assert set(table.stacks.values()) == {STACK}
    dealer.fill({"Seat 2 sits out": True})
    dealer.look("dealer-bomb-pot")
    dealer.tap("Deal the bomb pot")
    dealer.sees("Deal the board")
    dealer.sees("Sits this one out")
    assert table.stacks == {1: 19_500, 2: STACK, 3: 19_500}


def test_all_in_over_a_lone_all_in_is_a_call_and_the_beaten_hand_is_mucked(demo, visit):
    table, dealer = at_console(demo, visit, 2)
    table.dealer.post(table / "seats/1/add-on", amount=5000, paid_in="cash")
    table.dealer.post(table / "hands", button=2)
    table.act("deal_unseen")
    table.act("raise", amount=STACK)
    dealer.tap("All in: a call of $198")
    dealer.sees("Deal the board")
    dealer.page.keyboard.press("Enter")
    dealer.page.keyboard.type("2c7d9hJs3sAsAd")
    dealer.sees("Seat 1 shows")
    dealer.tap("Muck", "Confirm payment")
    eventually(lambda: table.stacks == {1: 5000, 2: 40_000})


def test_a_kill_pot_says_who_posts_and_the_limits(demo, visit):
    table, dealer = at_console(demo, visit, 3, "FT", house={"kill": "full"})
    for _ in range(2):
        fold_round(table, button=1)
    dealer.sees("Kill pot next: seat 3 posts $4, and the limits are $4 / $8.")
    dealer.tap("Deal")
    expect(dealer.page.get_by_role("button", name=re.compile(r"Raise to \$8"))).to_be_visible()
    dealer.look("dealer-kill")


def test_a_player_who_folds_still_sees_their_own_cards_and_nobody_elses(demo, visit):
    table, kiosks = at_kiosks(demo, visit)
    small, big, button = deal_one_hand(table)
    kiosks[button].tap("Fold")
    kiosks[small].tap("Offer a chop")
    kiosks[big].tap("Play the hand")
    kiosks[small].sees("The big blind did not agree to chop")
    kiosks[small].look("kiosk-no-chop")
    kiosks[small].tap("Fold")
    kiosks[small].sees(f"Seat {big} wins")
    page = kiosks[small].page
    faces = ".seat .card:not(.back):visible"
    expect(page.locator(faces)).to_have_count(2)
    expect(page.locator(".seat.own .card:not(.back):visible")).to_have_count(2)
    kiosks[small].look("kiosk-folded")

    player = table.seat(small)["player"]
    (hand,) = eventually(lambda: demo.floor.auditor.get(f"players/{player}/hands/")["results"])
    kiosks[small].tap("Past hands")
    kiosks[small].sees("Your past hands")
    kiosks[small].tap(f"Hand {hand['hand']}")
    expect(page.locator(f"dialog {faces}")).to_have_count(2)
    page.get_by_text("Every move").click()
    expect(page.locator("dialog").get_by_text("Your cards:")).to_have_count(1)

    kiosks[small].tap("Close", "Leave")
    eventually(lambda: small not in table.stacks)
    newcomer = demo.floor.player(STACK + 5000)
    newcomer.post(table / "seats", seat=small, amount=STACK)
    next_occupant = visit().at_kiosk(newcomer.token)
    next_occupant.sees(f"{small} · You")
    expect(next_occupant.page.get_by_text(f"Seat {small} folds")).to_have_count(0)
    expect(next_occupant.page.locator(faces)).to_have_count(0)
    expect(next_occupant.page.get_by_text("Your cards:")).to_have_count(0)
    next_occupant.tap("Add chips")
    next_occupant.sees("From $1 to $50. Your account has $50.")


def test_players_are_told_when_a_hand_is_run_only_once(demo, visit):
    table, kiosks = at_kiosks(demo, visit)
    small, big, button = deal_one_hand(table)
    kiosks[button].tap("All in $200", "Raise to")
    kiosks[small].tap("Fold")
    kiosks[big].tap("Call $198, all in")
    kiosks[button].tap("Run it twice")
    kiosks[big].tap("Run it once")
    kiosks[button].sees("Not all agreed, so it is run once")


def test_a_dealer_is_told_when_a_straddle_will_be_posted_and_where_the_button_goes(demo, visit):
    table, dealer = at_console(demo, visit, 5, house=HOUSE | {"straddle": "under_the_gun"})
    waits = "Seat 1 asked to straddle. It is posted only when the seat is next under the gun."
    table.dealer.post(table / "seats/1/straddle", straddles=True)
    dealer.sees("The button is drawn by lot")
    dealer.sees(waits)
    dealer.look("dealer-first-straddle")
    fold_round(table, button=1)
    dealer.sees("Next hand: seat 2 has the button")
    expect(dealer.page.locator("[data-seat='2'] .marker")).to_be_visible()
    dealer.sees(waits)
    expect(dealer.page.get_by_role("button", name="Seat 1 straddles")).to_have_count(0)
    dealer.look("dealer-straddle-waits")
    fold_round(table, button=2)
    expect(dealer.page.locator("[aria-pressed=true]")).to_have_text("Seat 1 straddles $4")
    dealer.tap("Deal")
    dealer.sees("Straddled by seat 1")
