"""Changing a table's level of tracking, and what becomes of its chips."""

from tests.support.floor import PIN

from .support import seat_player, unfollowed


def test_stacks_are_counted_again_on_the_way_back_to_full(floor):
    table = unfollowed(floor, "seats")
    assert table.view()["keeps_stacks"] is False
    assert table.dealer.refused(table / "hands") == "wrong_tracking"
    table.dealer.post(table / "tallies", rake=5)
    stacks = [{"seat": seat, "stack": stack} for seat, stack in ((1, 0), (2, 345), (3, 250))]
    short = floor.supervisor.send(
        "post", table / "tracking", {"tracking": "full", "seats": stacks[:2]}
    )
    assert "Count seat 3" in short.body["detail"]
    view = floor.supervisor.post(table / "tracking", tracking="full", seats=stacks)
    assert (view["unfollowed"], table.stacks) == (None, {1: 0, 2: 345, 3: 250})
    assert [floor.books[kind] for kind in ("chips", "rake", "variance")] == [0, 5, 0]
    assert table.dealer.refused(table / "tallies") == "wrong_tracking"
    table.dealer.post(table / "hands")
    assert floor.supervisor.refused(table / "tracking", tracking="seats") == "hand_in_play"


def test_only_a_live_pot_game_has_lesser_levels(floor):
    tables = (floor.table(), floor.table("caribbean", "live"))
    codes = [floor.supervisor.refused(table / "tracking", tracking="seats") for table in tables]
    assert codes == ["wrong_table_kind", "invalid_setup"]


def test_a_dealer_alone_returns_no_more_than_the_sitting_drew(floor):
    table = unfollowed(floor, "results", players=1)
    player = seat_player(table, 2, 200)
    table.dealer.post(table / "tallies", pot=100_000, winners=[{"seat": 2}])
    view = table.dealer.post(table / "seats/2/leave", handed_in=900)
    assert (player.balance, view["held"][0]["amount"]) == (1000, 700)
    floor.sign()
    assert player.balance == 1700


def test_a_player_may_buy_again_what_the_table_did_not_see_them_lose(floor):
    table = unfollowed(floor, "seats", max_buy_in=200)
    table.dealer.post(table / "seats/1/add-on", amount=200, paid_in="cash")
    too_much = table.dealer.refused(table / "seats/1/add-on", amount=201, paid_in="cash")
    assert too_much == "amount_out_of_range"


def test_a_loss_limit_counts_chips_that_were_bought_and_not_handed_in(floor):
    table = unfollowed(floor, "seats", players=0)
    player = floor.player()
    player.post(f"players/{player.id}/loss-limit/", limit=300)
    buying = {"seat": 1, "card": player.card, "pin": PIN}
    table.dealer.post(table / "seats", amount=250, **buying)
    table.dealer.post(table / "seats/1/leave", handed_in=50)
    assert table.dealer.refused(table / "seats", amount=101, **buying) == "loss_limit"
    table.dealer.post(table / "seats", amount=100, **buying)


def test_a_stack_that_nobody_knows_does_not_move_to_a_table_that_keeps_them(floor):
    table, full = unfollowed(floor, "seats"), floor.live(0)
    floor.supervisor.post("table-changes/", table=table.id, seat=1, to_table=full.id)
    assert full.stacks == {1: 0}


def test_the_tray_is_held_to_the_rake_and_time_that_were_tallied(floor):
    table = unfollowed(floor, "seats", players=0, time_charge=7)
    table.count({100: 10})
    for seat in (1, 2):
        table.dealer.post(table / "seats", seat=seat, amount=200, paid_in="cash")
    table.dealer.post(table / "tallies", rake=5)
    table.count({1: 1000 - 400 + 5 + 14 - 2}, drop=400)
    (shift,) = floor.report("counts")["rows"]
    assert (shift["recorded"], shift["variance"]) == (19, -2)
