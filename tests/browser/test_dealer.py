import re

import pytest
from playwright.sync_api import expect

from tests.support.floor import PIN
from tests.support.service import eventually

pytestmark = pytest.mark.slow
BLINDS = {"small_blind": 100, "big_blind": 200}


def test_a_seven_seat_caribbean_round_takes_at_most_twenty_taps(visit, demo):
    dealer = visit().enter_as("Dealer")
    expect(dealer.page.get_by_role("heading", name="Antes")).to_be_visible()
    dealer.tap("Deal")
    dealer.sees("Up card of the bank")
    dealer.pick("Qd")
    for seat in range(1, 8):
        dealer.sees(f"Seat {seat} to act")
        dealer.tap("Surrender" if seat in (2, 5) else "Call $10")
    dealer.sees("The bank shows")
    expect(dealer.page.locator("button[data-key=Qd]")).to_be_disabled()
    dealer.pick("9s 7h 4c")
    dealer.look("dealer-caribbean")
    dealer.pick("2d")
    dealer.sees("The bank does not qualify")
    dealer.look("dealer-caribbean-payment")
    dealer.tap("Confirm payment")
    expect(dealer.page.get_by_role("heading", name="Antes")).to_be_visible()
    assert dealer.taps <= 20
    view = demo.floor.auditor.get(f"tables/{demo.access.tables['Demo live Caribbean Poker']}/")
    nets = [seat["net"] for seat in view["hand"]["result"]["seats"]]
    assert (view["hand"]["status"], nets) == ("settled", [500, -500, 500, 500, -500, 500, 500])

    dealer.tap("Seat 3 $5", "$25", "Seat 4 $5", "No bet")
    dealer.look("dealer-antes")
    dealer.tap("Deal")
    dealer.sees("Seat 3 antes $25")
    expect(dealer.page.get_by_text("Seat 4 antes")).to_have_count(0)


def test_a_round_repeats_who_sat_it_out_and_who_made_the_side_bet(dealing, demo):
    jackpot = demo.floor.jackpot(name="Again", stake=100)
    stakes = {"min_ante": 500, "max_ante": 5000}
    dealer, _ = dealing("caribbean", 2, stakes, jackpot=jackpot)
    dealer.tap("Seat 2 $5", "No bet", "Seat 1 $5", "Side bet of $1", "Deal")
    dealer.pick("Qd")
    dealer.tap("Surrender", "Confirm payment")
    expect(dealer.page.get_by_role("heading", name="Antes")).to_be_visible()
    dealer.page.reload()
    for spot in ("Seat 1 + side $5", "Seat 2 No bet"):
        expect(dealer.page.get_by_role("button", name=spot)).to_be_visible()


def test_keys_typed_in_a_report_stay_in_it_and_a_bet_out_of_turn_can_be_previewed(dealing):
    dealer, table = dealing("NT", 4, BLINDS)
    dealer.tap_seat(1)
    dealer.tap("Deal, with the button here", "Out of turn")
    dealer.page.get_by_label("Show me the ruling").check()
    dealer.tap("Seat 1", "Raise to…")
    dealer.fill({"Raise to": "10"}, "Report")
    dealer.sees("The ruling would be")
    assert table.view()["hand"]["rulings"] == []

    dealer.page.reload()
    dealer.tap("Card exposed", "Seat 4")
    dealer.sees("Which?")
    dealer.page.keyboard.type("kc")
    dealer.tap("Done")
    hand = table.view()["hand"]
    assert (len(hand["rulings"]), hand["pot"]) == (1, 300)


def test_cards_typed_faster_than_the_network_all_land_in_order(dealing):
    dealer, table = dealing("F7S", 4, {"ante": 25, "bring_in": 50})
    dealer.tap_seat(4)
    dealer.tap("Deal, with the button here")
    dealer.sees("Up card of seat 1")
    dealer.page.evaluate(
        """() => {
          const [send, wait] = [fetch, () => new Promise((go) => setTimeout(go, 300))];
          window.fetch = (...call) => wait().then(() => send(...call));
        }"""
    )
    dealer.page.keyboard.type("askh9d2h")
    dealer.sees("Seat 4 to act")
    shown = [player["up"] for player in table.view()["hand"]["players"]]
    assert shown == [["As"], ["Kh"], ["9d"], ["2h"]]


def test_a_draw_hand_with_a_misdeal(dealing):
    dealer, table = dealing("draw", 3, {"blind": 100})
    dealer.tap_seat(3)
    dealer.tap("Deal, with the button here")
    dealer.sees("Seat 2 to act")
    dealer.taps = 0
    dealer.tap("Wrong card count", "Seat 2", "6 cards")
    dealer.sees("The hand is void. Give back $1.00 to seat 1.")
    assert dealer.taps == 3
    dealer.look("dealer-ruling")
    dealer.tap("Done", "Chips returned")
    eventually(lambda: set(table.stacks.values()) == {20_000})

    dealer.tap("Deal again")
    dealer.sees("Seat 2 to act")
    dealer.tap("Card exposed", "Seat 3")
    dealer.pick("Ks")
    dealer.sees("Seat 3 keeps K♠")
    dealer.tap("Done", "Call $2", "Fold")
    dealer.sees("Seat 1 to act")
    dealer.tap("Undo")
    dealer.sees("Seat 3 to act")
    dealer.tap("Call $2", "Fold", "Draw 3", "Draw 1", "Undo", "Stand pat", "Check")
    dealer.sees("Seat 3 to act")
    dealer.look("dealer-betting")
    dealer.fill({"Amount to bet": "$4.5"}, "Bet")
    dealer.tap("Call $4.50")
    for title, typed in (("Seat 3 shows", "kskhkd10c2d"), ("Seat 2 shows", "ASAH9c8c3d")):
        dealer.sees(title)
        dealer.page.keyboard.type(typed)
    dealer.sees("three kings")
    dealer.look("dealer-showdown")
    dealer.tap("Confirm payment")
    dealer.sees("Deal")
    eventually(lambda: table.stacks == {1: 19_900, 2: 19_350, 3: 20_750})


def test_a_supervisor_countersigns_and_a_relief_takes_over_in_mid_hand(dealing, demo, visit):
    dealer, table = dealing("NT", 4, BLINDS)
    pins, supervisor = demo.access.pins, visit().enter_as("Supervisor")
    dealer.tap("Deal", "Call $2", "Call the floor", "A dispute")
    dealer.sees("The floor has been called")
    supervisor.sees("Floor called")
    supervisor.look("floor")
    hand = table.view()["hand"]

    dealer.tap("Resume play")
    reason = "Reason. It goes into the log, so leave out names"
    signature = {reason: "Settled.", "Supervisor's badge": "demo-manager"}
    dealer.fill(signature | {"Supervisor's PIN": "000000"}, "Resume play")
    dealer.sees("The badge or the PIN is wrong")
    dealer.look("dealer-countersign")
    dealer.fill({"Supervisor's PIN": pins["demo-manager"]}, "Resume play")
    dealer.sees("to act")

    dealer.tap("Table…", "Relief")
    dealer.fill({"Badge": "demo-relief", "PIN": pins["demo-relief"]}, "Take over")
    dealer.sees("to act")
    expect(dealer.page.locator(".who")).to_contain_text("demo-relief")
    assert table.view()["hand"] == hand
    dealer.tap("Fold", "Table…", "Sign off")
    dealer.sees("No dealer is signed on")


def test_a_double_tap_acts_once_and_a_lost_connection_mends_itself(dealing):
    dealer, table = dealing("NT", 6, BLINDS)
    dealer.tap("Deal")
    dealer.control("Call $2").dblclick(delay=60)
    dealer.sees("calls $2")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    dealer.page.route("**/actions/", lose_the_answer, times=1)
    dealer.tap("Call $2")
    dealer.sees("The connection is lost")
    expect(dealer.page.locator("#connection")).to_be_hidden()
    assert [event["kind"] for event in table.view()["hand"]["events"]].count("call") == 2

    dealer.page.route("**/events/", lambda route: route.abort())
    dealer.page.reload()
    dealer.sees("The connection is lost")
    table.act("fold")
    dealer.page.unroute("**/events/")
    dealer.sees("folds")
    expect(dealer.page.locator("#connection")).to_be_hidden()


def test_the_dealer_seats_a_player_whose_name_stays_text(dealing, demo):
    name = '<img src=x onerror="alert(1)">'
    player = demo.floor.cashier.post("players/", name=name, pin="1234")
    demo.floor.cashier.post(f"players/{player['id']}/deposits/", amount=200_000)
    dealer, table = dealing("F7S", 6, {"ante": 25, "bring_in": 100}, name="<b>Stud</b>")
    dealer.tap_seat(7)
    card = "Player's card. Leave it empty for a guest"
    dealer.fill({"Amount": "10,00", "Paid in": "The player's account", card: player["card"]})
    dealer.fill({"The player's PIN": "1234"}, "Seat them")
    dealer.sees("Type an amount such as")
    dealer.fill({"Amount": "$1,000"}, "Seat them")
    dealer.sees(f"7 · {name}")
    assert table.stacks[7] == 100_000

    dealer.tap("Deal")
    for card in ("As", "Kh", "9d", "2c", "7s", "Jh", "Td"):
        dealer.sees("Up card of seat")
        dealer.pick(card)
    dealer.tap("Bring in $1", "Call the clock")
    expect(dealer.page.get_by_role("timer")).to_have_text(re.compile(r"\d+"))
    dealer.look("dealer-stud")


def test_split_openers_can_be_proved_with_a_card_of_the_shown_hand(dealing):
    dealer, table = dealing("jackpot", 2, {"ante": 100})
    table.dealer.post(table / "hands", button=2)
    table.act("deal_unseen")
    table.act("bet", amount=200)
    table.act("call")
    table.act("discard", cards="??")
    for _ in range(4):
        offered = [choice["action"] for choice in table.turn["actions"]]
        table.act(next(each for each in ("deal_unseen", "stand_pat", "check") if each in offered))
    table.act("show", seat=1, cards="Jh9h7h4h2h")
    dealer.sees("Seat 1 shows openers")
    dealer.pick("Js Jh")
    dealer.tap("That is all")
    dealer.sees("Seat 2 shows")
    dealer.pick("As Ad 3c 5c 8d")
    dealer.sees("Seat 1 wins")


def test_an_exposed_card_that_was_passed_can_be_turned_up_by_its_new_holder(dealing):
    dealer, table = dealing("anaconda", 2, {"ante": 100}, house={"rulebook": "classic"})
    hand = table.dealer.post(table / "hands", button=1)["hand"]["number"]
    table.act("deal_unseen")
    table.dealer.post(table / "reports", hand=hand, kind="exposed", seat=1, cards="Ks")
    while (choice := table.turn["actions"][0])["action"] != "turn_up":
        if choice["cards"]:
            table.act(choice["action"], cards="??" * choice["cards"])
        else:
            table.act("check")
    dealer.sees("Seat 2 turns")
    expect(dealer.page.locator("button[data-key=Ks]")).to_be_enabled()


def test_the_shoes_reading_is_offered_only_for_a_hand_that_drew_nothing(demo, dealing):
    dealer, table = dealing("N2L1D", 2, BLINDS)
    shoe = demo.floor.device(kind="shoe", table=table.id)

    def deal(seat, cards):
        shoe.post(table / "actions", turn=table.turn["id"], action="deal", seat=seat, cards=cards)

    table.dealer.post(table / "hands", button=2)
    deal(1, "7c5d4h3s2c")
    deal(2, "8c6d4s3hKd")
    for action in ("call", "check", "stand_pat"):
        table.act(action)
    table.act("discard", cards="??")
    deal(2, "2d")
    table.act("check")
    table.act("check")
    dealer.page.reload()
    dealer.sees("Seat 1 shows")
    dealer.tap("As the shoe read")
    dealer.sees("Seat 2 shows")
    expect(dealer.control("As the shoe read")).to_have_count(0)
    assert table.view()["hand"]["players"][0]["up"] == ["7c", "5d", "4h", "3s", "2c"]


def test_dealing_from_a_seat_asks_for_the_buttons_choice(dealing):
    omaha = {"game": "PO", "stakes": BLINDS}
    dealer, table = dealing("NT", 3, BLINDS, more_games=[omaha], mix="choice")
    dealer.tap_seat(2)
    dealer.tap("Deal, with the button here")
    dealer.fill({"Game": "Pot-limit Omaha"}, "Deal")
    dealer.sees("to act")
    hand = table.view()["hand"]
    assert (hand["game"], hand["button"]) == ("PO", 2)


def test_a_player_gives_their_pin_later_and_a_supervisor_signs_for_their_chips(dealing, demo):
    dealer, table = dealing("NT", 1, BLINDS)
    player = demo.floor.player()
    dealer.tap_seat(2)
    dealer.fill({"Amount": "90", "Player's card. Leave it empty for a guest": player.card})
    dealer.look("dealer-seating")
    dealer.fill({}, "Seat them")
    dealer.sees("2 · Demo player")
    dealer.tap_seat(2)
    dealer.tap("Take the player's PIN")
    dealer.fill({"The player's PIN": PIN}, "Confirm")
    expect(dealer.page.locator("dialog")).to_have_count(0)
    assert table.view(player)["your_seat"] == 2

    dealer.tap_seat(2)
    dealer.tap("Cash out")
    dealer.sees("Whatever is handed in is held until a supervisor signs.")
    dealer.look("dealer-hand-in")
    dealer.fill({}, "Cash out")
    dealer.sees("$90 is not in the account yet.")
    dealer.look("dealer-held")
    dealer.tap("A supervisor signs here")
    dealer.sees("The dealer took in $90.00.")
    dealer.look("dealer-held-badge")
    dealer.fill({"Badge": "demo-manager", "PIN": demo.access.pins["demo-manager"]}, "Sign")
    dealer.sees("$90.00 is now in the player's account.")
    assert player.balance == 10_000
