"""At a table that keeps no stacks, a seat's account holds what it bought and won, and no more."""

import pytest

from tests.support.floor import PIN


@pytest.fixture
def table(floor):
    """Seat 1 bought in for 100, added 20 and tipped 5, and has anted 50."""
    table = floor.live(1, "caribbean", stack=100)
    table.dealer.post(table / "seats/1/add-on", amount=20, paid_in="cash")
    table.dealer.post(table / "seats/1/tip", amount=5)
    table.dealer.post(table / "hands", antes=[{"seat": 1, "amount": 50}])
    table.act("deal_bank", cards="Ah")
    table.act("deal_unseen")
    return table


def test_a_lost_ante_comes_out_of_what_was_bought(floor, table):
    table.act("surrender")
    assert table.act("pay")["keeps_stacks"] is False
    assert (table.stacks, floor.books["seat"], floor.books["chips"]) == ({1: 65}, 65, 0)


def test_a_void_hand_leaves_what_there_was_even_after_a_call_from_the_pocket(floor, table):
    number = table.act("call")["hand"]["number"]
    assert table.stacks == {1: 0}
    floor.supervisor.post(table / "void", hand=number, reason="A fouled pack.")
    assert (table.stacks, floor.books["chips"]) == ({1: 115}, 0)


def test_only_a_loss_beyond_the_record_is_posted_as_chips_brought(floor, table):
    table.act("call")
    table.act("show_bank", cards="AhAdJc9s8h")
    table.act("show", seat=1, cards="2s3d5c7h9d")
    table.act("pay")
    assert (table.stacks, floor.books["chips"], floor.books["house"]) == ({1: 0}, -35, 150)


@pytest.mark.parametrize("route", ["tip", "take-away"])
def test_strict_controls_refuse_more_than_a_banked_seat_has_on_record(floor, strict, route):
    table = floor.live(1, "caribbean", stack=20)
    assert table.dealer.refused(table / f"seats/1/{route}", amount=500) == "insufficient_funds"
    assert (table.stacks, floor.books["tips"]) == ({1: 20}, 0)
    table.dealer.post(table / f"seats/1/{route}", amount=20)
    assert table.stacks == {1: 0}


def test_where_winnings_are_not_entered_a_winner_tips_and_hands_in_beyond_the_buy_in(floor):
    table, player = floor.live(0), floor.player()
    floor.supervisor.post(table / "tracking", tracking="seats")
    table.dealer.post(table / "seats", card=player.card, amount=100, pin=PIN)
    table.dealer.post(table / "seats/1/tip", amount=120)
    (held,) = table.dealer.post(table / "seats/1/leave", handed_in=400)["held"]
    assert (held["amount"], player.balance, floor.books["tips"]) == (300, 1000, 120)
