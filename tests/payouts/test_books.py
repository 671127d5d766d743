import pytest
from django.db import IntegrityError, transaction

from payouts.books import MAX_AMOUNT
from tests.support.database import sql


def post(legs, leg_count=None):
    with transaction.atomic():
        ((posting,),) = sql(
            "INSERT INTO payouts_posting (kind, at, day, game, leg_count) "
            "VALUES ('test', now(), now(), '', %s) RETURNING id",
            leg_count or len(legs),
        )
        add_legs(posting, legs)


def add_legs(posting, legs):
    with transaction.atomic():
        for leg in legs.items():
            sql(
                "INSERT INTO payouts_leg (posting_id, account_id, amount) VALUES (%s, %s, %s)",
                posting,
                *leg,
            )


def test_the_database_refuses_a_posting_that_does_not_sum_to_zero(floor):
    with pytest.raises(IntegrityError, match="sum to zero"):
        post({"cash:cage": -5, "chips:cage": 6})
    with pytest.raises(IntegrityError, match="sum to zero"):
        post({}, leg_count=2)


def test_the_database_refuses_an_overdraft(floor):
    player = floor.player(deposit=100)
    with pytest.raises(IntegrityError, match="no_overdraft"):
        post({f"player:{player.id}": -101, "cash:cage": 101})


def test_the_database_refuses_new_legs_on_an_old_posting(floor):
    player = floor.player(deposit=100)
    ((posting,),) = sql("SELECT id FROM payouts_posting")
    with pytest.raises(IntegrityError, match="its own legs"):
        add_legs(posting, {f"player:{player.id}": 7, "chips:cage": -7})


def test_the_database_refuses_money_that_no_posting_made(floor):
    with pytest.raises(IntegrityError, match="INSERT is refused"):
        sql("INSERT INTO payouts_account (name, kind, balance) VALUES ('player:0', 'player', 5)")
    with pytest.raises(IntegrityError, match="UPDATE is refused"):
        sql("UPDATE payouts_account SET balance = 5")


def test_deposits_and_withdrawals_show_in_the_statement(floor):
    player = floor.player(deposit=100)
    floor.cashier.post(f"players/{player.id}/deposits/", amount=20, paid_in="chips")
    assert (
        floor.cashier.refused(f"players/{player.id}/withdrawals/", amount=121)
        == "insufficient_funds"
    )
    assert floor.cashier.post(f"players/{player.id}/withdrawals/", amount=30)["balance"] == 90
    lines = player.get(f"players/{player.id}/statement/")["results"]
    assert [(line["kind"], line["amount"]) for line in lines] == [
        ("deposit", 100),
        ("deposit", 20),
        ("withdrawal", -30),
    ]
    assert {k: v for k, v in floor.books.items() if v} == {"player": 90, "cash": -70, "chips": -20}


def test_a_balance_has_a_ceiling(floor):
    player = floor.player(deposit=MAX_AMOUNT)
    assert floor.cashier.refused(f"players/{player.id}/deposits/", amount=1) == "balance_limit"
    assert player.balance == MAX_AMOUNT
