import re

import pytest

pytestmark = pytest.mark.slow


def test_a_cashier_registers_a_player_and_moves_money(visit):
    cashier = visit().enter_as("Cashier")
    cashier.look("players")
    cashier.tap("Register a player")
    cashier.fill({"Name": "Demo <i>regular</i>", "PIN": "2468", "PIN again": "2468"})
    cashier.look("register")
    cashier.tap("Register a player", "Deposit")
    cashier.fill({"Amount": "$1,000"}, "Deposit")
    cashier.tap("Withdraw")
    cashier.fill({"Amount": "1000.01"}, "Withdraw")
    cashier.sees("The account does not cover $1,000.01")
    cashier.fill({"Amount": "25.50"}, "Withdraw")
    cashier.sees("$974.50")
    cashier.sees("Demo <i>regular</i>")
    cashier.look("player")


def test_a_supervisor_sets_up_a_mixed_table_and_a_dealer_for_it(visit, demo):
    supervisor = visit().sign_in("demo-supervisor")
    supervisor.page.get_by_text("Set-up").click()
    supervisor.tap("Tables")
    supervisor.look("tables")
    supervisor.tap("Add")
    supervisor.fill({"And then": "Chinese Poker"})
    supervisor.sees("Royalty points")
    supervisor.fill({"Name": "Demo mixed", "Small blind": "1", "Big blind": "2"}, "Save")
    supervisor.sees("Chinese Poker needs the option point")
    supervisor.look("table-setup")
    supervisor.fill({"Point": "$5", "Royalties": True}, "Save")
    supervisor.sees("No dealer is signed on")
    view = demo.floor.auditor.get(f"tables/{re.search(r'floor/([0-9]+)', supervisor.page.url)[1]}/")
    assert view["games"][1]["house"] == {"point": 500, "royalties": True, "chip": 100}

    supervisor.page.goto("/admin/audit/staff/add/")
    supervisor.fill({"User name": "demo-newcomer", "Dealer": True, "Badge": "B-17"}, "Save")
    told = supervisor.page.get_by_role("status").inner_text()
    supervisor.look("staff")
    dealer = visit().sign_in("demo-newcomer", re.search(r"password (\S+)", told)[1])
    dealer.page.goto(f"/admin/floor/{view['id']}/")
    dealer.tap("Sign on", "Open the table")
    dealer.sees("Waiting for players")
