"""A supervisor sets a table up."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_a_preset_and_another_game_keep_what_was_typed_and_new_blinds_move_the_buy_in(visit):
    supervisor = visit().enter_as("Supervisor")
    page = supervisor.page
    page.goto("/admin/tables/table/add/")
    supervisor.fill({"Name": "By the stairs", "Tracking": "Seats: one tap a hand"})
    supervisor.fill({"Start from a usual game": "No-limit hold'em · Blinds $2.00 / $5.00"})
    expect(page.get_by_label("Big blind", exact=True)).to_have_value("$5.00")
    supervisor.fill({"Game": "Pot-limit Omaha"})
    supervisor.sees("Pot-limit Omaha: stakes")
    supervisor.look("table-setup")
    page.get_by_label("Name", exact=True).press("Enter")
    supervisor.sees("By the stairs is set up")

    page.goto("/admin/tables/table/?q=stairs")
    supervisor.tap("By the stairs")
    expect(page.get_by_label("Tracking")).to_have_value("seats")
    expect(page.get_by_label("Least buy-in")).to_have_attribute("placeholder", "Now $50.00")
    supervisor.fill({"Small blind": "5", "Big blind": "10"}, "Save")
    supervisor.sees("By the stairs is saved")
    page.goto("/admin/tables/table/?q=stairs")
    supervisor.tap("By the stairs")
    expect(page.get_by_label("Least buy-in")).to_have_attribute("placeholder", "Now $100.00")
    supervisor.look("table-change")
