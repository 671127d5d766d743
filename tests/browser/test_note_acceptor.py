import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_a_kiosk_is_marked_shows_each_note_and_is_emptied_and_counted(demo, visit):
    floor = demo.floor
    player = floor.player(deposit=0)
    device = player.get("me/")["device"]["id"]
    boss = visit().sign_in("demo-supervisor")
    boss.page.goto(f"/admin/tables/device/{device}/change/")
    boss.fill({"Name": "Kiosk by the bar", "It has a note acceptor": True})
    boss.look("acceptor-mark")
    boss.tap("Save")
    boss.sees("A note acceptor at Kiosk by the bar")
    boss.look("acceptor-sign")
    kiosk = visit().at_kiosk(player.token)
    kiosk.sees(f"its note acceptor is request {floor.requests[-1]['number']}")
    floor.sign()
    kiosk.page.reload()
    kiosk.sees("Sign out")

    player.post("kiosk/deposits/", player=player.id, amount=2000)
    kiosk.sees("$20 has gone into your account.")
    player.post("kiosk/deposits/", player=player.id, amount=5000)
    kiosk.sees("$50 has gone into your account. You have paid in $70.")
    expect(kiosk.page.locator("#bar")).to_contain_text("$70")
    kiosk.look("acceptor-deposit")
    kiosk.tap("Sign out")
    expect(kiosk.page.locator("body")).not_to_contain_text("$70", timeout=5000)

    cashier = visit().sign_in("demo-cashier")
    cashier.page.goto("/admin/drawers/")
    cashier.look("acceptor-drawers")
    cashier.tap("Empty")
    cashier.look("acceptor-empty")
    cashier.tap("The box is out", "Count the notes")
    cashier.fill({"Cash": "70"}, "Count and close")
    cashier.sees("It is closed, with $70.00 in notes.")
    floor.sign()
    (drawer,) = floor.auditor.get(f"drawers/?kiosk={device}")["results"]
    cashier.page.goto(f"/admin/drawers/{drawer['id']}/")
    cashier.sees("Cash counted, right")
    cashier.look("acceptor-drawer")
