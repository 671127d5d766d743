"""A stranger at a kiosk, by touch alone. Each screen on the way is checked against WCAG 2.2 AA."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_paying import _COVERED_CARDS
from tests.support.floor import PIN
from tests.support.touch import Finger
from tests.support.wild_cards import wild_card_face_up

pytestmark = pytest.mark.slow
ANTE = {"stakes": {"ante": 100}}
# Each home game's set-up, and something that its player must be told.
HOME_GAMES = {
    "draw": ({"stakes": {"blind": 100}}, "Call to stay in for the draw: it costs $"),
    "jackpot": (ANTE, "If all check, the $2 is carried"),
    "anaconda": (ANTE, "Tap the 3 cards that you want least, for seat 2"),
    "baseball": (ANTE, "3s and 9s are wild"),
    "football": (ANTE, "4s and 6s are wild"),
    "criss-cross": (ANTE, "The middle card is turned last"),
    "chinese": ({"stakes": {}, "house": {"point": 100}}, "wins a point, worth $1"),
    "guts": (ANTE, "If you are in and lose, you pay $2"),
}
QUIET_ANSWERS = ("check", "call", "match", "in", "stand_pat", "pass", "set")


def sign_in(finger, player):
    finger.type("Card number", player.card)
    finger.type("PIN", PIN)
    finger.check("sign-in")
    finger.tap("Sign in")
    finger.sees("Choose a table")


def answer_by_api(table, opponent, view, turn):
    offered = {choice["action"] for choice in turn["actions"]}
    action = next(each for each in QUIET_ANSWERS if each in offered)
    cards = view["decision"]["default_cards"]
    return opponent.post(table / "actions", turn=turn["id"], action=action, cards=cards)


def set_rows(finger):
    """Set the suggested hand with its back and middle swapped, be warned, and think again."""
    dock = finger.dock
    finger.tap("Suggest")
    finger.sees("Back: ")
    rows = dock.locator(".set-rows .card").evaluate_all("all => all.map(one => one.dataset.key)")
    for card in rows[:5] * 2:  # Taken out and put back, they follow the middle five.
        dock.locator(f"button[data-key='{card}']").tap()
    finger.sees("Foul: your middle beats your back. You would lose every row, and pay about $4")
    expect(finger.visitor.control("Set")).to_have_count(0)
    finger.check("foul")
    finger.tap("Suggest", "Set")


def answer_by_touch(finger, game):
    """Take the turn that is on the screen. Return the words that came with it."""
    dock = finger.dock
    words = dock.inner_text()
    if game == "chinese":
        finger.check("rows")
        set_rows(finger)
    elif dock.locator(".held button").count():
        count = re.search(r"\d", dock.locator("h2").inner_text())
        for place in range(int(count[0]) if count else 2):
            dock.locator(".held button").nth(place).tap()
        chooser = dock.locator(".primary").inner_text()
        finger.check(chooser.lower())
        finger.tap(chooser)
    else:
        finger.check(game)
        dock.locator(".moves .primary").tap()
    return words


def play_hand(finger, table, opponent, game):
    """Play one hand to its end. Return its last view, and all that the player was asked."""
    asked = []
    view = table.view(opponent)
    while not view["last_hand"]:
        turn = view["turns"][-1]
        if turn["actions"]:
            view = answer_by_api(table, opponent, view, turn)
            continue
        expect(finger.dock).to_have_attribute("data-turn", turn["id"])
        asked.append(answer_by_touch(finger, game))
        expect(finger.dock).not_to_have_attribute("data-turn", turn["id"])
        view = table.view(opponent)
    return view, " ".join(asked)


def check_wild_cards(finger, hand):
    shown = [card for player in hand["players"] for card in player["up"]] + hand["board"]
    wild = [card for card in shown if card[0] in hand["wild_ranks"]]
    expect(finger.page.locator(".felt .card.wild")).to_have_count(len(wild))
    expect(finger.page.locator(".cross .card")).to_have_count(len(hand["board_places"]))


@pytest.mark.long
def test_a_player_plays_each_home_game_and_the_next_sees_nothing_of_them(demo, visit):
    floor = demo.floor
    first, second, opponent = (floor.player(500_000) for _ in range(3))
    visitor = visit().at_kiosk(floor.device().token)
    finger = Finger(visitor)
    tables = {}
    for game, (setup, _) in HOME_GAMES.items():
        tables[game] = table = floor.table(game, clock_seconds=120, name=f"Home {game}", **setup)
        opponent.post(table / "seats", seat=2, amount=20_000)
        opponent.post(table / "seats/2/sit-out")
    sign_in(finger, first)
    finger.check("lobby")

    for game, table in tables.items():
        finger.open_table(table)
        finger.tap("Sit down")
        finger.type("Amount", "150")
        finger.check("buy-in")
        finger.tap("Sit down")
        finger.sees("The game needs 1 more player")
        finger.check("waiting")
        opponent.post(table / "seats/2/come-back")
        floor.supervisor.post(table / "pause")  # The hand that has begun is the only one.
        view, asked = play_hand(finger, table, opponent, game)
        assert HOME_GAMES[game][1] in asked
        finger.sees("The staff have stopped the deal")
        check_wild_cards(finger, view["hand"])
        finger.check(f"{game}-result")
        finger.tap("Leave")
        finger.is_offered("Sit down")
        finger.tap("Tables")

    finger.tap("Past hands")
    finger.sees("Your past hands")
    finger.check("past-hands")
    finger.tap(f"Hand {view['last_hand']}")
    finger.is_offered("Check this hand")
    finger.check("past-hand")
    finger.tap("Check this hand")
    finger.sees("This hand passes the check")
    finger.check("receipt")
    name = floor.cashier.get(f"players/{first.id}/")["name"]
    finger.tap("Close", "Sign out")

    finger.sees("Card number")
    for label in ("Card number", "PIN"):
        expect(finger.page.get_by_label(label, exact=True)).to_have_value("")
    opponent.post(table / "seats/2/sit-out")
    floor.supervisor.post(table / "open")
    sign_in(finger, second)
    finger.tap("Past hands")
    finger.sees("None yet")
    finger.tap("Close")
    finger.open_table(table)
    finger.tap("Sit down")
    finger.sees("Buy in")
    finger.tap("Sit down")
    finger.sees("1 · You")
    expect(finger.page.locator(".seat.own .card")).to_have_count(0)
    expect(finger.dock).not_to_contain_text(re.compile(r"You (win|lose|must)|to you\b"))
    expect(finger.page.locator(".last-hand")).to_have_count(0)
    assert not re.search(rf"{name}\b", finger.page.content())


def test_a_kiosk_is_enrolled_and_its_player_changes_their_pin_and_excludes_themselves(demo, visit):
    floor = demo.floor
    code = floor.supervisor.post("devices/", name="Kiosk with no keyboard")["code"]
    player = floor.player()
    finger = Finger(visit())
    finger.page.goto("/kiosk/")
    finger.type("Enrolment code", code.lower())
    finger.check("enrolment")
    finger.tap("Enrol this kiosk")

    finger.sees("Card number")
    finger.page.keyboard.type(f"{player.card}\n")  # A card reader.
    expect(finger.page.get_by_label("PIN", exact=True)).to_be_focused()
    finger.type("PIN", PIN + "9")
    finger.press("Delete")
    finger.tap("Sign in", "PIN")
    finger.sees("Change your PIN")
    for label, pin in {"Present PIN": PIN, "New PIN": "5831", "New PIN again": "5831"}.items():
        finger.type(label, pin)
    finger.check("pin")
    finger.tap("Change it")
    finger.sees("Your PIN is changed")

    finger.tap("Close", "Limits")
    finger.sees("Your limits")
    finger.check("limits")
    finger.tap("Exclude yourself")
    finger.check("exclusion-periods")
    finger.tap("A week")
    finger.sees("Nobody can undo or shorten it")
    expect(finger.visitor.control("Exclude me")).to_be_disabled()
    finger.check("exclusion")
    finger.tap("Do not exclude me", "Limits", "Exclude yourself", "A week")
    assert floor.cashier.get(f"players/{player.id}/")["excluded_until"] is None
    finger.page.get_by_text("I understand").tap()
    finger.tap("Exclude me")
    finger.sees("You have excluded yourself until")
    finger.check("excluded")

    # The check can fail.
    finger.page.evaluate("document.body.append(document.createElement('button'))")
    assert [rule for rule, *_ in finger.violations()] == ["button-name"]


def test_a_short_stack_is_told_the_way_out_and_a_held_seat_is_announced_everywhere(demo, visit):
    floor = demo.floor
    stakes = {"min_ante": 500, "max_ante": 5000}
    table = floor.table("caribbean", stakes=stakes, clock_seconds=120, name="Short stack")
    full = floor.electronic(
        2, stakes={"small_blind": 3, "big_blind": 6}, seat_count=2, clock_seconds=120
    )
    player = floor.player(50_000)
    player.post(table / "seats", seat=1, amount=1700)
    player.post("waiting/", table=full.id)
    finger = Finger(visit().at_kiosk(player.token))
    finger.tap("Tables")
    finger.sees("It is your turn at Short stack")
    finger.check("lobby-turn")
    finger.tap("Go to the table")
    expect(finger.type("Amount to ante", "5.50")).to_have_value("5.50")
    finger.check("ante")
    finger.tap("Ante")
    finger.sees("Surrender, and you lose the $5.50")
    finger.tap("Surrender")
    finger.sees("Add at least $3.50")
    finger.check("short-stack")

    full.kiosks[2].post(full / "seats/2/leave", after_hand=True)
    full.act("fold")
    finger.tap("Rules")
    expect(finger.page.locator("dialog")).to_contain_text("Seat 2 at No-limit hold'em is held")
    finger.check("rules")
    finger.tap("Close", "Pay table")
    finger.sees("100 to 1")
    finger.check("pay-table")
    finger.tap("Close")
    finger.dock.get_by_role("button", name="Add chips").tap()
    finger.type("Amount", "3.50")
    finger.check("add-chips")
    finger.tap("Add chips")
    finger.sees("Place your ante")
    finger.check("held-seat")

    finger.tap("Past hands")
    finger.sees("Your past hands")
    finger.tap(f"Hand {table.view()['last_hand']}")
    finger.sees("Every move")
    finger.tap("Dispute this hand")
    finger.type("What went wrong?", "bad deal")
    finger.check("dispute")
    finger.tap("Send")
    finger.sees("bad deal")
    finger.check("case")
    finger.tap("Close", "Sign out")
    finger.sees("Card number")
    expect(finger.page.get_by_text("is held for you")).to_have_count(0)


def test_a_wild_card_face_up_says_what_matching_costs(demo, visit):
    _, player = wild_card_face_up(demo.floor, "baseball", "9h", ante=100, name="Baseball night")
    finger = Finger(visit().at_kiosk(player.token))
    finger.sees("Match, and you add $2 to the pot of $2 and play on")
    finger.sees("Drop, and you are out, and lose the $1")
    expect(finger.page.get_by_role("img", name="9 of hearts, wild")).to_be_visible()
    finger.check("match")
    finger.tap("Match $2", "Call the floor")
    finger.type("What is wrong?", "help")
    finger.check("floor-call")
    finger.tap("Call the floor")
    finger.sees("until a supervisor comes")
    finger.check("frozen")


def test_the_age_is_told_what_making_a_jack_costs_and_is_warned_when_idle(demo, visit):
    setup = {"stakes": {"blind": 10, "jack_ante": 25}, "house": {"age_may_make_jack": True}}
    table = demo.floor.electronic(2, "draw", 500, clock_seconds=120, **setup)
    table.act("call")
    visitor = visit()
    visitor.page.clock.install()
    finger = Finger(visitor.at_kiosk(table.kiosks[table.turn["seat"]].token))
    finger.sees("you take back your $0.10. The next is a jack pot: all ante $0.25")
    finger.check("jack")
    finger.page.clock.fast_forward(162_000)
    finger.sees("Are you still there?")
    assert finger.violations() == []
    finger.tap("I am here")
    finger.page.context.set_offline(True)
    finger.tap("Sign out")
    expect(finger.page.locator(".signed-out")).to_be_visible()
    finger.check("signed-out")


def test_the_kiosks_large_labels_cover_no_card_at_a_full_table(demo, visit):
    floor = demo.floor
    table = floor.table("criss-cross", "live", name="Demo home game", **ANTE)
    player = floor.player(50_000)
    chips = {"amount": 20_000, "paid_in": "cash"}
    table.dealer.post(table / "seats", seat=1, card=player.card, pin=PIN, **chips)
    for seat in range(2, 11):
        table.dealer.post(table / "seats", seat=seat, **chips)
    table.dealer.post(table / "hands", button=1)
    table.act("deal", seat=1, cards="AsKd9h9c")
    table.act("deal_unseen")
    for card in ("Ah", "4c", "Qs", "7d"):
        table.act("deal_board", cards=card)
        table.dealer.post(table / "round", turn=table.turn["id"], action="check")
    table.act("deal_board", cards="9s")
    table.act("bet", amount=400)
    table.dealer.post(table / "round", turn=table.turn["id"], action="call", until=1)
    finger = Finger(visit().at_kiosk(player.token))
    finger.sees("9s are wild")
    expect(finger.page.get_by_role("img", name="middle: 9 of spades, wild")).to_be_visible()
    finger.check("full-table")
    assert finger.page.evaluate(_COVERED_CARDS) == []
