"""Comps, from the demo's week of play to a voucher and its reversal."""

import pytest

from tests.browser.test_cage import countersign, new_cashier
from tests.support.floor import PIN

pytestmark = pytest.mark.slow


def test_a_cashier_redeems_a_regulars_comps_and_reverses_a_mistake(visit, demo):
    floor = demo.floor
    (regular,) = floor.cashier.get("players/?name=Demo+regular+3")["results"]
    floor.cashier.post(f"players/{regular['id']}/pin/", pin=PIN)
    cashier = new_cashier(visit, demo)
    cashier.page.goto(f"/admin/players/{regular['id']}/")
    cashier.tap("Comps")
    cashier.sees("Earned in")
    cashier.tap("Redeem comps")
    lunch = {"What for": "Lunch", "Player's PIN": PIN}
    cashier.fill({"Amount": "500"} | lunch, "Redeem comps")
    cashier.sees("does not cover $500.00")
    cashier.fill({"Amount": "1.25"} | lunch, "Redeem comps")
    cashier.sees("Pay no cash.")
    cashier.look("comp-voucher")
    cashier.tap("To the player's comps", "Reverse")
    cashier.fill({"Reason": "The kitchen is closed."}, "Reverse")
    countersign(cashier, demo)
    cashier.sees("Reversal: The kitchen is closed.")
    cashier.look("comps")

    kiosk = floor.device()
    kiosk.post("kiosk/sign-in/", card=regular["card"], pin=PIN)
    player = visit().at_kiosk(kiosk.token)
    player.tap("Comps")
    player.sees("Lunch")
    player.sees("20% of the loss in theory, up to $25.00 an hour")
    player.look("kiosk-comps")
