"""The dealer's console at tables whose hands are not followed, with the taps counted."""

import pytest
from playwright.sync_api import expect

from tests.support.floor import PIN, Felt
from tests.support.service import eventually

pytestmark = pytest.mark.slow
BLINDS = {"small_blind": 100, "big_blind": 200}
HOUSE = {"chip": 100, "rake_basis_points": 1000, "rake_cap": 500}


def at_console(demo, visit, level, players, **setup):
    table = demo.floor.live(players, stack=20_000, stakes=BLINDS, house=HOUSE, **setup)
    demo.floor.supervisor.post(table / "tracking", tracking=level)
    table.dealer.post(table / "next-hand", button=1)
    return table, visit().sign_in(table.dealer.username, table.dealer.password)


def taps_for(dealer, *names):
    before = dealer.taps
    dealer.tap(*names)
    return dealer.taps - before


def panel_fits(dealer):
    return dealer.page.locator(".dock").evaluate("dock => dock.scrollHeight <= dock.clientHeight")


def test_a_hand_at_seats_takes_one_tap_and_rulings_and_the_clock_work(demo, visit):
    table, dealer = at_console(demo, visit, "seats", 6, time_charge=600, clock_seconds=2)
    dealer.sees("Collect $6 each for time from")
    dealer.look("tracking-seats")
    assert taps_for(dealer, "$4") == 1
    dealer.sees("Button: seat 2")
    last = table.view()["unfollowed"]["last"]
    assert (last["rake"], last["charged"]) == (400, [1, 2, 3, 4, 5, 6])
    dealer.tap("Take it back")
    dealer.sees("Button: seat 1")

    dealer.tap("Wrong card count", "Seat 3")
    dealer.sees("Is it before substantial action")
    dealer.look("tracking-question")
    dealer.tap("No")
    dealer.sees("The hand of seat 3 is dead")
    dealer.tap("Make this ruling")
    expect(dealer.page.locator(".side")).to_contain_text("The hand of seat 3 is dead")
    dealer.tap("Call the clock", "Seat 5")
    dealer.sees("muck the hand of seat 5")
    dealer.look("tracking-clock")
    dealer.tap("Done")
    dealer.sees("When the hand ends, tap its rake")

    boss = visit().sign_in(demo.floor.supervisor.username, demo.floor.supervisor.password)
    boss.page.goto(f"/admin/floor/{table.id}/")
    boss.tap("Table…", "Tracking: seats")
    boss.look("tracking-levels")
    boss.tap("Results")
    boss.fill({}, "Track results")
    dealer.sees("The pot, then its winner")
    boss.tap("Table…", "Tracking: results")
    boss.tap("Full")
    boss.fill({f"Seat {seat} has": f"{seat}00" for seat in range(1, 7)}, "Track in full")
    expect(dealer.control("Deal")).to_be_visible()
    assert table.stacks == {seat: seat * 10_000 for seat in range(1, 7)}


def test_a_result_takes_four_taps_and_a_pot_can_be_split(demo, visit):
    table, dealer = at_console(demo, visit, "results", 10, seat_count=10, time_charge=600)
    dealer.sees("The pot, then its winner")
    assert panel_fits(dealer)
    dealer.look("tracking-results")
    assert taps_for(dealer, "1", "2", "5", "Seat 4") == 4
    dealer.sees("seat 4 took $120, rake $5")
    dealer.tap("3", "4", "Split", "Seat 1", "Seat 9")
    dealer.look("tracking-split")
    dealer.page.set_viewport_size({"width": 768, "height": 1024})
    assert panel_fits(dealer)
    dealer.tap("Record")
    dealer.sees("seat 1 took $15, seat 9 took $16, rake $3")
    dealer.tap("Other amounts…")
    dealer.fill({"Rake": "5", "Seat 2 took": "90", "Seat 3 took": "25"}, "Record the hand")
    dealer.sees("seat 2 took $90, seat 3 took $25, rake $5")

    hand = table.view()["last_hand"]
    boss = visit().sign_in(demo.floor.supervisor.username, demo.floor.supervisor.password)
    boss.page.goto(f"/admin/floor/{table.id}/")
    boss.tap("Table…", "Restate a hand")
    reason = {"Reason. It goes into the log, so leave out names": "The side pot was $35."}
    boss.fill({"Seat 3 took": "35"} | reason, "Restate a hand")
    dealer.sees("seat 3 took $35")
    eventually(lambda: demo.floor.auditor.get(f"ledger/?hand={hand}")["results"])
    auditor = visit().sign_in("demo-auditor")
    auditor.page.goto("/admin/ledger/")
    auditor.sees("Results only")
    auditor.look("tracking-ledger")
    auditor.tap(str(hand))
    auditor.sees("The pot was $130.00")
    auditor.look("tracking-hand")


def test_a_rated_table_is_set_up_rated_and_seen_from_a_kiosk(demo, visit):
    floor = demo.floor
    boss = visit().sign_in(floor.supervisor.username, floor.supervisor.password)
    boss.page.goto("/admin/rated-tables/add/")
    boss.fill({"Name": "Baccarat 1", "Game": "Baccarat", "Least bet": "25"})
    boss.fill({"Greatest bet": "500", "House edge, in percent": "1.15", "Rounds an hour": "70"})
    boss.look("rated-set-up")
    boss.tap("Save")
    boss.sees("Bets $25 to $500")
    table = Felt(floor, int(boss.page.url.split("/")[-2]), floor.hire("dealer"))
    floor.supervisor.post(table / "open")
    table.dealer.post(table / "sign-on")
    player = floor.player()
    table.dealer.post(table / "seats", seat=3, amount=0, card=player.card, pin=PIN)
    boss.page.get_by_role("button", name="Enter the bet").click()
    boss.tap("$75")
    dealer = visit().sign_in(table.dealer.username, table.dealer.password)
    dealer.sees("$75")
    dealer.look("rated-table")

    kiosk = visit().at_kiosk(player.token)
    kiosk.sees("Baccarat")
    kiosk.look("rated-kiosk")
    for name in ("rated_tables", "table"):
        boss.page.goto(f"/admin/reports/?report={name}")
        boss.sees("Demo blackjack")
        boss.look(f"rated-report-{name}")
