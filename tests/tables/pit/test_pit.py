"""Rake, chip inventory, waiting lists, table changes and rotations."""

import pytest

from tables.tasks import call_the_waiting
from tests.support.floor import PIN

RAKE = {"rake_basis_points": 1000, "rake_cap": 15, "no_flop_no_drop": True}


def test_rake_is_capped_spares_a_hand_with_no_flop_and_shows_in_the_record(floor):
    table = floor.electronic(2, house=RAKE)
    table.act("raise", amount=50)
    table.act("fold")
    assert floor.books["rake"] == 0
    table.act("raise", amount=100)
    hand = table.play_hand("check", "call")["last_hand"]
    opened = floor.auditor.get(f"ledger/{hand}/")
    assert (opened["rake"], opened["pot"], floor.books["rake"]) == (15, 200, 15)
    assert sum(seat["net"] for seat in opened["seats"]) == -15


def test_a_time_charge_is_taken_once_a_period_and_shows_in_the_hand(floor, wait):
    table = floor.live(2, time_charge=7, time_charge_minutes=30)
    for minutes, taken in ((0, 14), (29, 14), (2, 28)):
        wait(60 * minutes)
        due = sum(seat["time_charge"] for seat in table.dealer.post(table / "hands")["seats"])
        assert floor.books["rake"] + due == taken
        hand = table.play_hand("pay", "deal_unseen", "fold")["last_hand"]
        assert floor.books["rake"] == taken
    entries = [each["entry"] for each in floor.auditor.get(f"ledger/{hand}/")["entries"]]
    assert [e["data"]["kind"] for e in entries if e["kind"] == "posting"][-1] == "time_charge"


@pytest.fixture
def counted(floor):
    table = floor.table(kind="live")
    table.count({5: 100, 25: 20})
    return table


def test_a_slip_takes_three_signers_in_order_and_a_void_one_keeps_its_number(floor, counted):
    table, cashier = counted, floor.cashier
    fill = table.slip("fill", {25: 8})
    path = f"slips/{fill['number']}/"
    assert table.dealer.refused(f"{path}sign/") == "wrong_stage"
    cashier.post(f"{path}sign/")
    assert floor.hire("dealer").refused(f"{path}sign/") == "not_your_table"
    assert table.dealer.post(f"{path}sign/")["awaits"] is None
    assert floor.supervisor.refused(f"{path}void/", reason="Wrong table.") == "forbidden"
    floor.hire("supervisor").post(f"{path}void/", reason="Wrong table.")
    credit = table.slip("credit", {5: 10}, table.dealer, cashier)
    table.count({5: 90, 25: 20})
    assert (
        floor.hire("supervisor").refused(f"slips/{credit['number']}/void/", reason="Late.")
        == "wrong_stage"
    )
    assert [slip["number"] for slip in cashier.get("slips/")["results"]] == [1, 2]
    now, closed = cashier.get(table / "tray")["shifts"]
    assert [closed[name] for name in ("fills", "credits", "win", "variance")] == [0, 50, 0, 0]
    assert (now["opener"], now["closed_at"], table.view()["status"]) == (950, None, "open")


def test_a_count_is_outdated_by_money_that_moves_and_the_table_closes_only_after_its_last(
    floor, counted
):
    table = counted
    table.dealer.post(table / "counts", chips=[{"value": 5, "count": 200}])
    number = table.dealer.get(table / "tray")["count"]["id"]
    table.dealer.post(table / "seats", amount=100, paid_in="cash")
    assert floor.supervisor.refused(table / "counts/sign", count=number) == "wrong_stage"
    assert table.dealer.refused(table / "counts", chips=[], final=True) == "table_occupied"
    table.dealer.post(table / "seats/1/leave")
    assert table.dealer.refused(table / "close") == "wrong_stage"
    table.count({5: 180}, drop=90, final=True)
    assert table.dealer.post(table / "close")["status"] == "closed"
    table.count({5: 179})
    reopened, short = floor.auditor.get(table / "tray")["shifts"]
    assert (short["variance"], reopened["opening_variance"], floor.books["shortage"]) == (
        -10,
        -5,
        -15,
    )


def test_a_free_seat_is_held_for_the_first_on_the_list_until_its_time_is_up(floor, wait):
    table, twin = (floor.electronic(2, seat_count=2, clock_seconds=3600) for _ in range(2))
    first, second, passer = (floor.player() for _ in range(3))
    for player in (first, second):
        player.post("waiting/", table=twin.id)
    assert first.refused("waiting/", table=table.id) == "already_waiting"
    assert [each["place"] for each in second.get("waiting/")["results"]] == [2]
    table.kiosks[1].post(table / "seats/1/leave", after_hand=True)
    table.play_hand("fold")
    assert "held" in passer.send("post", table / "seats", {"amount": 100}).body["detail"]
    call_the_waiting()
    assert first.get("waiting/")["results"][0]["held_at"] == table.id
    assert second.refused(table / "seats", amount=100, seat=1) == "seat_taken"
    wait(121)
    call_the_waiting()
    assert first.get("waiting/")["results"] == []
    assert second.post(table / "seats", amount=100)["your_seat"] == 1
    assert floor.supervisor.get("waiting/")["results"] == []


def test_a_change_of_table_comes_before_a_newcomer_and_moves_the_whole_stack(floor):
    old, new = floor.live(0, max_buy_in=200), floor.live(2, seat_count=2, max_buy_in=200)
    player = floor.player()
    old.dealer.post(old / "seats", amount=200, card=player.card, pin=PIN)
    old.dealer.post(old / "seats/1/recount", stack=450)
    old.dealer.post("waiting/", table=new.id, guest="Red hat")
    old.dealer.post("waiting/", table=new.id, player=player.id, this_table=True)
    move = {"table": old.id, "seat": 1, "to_table": new.id}
    assert (floor.supervisor.refused("table-changes/", **move), old.stacks) == (
        "seat_taken",
        {1: 450},
    )
    new.dealer.post(new / "seats/2/leave")
    floor.supervisor.post("table-changes/", **move)
    assert (old.stacks, new.stacks, player.balance) == ({}, {1: 200, 2: 450}, 800)
    assert [each["name"] for each in floor.supervisor.get("waiting/")["results"]] == ["Red hat"]


def test_a_player_changes_electronic_tables_only_with_their_own_seat(floor):
    old, new = floor.electronic(1), floor.table()
    move = {"table": old.id, "seat": 1, "to_table": new.id, "to_seat": 4}
    assert floor.player().refused("table-changes/", **move) == "not_your_seat"
    assert old.kiosks[1].post("table-changes/", **move)["your_seat"] == 4
    assert (new.stacks, old.kiosks[1].balance) == ({4: 200}, 800)


def test_a_push_moves_each_dealer_on_through_the_tables_and_a_break(floor):
    tables = [floor.live(), floor.live()]
    dealers = [*(table.dealer.id for table in tables), floor.hire("dealer").id]
    hand = tables[0].dealer.post(tables[0] / "hands")["hand"]
    made = floor.supervisor.post(
        "rotations/", name="Pit", tables=[t.id for t in tables], dealers=dealers
    )
    seated = []
    for _ in range(3):
        floor.supervisor.post(f"rotations/{made['id']}/push/")
        seated.append([dealers.index(table.view()["dealer"]) for table in tables])
    assert (seated, tables[0].view()["hand"]) == ([[0, 1], [2, 0], [1, 2]], hand)


def test_cash_taken_with_no_shift_open_is_in_the_openers_drop(floor):
    table = floor.live(1)
    table.count({5: 100}, drop=200)
    table.dealer.post(table / "seats/1/leave")
    table.count({5: 100}, final=True)
    table.dealer.post(table / "seats", amount=50, paid_in="cash")
    table.count({5: 90}, drop=50)
    shifts = floor.auditor.get(table / "tray")["shifts"]
    assert [(shift["opening_variance"], shift["variance"]) for shift in shifts] == [
        (0, None),
        (0, 0),
    ]
    assert (floor.books["cash"], floor.books["shortage"]) == (-250, 0)


def test_an_unclaimed_share_stays_in_the_tray_until_the_cashier_pays_it(floor):
    table = floor.table("guts", "live", stakes={"ante": 10})
    table.count({5: 200})
    for _ in range(3):
        table.dealer.post(table / "seats", amount=100, paid_in="cash")
    table.dealer.post(table / "hands")
    table.play_hand("pay", "deal_unseen", "out")
    for seat in (1, 2, 3):
        table.dealer.post(table / f"seats/{seat}/leave")
    table.count({5: 142}, drop=300, final=True)
    assert floor.auditor.get(table / "tray")["shifts"][0]["variance"] == 0
    assert floor.cashier.refused("unclaimed/", table=table.id, amount=11) == "insufficient_funds"
    floor.cashier.post("unclaimed/", table=table.id, amount=10)
    assert floor.books["unclaimed"] == 0


def test_a_bare_result_records_its_rake_and_a_change_of_table_is_no_drop(floor):
    table, other = floor.live(2), floor.electronic(1)
    table.dealer.post(
        table / "results", seats=[{"seat": 1, "net": 90}, {"seat": 2, "net": -100}], rake=10
    )
    other.kiosks[1].post("table-changes/", table=other.id, seat=1, to_table=floor.table().id)
    totals = floor.auditor.get("figures/?report=day")["totals"]
    assert (totals["rake"], totals["drop"]) == (10, 600)
