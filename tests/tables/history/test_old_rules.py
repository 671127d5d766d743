"""A hand that today's rules would pay otherwise is listed until it has been put right."""

from unittest import mock

import pytest

from audit.cases import Case
from casino.operations.verification import verify
from tables.history import old_rules
from tables.history.old_rules import SeatDifference, still_to_put_right
from tests.tables.history.test_awards import correct, paid, table  # noqa: F401

DIFFERENCES = [SeatDifference(1, paid=-200, due=200), SeatDifference(2, paid=200, due=-200)]


@pytest.fixture
def old(table):  # noqa: F811
    """The hand, as if today's rules gave its pot to seat 1. `tests/releases` has a real one."""
    with mock.patch.object(old_rules, "paid_otherwise", return_value=DIFFERENCES):
        yield table


def test_a_hand_is_listed_with_what_is_left_until_its_short_seat_is_paid(floor, old):
    correct(old, 100)
    (listed,) = verify().paid_otherwise
    assert [seat["paid"] for seat in listed["seats"]] == [-100, 100]
    paid(old, amount=300, payee=1, in_cash=True)
    assert verify().paid_otherwise == []
    finding = floor.auditor.get(f"ledger/{old.hand}/")["findings"][-1]
    assert finding["says"].endswith("It has since been put right.")


def test_an_award_that_an_earlier_release_logged_counts_by_its_account(old):
    add = Case.add

    def without_seats(*args, in_the_log=None, **data):
        add(*args, **data)

    with mock.patch.object(Case, "add", without_seats):
        paid(old, amount=400, payee=1)
    assert verify().paid_otherwise == []


def test_an_overpayment_alone_is_listed_until_it_is_taken_back():
    overpaid = DIFFERENCES[1:]
    assert still_to_put_right(overpaid, {2: -399}) == [SeatDifference(2, -199, -200)]
    assert still_to_put_right(overpaid, {2: -400}) == []
