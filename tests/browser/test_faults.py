"""What a page does when an answer, or its own drawing, goes wrong."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def proxy_page(status):
    return lambda route: route.fulfill(status=status, content_type="text/html", body="<h1>No</h1>")


def test_a_proxys_refusal_is_shown_and_a_drawing_fault_is_no_lost_connection(demo, visit):
    table = demo.floor.live(2)
    dealer = visit().sign_in(table.dealer.username, table.dealer.password)
    dealer.page.route("**/hands/", proxy_page(413))
    dealer.tap("Deal")
    dealer.sees("That is too much to send")

    dealer.page.evaluate(
        "() => { document.querySelector('.stage').replaceChildren = () => { throw Error('Bug') } }"
    )
    table.dealer.post(table / "hands")
    dealer.sees("This screen could not be brought up to date")
    expect(dealer.page.locator("#connection")).to_be_hidden()
    assert set(dealer.errors) == {"Bug"}
    dealer.page.close()
    dealer.errors.clear()


def test_the_lobby_refreshes_again_after_a_failure(demo, visit):
    kiosk = visit()
    kiosk.page.clock.install()
    kiosk.page.route("**/waiting/", proxy_page(400), times=1)
    kiosk.at_kiosk(demo.floor.player().token)
    kiosk.sees("That did not go through")
    kiosk.page.clock.fast_forward(5000)
    kiosk.sees("Choose a table")
