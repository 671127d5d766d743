import pytest

from audit.actors import SYSTEM, Role
from audit.identity import staff
from audit.models import Entry
from tests.support.database import dump
from tests.support.floor import Caller

CREDENTIALS = {"username": "demo-cashier", "password": "right"}


@pytest.fixture
def sign_in(floor):
    staff.add_staff(SYSTEM, "demo-cashier", Role.CASHIER, "right")

    def sign_in(key=None):
        session = floor.anonymous.send("post", "staff/sign-in/", CREDENTIALS, key).ok()
        return Caller(floor.transport, session["token"])

    return sign_in


def works(caller):
    return caller.send("get", "me/").status == 200


def test_a_repeated_sign_in_replaces_its_token_and_no_other(sign_in):
    elsewhere, lost, replacement = sign_in(), sign_in("k"), sign_in("k")
    assert [works(caller) for caller in (elsewhere, lost, replacement)] == [True, False, True]
    assert replacement.token not in str(dump())


def test_a_wrong_password_is_refused_and_logged(floor, sign_in):
    code = floor.anonymous.refused("staff/sign-in/", username="demo-cashier", password="wrong")
    assert code == "bad_credentials"
    assert Entry.objects.filter(kind="staff.sign_in_failed").count() == 1


def test_signing_out_ends_the_token(sign_in):
    cashier = sign_in()
    cashier.post("staff/sign-out/")
    assert not works(cashier)


def test_a_token_ends_after_a_long_shift(sign_in, wait):
    cashier = sign_in()
    wait(15 * 3600)
    assert works(cashier)
    wait(3601)
    assert not works(cashier)


def test_a_shut_account_loses_its_tokens_and_cannot_sign_in(floor, sign_in):
    cashier = sign_in()
    staff.set_password(SYSTEM, "demo-cashier", None)
    assert not works(cashier)
    assert floor.anonymous.refused("staff/sign-in/", **CREDENTIALS) == "bad_credentials"
