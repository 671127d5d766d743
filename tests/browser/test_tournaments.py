"""Tournaments in Chromium: a director's live event, and a player at a kiosk."""

import re
import uuid

import pytest
from playwright.sync_api import expect

from tests.browser.test_cage import countersign, new_cashier
from tests.support.floor import PIN
from tests.support.service import eventually
from tests.support.tournaments import Event, set_up, shove

pytestmark = pytest.mark.slow


def add_tournament(director, demo):
    director.page.goto("/admin/tournaments/")
    director.tap("Add a tournament")
    terms = {
        "Name": f"Friday {uuid.uuid4().hex[:4]}",
        "Seats at a table": "3",
        "Most players": "9",
        "To the prize pool": "100",
        "Fee": "10",
        "Prizes": "2: 50 30 15",
        "Levels": "20 100/200\n20 200/400 50\n10 break\n20 500/1,000",
        "Late entry through level": "1",
        "Re-entry through level": "1",
    }
    director.fill(terms, "Add the tournament")
    director.sees("come to 95%")
    director.look("tournament-set-up")
    director.fill({"Prizes": "2: 50 30 20"}, "Add the tournament")
    director.sees("is open for entries")
    return Event(demo.floor, int(director.page.url.split("/")[-2]))


def enter_at_the_cage(cashier, event, player):
    cashier.page.goto(f"/admin/tournaments/{event.id}/")
    cashier.tap("Enter a player")
    cashier.fill({"Player's card": player.card}, "Enter for $110.00")
    cashier.sees("Take $110.00 in cash.")
    event.kiosks[max(event.entries)] = player
    return event.entries[max(event.entries)]


def tap_out(dealer, event, table):
    """The dealer taps the table's first seat, and then its last as the winner."""
    seats = event.seats(table)
    dealer.tap_seat(min(seats))
    dealer.front.get_by_role("button", name=re.compile(f"^Out to seat {max(seats)}")).click()
    dealer.sees("If that is wrong, call the director.")
    eventually(lambda: event.entries[seats[min(seats)]]["status"] == "out")
    return seats[min(seats)]


def dealer_at(visit, event, number):
    dealer = event.table(number).dealer
    return visit().sign_in(dealer.username, dealer.password)


def test_a_director_runs_two_tables_with_a_late_entry_a_re_entry_a_tie_a_break_and_a_deal(
    demo, visit
):
    floor = demo.floor
    director = visit().sign_in("demo-supervisor")
    event = add_tournament(director, demo)
    cashier = new_cashier(visit, demo)
    cashier.tap("Drawers", "Open a drawer")
    cashier.fill({"Float, as you count it": "1,000"}, "Open a drawer")
    countersign(cashier, demo)
    for _ in range(4):
        event.enter(floor.player(20_000))
    director.tap("Draw the seats", "Draw the seats", "Start the clock", "Start the clock")
    director.sees("Time left")

    late = enter_at_the_cage(cashier, event, floor.player())
    cashier.sees(f"Table {late['table_number']}, seat {late['seat']}")
    cashier.look("tournament-ticket")
    dealers = {number: dealer_at(visit, event, number) for number in (1, 2)}
    dealers[1].sees("Level 1: Blinds 100 / 200")
    dealers[1].look("tournament-dealer")
    out = tap_out(dealers[late["table_number"]], event, late["table_number"])
    again = enter_at_the_cage(cashier, event, event.kiosks[out])
    assert event.view["entries"] == 6

    director.tap("Adjust the clock")
    director.fill({"Level": "Level 2: 200 / 400, ante 50"}, "Adjust the clock")
    dealers[2].sees("Level 2: Blinds 200 / 400")
    tap_out(dealers[again["table_number"]], event, again["table_number"])
    director.sees("Hand for hand.")
    director.look("tournament-bubble")
    tied = [tap_out(dealers[number], event, number) for number in (1, 2)]
    director.tap("End the round", "End the round")
    director.sees("Tied for 3rd")
    assert [event.entries[number]["prize"] for number in tied] == [6000, 6000]

    director.tap("Draw their seats", "Confirm")
    dealers[2].sees("This table is closed")
    board = visit()
    board.page.goto(f"/board/clock/?name={event.view['name']}#{floor.device(kind='board').token}")
    board.sees("2 of 6")
    board.look("tournament-clock")

    director.tap("Propose a deal")
    for field, chips in zip(
        director.page.get_by_label("Chips of").all(), ("90,000", "30000"), strict=True
    ):
        field.fill(chips)
    director.tap("Propose a deal")
    director.sees("$270.00")
    director.look("tournament-deal")
    for _ in range(2):
        director.tap("Agree, by PIN")
        director.fill({"Player's PIN": PIN}, "Agree to the deal")
    director.sees("Everybody has agreed")
    assert sorted(event.column("prize").values()) == [0, 0, 6000, 6000, 21_000, 27_000]
    for request in floor.requests:
        if event.view["name"] in request["what"]:
            floor.manager.post(f"requests/{request['number']}/sign/")
    for number, entry in event.entries.items():
        if entry["payment"] == "at_cage":
            cashier.page.goto(f"/admin/tournaments/{event.id}/entries/{number}/")
            cashier.tap("Pay the prize")
            cashier.fill({"Player's PIN": PIN}, "Pay the prize")
            cashier.sees("in cash.")
    assert {each["payment"] for each in event.entries.values() if each["prize"]} == {"paid"}
    director.page.reload()
    director.look("tournament-results")


def test_a_kiosk_enters_follows_its_player_to_another_table_and_tells_the_finish(demo, visit):
    floor = demo.floor
    event = set_up(floor, 3, seats=3, most_players=4, clock_seconds=600, entry=500, fee=50)
    player = floor.player(2000)
    kiosk = visit().at_kiosk(player.token)
    kiosk.page.get_by_role("button", name=re.compile(f"^{event.view['name']}")).click()
    kiosk.sees("Entry is $5.50")
    kiosk.look("kiosk-tournament")
    kiosk.tap("Enter for $5.50")
    kiosk.sees("Blinds 25 / 50")
    kiosk.sees("4 players left")
    kiosk.look("kiosk-tournament-table")
    expect(kiosk.page.locator(".table")).not_to_contain_text("$")
    event.kiosks[4] = player
    leaving = next(number for number in event.seats(1).values() if number != 4)
    follower = visit().at_kiosk(event.kiosks[min(event.seats(2).values())].token)
    follower.sees(f"{event.view['name']}, table 2")
    event.direct("clock/stop")
    for number in (1, 2):
        event.table(number).play_hand("fold")
    event.direct(f"entries/{leaving}/remove", reason="A test.")
    floor.sign()
    follower.sees("You have been moved to table 1")
    follower.sees(f"{event.view['name']}, table 1")
    kiosk.sees(f"{event.view['name']}, table 1")
    kiosk.sees("3 players left")
    kiosk.sees("The clock is stopped")

    deal = event.direct("deal", method="chips")["deal"]
    kiosk.sees("A deal has been proposed")
    kiosk.look("kiosk-deal")
    kiosk.tap("No deal: play on")
    eventually(lambda: event.view["deal"] is None)
    assert sum(each["amount"] for each in deal["shares"]) == 2000
    table = event.table(1)
    event.direct("clock/start")
    while not event.view["ended_at"]:
        if table.view()["turns"]:
            shove(table)
    kiosk.sees(re.compile("You (finished|tied for)"))
    kiosk.look("kiosk-finish")
