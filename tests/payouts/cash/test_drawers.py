"""A cashier's drawer, and the reversal of what was wrongly put through it."""

import pytest
from django.db import IntegrityError, transaction

from audit.log import sealing
from casino.operations.verification import verify
from payouts.models import CageTransaction, Drawer
from tests.support.console import Console
from tests.support.database import sql, triggers_off
from tests.support.floor import PIN


def deposit(floor, player, amount, **more):
    return floor.cashier.post(f"players/{player.id}/deposits/", amount=amount, **more)["receipt"]


def reverse(floor, receipt, cashier=None):
    (cashier or floor.cashier).post(f"transactions/{receipt}/reversal/", reason="Mistyped.")
    return floor.sign()


def test_a_drawer_is_over_or_short_by_what_its_count_differs_from_its_receipts(floor, strict):
    drawer = floor.open_drawer(float_cash=5000)
    player = floor.player(1000)
    deposit(floor, player, 300, paid_in="chips")
    floor.cashier.post(f"players/{player.id}/withdrawals/", amount=250, pin=PIN)
    floor.cashier.post("redemptions/", amount=100)
    floor.cashier.post(f"drawers/{drawer}/transfers/", amount=2000)
    floor.sign()
    floor.cashier.post(f"drawers/{drawer}/transfers/", amount=999, to_vault=True)
    floor.refuse()
    closed = floor.close_drawer(drawer, cash=7650 - 30, chips=400 + 5)
    assert (closed["cash_variance"], closed["chips_variance"]) == (-30, 5)
    books = floor.books
    assert (books["cash"], books["chips"], books["shortage"]) == (-620, -405, -25)


def test_nothing_tells_a_cashier_what_the_drawer_should_hold_until_its_count_is_signed(floor):
    drawer = floor.open_drawer(float_cash=500_000)
    floor.player(12_345)
    floor.player(11_111)
    floor.cashier.post(f"drawers/{drawer}/count/", cash=520_000, chips=0)
    console = Console(floor.cashier)
    pages = [console.read(path) for path in ("drawers/", f"drawers/{drawer}/", "to-sign/")]
    answers = [str(floor.cashier.get(path)) for path in ("drawers/", "to-sign/")]
    for telling in ("5,234.56", "523456", "34.56", "3456"):
        assert not any(telling in each for each in pages + answers)
    floor.sign()
    assert "$34.56 short" in console.read("drawers/")


def test_a_refused_count_is_made_again_and_the_drawer_takes_nothing_meanwhile(floor, strict):
    drawer = floor.open_drawer(float_cash=100)
    floor.cashier.post(f"drawers/{drawer}/count/", cash=1000, chips=0)
    floor.refuse()
    assert floor.cashier.refused("redemptions/", amount=1) == "no_drawer"
    assert floor.cashier.refused("drawers/", float_cash=0) == "wrong_stage"
    assert floor.close_drawer(drawer, 100)["cash_variance"] == 0


def test_strict_controls_move_no_cash_until_the_float_is_signed(floor, strict):
    assert floor.cashier.refused("redemptions/", amount=1) == "no_drawer"
    floor.cashier.post("drawers/", float_cash=100)
    assert floor.cashier.refused("redemptions/", amount=1) == "no_drawer"
    floor.refuse()
    floor.open_drawer(float_cash=200)
    assert floor.cashier.post("redemptions/", amount=1)["amount"] == 1


def test_a_program_that_knows_nothing_of_drawers_is_given_one(floor):
    floor.player(700)
    floor.cashier.post("redemptions/", amount=200)
    (drawer,) = floor.auditor.get("drawers/")["results"]
    assert (drawer["cashier"], drawer["float_cash"]) == (floor.cashier.id, 0)
    assert floor.close_drawer(drawer["id"], 500, 200)["cash_variance"] == 0


def test_the_console_always_needs_a_drawer(floor):
    told = Console(floor.cashier).send("redeem/", amount="5")
    assert "has no drawer open. Open one" in told
    assert not CageTransaction.objects.exists()


def test_a_supervisor_counts_for_a_cashier_who_has_gone_and_another_signs(floor):
    drawer = floor.open_drawer(float_cash=100)
    count = {"cash": 100, "chips": 0}
    assert floor.hire("cashier").refused(f"drawers/{drawer}/count/", **count) == "forbidden"
    request = floor.supervisor.post(f"drawers/{drawer}/count/", **count)["request"]
    assert floor.supervisor.refused(f"requests/{request}/sign/") == "not_independent"
    assert floor.sign()["signed_by"][0]["id"] == floor.manager.id


@pytest.mark.parametrize("kind", ["deposits", "chips", "withdrawals", "redemptions"])
def test_a_reversal_puts_every_account_back_once_it_is_signed_and_only_once(floor, kind):
    player = floor.player(1000)
    before = floor.books
    route = {"chips": "deposits"}.get(kind, kind)
    path = "redemptions/" if kind == "redemptions" else f"players/{player.id}/{route}/"
    more = {"paid_in": "chips"} if kind == "chips" else {}
    receipt = floor.cashier.post(path, amount=400, **more)["receipt"]
    wrong = floor.books
    reversal = f"transactions/{receipt}/reversal/"
    floor.cashier.post(reversal, reason="Mistyped.")
    assert floor.cashier.refused(reversal, reason="Again.") == "wrong_stage"
    assert floor.books == wrong != before
    floor.sign()
    assert floor.books == before
    assert floor.cashier.refused(reversal, reason="Again.") == "wrong_stage"
    undoing = floor.cashier.get(f"transactions/{receipt}/")["reversed_by"]
    assert floor.cashier.refused(f"transactions/{undoing}/reversal/", reason="No.") == "wrong_stage"


def test_the_database_itself_refuses_a_second_reversal(floor):
    player = floor.player(0)
    receipt = deposit(floor, player, 400)
    reverse(floor, receipt)
    other = floor.live(1)
    assert other.stacks
    with pytest.raises(IntegrityError, match="reverses"), transaction.atomic():
        sql(
            "INSERT INTO payouts_cagetransaction (posting_id, drawer_id, cash, chips, proof, "
            "reverses_id) SELECT max(id), %s, 0, 0, '', %s FROM payouts_posting",
            Drawer.objects.get().pk,
            receipt,
        )


def test_a_deposit_that_has_been_spent_cannot_be_reversed(floor):
    player = floor.player(0)
    receipt = deposit(floor, player, 400)
    player.post(floor.table() / "seats", amount=200)
    asked = floor.cashier.post(f"transactions/{receipt}/reversal/", reason="Mistyped.")
    assert floor.manager.refused(f"requests/{asked['request']}/sign/") == "insufficient_funds"
    assert (player.balance, len(floor.requests)) == (200, 1)


def test_a_mistake_found_after_the_count_is_reversed_in_the_next_drawer(floor):
    first = floor.open_drawer()
    player = floor.player(0)
    receipt = deposit(floor, player, 1000)
    assert floor.close_drawer(first, 100)["cash_variance"] == -900
    second = floor.open_drawer()
    reverse(floor, receipt)
    deposit(floor, player, 100)
    assert floor.close_drawer(second, 0)["cash_variance"] == 900
    assert (player.balance, floor.books["shortage"], floor.books["cash"]) == (100, 0, -100)


def test_a_statement_has_every_row_with_the_balance_that_it_left(floor):
    player = floor.player(0)
    for amount in range(100, 3100, 100):
        deposit(floor, player, amount)
    page = player.get(f"players/{player.id}/statement/?order=newest&limit=7")
    page = player.get(f"players/{player.id}/statement/?order=newest&cursor={page['next']}")
    assert [line["balance"] for line in page["results"]] == [
        50 * n * (n + 1) for n in range(23, 0, -1)
    ]
    statement = Console(floor.cashier).read(f"players/{player.id}/statement/")
    assert statement.count("Deposit, receipt") == 30
    assert "+$30.00 $465.00" in statement
    assert statement.count("+$1.00 $1.00") == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "forgery",
    [
        "UPDATE payouts_drawer SET float_cash = 1",
        "UPDATE payouts_drawer SET cash_variance = 0",
        "UPDATE payouts_cagetransaction SET cash = cash - 50",
        "UPDATE payouts_cagetransaction SET player_id = NULL",
        "DELETE FROM payouts_cagetransaction",
        "UPDATE payouts_cashnote SET flagged = false",
        "UPDATE audit_signature SET staff = staff + 1",
        "UPDATE audit_signaturerequest SET amount = 1",
    ],
)
def test_verify_finds_a_changed_row_of_the_cage(unchecked_floor, forgery):
    floor = unchecked_floor
    drawer = floor.open_drawer(float_cash=100)
    floor.player(2_000_000)
    floor.close_drawer(drawer, 2_000_050)
    sealing.seal_backlog()
    assert verify().faults == []
    with triggers_off():
        sql(forgery)
    assert verify().faults
