"""The dealer's pace at a fully tracked table, undoing, and what interrupts a hand."""

import psycopg
import pytest
from playwright.sync_api import expect

from casino.embedded.data_dir import DataDir
from tests.support.service import eventually

pytestmark = pytest.mark.slow
BLINDS = {"small_blind": 100, "big_blind": 200}
REASON = "Reason. It goes into the log, so leave out names"


def type_cards(dealer, line):
    field = dealer.page.get_by_label("Type the cards")
    field.fill(line)
    field.press("Enter")


def start(table, button):
    table.dealer.post(table / "hands", button=button)
    return table.act("deal_unseen")["hand"]


def kinds(table):
    return [event["kind"] for event in table.view()["hand"]["events"]]


def test_six_handed_holdem_raised_called_once_and_won_on_the_flop_takes_twelve_taps(dealing):
    """The worst case: seats fold before, between and after the two, and both amounts are typed."""
    dealer, table = dealing("NT", 6, BLINDS)
    start(table, 5)
    table.play_hand("fold", "pay")
    dealer.sees("Next hand: seat 6 has the button")

    def bet(label, amount, submit):
        dealer.taps += 1  # On the field.
        dealer.fill({label: amount}, submit)

    dealer.tap("Deal")
    dealer.sees("Seat 3 to act")
    dealer.look("pace-betting")
    dealer.tap("Fold to seat 4")
    dealer.sees("Seat 4 to act")
    bet("Amount to raise", "8", "Raise to")
    dealer.sees("Seat 5 to act")
    dealer.tap("Fold to seat 6")
    dealer.sees("Seat 6 to act")
    dealer.tap("Call $8", "Fold round")
    dealer.sees("Deal the board")
    dealer.look("pace-flop")
    type_cards(dealer, "K♠ 10d 2c")
    dealer.tap("Check")
    dealer.sees("Seat 6 to act")
    bet("Amount to bet", "11", "Bet")
    dealer.tap("Fold", "Confirm payment")
    dealer.sees("Next hand: seat 1 has the button")
    assert dealer.taps <= 12
    nets = {seat["seat"]: seat["net"] for seat in table.view()["hand"]["result"]["seats"]}
    assert nets == {1: -100, 2: -200, 3: 0, 4: -800, 5: 0, 6: 1100}


def test_criss_cross_for_six_that_is_checked_down_takes_seven_taps(dealing):
    dealer, table = dealing("criss-cross", 6, {"ante": 100})
    dealer.tap("Deal")
    for card in ("2c", "7d", "9h", "Js", "3c"):
        dealer.sees("Deal the board")
        type_cards(dealer, card)
        dealer.tap("Check round")
    dealer.sees("shows")
    dealer.look("pace-showdown")
    type_cards(dealer, "AsAdAhAc KsKdKh4c QsQdQh5c TsTdTh6c 8s8d8h4d 5s5d6s6d")
    dealer.tap("Confirm payment")
    eventually(lambda: max(table.stacks.values()) == 20_500)
    assert dealer.taps == 7


def test_one_tap_enters_a_pass_for_every_seat(dealing):
    dealer, _ = dealing("anaconda", 3, {"ante": 100})
    dealer.tap("Deal", "Check round")
    expect(dealer.control("All pass their cards")).to_be_visible()
    dealer.look("pace-passing")
    dealer.tap("All pass their cards")
    dealer.sees("The cards are passed")


def test_after_a_reload_one_tap_undoes_a_draw_and_the_cards_that_followed_it(dealing):
    dealer, table = dealing("draw", 3, {"blind": 100})
    dealer.tap("Deal", "Call round")
    expect(dealer.control("Draw 3")).to_be_visible()
    before = table.view()["hand"]
    dealer.tap("Draw 3")
    eventually(lambda: kinds(table)[-1] == "draw")
    dealer.page.reload()
    dealer.tap("Undo")
    eventually(lambda: table.view()["hand"] == before)


def test_a_wrong_ante_and_a_tip_are_undone_and_a_new_player_inherits_no_bet(dealing, demo):
    jackpot = demo.floor.jackpot(name="Undone", stake=100)
    dealer, table = dealing("caribbean", 2, {"min_ante": 500, "max_ante": 5000}, jackpot=jackpot)
    dealer.tap("Seat 1 $5", "$50", "Seat 1 $50", "Side bet of $1", "Deal")
    dealer.pick("Qd")
    dealer.sees("Seat 1 to act")
    dealer.tap("Undo", "Undo the deal")
    expect(dealer.control("Seat 1 + side $50")).to_be_visible()
    dealer.look("pace-undone-deal")
    dealer.tap("Seat 1 + side $50", "$25", "Deal")
    dealer.pick("Qd")
    dealer.tap("Surrender", "Surrender", "Confirm payment")
    expect(dealer.control("Seat 1 + side $25")).to_be_visible()
    assert table.view()["hand"]["result"]["seats"][0]["net"] == -2500

    table.dealer.post(table / "seats/2/tip", amount=500)
    dealer.sees("Undo the $5 tip")
    dealer.look("pace-undo-tip")
    dealer.page.get_by_role("button", name="Undo the $5 tip").click()
    eventually(lambda: table.view()["shortcuts"]["last_tip"] is None)

    dealer.tap("Seat 2 $5", "$10")
    for seat in (1, 2):
        table.dealer.post(table / f"seats/{seat}/leave")
        table.dealer.post(table / "seats", seat=seat, amount=20_000, paid_in="cash")
    for spot in ("Seat 1 No bet", "Seat 2 No bet"):
        expect(dealer.control(spot)).to_be_visible()


def test_baseball_tells_the_dealer_to_deal_the_extra_card(dealing):
    dealer, table = dealing("baseball", 3, {"ante": 100})
    table.dealer.post(table / "hands", button=3)
    dealer.sees("Up card of seat 1")
    dealer.look("pace-up-cards")
    type_cards(dealer, "Kh 4s 7d")
    dealer.sees("Deal seat 2 an extra card, face down, for 4♠")
    dealer.look("pace-extra-card")
    assert len(table.view()["hand"]["players"][1]["down"]) == 2
    dealer.tap("Extra card dealt")
    dealer.sees("to act")
    expect(dealer.control("Card exposed")).to_be_visible()


def test_rulings_and_refusals_are_in_the_dealers_words(dealing, demo):
    dealer, table = dealing("NT", 4, BLINDS)
    start(table, 4)
    dealer.tap("Card face up in the pack")
    dealer.pick("Td")
    dealer.sees("A card was found face up in the pack.")
    expect(dealer.front).not_to_contain_text("faced-aside")
    dealer.tap("Done", "Call $2")
    dealer.sees("Seat 4 to act")
    dealer.tap("Table…", "Overrule")
    expect(dealer.front).to_contain_text("Deal the next card in its place.")
    expect(dealer.front).to_contain_text("Seat 3 calls $2.")
    dealer.look("pace-overrule")

    dealer.tap("Close", "Table…", "Kill a hand")
    pin = demo.access.pins["demo-manager"]
    badge = {"Supervisor's badge": "demo-manager", "Supervisor's PIN": pin}
    dealer.fill({REASON: "Seen."} | badge, "Kill a hand")
    dealer.sees("Tick each seat whose hand is dead.")
    dealer.fill({"Seat 1": True, REASON: " "}, "Kill a hand")
    dealer.sees("Fill in the reason.")


def test_a_sign_in_that_ends_in_mid_hand_loses_nothing(dealing, demo):
    dealer, table = dealing("NT", 3, BLINDS)
    start(table, 3)
    dealer.tap("Call $2")
    dealer.sees("Seat 1 to act")
    socket_dir = str(DataDir(demo.data).socket_dir)
    change = "UPDATE audit_stafftoken SET hash = set_bit(hash, 0, 1 - get_bit(hash, 0))"
    with psycopg.connect(host=socket_dir, user="casino", autocommit=True) as database:
        database.execute(f"{change} WHERE staff_id = %s", [table.dealer.id])
        dealer.page.evaluate("document.querySelector('[aria-keyshortcuts=f]')?.click()")
        dealer.sees("Your sign-in has ended.")
        # Change it back, as other tests verify this record.
        database.execute(f"{change} WHERE staff_id = %s", [table.dealer.id])
    dealer.look("pace-signed-out")
    dealer.fill({"User name": table.dealer.username, "Password": table.dealer.password}, "Sign in")
    dealer.sees("Seat 1 to act")
    dealer.tap("Undo")
    dealer.sees("Seat 3 to act")


def test_a_called_clock_that_runs_out_folds_the_hand_and_says_so(dealing):
    dealer, table = dealing("NT", 3, BLINDS, clock_seconds=2, time_bank_seconds=0)
    start(table, 3)
    dealer.tap("Call the clock")
    dealer.sees("Seat 3 is out of time. The hand is folded: muck it.")
    dealer.sees("Seat 1 to act")
    dealer.look("pace-out-of-time")
    expect(dealer.page.get_by_role("timer")).to_have_count(0)
    dealer.tap("Call $1")
    expect(dealer.page.get_by_text("muck it")).to_have_count(0)


def test_a_badge_reader_fills_its_own_field_and_presses_nothing(dealing, demo):
    dealer, table = dealing("NT", 3, BLINDS)
    page, pins = dealer.page, demo.access.pins
    page.clock.install()

    def swipe(badge):
        """The page's clock stands still, so the keys have no pause however slow the machine is."""
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
        page.keyboard.type(f"{badge}\n")
        page.clock.resume()

    hand = start(table, 3)
    dealer.control("Call $2").focus()
    swipe("cuff-0042")
    dealer.sees("nothing here asks for one")
    page.get_by_label("Amount to raise").focus()
    swipe("000042")
    expect(page.get_by_label("Amount to raise")).to_have_value("$4")
    assert table.view()["hand"] == hand
    dealer.control("Call $2").focus()
    page.keyboard.press("c")
    dealer.sees("Seat 1 to act")

    player = demo.floor.player()
    dealer.tap_seat(5)
    amount = page.get_by_label("Amount", exact=True).input_value()
    swipe(player.card)
    expect(page.get_by_label("Player's card")).to_have_value(player.card)
    expect(page.get_by_label("Amount", exact=True)).to_have_value(amount)

    dealer.tap("Close", "Call the floor", "A dispute", "Resume play")
    dealer.fill({REASON: "Settled."})
    swipe("demo-manager")
    expect(page.get_by_label(REASON)).to_have_value("Settled.")
    expect(page.get_by_label("Supervisor's PIN")).to_be_focused()
    swipe(pins["demo-manager"])
    dealer.sees("Seat 1 to act")

    dealer.tap("Table…", "Relief")
    expect(page.get_by_label("Badge")).to_be_focused()
    page.keyboard.type("demo-relief\n")
    expect(page.get_by_label("PIN")).to_be_focused()
