"""A shared screen: what one player leaves behind for the next, and what each is told of a hand."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.floor import PIN, Caller
from tests.support.service import eventually

pytestmark = pytest.mark.slow
ANTES = {"min_ante": 500, "max_ante": 5000}
FACES = ".card:not(.back, .blank)"
STORED = "Object.keys({...localStorage, ...sessionStorage}).sort()"


def at_kiosk(visit, player):
    kiosk = visit()
    kiosk.page.clock.install()
    return kiosk.at_kiosk(player.token)


def sign_in(kiosk, player):
    kiosk.fill({"Card number": player.card, "PIN": PIN}, "Sign in")


def sit_at(kiosk, table):
    kiosk.page.locator(f"[data-key='table {table.id}']").click()
    kiosk.tap_seat(1)
    kiosk.fill({"Amount": "200"}, "Sit down")


def signed_in(player):
    """Who is signed in at the kiosk that a player began at, by the service's account."""
    return (player.get("me/")["player"] or {}).get("id")


def test_a_player_keeps_their_last_hand_and_the_next_in_the_seat_sees_none_of_it(demo, visit):
    first, second = demo.floor.player(50_000), demo.floor.player(50_000)
    setup = {"stakes": ANTES, "jackpot": demo.floor.jackpot(name="Window", stake=100)}
    table = demo.floor.table("caribbean", name="By the window", clock_seconds=600, **setup)
    kiosk = at_kiosk(visit, first)
    page, name = kiosk.page, first.get("me/")["player"]["name"]
    sit_at(kiosk, table)
    kiosk.sees("Place your ante")
    page.get_by_label(re.compile("^Side bet")).check()
    page.locator(".dock input[inputmode=decimal]").fill("17")
    kiosk.tap("Ante", "Surrender")
    kiosk.sees("Last hand: You lost $18")
    expect(page.locator(".dock")).to_contain_text("You surrender the ante.")
    expect(page.locator(".story")).to_contain_text("You ante $17")

    kiosk.tap("Ante")
    expect(kiosk.control("Surrender")).to_be_visible()
    kiosk.look("kiosk-last-hand-button")
    page.locator(".last-hand").click()
    kiosk.sees("Your side bet of $1 lost.")
    expect(kiosk.front).to_contain_text(re.compile(r"By the window · .*\d:\d\d"))
    expect(kiosk.front.locator(f".own-cards {FACES}")).to_have_count(5)
    kiosk.look("kiosk-last-hand")
    kiosk.tap("Check this hand")
    kiosk.sees("This hand passes the check")
    kiosk.tap("Close")
    page.locator(".last-hand").click()
    kiosk.sees("Back to your turn")
    kiosk.tap("Back to your turn", "Surrender")
    kiosk.sees("Last hand: You lost $17")
    eventually(lambda: len(first.get(f"players/{first.id}/hands/")["results"]) == 2)
    kiosk.tap("Past hands")
    expect(page.locator("dialog tr").first).to_contain_text("By the window")
    kiosk.look("kiosk-past-hands-by-table")
    kiosk.tap("Close", "Leave")
    eventually(lambda: not table.stacks)
    kiosk.tap("Sign out")
    kiosk.sees("Card number")
    assert name not in page.content()
    assert page.evaluate(STORED) == ["kiosk token"]

    sign_in(kiosk, second)
    sit_at(kiosk, table)
    kiosk.sees("Place your ante")
    expect(page.locator(".dock input[inputmode=decimal]")).to_have_value("$5")
    expect(page.locator(f"{FACES}, .last-hand")).to_have_count(0)
    assert not re.search(r"\$17|surrender", page.locator("body").inner_text())
    kiosk.look("kiosk-next-player")


def test_what_is_typed_and_left_is_cleared(demo, visit):
    player = demo.floor.player()
    kiosk = at_kiosk(visit, player)
    page = kiosk.page
    kiosk.tap("PIN")
    kiosk.fill({"Present PIN": PIN})
    page.clock.fast_forward(31_000)
    expect(page.locator("dialog")).to_have_count(0)

    kiosk.tap("Sign out")
    kiosk.fill({"Card number": player.card, "PIN": "9999"}, "Sign in")
    kiosk.sees("The card number or the PIN is wrong")
    kiosk.fill({"PIN": PIN})
    page.clock.fast_forward(10_000)
    expect(page.get_by_label("Card number")).to_have_value(player.card)
    page.clock.fast_forward(21_000)
    for label in ("Card number", "PIN"):
        expect(page.get_by_label(label, exact=True)).to_have_value("")
    assert "is wrong" not in page.content()

    # A sign-in whose answer never comes is taken back, though the service has acted on it.
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/kiosk/sign-in/", lose_the_answer)
    sign_in(kiosk, player)
    kiosk.sees("The connection is lost")
    assert signed_in(player) == player.id
    with page.expect_response("**/kiosk/sign-out/"):
        page.clock.fast_forward(31_000)
    expect(page.get_by_label("Card number")).to_have_value("")
    assert signed_in(player) is None


def test_signing_out_offline_holds_across_a_reload_and_drops_what_was_asked(demo, visit):
    player = demo.floor.player()
    kiosk = at_kiosk(visit, player)
    page = kiosk.page
    kiosk.sees("Choose a table")
    page.route("**/api/v1/**", lambda route: route.abort())
    kiosk.tap("Past hands")
    kiosk.sees("The connection is lost")
    kiosk.tap("Sign out")
    kiosk.sees("You are signed out")
    kiosk.look("kiosk-signed-out-offline")

    page.unroute("**/api/v1/**")
    page.route("**/kiosk/sign-out/", lambda route: route.abort())
    page.reload()
    kiosk.sees("You are signed out")
    expect(page.locator("input")).to_have_count(0)
    assert signed_in(player) == player.id
    assert not any(player.card in answer for answer in kiosk.received)
    page.unroute("**/kiosk/sign-out/")
    kiosk.sees("Card number")
    assert signed_in(player) is None


def test_a_late_answer_or_an_old_screen_shows_nothing_to_the_next_player(demo, visit):
    first, table = demo.floor.player(), demo.floor.electronic(2, clock_seconds=600)
    kiosk, held = at_kiosk(visit, first), []
    page = kiosk.page
    kiosk.sees("Choose a table")
    page.route("**/hands/?*", lambda route: held.append((route, route.fetch())), times=1)
    kiosk.tap("Past hands")
    eventually(lambda: page.title() and held)
    kiosk.tap("Sign out")
    kiosk.sees("Card number")
    ((route, answer),) = held
    route.fulfill(response=answer)
    sign_in(kiosk, first)
    kiosk.sees("Choose a table")
    expect(page.locator("dialog")).to_have_count(0)

    # While this screen cannot reach its stream, a player with cards signs in with the same token.
    page.route("**/events/", lambda route: route.abort())
    page.locator(f"[data-key='table {table.id}']").click()
    kiosk.sees("The connection is lost")
    same_token = Caller(first.transport, first.token)
    same_token.post("kiosk/sign-in/", card=table.kiosks[1].card, pin=PIN)
    page.unroute("**/events/")
    kiosk.sees("Card number")
    expect(page.locator(FACES)).to_have_count(0)


def test_a_touch_is_reported_to_the_service_and_polling_is_not(demo, visit):
    player, reports = demo.floor.player(), []
    kiosk = at_kiosk(visit, player)
    kiosk.page.on("request", lambda sent: sent.method == "POST" and reports.append(sent.url))
    kiosk.sees("Choose a table")
    with kiosk.page.expect_response("**/waiting/"):
        kiosk.page.clock.fast_forward(61_000)
    assert reports == []
    with kiosk.page.expect_response("**/kiosk/activity/") as reported:
        kiosk.page.get_by_text("Choose a table").click()
    assert reported.value.json() == {"player": player.id}
