"""Drop boxes, an overnight shortage, and the checks on slips."""

import pytest

from tests.support.console import Console


@pytest.fixture
def table(floor):
    """A tray of 1,000, from which a guest has bought 200 for cash."""
    table = floor.table(kind="live")
    table.count({5: 200})
    table.dealer.post(table / "seats", amount=200, paid_in="cash")
    return table


def count_box(floor, cash):
    (box,) = floor.cashier.get("boxes/")["results"]
    floor.cashier.post(f"boxes/{box['id']}/count/", cash=cash)
    return floor.sign()


def shifts(floor, table, *names):
    return [[each[name] for name in names] for each in floor.auditor.get(table / "tray")["shifts"]]


def test_a_shifts_figures_wait_for_two_other_people_to_count_its_box(floor, table, strict):
    table.count({5: 159}, box="b7")
    table.dealer.post(table / "seats/1/add-on", amount=50, paid_in="cash")
    assert shifts(floor, table, "closer", "drop", "variance")[1] == [795, None, None]
    assert "$2.00" not in Console(floor.cashier).read("count-room/")
    assert "In box B7" in Console(floor.cashier).read(f"floor/{table.id}/tray/")
    assert floor.report("counts")["rows"] == []
    item = count_box(floor, 180)
    assert (item["asked_by"]["id"], item["signed_by"][0]["id"]) == (
        floor.cashier.id,
        floor.manager.id,
    )
    assert shifts(floor, table, "closer", "drop", "variance")[1] == [795, 180, -25]
    assert (floor.books["shortage"], floor.books["cash"]) == (-25, -230)
    assert floor.report("drop_boxes")["totals"]["variance"] == -20
    table.count({5: 149}, box="B7")
    count_box(floor, 50)
    assert floor.report("counts")["totals"]["variance"] == -25


def test_strict_controls_do_not_let_a_dealer_count_the_drop(floor, table, strict):
    for drop in (200, 0):
        assert table.dealer.refused(table / "counts", chips=[], drop=drop) == "invalid_request"


def test_a_box_is_counted_once_by_two_people_and_is_not_used_again_meanwhile(floor, table):
    table.count({5: 160}, box="7")
    assert table.dealer.refused(table / "counts", chips=[], box="7") == "name_taken"
    path = f"boxes/{floor.cashier.get('boxes/')['results'][0]['id']}/count/"
    assert table.dealer.refused(path, cash=200) == "forbidden"
    request = floor.supervisor.post(path, cash=20)["request"]
    assert floor.supervisor.refused(f"requests/{request}/sign/") == "not_independent"
    assert floor.cashier.refused(path, cash=200) == "wrong_stage"
    floor.refuse()
    count_box(floor, 200)
    assert (floor.cashier.refused(path, cash=200), floor.books["shortage"]) == ("wrong_stage", 0)


def test_cash_that_was_taken_with_no_shift_open_goes_in_a_box_too(floor, strict):
    table = floor.live(1)
    table.count({5: 100}, box="1")
    count_box(floor, 190)
    assert (floor.books["shortage"], floor.books["cash"]) == (-10, -190)


def test_an_overnight_shortage_shows_when_the_table_next_opens(floor, table):
    table.dealer.post(table / "seats/1/leave")
    table.count({5: 160}, box="1", final=True)
    table.dealer.post(table / "counts", chips=[{"value": 5, "count": 150}])
    number = table.dealer.get(table / "tray")["count"]["id"]
    told = Console(floor.supervisor).send(f"floor/{table.id}/tray/count/{number}/")
    assert "The tray is $0.50 short since the table last closed" in told
    assert "The tray opened $0.50 short" in Console(table.dealer).read(f"floor/{table.id}/tray/")


def test_a_refused_count_cannot_be_signed_and_the_dealer_is_told_why(floor, table):
    table.dealer.post(table / "counts", chips=[], box="1")
    number = table.dealer.get(table / "tray")["count"]["id"]
    floor.supervisor.post(table / "counts/refuse", count=number, reason="The reds are missing.")
    assert floor.supervisor.refused(table / "counts/sign", count=number) == "not_found"
    assert "refused: The reds are missing." in Console(table.dealer).read(f"floor/{table.id}/tray/")


@pytest.mark.parametrize("kind", ["fill", "credit"])
def test_chips_in_transit_stay_on_their_slip_until_a_second_supervisor_signs(floor, table, kind):
    slip = table.slip(kind, {5: 10}, floor.cashier if kind == "fill" else table.dealer)
    path = f"slips/{slip['number']}/void/"
    asked = floor.supervisor.post(path, reason="Wrong table.")
    assert (asked["void_reason"], asked["awaits"]) == ("", slip["awaits"])
    assert floor.supervisor.refused(f"requests/{asked['void_request']}/sign/") == "not_independent"
    assert floor.manager.refused(path, reason="Again.") == "wrong_stage"
    floor.sign()
    assert floor.cashier.get("slips/")["results"][0]["void_reason"] == "Wrong table."
    table.count({5: 160}, drop=200)
    assert floor.books["shortage"] == 0


def test_a_slip_whose_chips_have_not_moved_is_void_at_once(floor, table):
    path = f"slips/{table.slip('fill', {5: 10})['number']}/void/"
    assert floor.supervisor.post(path, reason="Not needed.")["void_reason"] == "Not needed."


def test_a_credit_larger_than_the_tray_is_refused_when_asked_for_and_when_signed(
    floor, table, strict
):
    too_many = {"table": table.id, "kind": "credit", "chips": [{"value": 1, "count": 801}]}
    assert floor.supervisor.refused("slips/", **too_many) == "insufficient_funds"
    second = table.slip("credit", {1: 1})
    table.slip("credit", {1: 800}, table.dealer)
    assert table.dealer.refused(f"slips/{second['number']}/sign/") == "insufficient_funds"
