"""A hand is put right once, whether by awards, by corrections, or by both."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from audit import cases
from audit.actors import SYSTEM, Actor, Role
from audit.identity import staff
from tables.history import awards
from tests.support.console import Console
from tests.support.floor import PIN


@pytest.fixture
def table(floor):
    """Seat 1, a player's, lost 200 to the guest in seat 2."""
    table = floor.table(kind="live")
    table.player = floor.player()
    table.dealer.post(table / "seats", seat=1, amount=200, card=table.player.card, pin=PIN)
    table.dealer.post(table / "seats", seat=2, amount=200, paid_in="cash")
    table.all_in_for_a_flush(all_in=200)
    table.hand = table.act("pay")["last_hand"]
    return table


@pytest.fixture
def strict(settings):
    settings.STRICT_CONTROLS = True


def new_case(table):
    return table.floor.cashier.post("disputes/", hand=table.hand, statement="Mispaid.")["id"]


def decide(table, case, **award):
    body = {"upheld": True, "reason": "Yes."} | award
    return table.floor.auditor.send("post", f"disputes/{case}/decision/", body)


def waiting(table, **award):
    """A new case with an award: its number, and that of the decision."""
    case = new_case(table)
    return case, decide(table, case, **award).ok()["events"][-1]["id"]


def review(supervisor, case, decision, *, approved=True):
    body = {"decision": decision, "approved": approved}
    return supervisor.send("post", f"disputes/{case}/review/", body)


def paid(table, **award):
    return review(table.floor.supervisor, *waiting(table, **award)).ok()["id"]


def correct(table, amount):
    seats = [{"seat": 1, "net": amount}, {"seat": 2, "net": -amount}]
    table.floor.supervisor.post(
        table / "corrections", hand=table.hand, reason="Mispaid.", chips_moved=True, seats=seats
    )


def test_the_same_award_is_not_paid_again_unless_it_names_the_first(table):
    first = paid(table, amount=400, payee=1)
    second = new_case(table)
    refusal = decide(table, second, amount=400, payee=1).body
    assert refusal["code"] == "wrong_case_state"
    assert f"by the award in case {first}." in refusal["detail"]
    paid(table, amount=400, payee=1, earlier_awards=[first])
    assert table.player.balance == 1600


def test_what_was_paid_in_parts_is_not_paid_again_whole(table):
    correct(table, 100)
    paid(table, amount=300, payee=1)
    assert decide(table, new_case(table), amount=400, payee=1).status == 409


def test_a_corrected_hand_is_not_paid_again_by_a_dispute(floor, table):
    correct(table, 400)
    case = new_case(table)
    (correction,) = floor.supervisor.get(f"disputes/{case}/")["amendments"]
    refusal = decide(table, case, amount=400, payee=1).body
    assert f"correction {correction['number']}" in refusal["detail"]
    decide(table, case, amount=400, payee=1, earlier_corrections=[correction["number"]]).ok()
    assert floor.cashier.get(f"disputes/{case}/")["amendments"] == []


@pytest.mark.parametrize("further", [{"payee": 1}, {"funder": 1, "owed": True}])
def test_under_strict_controls_any_further_award_to_or_from_a_seat_names_the_earlier(
    table, strict, further
):
    first = paid(table, amount=400, payee=1)
    assert decide(table, new_case(table), amount=7, **further).status == 409
    paid(table, amount=7, payee=2)  # Nothing has moved for this seat.
    paid(table, amount=7, earlier_awards=[first], **further)


def test_a_funder_does_not_pay_the_same_twice(table):
    paid(table, amount=400, payee=1, funder=2)
    assert decide(table, new_case(table), amount=400, funder=2).status == 409


def test_an_award_cannot_name_one_that_has_yet_to_be_paid(table):
    first, _ = waiting(table, amount=400, payee=1)
    refusal = decide(table, new_case(table), amount=400, payee=1, earlier_awards=[first])
    assert refusal.body["code"] == "invalid_request"


def test_of_cases_that_wait_together_only_one_is_paid(floor, table):
    approvals = [(floor.hire("supervisor"), *waiting(table, amount=400, payee=1)) for _ in range(4)]

    def approve(approval):
        try:
            return review(*approval).status
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(approve, approvals)) == [200, 409, 409, 409]
    assert table.player.balance == 1200


def test_a_correction_between_decision_and_approval_stops_the_award(floor, table):
    case, decision = waiting(table, amount=400, payee=1)
    correct(table, 400)
    page = Console(floor.manager).read(f"disputes/{case}/approve/{decision}/")
    assert "$4.00 to seat 1" in page
    assert "+$2.00 +$6.00" in page
    assert "does not allow for: a correction, seat 1 +$4.00" in page
    assert "Send it back" in review(floor.manager, case, decision).body["detail"]
    assert review(floor.manager, case, decision, approved=False).ok()["status"] == "open"


def test_the_approval_page_offers_only_the_latest_award(floor, table):
    case, first = waiting(table, amount=100, payee=1)
    review(floor.manager, case, first, approved=False).ok()
    decide(table, case, amount=900, payee=1).ok()
    page = Console(floor.manager).read(f"disputes/{case}/approve/{first}/")
    assert "not this case's latest award" in page
    assert "Approve and pay" not in page


def test_the_console_shows_an_awards_effect_and_always_asks_for_the_earlier_ones(floor, table):
    first = paid(table, amount=400, payee=1)
    console, path = Console(floor.auditor), f"disputes/{new_case(table)}/uphold/"
    award = {"amount": "0.50", "payee": 1, "funder": 2}
    preview = console.send(path, **award, preview="")
    assert "+$2.00 +$2.50 2 · Guest +$2.00 +$1.50" in preview
    assert f"The award in case {first}" in preview
    assert "Money has moved" in console.send(path, **award, reason="More.")
    named = {f"after_award_{first}": "on"}
    assert "waits for approval" in console.send(path, **award, reason="More.", **named)


def test_before_and_after_stay_as_they_were_when_the_award_was_answered(floor, table):
    def words(case):
        return awards.before_and_after(cases.find_case(SYSTEM, case))

    declined, decision = waiting(table, amount=200, payee=1)
    review(floor.supervisor, declined, decision, approved=False).ok()
    first = paid(table, amount=400, payee=1)
    paid(table, amount=5, payee=1, earlier_awards=[first])
    assert words(declined) == ("Seat 1 has lost $2.00 in all.", "Seat 1 is even in the hand.")
    assert words(first) == ("Seat 1 has lost $2.00 in all.", "Seat 1 has won $2.00 in all.")


def test_an_approver_must_be_independent_of_whoever_decided(floor, table, strict):
    boss = Actor(Role.SUPERVISOR, staff=floor.supervisor.id)
    staff.add_staff(boss, "demo-friend", Role.SUPERVISOR, "a long enough password")
    case = new_case(table)
    decided = floor.supervisor.post(
        f"disputes/{case}/decision/", upheld=True, reason="Yes.", amount=400, payee=1
    )
    friend = floor.sign_in("demo-friend", "a long enough password")
    decision = decided["events"][-1]["id"]
    assert review(friend, case, decision).body["code"] == "not_independent"
    review(floor.manager, case, decision).ok()
