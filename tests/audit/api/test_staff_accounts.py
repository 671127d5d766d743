import pyotp

from audit.models import Receipt
from tests.support.database import dump


def hire(floor, role="cashier", **more):
    return floor.supervisor.post("staff/", username="demo-new", role=role, **more)


def signs_in(floor, password, **more):
    body = {"username": "demo-new", "password": password, **more}
    return floor.anonymous.send("post", "staff/sign-in/", body).status == 200


def test_new_credentials_come_again_on_a_retry_and_lie_readable_nowhere(floor):
    body = {"username": "demo-new", "role": "dealer", "badge": "D-1"}
    first, again = (floor.supervisor.send("post", "staff/", body, key="k").ok() for _ in range(2))
    assert first == again
    assert signs_in(floor, first["password"])
    assert len(first["pin"]) == 4
    stored = bytes(Receipt.objects.get(key="k").answer)
    assert first["password"].encode() not in stored
    assert first["password"] not in str(dump())
    listed = floor.auditor.get("staff/?role=dealer&is_active=true")["results"]
    assert listed == [first["staff"]] == [floor.auditor.get(f"staff/{first['staff']['id']}/")]


def test_a_taken_name_or_badge_adds_nobody(floor):
    hire(floor, badge="D-1")
    assert (
        floor.supervisor.refused("staff/", username="DEMO-NEW", role="dealer") == "invalid_request"
    )
    assert (
        floor.supervisor.refused("staff/", username="b", role="dealer", badge="D-1") == "name_taken"
    )
    assert floor.supervisor.get("staff/?role=dealer")["results"] == []


def test_whoever_hires_by_the_api_cannot_sign_for_the_newcomer(floor):
    cashier = floor.sign_in("demo-new", hire(floor)["password"])
    path = f"requests/{cashier.post('drawers/', float_cash=5)['request']}/sign/"
    assert floor.supervisor.refused(path) == "not_independent"
    floor.manager.post(path)


def test_an_account_is_shut_reopened_and_given_a_badge(floor):
    added = hire(floor)
    path, newcomer = f"staff/{added['staff']['id']}/", floor.sign_in("demo-new", added["password"])
    badged = floor.supervisor.post(path, badge="C-1")
    assert (badged["password"], len(badged["pin"])) == (None, 4)
    shut = floor.supervisor.post(path, is_active=False)["staff"]
    assert (shut["is_active"], shut["badge"]) == (False, "C-1")
    assert newcomer.send("get", "me/").status == 401
    reopened = floor.supervisor.post(path, is_active=True, badge=None)
    assert reopened["staff"]["badge"] is None
    assert signs_in(floor, reopened["password"])
    assert not signs_in(floor, added["password"])


def test_a_supervisor_cannot_weaken_their_own_account(floor):
    for change in ({"new_password": True}, {"no_codes": True}, {"is_active": False}):
        assert floor.supervisor.refused(f"staff/{floor.supervisor.id}/", **change) == "forbidden"


def test_staff_change_their_own_password(floor):
    old, new = hire(floor)["password"], "seven paper lanterns"
    member, path = floor.sign_in("demo-new", old), "staff/me/credentials/"
    assert member.refused(path, password="wrong", new_password=new) == "bad_credentials"
    assert member.refused(path, password=old, new_password="password") == "invalid_request"
    assert member.refused(path, password=old) == "invalid_request"
    member.post(path, password=old, new_password=new)
    assert member.send("get", "me/").status == 401
    assert signs_in(floor, new)


def test_one_time_codes_are_turned_on_by_their_holder_and_off_by_a_supervisor(floor):
    password, secret = hire(floor)["password"], pyotp.random_base32()
    member = floor.sign_in("demo-new", password)
    sent = {"password": password, "secret": secret}
    assert member.refused("staff/me/codes/", **sent, code="x") == "invalid_request"
    member.post("staff/me/codes/", **sent, code=pyotp.TOTP(secret).now())
    assert not signs_in(floor, password)
    assert floor.supervisor.get(f"staff/{member.id}/")["has_codes"]
    floor.supervisor.post(f"staff/{member.id}/", no_codes=True)
    assert signs_in(floor, password)
