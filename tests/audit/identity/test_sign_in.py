"""Staff sessions: the idle time-out, the lock-out, and one-time codes."""

import re

import pyotp
import pytest
from django.utils import timezone

from audit.actors import SYSTEM
from audit.identity import staff
from tests.support.console import Console

MINUTE = 60


def sign_in(floor, member, key=None, **changes):
    body = {"username": member.username, "password": member.password} | changes
    reply = floor.anonymous.send("post", "staff/sign-in/", body, key)
    return reply.body.get("code", "signed in")


def test_an_idle_session_ends_but_never_at_an_open_table(floor, wait, settings):
    settings.STAFF_IDLE_MINUTES = 30
    table, busy, idle = floor.live(0), floor.cashier, floor.hire("dealer")
    watching = Console(floor.supervisor)
    refreshes = []
    for _ in range(3):
        wait(20 * MINUTE)
        busy.get("me/")
        page = watching.client.get("/admin/floor/", headers={"X-Unattended": "1"})
        refreshes.append(page.status_code)
    assert [each.send("get", "me/").status for each in (table.dealer, idle)] == [200, 401]
    assert refreshes == [200, 302, 302]
    table.dealer.post(table / "close")
    wait(31 * MINUTE)
    assert table.dealer.send("get", "me/").status == 401


def test_ten_failures_lock_one_account_for_a_while_or_until_its_password_is_reset(floor, wait):
    member, other = floor.cashier, floor.auditor
    for lift in (
        lambda: wait(15 * MINUTE + 1),
        lambda: staff.set_password(SYSTEM, member.username, member.password),
    ):
        assert {sign_in(floor, member, password="guess") for _ in range(10)} == {"bad_credentials"}
        assert (sign_in(floor, member), sign_in(floor, other)) == ("sign_in_locked", "signed in")
        lift()
        assert sign_in(floor, member) == "signed in"


def test_a_one_time_code_is_needed_once_it_is_on_and_works_once(floor, wait):
    member = floor.cashier
    console = Console(member)
    secret = re.search(r"key: (\w{32})", console.read("account/codes/"))[1]
    app, form = pyotp.TOTP(secret), {"secret": secret, "password": member.password}
    assert "not the app's present code" in console.send("account/codes/", **form, code="x")
    assert "takes a code too" in console.send("account/codes/", **form, code=app.at(timezone.now()))
    wait(MINUTE)
    code = app.at(timezone.now())
    assert [sign_in(floor, member), sign_in(floor, member, code="x")] == [
        "code_required",
        "bad_credentials",
    ]
    assert [sign_in(floor, member, "retried", code=code) for _ in range(2)] == ["signed in"] * 2
    assert sign_in(floor, member, code=code) == "bad_credentials"
    Console(floor.supervisor).send(
        f"audit/staff/{member.id}/change/", is_active="on", no_codes="on"
    )
    assert sign_in(floor, member) == "signed in"


@pytest.mark.slow
@pytest.mark.parametrize("page", ["account/", "account/codes/"])
def test_an_open_console_is_no_way_to_guess_its_password(floor, page):
    member = floor.cashier
    console, form = Console(member), {"secret": "A" * 32, "code": "1"}
    for _ in range(10):
        assert "is wrong" in console.send(page, **form, password="a guess")
    assert "Too many failed" in console.send(page, **form, password=member.password)
    assert sign_in(floor, member) == "sign_in_locked"
