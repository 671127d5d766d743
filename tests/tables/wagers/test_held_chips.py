import pytest

from audit.actors import Actor, Role
from audit.identity import staff
from payouts.models import Posting
from tests.support.console import Console
from tests.support.floor import PIN


def seat_friend(table, friend, amount=100, **payment):
    table.dealer.post(table / "seats", seat=3, card=friend.card, amount=amount, **payment)


def hand_in_all(table, seat=3):
    return table.dealer.post(table / f"seats/{seat}/leave", handed_in=table.stacks[seat])


def held(view):
    return [each["amount"] for each in view["held"]]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("seats/3/add-on", {"amount": 9000, "paid_in": "chips"}),
        ("seats/3/add-on", {"amount": 9000, "paid_in": "cash"}),
        ("seats/3/recount", {"stack": 9100}),
        ("results", {"seats": [{"seat": 3, "net": 9000}]}),
    ],
)
def test_a_dealer_alone_returns_no_more_than_the_sitting_drew(floor, route, body):
    table, friend = floor.live(0, "caribbean"), floor.player()
    seat_friend(table, friend, pin=PIN)
    table.dealer.post(table / route, **body)
    assert table.seat(3)["drawn"] == 100
    assert held(hand_in_all(table)) == [9000]
    assert (friend.balance, floor.books["held"]) == (1000, 9000)
    floor.sign()
    assert (friend.balance, floor.books["held"]) == (10_000, 0)


def test_what_was_drawn_goes_back_with_no_signature(floor):
    table, friend = floor.live(0), floor.player()
    seat_friend(table, friend, pin=PIN)
    table.dealer.post(table / "seats/3/add-on", amount=50, pin=PIN)
    assert (held(hand_in_all(table)), friend.balance, floor.requests) == ([], 1000, [])


def test_what_an_earlier_sitting_drew_does_not_count(floor):
    table, friend = floor.live(0), floor.player()
    seat_friend(table, friend, pin=PIN)
    table.dealer.post(table / "seats/3/leave")
    seat_friend(table, friend, paid_in="chips")
    assert (held(hand_in_all(table)), friend.balance) == ([100], 900)


def test_refused_chips_go_back_to_the_table_in_the_shift_that_is_open(floor):
    table, friend = floor.live(0), floor.player()
    table.count({1: 500})
    seat_friend(table, friend, paid_in="chips")
    hand_in_all(table)
    table.count({1: 500})
    floor.refuse()
    assert (friend.balance, floor.books["held"]) == (1000, 0)
    held_in, refused_in = (
        Posting.objects.get(kind=kind).shift for kind in ("cash_out", "hand_in_refused")
    )
    assert refused_in == held_in + 1


def test_what_was_drawn_follows_a_change_of_tables(floor):
    old, new, friend = floor.live(0), floor.live(0), floor.player()
    seat_friend(old, friend, pin=PIN)
    old.dealer.post(old / "seats/3/recount", stack=130)
    floor.supervisor.post("table-changes/", table=old.id, seat=3, to_table=new.id, to_seat=3)
    assert (held(hand_in_all(new)), friend.balance) == ([30], 1000)


def test_a_borrowing_counts_as_drawn_until_it_is_undone(floor):
    table, friend = floor.live(1, house={"open_stakes": True}), floor.player()
    seat_friend(table, friend, paid_in="chips")
    hand = table.dealer.post(table / "hands", button=3)["hand"]["number"]
    table.act("deal_unseen")
    table.act("borrow", amount=20, pin=PIN)
    table.act("borrow", amount=70, pin=PIN)
    table.dealer.post(table / "undo", turn=table.turn["id"])
    floor.supervisor.post(table / "void", hand=hand, reason="Fouled.")
    assert (held(hand_in_all(table)), friend.balance) == ([100], 1000)


def test_a_live_carried_pot_reaches_a_player_who_has_left_only_by_signature(floor):
    table, friend = floor.live(2, "guts", stack=9000), floor.player()
    seat_friend(table, friend, paid_in="chips")
    nets = [{"seat": 1, "net": -9000}, {"seat": 3, "net": 0}]
    table.dealer.post(table / "results", seats=nets, carry=9000)
    table.dealer.post(table / "seats/3/leave")
    assert held(table.dealer.post(table / "seats/2/leave")) == [4500]
    assert (friend.balance, table.stacks) == (1000, {1: 4500})
    assert "who has left" in floor.requests[0]["what"]
    floor.sign()
    assert friend.balance == 5500


def test_a_prize_on_cards_that_the_dealer_typed_is_held_when_it_is_handed_in(floor):
    table, friend = floor.live(0, "caribbean", jackpot=floor.jackpot()), floor.player()
    seat_friend(table, friend, pin=PIN)
    table.caribbean("2c4d7h9cQd", {3: "AsAhAdAcKs"})
    assert (held(hand_in_all(table)), friend.balance) == ([300 + 10 - 3], 1000)


def test_a_supervisor_cannot_sign_for_a_dealer_whom_they_just_hired(floor):
    table, friend = floor.live(0), floor.player()
    staff.add_staff(Actor(Role.SUPERVISOR, floor.supervisor.id), "new", Role.DEALER, "a password")
    table.dealer = floor.sign_in("new", "a password")
    floor.supervisor.post(table / "sign-on", dealer=table.dealer.id)
    seat_friend(table, friend, paid_in="chips")
    request = hand_in_all(table)["held"][0]["request"]
    assert floor.supervisor.refused(f"requests/{request}/sign/") == "not_independent"


def test_the_signer_is_told_who_handed_in_what(floor):
    table, friend = floor.live(0, name="Table nine"), floor.player()
    seat_friend(table, friend, pin=PIN)
    table.dealer.post(table / "seats/3/recount", stack=350)
    hand_in_all(table)
    page = Console(floor.supervisor).read("to-sign/")
    assert "at Table nine" in page
    assert "The dealer took in $3.50. The $1.00 drawn from the account has gone back" in page
