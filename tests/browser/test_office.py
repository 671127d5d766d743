import re

import pytest

pytestmark = pytest.mark.slow


def test_a_supervisor_sets_up_a_mixed_table_and_a_dealer_for_it(visit, demo):
    supervisor = visit().sign_in("demo-supervisor")
    supervisor.page.get_by_text("Set-up").click()
    supervisor.tap("Tables")
    supervisor.look("tables")
    supervisor.tap("Add")
    supervisor.fill({"And then": "Chinese Poker"})
    supervisor.sees("Royalty points")
    supervisor.fill({"Name": "Demo mixed", "Small blind": "1", "Big blind": "2"}, "Save")
    supervisor.sees("Chinese Poker needs “Point”")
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
