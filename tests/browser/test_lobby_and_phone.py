"""The lobby's television, and a supervisor's phone."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import _SMALL_TARGETS, DESKTOP, LEAST_TARGET
from tests.support.floor import JACKPOT
from tests.support.service import eventually

pytestmark = pytest.mark.slow

SMALL_TELEVISION = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 844}
_LEAST_TYPE = """() => Math.min(...[...document.querySelectorAll('.board *')]
    .map(each => parseFloat(getComputedStyle(each).fontSize)))"""
_ROWS_CUT_OFF = """() => [...document.querySelectorAll('.rows > :not([hidden])')]
    .filter(row => row.getBoundingClientRect().bottom
        > Math.min(innerHeight, row.parentElement.getBoundingClientRect().bottom) + 1)
    .map(row => row.textContent)"""


def keep_picture(page, name):
    if directory := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(directory) / f"{name}.png", full_page=True)


def fits_a_phone(visitor, name):
    page = visitor.page
    page.wait_for_load_state()
    keep_picture(page, f"phone-{name}")
    assert page.evaluate(_SMALL_TARGETS, LEAST_TARGET) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def fits_a_television(page, name):
    for size in (DESKTOP, SMALL_TELEVISION):
        page.set_viewport_size(size)
        page.reload()
        expect(page.locator(".game:not([hidden])").first).to_be_visible()
        keep_picture(page, f"{name}-{size['width']}")
        assert page.evaluate(_LEAST_TYPE) >= size["height"] / 31
        assert page.evaluate(_ROWS_CUT_OFF) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


def test_the_demo_opens_a_board_with_a_waiting_list_and_a_list_of_interest(visit):
    page = visit().enter_as("Lobby board").page
    waiting = page.locator(".game", has_text="R.H.")
    expect(waiting).to_contain_text("Omaha high-low")
    expect(waiting.locator("b")).to_have_text(["R.H.", "B.S.", "G.C."])
    expect(page.locator(".interest")).to_contain_text("G.J.")
    assert "#" not in page.url
    fits_a_television(page, "demo-board")


def test_the_board_follows_the_lists_through_a_lost_connection_and_a_reload(demo, visit):
    floor = demo.floor
    stakes = {"small_blind": 300, "big_blind": 700}
    table = floor.live(2, stack=7000, seat_count=2, stakes=stakes, name="Board table")
    interest = floor.supervisor.post("interest/", game="PO", stakes=stakes)["id"]
    floor.supervisor.post(f"interest/{interest}/join/", guest="Yellow zip")
    added = floor.supervisor.post("devices/", name="Lobby television", kind="board")
    television = visit()
    page = television.page
    page.set_viewport_size(DESKTOP)
    page.goto("/board/")
    television.fill({"Enrolment code": added["code"]}, "Enrol this board")
    television.sees("Y.Z.")

    page.context.set_offline(True)
    television.sees("The connection is lost")
    television.sees("Y.Z.")
    for guest in ("Quilted vest", "Red hat", "Blue scarf"):
        table.dealer.post("waiting/", table=table.id, guest=guest)
    table.dealer.post(table / "seats/2/leave")
    page.context.set_offline(False)
    television.sees("Board table, seat 2")
    page.reload()
    expect(page.locator(".call", has_text="Board table")).to_contain_text("Q.V.")
    fits_a_television(page, "board")
    assert "Quilted" not in "".join(television.received)

    floor.supervisor.post(f"devices/{added['device']['id']}/revoke/")
    television.sees("It needs a new code")


def test_a_kiosk_offers_the_list_when_the_only_free_seat_is_held_for_somebody_else(demo, visit):
    floor = demo.floor
    stakes = {"small_blind": 7, "big_blind": 9}
    table = floor.electronic(1, seat_count=2, stakes=stakes, name="Held table")
    floor.player().post("waiting/", table=table.id)
    eventually(lambda: table.view()["holds"])
    kiosk = visit().at_kiosk(floor.player().token)
    kiosk.page.get_by_text("Held table").click()
    expect(kiosk.control("Join the waiting list")).to_be_visible()
    expect(kiosk.control("Sit down")).to_have_count(0)


def test_a_supervisor_runs_the_floor_from_a_phone(demo, visit):
    floor = demo.floor
    setup = {"stakes": {"small_blind": 400, "big_blind": 900}, "stack": 9000, "seat_count": 2}
    main = floor.live(2, name="Main game by the window", **setup)
    feeder = floor.live(2, name="Feeder", **setup)
    main.count({500: 100})
    main.count({500: 99}, box="390")
    floor.supervisor.post("must-move/", table=feeder.id, main=main.id)
    main.dealer.post(main / "seats/1/leave")
    main.dealer.post("waiting/", table=main.id, guest="Green coat")
    dealers = [main.dealer.id, feeder.dealer.id]
    floor.supervisor.post("rotations/", name="Phone", tables=[main.id, feeder.id], dealers=dealers)
    floor.manager.post("jackpots/", **JACKPOT | {"name": "Phone jackpot"})
    request = floor.requests[-1]["number"]
    phone = visit().enter_as("Supervisor")
    page = phone.page
    page.set_viewport_size(PHONE)

    phone.sees("1 held")
    page.get_by_text("Set-up", exact=True).click()
    fits_a_phone(phone, "floor")
    page.get_by_text("Pit", exact=True).click()
    phone.tap("Waiting lists")
    phone.sees("Green coat")
    fits_a_phone(phone, "lists")
    page.goto("/admin/must-move/")
    fits_a_phone(phone, "must-move")
    phone.tap("Move them")
    phone.sees("has moved to seat 1 at Main game")

    page.goto(f"/admin/floor/{main.id}/tray/")
    phone.tap("Ask for a fill or a credit")
    fits_a_phone(phone, "ask-for-slip")
    phone.fill({"$25.00 chips": "20"}, "Ask for a fill or a credit")
    phone.sees("waits for the cashier")
    fits_a_phone(phone, "slips")
    phone.tap("Void")
    fits_a_phone(phone, "void-slip")
    for path in ("rotations", "waiting/interest", "to-sign", f"to-sign/{request}/refuse"):
        page.goto(f"/admin/{path}/")
        fits_a_phone(phone, path.split("/")[-1])
    page.goto(f"/admin/to-sign/{request}/sign/")
    fits_a_phone(phone, "sign")
    phone.fill({}, "Sign")
    phone.sees("Signed:")
    fits_a_phone(phone, "signed")
    for path in ("audit/staff/", "tables/table/", "reports/", f"floor/{main.id}/"):
        page.goto(f"/admin/{path}")
        fits_a_phone(phone, path.split("/")[0])
    page.goto("/admin/waiting/")
    phone.look("lists")
