"""A kiosk adds its randomness unasked, and its player checks the hand afterwards."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.receipts import with_a_card_changed
from tests.support.service import casino, eventually

pytestmark = pytest.mark.slow
REMEMBERED = "sessionStorage.getItem('kiosk randomness')"


def test_a_player_checks_a_hand_at_the_kiosk_and_takes_its_receipt_away(demo, visit, tmp_path):
    floor = demo.floor
    table = floor.electronic(2, paused=True, clock_seconds=120)
    kiosk = visit().at_kiosk(table.kiosks[1].token)
    eventually(lambda: table.view()["next_shuffle"]["seats"] == [1])
    floor.supervisor.post(table / "open")
    floor.supervisor.post(table / "pause")
    number = table.play_hand("check", "call")["last_hand"]
    eventually(lambda: table.kiosks[1].get(f"players/{table.kiosks[1].id}/hands/")["results"])

    def check(says):
        kiosk.tap("Past hands")
        kiosk.sees("Your past hands")
        kiosk.tap(f"Hand {number}")
        kiosk.sees("Every move")
        kiosk.tap("Check this hand")
        kiosk.sees(says)

    kiosk.page.reload()
    check("This hand passes the check.")
    kiosk.sees("This kiosk then added randomness for you, and the receipt has it unchanged.")
    hand = table.view(table.kiosks[1])["hand"]
    (own,) = (player for player in hand["players"] if player["seat"] == 1)
    for name, cards in (("Dealt to you", own["down"] + own["up"]), ("The board", hand["board"])):
        drawn = kiosk.front.get_by_role("row", name=name).locator(".card")
        assert drawn.evaluate_all("cards => cards.map(card => card.dataset.key)") == cards
    expect(kiosk.front).not_to_contain_text("too old")
    kiosk.look("kiosk-receipt")
    kiosk.tap("Close")

    receipt = table.kiosks[1].get(f"hands/{number}/receipt/")
    without_mine = receipt | {"log": receipt["log"][:1] + receipt["log"][2:]}
    for bad, says in (
        (without_mine, "The randomness that this kiosk added for you is not in the receipt."),
        (with_a_card_changed(receipt), "A card is not the one that lay at its place in the pack."),
    ):
        kiosk.page.route("**/receipt/", lambda route, _, bad=bad: route.fulfill(json=bad), times=1)
        check(says)
        kiosk.look("kiosk-receipt-fails")
        kiosk.tap("Close")

    kiosk.page.evaluate("Object.defineProperty(crypto, 'subtle', {value: undefined}) && null")
    check("not on a secure (https) connection")
    kiosk.tap("Close")

    assert kiosk.page.evaluate(REMEMBERED)
    table.kiosks[1].post("kiosk/sign-out/")
    eventually(lambda: kiosk.page.evaluate(REMEMBERED) is None)

    auditor = visit().sign_in(floor.auditor.username, floor.auditor.password)
    auditor.page.goto(f"/admin/ledger/{number}/")
    with auditor.page.expect_download() as download:
        auditor.page.locator("a[download$='seat-1.json']").click()
    auditor.look("console-receipts")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    done = casino("verify", file, "--public-key", receipt["public_key"], "--json")
    assert json.loads(done.stdout)["cards"]["The board"] == hand["board"]
