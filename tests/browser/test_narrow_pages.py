"""The console's pages on a phone."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tables.reporting import REPORTS
from tests.support.floor import BORN, PIN

PHONE = {"width": 375, "height": 667}
_FIRST_ODDS_MS = 300_000  # A process counts every deal for the first page that has odds.
_LINKS = "[...document.querySelectorAll('a[href]:not([download])')].map(each => each.pathname)"
_OUT_OF_REACH = """[...document.querySelectorAll('.scrolls')]
    .filter(each => each.scrollWidth > each.clientWidth && (each.tabIndex < 0 || !each.ariaLabel))
    .length"""


def on_a_phone(visit, role):
    person = visit().enter_as(role)
    person.page.set_viewport_size(PHONE)
    return person


def faults_of(page, path):
    """Open a page, and say if it scrolls sideways or has a table that no key can scroll."""
    assert page.goto(path, timeout=_FIRST_ODDS_MS).ok, path
    if directory := os.environ.get("SCREENSHOTS"):
        file = f"phone{re.sub(r'[^a-z0-9]+', '-', path).rstrip('-')}.png"
        page.screenshot(path=Path(directory) / file, full_page=True)
    faults = []
    if (width := page.evaluate("document.documentElement.scrollWidth")) > PHONE["width"]:
        faults.append(f"{path} is {width} pixels wide")
    if page.evaluate(_OUT_OF_REACH):
        faults.append(f"{path} has a table that is out of the keyboard's reach")
    return faults


@pytest.mark.slow
def test_a_wide_table_scrolls_by_itself_and_a_namesake_can_be_picked(visit, demo):
    floor = demo.floor
    for card, born in (("NARROW-1", BORN), ("NARROW-2", "1971-02-03")):
        twin = floor.cashier.post("players/", name="Demo twin", card=card, pin=PIN, birth_date=born)
    floor.cashier.post(f"players/{twin['id']}/deposits/", amount=50_000)
    table = floor.table(kind="live")
    table.count({1: 1000})
    table.count({1: 1000}, final=True)
    auditor = on_a_phone(visit, "Auditor")
    page = auditor.page
    paths = ["ledger/", "log/", f"players/{twin['id']}/statement/", f"floor/{table.id}/tray/"]
    paths += ["reports/?report=trial_balance", "reports/?report=counts"]
    assert [fault for path in paths for fault in faults_of(page, f"/admin/{path}")] == []

    frame = page.get_by_role("region", name="Counts and variances")
    frame.focus()
    page.keyboard.press("ArrowRight")
    expect(frame).not_to_have_js_property("scrollLeft", 0)

    assert faults_of(page, "/admin/ledger/?player=demo+twin") == []
    page.get_by_label("card ending OW-2").check()
    auditor.tap("Search")
    auditor.sees("Nothing matches")
    auditor.look("namesakes")


@pytest.mark.long
def test_no_kind_of_page_that_links_lead_to_scrolls_sideways(visit):
    seen, faults = set(), []
    for role in ("Auditor", "Supervisor", "Cashier"):
        page = on_a_phone(visit, role).page
        waiting = page.evaluate(_LINKS)
        if role == "Auditor":
            waiting += [f"/admin/reports/?report={name}" for name in REPORTS]
        while waiting:
            path = waiting.pop(0)
            kind = re.sub(r"\d+", "N", path)
            if kind in seen or not re.match(r"/admin/(?!api/|.*\.\w+$)", path):
                continue
            seen.add(kind)
            headers = page.request.get(path, timeout=_FIRST_ODDS_MS).headers
            if "text/html" in headers["content-type"] and "content-disposition" not in headers:
                faults += faults_of(page, path)
                waiting += page.evaluate(_LINKS)
    assert faults == []
    assert {"/admin/log/", "/admin/ledger/N/", "/admin/players/N/statement/"} <= seen
