"""To sign, and who counts as a second person."""

import re

import pytest

from audit.actors import SYSTEM, Actor, Role
from audit.identity import badges, staff
from audit.log import sealing
from payouts import jackpots
from tests.support.console import Console
from tests.support.floor import JACKPOT

PAYS = [1, 2, 3, 4, 5, 7, 20, 50, 200]
FLUSH = ("2c3d4h7s9c", {1: "AhKhQh9h8h"})
DAY = 24 * 3600


def items(caller, decided=False):
    return {each["kind"]: each for each in caller.get(f"to-sign/?decided={decided}")["results"]}


def hired_by(floor, boss, name="demo-puppet", role="supervisor"):
    told = Console(boss).send("audit/staff/add/", username=name, role=role)
    return floor.sign_in(name, re.search(r"password (\S+)", told)[1])


def test_everything_that_waits_is_listed_and_can_be_refused_and_then_names_who_refused(floor):
    table = floor.live(1, "caribbean", jackpot=floor.jackpot(flush=900))
    table.count({5: 200}, drop=200)
    hand = table.caribbean(*FLUSH)["last_hand"]
    slip = table.slip("fill", {5: 10})["number"]
    table.dealer.post(table / "counts", chips=[], box="1")
    floor.supervisor.post("pay-tables/", name="Standard", pays=PAYS)
    case = floor.cashier.post("disputes/", hand=hand, statement="Short-paid.")["id"]
    decided = floor.auditor.post(
        f"disputes/{case}/decision/", upheld=True, reason="It was.", amount=25, payee=1
    )
    floor.cashier.post("drawers/", float_cash=70)
    waiting = items(floor.manager)
    assert {kind: (each["asked_by"]["id"], each["amount"]) for kind, each in waiting.items()} == {
        "prize": (table.dealer.id, 900),
        "count": (table.dealer.id, 0),
        "slip": (floor.supervisor.id, 50),
        "pay_table": (floor.supervisor.id, None),
        "award": (floor.auditor.id, 25),
        "request": (floor.cashier.id, 70),
    }
    assert "royal flush 100:1" in waiting["pay_table"]["before"]
    assert "royal flush 200:1" in waiting["pay_table"]["after"]
    assert Console(floor.manager).read("to-sign/").count("Refuse") == len(waiting)

    why = {"reason": "Not right."}
    boss = floor.manager
    boss.post(f"payouts/{waiting['prize']['number']}/refuse/", **why)
    boss.post(table / "counts/refuse", count=waiting["count"]["number"], **why)
    boss.post(f"slips/{slip}/void/", **why)
    boss.post(f"pay-tables/{waiting['pay_table']['number']}/refuse/", **why)
    decision = decided["events"][-1]["id"]
    boss.post(f"disputes/{case}/review/", decision=decision, approved=False, **why)
    floor.refuse(**why)
    assert items(boss) == {}
    answered = boss.get("to-sign/?decided=true")["results"]
    refused = {each["kind"]: each["refused_by"]["id"] for each in answered if each["reason"]}
    assert refused == dict.fromkeys(waiting, boss.id)
    assert boss.refused(f"pay-tables/{waiting['pay_table']['number']}/approve/") == "wrong_stage"
    assert boss.refused(f"payouts/{waiting['prize']['number']}/sign/") == "wrong_stage"


def test_a_request_is_answered_once(floor):
    request = floor.cashier.post("drawers/", float_cash=70)["request"]
    assert floor.sign()["signed_by"] == [{"id": floor.manager.id, "name": floor.manager.username}]
    assert floor.supervisor.refused(f"requests/{request}/sign/") == "already_decided"
    assert (
        floor.supervisor.refused(f"requests/{request}/refuse/", reason="No.") == "already_decided"
    )


def test_a_refused_royal_flush_leaves_the_meter_and_the_tray_as_if_it_had_not_won(floor):
    jackpot = floor.jackpot()
    table = floor.live(1, "caribbean", jackpot=jackpot)
    table.caribbean("2c3d4h7s9c", {1: "AhKhQhJhTh"})
    floor.supervisor.post(
        f"payouts/{items(floor.auditor)['prize']['number']}/refuse/", reason="No."
    )
    assert (jackpots.meter(jackpot), floor.books["payout"]) == (1002, 0)
    assert floor.report("day")["totals"]["win"] == 1 - 10


def test_every_prize_is_held_until_a_second_supervisor_signs_for_the_jackpot(floor, strict):
    terms = JACKPOT | {"flush": 400, "approval_above": 10**9}
    table = floor.live(1, "caribbean", jackpot=floor.supervisor.post("jackpots/", **terms)["id"])
    table.caribbean(*FLUSH)
    prize = f"payouts/{items(floor.auditor)['prize']['number']}/sign/"
    assert (floor.books["payout"], floor.supervisor.refused(prize)) == (400, "wrong_stage")
    floor.sign()
    table.caribbean(*FLUSH)
    assert floor.books["payout"] == 400
    floor.supervisor.post(prize)


def test_a_jackpots_terms_change_only_when_a_second_supervisor_signs(floor):
    jackpot = floor.jackpot()
    jackpots.change_jackpot(Actor(Role.SUPERVISOR, floor.supervisor.id), jackpot, flush=9000)
    (item,) = floor.requests
    assert (item["before"], item["after"]) == ("Flush $0.50.", "Flush $90.00.")
    assert jackpots.find_jackpot(jackpot).flush == 50
    floor.sign()
    assert jackpots.find_jackpot(jackpot).flush == 9000


def test_a_supervisor_cannot_sign_as_one_whom_they_hired_until_a_gaming_day_has_passed(floor, wait):
    puppet = hired_by(floor, floor.supervisor)
    puppets_puppet = hired_by(floor, puppet, "demo-puppet-2")
    floor.supervisor.post("jackpots/", **JACKPOT)
    path = f"requests/{floor.requests[0]['number']}/sign/"
    assert {each.refused(path) for each in (floor.supervisor, puppet, puppets_puppet)} == {
        "not_independent"
    }
    assert floor.supervisor.username in items(puppet)["request"]["obstacle"]
    wait(DAY)
    assert floor.sign_in(puppet.username, puppet.password).refused(path) == "not_independent"
    wait(DAY)
    floor.sign_in(puppet.username, puppet.password).post(path)


@pytest.mark.parametrize("change", ["new_password", "new_pin"])
def test_a_supervisor_cannot_sign_as_one_whose_credentials_they_reset(floor, change):
    other = floor.hire("supervisor")
    badges.set_badge(SYSTEM, other.id, "S-2", "1357")
    boss = Console(floor.supervisor)
    changes = {"badge": "S-2", "is_active": "on", change: "on"}
    secret = re.search(r"once: \w+ (\S+)", boss.send(f"audit/staff/{other.id}/change/", **changes))[
        1
    ]
    floor.supervisor.post("jackpots/", **JACKPOT)
    request = floor.requests[0]["number"]
    if change == "new_pin":
        told = boss.send(f"to-sign/{request}/badge/", badge="S-2", pin=secret)
    else:
        told = Console(floor.sign_in(other.username, secret)).send(f"to-sign/{request}/sign/")
    assert "could be behind both signatures" in told
    assert len(floor.requests) == 1


def test_a_supervisor_cannot_sign_for_a_cashier_whom_they_hired(floor):
    cashier = hired_by(floor, floor.supervisor, role="cashier")
    request = cashier.post("drawers/", float_cash=0)["request"]
    assert floor.supervisor.refused(f"requests/{request}/sign/") == "not_independent"


def test_a_released_approval_by_ones_own_hire_is_refused_in_the_console_and_by_strict_controls(
    floor, request
):
    puppet = hired_by(floor, floor.supervisor)
    first, second = (floor.supervisor.post("pay-tables/", name=n, pays=PAYS)["id"] for n in "AB")
    told = Console(puppet).send(f"payouts/paytable/{first}/approve/")
    assert "could be behind both signatures" in told
    puppet.post(f"pay-tables/{first}/approve/")
    request.getfixturevalue("strict")
    assert puppet.refused(f"pay-tables/{second}/approve/") == "not_independent"


def test_staff_names_that_differ_only_by_case_are_one_name(floor):
    member = staff.add_staff(SYSTEM, "Demo-Case", Role.DEALER, "a password")
    told = Console(floor.supervisor).send("audit/staff/add/", username="demo-case", role="dealer")
    assert "differs only by case from Demo-Case" in told
    assert floor.sign_in("DEMO-CASE", "a password").id == member.pk


def test_a_refused_prize_leaves_its_seats_net(floor):
    table = floor.live(1, "caribbean", jackpot=floor.jackpot(flush=900))
    hand = table.caribbean("AsAdAc7s7c", {1: "KhQh9h8h2h"})["last_hand"]
    floor.supervisor.post(
        f"payouts/{items(floor.auditor)['prize']['number']}/refuse/", reason="No."
    )
    sealing.seal_backlog()
    (lost,) = floor.auditor.get("ledger/?outcome=lost")["results"]
    assert (lost["hand"], lost["seats"][0]["net"]) == (hand, -33)
    assert not lost["seats"][0]["parts"]["prize_held"]


def test_a_correction_cannot_pay_again_what_a_dispute_has_paid(floor):
    table = floor.live(1, "caribbean", jackpot=floor.jackpot())
    hand = table.caribbean(*FLUSH)["last_hand"]
    case = floor.cashier.post("disputes/", hand=hand, statement="Short-paid.")["id"]
    award = {"upheld": True, "reason": "It was.", "amount": 25, "payee": 1}
    decision = floor.auditor.post(f"disputes/{case}/decision/", **award)["events"][-1]["id"]
    floor.manager.post(f"disputes/{case}/review/", decision=decision, approved=True)
    again = {
        "hand": hand,
        "reason": "Short.",
        "chips_moved": True,
        "seats": [{"seat": 1, "net": 25}],
    }
    assert floor.supervisor.refused(table / "corrections", **again) == "wrong_case_state"
    floor.supervisor.post(table / "corrections", **again, earlier_awards=[case])
