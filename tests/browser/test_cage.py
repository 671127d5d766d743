"""The cage, as a cashier and a supervisor work it at one screen."""

import json
import uuid

import pytest

pytestmark = pytest.mark.slow


def new_cashier(visit, demo):
    name = f"demo-cashier-{uuid.uuid4().hex[:6]}"
    added = demo.casino("staff", name, "--add", "cashier", "--json")
    return visit().sign_in(name, json.loads(added.stdout)["password"])


def countersign(cashier, demo):
    cashier.sees("A supervisor must sign")
    cashier.fill({"Badge": "demo-supervisor", "PIN": demo.access.pins["demo-supervisor"]}, "Sign")


def test_a_cashiers_shift_from_float_to_count_with_a_mistake_and_its_reversal(visit, demo):
    cashier = new_cashier(visit, demo)
    cashier.look("players")
    cashier.tap("Drawers", "Open a drawer")
    cashier.fill({"Float, as you count it": "5,000"}, "Open a drawer")
    cashier.look("badge")
    cashier.fill({"Badge": "demo-dealer", "PIN": demo.access.pins["demo-dealer"]}, "Sign")
    cashier.sees("Only a supervisor can countersign")
    countersign(cashier, demo)

    cashier.tap("Players", "Register a player")
    person = {"Name": "Demo <i>régular</i>", "PIN": "2468", "PIN again": "2468"}
    cashier.fill(person | {"Date of birth": "2020-01-31"}, "Register a player")
    cashier.sees("A player must be 21")
    cashier.look("register")
    cashier.fill(person | {"Date of birth": "1980-01-31"}, "Register a player")
    cashier.tap("Deposit")
    cashier.fill({"Amount": "$1,000"}, "Deposit")
    cashier.look("receipt")
    cashier.tap("Reverse")
    cashier.fill({"Reason": "Typed 1,000 for 100."}, "Reverse")
    cashier.sees("A supervisor must sign")
    cashier.page.reload()
    cashier.sees("The balance is $1,000.00.")
    countersign(cashier, demo)
    cashier.sees("This was reversed")
    cashier.tap("To the player", "Deposit")
    cashier.fill({"Amount": "100"}, "Deposit")

    cashier.tap("To the player", "Withdraw")
    cashier.fill({"Amount": "25.50"}, "Withdraw")
    cashier.sees("A withdrawal takes the player's PIN")
    cashier.fill({"Amount": "100.01", "Player's PIN": "2468"}, "Withdraw")
    cashier.sees("The account does not cover $100.01")
    cashier.fill({"Amount": "25.50", "Player's PIN": "2468"}, "Withdraw")
    cashier.sees("Pay $25.50 in cash")
    cashier.page.emulate_media(media="print")
    assert "Sign out" not in cashier.page.inner_text("body")
    cashier.sees("Signature")
    cashier.page.emulate_media(media="screen")
    cashier.tap("To the player", "Withdraw")
    cashier.fill({"Amount": "4.50", "Or an identity document's number": "DEMO-X"}, "Withdraw")
    countersign(cashier, demo)
    cashier.look("payment")
    cashier.tap("Pay $4.50", "To the player")
    cashier.sees("Demo <i>régular</i>")
    cashier.look("player")
    cashier.tap("Whole statement")
    balances = cashier.page.locator("tbody td:last-child").all_inner_texts()
    assert balances == ["$70.00", "$74.50", "$100.00", "$0.00", "$1,000.00"]
    cashier.look("statement")

    cashier.tap("Redeem chips")
    cashier.fill({"Amount": "3,000"}, "Redeem chips")
    cashier.sees("give the guest's name")
    cashier.fill({"Guest's name, or a description": "Red hat"}, "Redeem chips")
    cashier.tap("Drawers")
    cashier.look("drawer")
    cashier.tap("Count and close")
    cashier.fill({"Cash": "2,065", "Chips": "3000"}, "Count and close")
    countersign(cashier, demo)
    cashier.sees("The cash is $5.00 short, and the chips are right.")


def test_two_people_count_the_box_that_the_demo_leaves(visit, demo):
    cashier = new_cashier(visit, demo)
    cashier.page.get_by_text("Pit", exact=True).click()
    cashier.tap("Count room")
    cashier.look("count-room")
    cashier.page.get_by_role("row", name="Demo pit Caribbean").get_by_role("link").click()
    cashier.fill({"Cash in the box": "2,380"}, "Enter the count")
    cashier.tap("Leave it to sign later")
    supervisor = visit().sign_in("demo-manager")
    supervisor.tap("To sign")
    supervisor.look("to-sign")
    row = supervisor.page.get_by_role("row", name="Count of box 7, from Demo pit Caribbean")
    row.get_by_role("link", name="Sign").click()
    supervisor.fill({}, "Sign")
    supervisor.sees("Against the cash recorded, it is $20.00 short.")


def test_a_player_changes_their_pin_and_removes_a_limit_at_a_kiosk(visit, demo):
    account = demo.floor.player()
    player = visit().at_kiosk(account.token)
    player.tap("PIN")
    player.fill({"Present PIN": "0417", "New PIN": "8642", "New PIN again": "8642"}, "Change it")
    player.sees("Your PIN is changed.")
    player.tap("Close", "Limits")
    player.fill({"Daily loss limit": "50"}, "Set the limit")
    player.page.wait_for_function("() => !document.querySelector('dialog')")
    player.page.reload()
    player.tap("Limits", "Remove the limit", "Remove it")
    player.page.wait_for_function("() => !document.querySelector('dialog')")
    now = account.post("kiosk/sign-in/", card=account.card, pin="8642")
    assert (now["loss_limit"], now["next_loss_limit"]) == (5000, None)
    assert now["next_limit_from"]
