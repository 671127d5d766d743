"""A bad beat in Chromium, from the showdown through its signature to the players' accounts."""

import uuid

import pytest
from playwright.sync_api import expect

from tests.support.promotions import (
    BAD_BEAT,
    HIGH_HAND,
    QUADS,
    STRAIGHT_FLUSH,
    fund_for,
    live_table,
    signed,
    to_the_showdown,
)

pytestmark = pytest.mark.slow
SETUP = {
    "stakes": {"small_blind": 100, "big_blind": 200},
    "house": {"chip": 100, "rake_basis_points": 1000, "rake_cap": 500},
    "stack": 20_000,
}


@pytest.fixture
def promoted(demo):
    """Makes a live table with a fund of its own, which is off the lobby board again afterwards."""
    funds = []

    def promoted(level):
        name = f"Table {uuid.uuid4().int % 10**6}"
        table = live_table(demo.floor, 2, 2, level=level, name=name, **SETUP)
        high_hand = HIGH_HAND | {"prize": 10_000, "period_minutes": 1440}
        terms = {"bad_beat": BAD_BEAT | {"reseed": 0}, "high_hand": high_hand}
        funds.append(fund_for(table, drop=200, least_pot=2000, seed=999_900, **terms))
        return table, funds[-1]

    yield promoted
    for fund in funds:
        signed(demo.floor, f"funds/{fund.id}/terms/", tables=[])


def at_console(visit, caller):
    return visit().sign_in(caller.username, caller.password)


def test_a_bad_beat_goes_from_the_showdown_through_its_signature_to_the_accounts(
    demo, visit, promoted
):
    table, fund = promoted("full")
    to_the_showdown(table, bet=1000)
    for seat in (3, 4):
        table.act("muck", seat=seat)
    loser = visit().at_kiosk(table.kiosks[1].token)
    loser.sees("$9,999")
    dealer = at_console(visit, table.dealer)
    for seat, cards in ((1, QUADS), (2, STRAIGHT_FLUSH)):
        dealer.sees(f"Seat {seat} shows")
        dealer.pick(f"{cards[:2]} {cards[2:]}")
    dealer.sees("Seat 1 lost with four eights. Leave the cards")
    expect(dealer.page.locator("[data-pay=promotions]")).to_contain_text("Drop $2")
    dealer.look("promotion-showdown")
    dealer.page.locator(".dock .primary").click()
    for screen in (dealer, loser):
        screen.sees("Its prizes come to $10,000.00, and are held until a supervisor signs.")
    dealer.sees("Pay none from the tray.")
    loser.sees("Yours is $5,000.00.")
    dealer.look("promotion-held")

    boss = at_console(visit, demo.floor.manager)
    boss.page.goto("/admin/to-sign/")
    waiting = boss.page.get_by_role("row").filter(has_text=f"Bad beat {fund.id}: Seat 1 lost")
    waiting.get_by_role("link", name="Sign", exact=True).click()
    boss.sees("The board: 8♠ 8♥ 9♥ 10♥ K♦")
    expect(boss.page.get_by_role("heading", name="Sign", exact=True)).to_be_visible()
    boss.look("promotion-sign")
    assert table.kiosks[1].balance == 0
    boss.fill({}, "Sign")
    boss.sees("Players with accounts are paid.")

    expect(loser.page.get_by_title("In your account")).to_have_text("$5,000")
    loser.look("promotion-kiosk")
    assert [kiosk.balance for kiosk in table.kiosks.values()] == [500_000, 250_000]
    for prize in fund.hits(fund.bad_beat)[0]["prizes"][2:]:
        demo.floor.manager.post(f"promotions/prizes/{prize['id']}/refuse/", reason="They left.")
    loser.tap("Tables")
    loser.sees("Choose a table")
    loser.sees("Demo bad beat")
    loser.look("promotion-lobby")
    loser.page.get_by_role("button", name="Demo high hand").click()
    loser.sees("The loser gets 50% of the pool")
    loser.look("promotion-rules")


def test_a_dealer_enters_a_hit_where_only_results_are_tracked(demo, visit, promoted):
    table, fund = promoted("results")
    dealer = at_console(visit, table.dealer)
    dealer.tap("6", "0")
    dealer.sees("Pot $60, rake $5, drop $2")
    dealer.tap("Seat 2")
    dealer.sees("seat 2 took $53, rake $5, promotional drop $2")
    dealer.tap("Enter a hit")
    cards = {"Board": "8s 8h 9h 10h Kd", "Winner's cards": "As Ad"}
    dealer.fill(cards, "Ask the floor to confirm")
    dealer.sees("It does not qualify: it takes at least a full house")
    dealer.look("promotion-entry")
    cards = {"Winner's cards": "Jh Qh", "Loser, or a tie": "Seat 1", "That seat's cards": "8d 8c"}
    dealer.fill(cards, "Ask the floor to confirm")
    dealer.sees("The floor has to confirm the cards.")
    dealer.look("promotion-entered")
    dealer.tap("A supervisor signs here")
    dealer.sees("Cards to confirm for")
    (hit,) = fund.hits(fund.bad_beat)
    demo.floor.manager.post(f"requests/{hit['request']}/refuse/", reason="It was a seven.")


@pytest.mark.long
def test_a_hand_at_seats_still_takes_one_tap(visit, promoted):
    table, fund = promoted("seats")
    dealer = at_console(visit, table.dealer)
    dealer.sees("Take the promotional drop of $2 with a rake of $2 or more.")
    dealer.tap("$3")
    dealer.sees("rake $3, promotional drop $2")
    dealer.sees("Enter a hit")
    dealer.look("promotion-seats")
    assert dealer.page.locator(".dock").evaluate("dock => dock.scrollHeight <= dock.clientHeight")
    assert fund.pools == [1_000_000, 60, 40]


@pytest.mark.long
def test_the_pages_of_promotions_fit_a_tablet(visit):
    boss = visit().enter_as("Supervisor")
    for link, heading in (
        (None, "Demo promotions"),
        ("Drop and tables", "Drop from each pot"),
        ("Add a bad beat", "Loser's share"),
        ("Add a high hand", "Minutes in a period"),
        ("Seed or move money", "The house can have back"),
        ("End", "is still the players'"),
        ("Withdraw", "Money that is held"),
    ):
        boss.page.goto("/admin/promotions/")
        if link:
            boss.tap(link)
        boss.sees(heading)
        boss.look(f"promotions-{link or 'all'}".lower().replace(" ", "-"))
    for report in ("promotions", "day"):
        boss.page.goto(f"/admin/reports/?report={report}")
        boss.look(f"promotions-report-{report}")
