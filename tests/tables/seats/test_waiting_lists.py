"""Held seats, and moving to them."""

import pytest

from audit.actors import Actor, Role
from tables.presenters.holds_view import hold_views
from tables.seats.holds import tables_to_call
from tables.state.table_state import read_table
from tables.tasks import call_the_waiting
from tests.support.console import Console


def waiting(floor):
    return floor.supervisor.get("waiting/")["results"]


@pytest.fixture
def held(floor):
    """A guest in seat 2 of one table, and seat 2 of a full one held for "Red hat"."""

    def held(*, linked=False, **listing):
        old, new = floor.live(2, seat_count=2), floor.live(1, seat_count=2)
        if linked:
            listing |= {"from_table": old.id, "from_seat": 2}
        wait = old.dealer.post("waiting/", table=new.id, guest="Red hat", **listing)
        call_the_waiting()
        return old, new, wait["number"]

    return held


def test_a_hold_is_named_to_staff_and_its_player_and_costs_a_seated_kiosk_no_query(
    floor, django_assert_num_queries
):
    table, player, other = floor.electronic(1, seat_count=2), floor.player(), floor.player()
    player.post("waiting/", table=table.id)
    call_the_waiting()

    def seen_by(actor):
        return [(h.seat, bool(h.name), h.yours) for h in hold_views(read_table(table.id, actor))]

    assert seen_by(Actor(Role.SUPERVISOR, staff=floor.supervisor.id)) == [(2, True, False)]
    assert seen_by(Actor(Role.PLAYER, player=player.id)) == [(2, True, True)]
    assert seen_by(Actor(Role.PLAYER, player=other.id)) == [(2, False, False)]
    assert "1 of 2 seats, 1 held" in Console(floor.supervisor).read("floor/")
    seated = read_table(table.id, Actor(Role.PLAYER, player=table.kiosks[1].id))
    with django_assert_num_queries(0):
        hold_views(seated)


@pytest.mark.parametrize("end", ["withdraws", "is excluded", "sits elsewhere"])
def test_a_tables_version_changes_as_a_hold_begins_and_as_it_ends(floor, end):
    table, player = floor.table(), floor.player()
    number = player.post("waiting/", table=table.id)["number"]
    before = table.view()["version"]
    call_the_waiting()
    during = table.view()["version"]
    if end == "withdraws":
        player.post(f"waiting/{number}/leave/")
    elif end == "is excluded":
        player.post(f"players/{player.id}/exclusion/", days=1)
    else:
        player.post(floor.table() / "seats", amount=100)
    assert waiting(floor) == []
    call_the_waiting()
    assert before < during < table.view()["version"]


@pytest.mark.parametrize("listing", [{"linked": True}, {"this_table": True}])
def test_an_ordinary_change_of_tables_takes_a_guest_to_the_seat_held_for_him(floor, held, listing):
    old, new, _ = held(**listing)
    floor.supervisor.post("table-changes/", table=old.id, seat=2, to_table=new.id)
    assert (old.stacks, new.stacks, waiting(floor)) == ({1: 200}, {1: 200, 2: 200}, [])


def test_another_guest_is_not_moved_to_a_guests_held_seat(floor, held):
    old, new, number = held(linked=True, this_table=True)
    other = {"table": old.id, "seat": 1}
    assert floor.supervisor.refused("table-changes/", **other, to_table=new.id) == "seat_taken"
    assert floor.supervisor.refused(f"waiting/{number}/move/", **other) == "seat_taken"


def test_a_guest_known_only_by_name_moves_once_staff_say_where_he_sits(floor, held):
    old, new, number = held()
    move = {"table": old.id, "seat": 2}
    refusal = floor.supervisor.send("post", "table-changes/", move | {"to_table": new.id})
    assert "held for Red hat" in refusal.body["detail"]
    assert floor.supervisor.refused(f"waiting/{number}/move/") == "invalid_request"
    floor.supervisor.post(f"waiting/{number}/move/", **move)
    assert (list(new.stacks), waiting(floor)) == ([1, 2], [])


def test_one_tap_on_the_list_moves_a_guest_and_only_between_hands(floor, held):
    old, new, number = held(linked=True)
    console = Console(floor.supervisor)
    old.dealer.post(old / "hands")
    refused = console.send(f"waiting/{number}/move/")
    assert "Seat 2 is in this hand" in refused
    assert "Add to the list" in refused
    old.play_hand("pay", "deal_unseen", "fold")
    assert "Red hat has moved to seat 2" in console.send(f"waiting/{number}/move/")
    assert list(new.stacks) == [1, 2]


def test_a_player_moves_to_their_own_held_seat_and_to_nobody_elses(floor):
    old, new = floor.electronic(1), floor.table()
    number = old.kiosks[1].post("waiting/", table=new.id, this_table=True)["number"]
    assert old.kiosks[1].refused(f"waiting/{number}/move/") == "not_found"
    call_the_waiting()
    assert floor.player().refused(f"waiting/{number}/move/") == "forbidden"
    assert old.kiosks[1].post(f"waiting/{number}/move/")["id"] == new.id


def test_a_table_is_not_called_for_somebody_who_waits_for_another_or_sits_at_it(floor):
    full, free = floor.live(2, seat_count=2), floor.live(1)
    full.dealer.post("waiting/", table=full.id, guest="Red hat", this_table=True)
    full.dealer.post("waiting/", table=full.id, guest="Cap", from_table=free.id, from_seat=1)
    assert tables_to_call() == []
    full.dealer.post("waiting/", table=full.id, guest="Scarf")
    assert tables_to_call() == [free.id]
