"""What the console tells a dealer to pay, and that all of it can be seen."""

import os
import re
import uuid
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tables.rules.games import GAMES
from tests.support.browser import TABLET
from tests.support.floor import PIN, Felt
from tests.support.live_hands import LiveHand

pytestmark = pytest.mark.slow
UPRIGHT = {"width": 768, "height": 1024}
BLINDS = {"small_blind": 100, "big_blind": 200}
ANTES = {"min_ante": 500, "max_ante": 10_000}
# Lists each card that is off the table's area, or under a thing of another seat or of the centre,
# and each rank or suit that is under a card of its own hand.
_COVERED_CARDS = """() => {
  const box = (node) => node.getBoundingClientRect();
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((node) => node.checkVisibility({ visibilityProperty: true }));
  const name = (node) => `${node.ariaLabel ?? node.textContent} (${
    node.closest('[data-seat]')?.dataset.seat ?? 'centre'})`;
  const things = shown('.felt :is(.card, .plate, .chip, .tray, .marker, em)');
  const stage = box(document.querySelector('.stage'));
  const faults = [];
  for (const card of shown('.felt .card')) {
    const own = box(card);
    if (own.left < stage.left || own.right > stage.right || own.top < stage.top
      || own.bottom > stage.bottom) faults.push(`${name(card)} is off the table`);
    for (const thing of things) {
      if (thing.parentNode !== card.parentNode && overlap(own, box(thing))) {
        faults.push(`${name(card)} meets ${name(thing)}`);
      }
    }
    const next = card.nextElementSibling && box(card.nextElementSibling);
    for (const sign of next ? card.children : []) {
      if (overlap(box(sign), next)) faults.push(`${name(card)} is under the next card`);
    }
  }
  return faults;
}"""
_OUT_OF_SIGHT = """() => {
  const dock = document.querySelector('.dock').getBoundingClientRect();
  const bottom = Math.min(dock.bottom, innerHeight);
  return [...document.querySelectorAll('.pay-list > li, .advice, .payment .primary')]
    .filter((node) => {
      const box = node.getBoundingClientRect();
      return box.top < Math.max(0, dock.top) || box.bottom > bottom || box.right > innerWidth
        || node.scrollWidth > node.clientWidth;
    })
    .map((node) => node.textContent);
}"""
_ORDERS = """() => Object.fromEntries([...document.querySelectorAll('[data-pay]')]
    .map((tile) => [tile.dataset.pay, tile.querySelector('b').textContent]))"""


class Room:
    """One dealer at one console, who is sent from table to table."""

    def __init__(self, demo, visitor, dealer):
        self.floor, self.visitor, self.dealer = demo.floor, visitor, dealer
        self.table = None

    def open(self, game, stacks, stakes, **setup):
        self.leave()
        name = f"Paying {uuid.uuid4().hex[:6]}"
        setup |= {"kind": "live", "game": game, "stakes": stakes, "name": name}
        table = Felt(self.floor, self.floor.supervisor.post("tables/", **setup)["id"], self.dealer)
        self.floor.supervisor.post(table / "open")
        self.dealer.post(table / "sign-on")
        self.table = table
        for seat, amount in enumerate(stacks, start=1):
            self.dealer.post(table / "seats", seat=seat, amount=amount, paid_in="cash")
        return table

    def leave(self):
        if self.table:
            self.dealer.post(self.table / "sign-off")
        self.table = None

    def watch(self):
        self.visitor.page.goto(f"/admin/floor/{self.table.id}/")
        expect(self.visitor.page.locator(".felt")).to_be_visible()
        return self.visitor

    @property
    def orders(self):
        """What each tile of the pay list says to do."""
        expect(self.visitor.page.locator(".pay-list")).to_be_visible()
        return self.visitor.page.evaluate(_ORDERS)

    def faults(self, name):
        """List what is covered or out of sight, on a tablet held either way."""
        page, found = self.visitor.page, []
        for size in (UPRIGHT, TABLET):
            page.set_viewport_size(size)
            if directory := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=Path(directory) / f"pay-{name}-{size['width']}.png")
            faults = page.evaluate(_COVERED_CARDS) + page.evaluate(_OUT_OF_SIGHT)
            found += [f"{name} at {size['width']}: {fault}" for fault in faults]
        return found


@pytest.fixture(scope="module")
def hired(demo):
    return demo.floor.hire("dealer")


@pytest.fixture
def room(demo, visit, hired):
    room = Room(demo, visit().sign_in(hired.username, hired.password), hired)
    yield room
    room.leave()


def cents(order):
    """Read "Take $1.50" as -150."""
    amount = round(100 * float(re.sub(r"[^\d.]", "", order) or 0))
    return -amount if order.startswith("Take") else amount


def dearest(game):
    """Stakes and options that give the longest pay list: all-ins, rake and time."""
    stakes = BLINDS | ANTES | {"ante": 100, "blind": 100, "bring_in": 100}
    house = {"point": 1025, "rake_basis_points": 500}
    time = {} if game.banked else {"time_charge": 25}
    return time | {
        "stakes": {name: amount for name, amount in stakes.items() if name in game.stakes},
        "house": {name: value for name, value in house.items() if game.has_option(name)},
        "seat_count": game.seats[-1],
        "min_buy_in": 0,
    }


def check_payment(room, view, name):
    """Compare the screen's orders with the view's pay list, and list what cannot be seen."""
    listed = view["pay_list"]
    room.watch()
    due = {str(pay["seat"]): pay["total"] for pay in listed["seats"] if pay["parts"]}
    due |= {key: listed[key] for key in ("rake", "time", "carry") if listed[key]}
    uncalled = {f"uncalled {pay['seat']}": pay["uncalled"] for pay in listed["seats"]}
    due |= {key: amount for key, amount in uncalled.items() if amount}
    assert {key: cents(order) for key, order in room.orders.items()} == due, name
    return room.faults(name.replace("/", ""))


@pytest.mark.long
def test_every_game_at_its_most_seats_covers_no_card_and_shows_all_that_is_paid(room):
    faults = []
    for code, game in GAMES.items():
        stacks = [250 + 75 * seat for seat in range(game.seats[-1])]
        table = room.open(code, [100_000] * 4 if code == "chinese" else stacks, **dearest(game))
        hand = LiveHand(table, code)
        faults += check_payment(room, hand.to_a_showdown(hand.deal()), code)
    assert faults == []


def test_the_widest_hands_and_the_longest_list_are_in_view_too(room):
    # Seven players have seven cards each, where eight run out of cards and share the last.
    stud = LiveHand(room.open("F7S", [250] * 7, **dearest(GAMES["F7S"])), "stud")
    faults = check_payment(room, stud.to_a_showdown(stud.deal()), "seven-cards")

    baseball = LiveHand(room.open("baseball", [100] * 6, **dearest(GAMES["baseball"])), "fours")
    view = baseball.deal()
    fours = ["4s", "4h", "4d", "4c"]
    baseball.pack = [card for card in baseball.pack if card not in fours]
    for place, four in zip((-3, -9, -15, -21), fours, strict=True):
        baseball.pack.insert(len(baseball.pack) + place + 1, four)
    view = baseball.to_a_showdown(view)
    assert max(len(player["up"]) for player in view["hand"]["players"]) == 11
    faults += check_payment(room, view, "eleven-cards")

    omaha = LiveHand(room.open("FO/8", [20_000] * 10, **dearest(GAMES["FO/8"])), "time")
    view = omaha.to_a_showdown(omaha.deal(), all_in=False)
    faults += check_payment(room, view, "ten-time-charges")
    assert (len(room.orders), faults) == (12, [])


def test_seven_side_bets_are_in_the_totals_and_a_held_jackpot_is_not_to_be_paid(room):
    prizes = {"flush": 5000, "full_house": 10_000, "four_of_a_kind": 50_000}
    jackpot = room.floor.jackpot(name="Paying", stake=100, approval_above=20_000, **prizes)
    table = room.open("caribbean", [20_000] * 7, ANTES, jackpot=jackpot)
    hands = {1: "2h4h6h8hTh", 2: "2s4s6s8sTs", 3: "2d4d6d8dTd", 4: "2c4c6c8cTc"}
    hands |= {5: "9s9h9d9c3s", 6: "JsJhJd5s5h", 7: "3h3d5d7sQs"}
    antes = [{"seat": seat, "amount": 500, "side_bet": True} for seat in hands]
    table.dealer.post(table / "hands", antes=antes)
    table.act("deal_bank", cards="Ks")
    table.act("deal_unseen")
    for _ in hands:
        table.act("call")
    table.act("show_bank", cards="KsKh7h7dAc")
    for seat, cards in hands.items():
        table.act("show", seat=seat, cards=cards)
    dealer = room.watch()
    flushes = dict.fromkeys("1234", "Pay $104")  # $5, $10 at 5:1 and $50, less the side bet.
    assert room.orders == flushes | {"5": "Pay $204", "6": "Pay $174", "7": "Take $16"}
    dealer.sees("Do NOT pay the $500 jackpot")
    assert room.faults("side-bets") == []

    dealer.tap("Confirm payment")
    dealer.sees("Seat 7: Take $16")  # The list can still be read.
    dealer.sees("It is not paid at the table")
    expect(dealer.page.get_by_text("wins $50.")).to_have_count(0)  # It has been paid.
    dealer.tap_seat(5)
    dealer.tap("Cash out")
    expect(dealer.front.get_by_role("alert")).to_contain_text("$500 waits for a supervisor")
    dealer.look("pay-cash-out-held")
    dealer.fill({}, "Cash out")
    table.dealer.post(table / "seats", seat=5, amount=20_000, paid_in="cash")
    newcomer = dealer.page.locator("[data-seat='5']")
    expect(newcomer).to_have_text("5 · Guest")
    expect(newcomer.locator(".card")).to_have_count(0)
    expect(dealer.page.locator(".won[data-seat='5']")).to_have_count(0)
    expect(dealer.page.get_by_text(re.compile("seat 5 (wins|antes)", re.I))).to_have_count(0)
    expect(dealer.page.get_by_role("button", name="Seat 5 + side")).to_have_count(0)


def test_a_second_enter_after_the_last_cards_does_not_confirm_the_payment(room):
    table = room.open("caribbean", [20_000], ANTES, jackpot=room.floor.jackpot(name="Enter"))
    table.dealer.post(table / "hands", antes=[{"seat": 1, "amount": 500, "side_bet": True}])
    table.act("deal_bank", cards="2c")
    table.act("deal_unseen")
    table.act("call")
    dealer = room.watch()
    dealer.page.get_by_label("Type the cards").fill("3d 5s 9h Jc")
    dealer.page.keyboard.press("Enter")
    dealer.sees("Look at the side bet of seat 1")
    expect(dealer.control("Confirm payment")).to_be_enabled()
    expect(dealer.control("Confirm payment")).not_to_be_focused()


def test_a_table_without_stacks_shows_none_and_offers_no_credit(room):
    table, player = room.open("caribbean", [], ANTES), room.floor.player(deposit=10_000)
    table.dealer.post(table / "seats", seat=1, card=player.card, amount=2000, pin=PIN)
    dealer = room.watch()
    expect(dealer.page.locator("[data-seat='1']")).not_to_contain_text("$")
    dealer.tap_seat(1)
    expect(dealer.front).not_to_contain_text(re.compile(r"\$|Recount"))
    dealer.tap("Tip")
    dealer.fill({"Amount": "500"}, "Tip")
    dealer.sees("Seat 1 has $20.00 on record, not $500.00.")
    dealer.tap("Close")
    dealer.tap_seat(1)
    dealer.tap("Cash out")
    expect(dealer.front.get_by_label("Chips handed in, for the account")).to_have_value("")
    dealer.look("pay-cash-out")
    dealer.fill({"Chips handed in, for the account": "15"}, "Cash out")
    expect(dealer.page.locator("dialog")).to_have_count(0)
    assert player.balance == 9500


def test_a_supervisors_void_says_what_goes_back_until_the_next_deal(room):
    table = room.open("NT", [20_000] * 3, BLINDS)
    number = table.dealer.post(table / "hands", button=3)["hand"]["number"]
    table.act("deal_unseen")
    table.act("raise", amount=700)
    dealer = room.watch()
    room.floor.supervisor.post(table / "void", hand=number, reason="A fouled pack.")
    dealer.sees("Void hand: give back the chips")
    assert room.orders == {"1": "Return $1", "2": "Return $2", "3": "Return $7"}
    assert room.faults("void") == []
    dealer.tap("Deal again")
    expect(dealer.page.locator(".pay-list")).to_have_count(0)


def test_the_winner_of_a_side_pot_who_is_down_on_the_hand_is_drawn_as_a_winner(room):
    table = room.open("NT", [9000, 10_000, 12_000], BLINDS)
    table.dealer.post(table / "hands", button=3)
    table.act("deal_unseen")
    table.act("raise", amount=12_000)
    table.act("call")
    table.act("call")
    for board in ("2h7s9d", "3c", "Jh"):
        table.act("deal_board", cards=board)
    for seat, cards in {1: "AsAd", 2: "KsKd", 3: "QsQd"}.items():
        table.act("show", seat=seat, cards=cards)
    dealer = room.watch()
    assert room.orders == {"1": "Push $270", "2": "Push $20", "uncalled 3": "Return $20"}
    dealer.sees("Uncalled bet")
    expect(dealer.page.locator(".won[data-seat='2']")).to_be_visible()
    expect(dealer.page.locator(".felt .loss")).to_have_count(0)
    assert room.faults("side-pot") == []


def test_a_held_seat_names_its_guest_who_is_seated_or_moved_by_a_tap(room, demo):
    stakes = {"small_blind": 175, "big_blind": 350}  # No other table's list.
    other = room.open("NT", [20_000, 30_000], stakes, seat_count=2)
    table = room.open("NT", [20_000] * 3, stakes, seat_count=3)
    join = {"table": table.id, "this_table": True}
    room.floor.supervisor.post("waiting/", guest="Red hat", **join)
    sits_at = {"from_table": other.id, "from_seat": 2}
    room.floor.supervisor.post("waiting/", guest="Blue coat", **join, **sits_at)
    for seat in (2, 3):
        table.dealer.post(table / f"seats/{seat}/leave")
    dealer = room.watch()
    expect(dealer.page.locator("[data-seat='2']")).to_contain_text("2 · Red hatHeld")
    expect(dealer.page.locator("[data-seat='3']")).to_contain_text("3 · Blue coatHeld")
    dealer.look("pay-held-seats")

    dealer.tap_seat(2)
    dealer.sees("Seat 2 is held for Red hat")
    dealer.fill({"Amount": "150"}, "Seat them")
    dealer.sees("2 · Guest")
    dealer.tap_seat(3)
    dealer.sees(f"Blue coat is at {other.view()['name']}, seat 2")
    dealer.look("pay-move-to-held-seat")
    badge = {"Supervisor's badge": "demo-manager"}
    dealer.fill(badge | {"Supervisor's PIN": demo.access.pins["demo-manager"]}, "Move them here")
    dealer.sees("3 · Guest")
    assert (table.stacks, other.stacks) == ({1: 20_000, 2: 15_000, 3: 30_000}, {1: 20_000})
