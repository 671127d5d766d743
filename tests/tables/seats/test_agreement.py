"""Nobody is dealt into a game that they did not choose."""

import pytest

from audit.actors import SYSTEM
from payouts import jackpots
from tables.gameplay.advance import at_table
from tables.pit.table_setup import change_table
from tests.support.console import Console
from tests.support.floor import ANTES, BLINDS

HIGH = {"small_blind": 100, "big_blind": 200}


def change(table, **setup):
    usual = {"name": "Changed", "game": "NT", "stakes": BLINDS, "pause_seconds": 0}
    with at_table(table.id, SYSTEM) as state:
        change_table(state, **usual | setup)


def move(mover, old, new):
    return mover.post("table-changes/", table=old.id, seat=1, to_table=new.id, to_seat=2)


def standing(table):
    return [(seat["sitting_out"], seat["must_agree"]) for seat in table.view()["seats"]]


@pytest.mark.parametrize(
    "other",
    [
        {"stakes": HIGH, "min_buy_in": 100},
        {"game": "PO", "stakes": BLINDS},
        {"time_charge": 50},
        {"house": {"rake_basis_points": 500}},
    ],
)
def test_a_player_moved_to_another_game_is_dealt_in_only_once_they_agree(floor, other):
    old, new = floor.electronic(1), floor.electronic(1, **other)
    assert move(floor.supervisor, old, new)["hand"] is None
    assert standing(new)[1] == (True, "moved")
    assert floor.supervisor.refused(new / "seats/2/come-back") == "forbidden"
    assert old.kiosks[1].post(new / "seats/2/come-back")["hand"]
    assert standing(new)[1] == (False, None)


def test_a_move_to_a_like_table_or_by_the_player_needs_no_agreement(floor):
    old, like = floor.electronic(1), floor.electronic(1, clock_seconds=9, house={"chop": True})
    assert move(floor.supervisor, old, like)["hand"]
    old, high = floor.electronic(1), floor.electronic(1, stakes=HIGH, min_buy_in=100)
    assert move(old.kiosks[1], old, high)["hand"]


def test_a_move_to_a_like_table_does_not_bring_a_player_back(floor):
    old, like = floor.electronic(1), floor.electronic(1)
    old.kiosks[1].post(old / "seats/1/sit-out")
    assert move(floor.supervisor, old, like)["hand"] is None


@pytest.mark.slow
@pytest.mark.parametrize(
    "setup",
    [
        {"stakes": HIGH},
        {"stakes": BLINDS | {"ante": 50}},
        {"house": {"bomb": True, "bomb_ante": 100}},
        {"house": {"rake_basis_points": 1000}},
        {"time_charge": 100},
    ],
)
def test_a_change_of_stakes_sits_everybody_out_until_they_agree(floor, setup):
    table = floor.electronic(3, paused=True)
    change(table, **setup)
    assert floor.supervisor.post(table / "open")["hand"] is None
    assert standing(table) == [(True, "stakes_changed")] * 3
    table.kiosks[1].post(table / "seats/1/come-back")
    hand = table.kiosks[3].post(table / "seats/3/come-back")["hand"]
    assert sorted(player["seat"] for player in hand["players"]) == [1, 3]


def test_a_change_that_costs_nothing_sits_nobody_out(floor):
    table = floor.electronic(2, paused=True)
    change(table, clock_seconds=10, house={"chop": True, "straddle": "none"})
    assert floor.supervisor.post(table / "open")["hand"]


def test_the_console_tells_the_supervisor_who_must_agree(floor):
    table, console = floor.live(2), Console(floor.supervisor)
    form = {"name": "T", "NT-small_blind": "0.01", "NT-big_blind": "0.02", "pause_seconds": 0}
    form |= {"clock_seconds": 30, "time_bank_seconds": 60, "abandon_seconds": 600}
    console.send(f"tables/table/{table.id}/change/", **form)
    page = console.send(f"tables/table/{table.id}/change/", **form | {"NT-big_blind": "0.04"})
    assert "until they agree to the stakes: seat 1, seat 2." in page


def test_taking_on_a_jackpot_or_another_pay_table_needs_agreement(floor):
    pays = floor.supervisor.post("pay-tables/", name="Mean", pays=[1] * 9)["id"]
    floor.manager.post(f"pay-tables/{pays}/approve/")
    for setup in ({"pay_table": pays}, {"jackpot": floor.jackpot()}):
        table = floor.live(1, "caribbean")
        change(table, name=f"With {setup}", game="caribbean", stakes=ANTES, **setup)
        assert standing(table) == [(True, "stakes_changed")]


def test_a_live_round_is_not_dealt_at_a_price_for_the_side_bet_that_nobody_has_heard(floor):
    jackpot = floor.jackpot()
    table = floor.live(1, "caribbean", jackpot=jackpot)
    jackpots.change_jackpot(SYSTEM, jackpot, stake=150)
    antes = [{"seat": 1, "amount": 10, "side_bet": True}]
    assert table.dealer.refused(table / "hands", antes=antes) == "stakes_changed"
    assert standing(table) == [(True, "stakes_changed")]
    table.dealer.post(table / "seats/1/come-back")
    assert table.dealer.post(table / "hands", antes=antes)["seats"][0]["stack"] == 40
