"""Hands at the levels seats and results: tallying them, putting them right, and reading them."""

import csv
import io

import pytest

from audit.log import sealing
from audit.models import DisputeEvent, Staff
from tables.history import disputes
from tests.support.console import Console
from tests.support.database import dump

from .support import seat_player, sheet, start_of_a_day, unfollowed


def test_a_tally_takes_the_rake_and_moves_the_button_past_an_absent_seat(floor):
    table = unfollowed(floor, "seats", players=4)
    assert table.dealer.post(table / "tallies")["next_button"] is None  # It is never made up.
    table.dealer.post(table / "seats/2/sit-out")
    table.dealer.post(table / "next-hand", button=1)
    buttons = [table.dealer.post(table / "tallies", rake=rake)["next_button"] for rake in (3, 0, 5)]
    assert (buttons, floor.books["rake"]) == ([3, 4, 1], 8)


@pytest.mark.parametrize(
    ("house", "rakes"),
    [
        ({}, [0]),
        ({"rake_cap": 500}, [0, 100, 200, 300, 400, 500]),
        ({"rake_cap": 150}, [0, 25, 50, 75, 100, 125, 150]),
        ({"rake_cap": 900}, [0, 100, 200, 300, 400, 500, 600, 700, 900]),
    ],
)
def test_the_rakes_on_offer_run_up_to_the_cap(floor, house, rakes):
    rate = {"rake_basis_points": 500} if house else {}
    table = unfollowed(floor, "seats", players=0, house=house | rate)
    assert table.view()["unfollowed"]["rakes"] == rakes


def test_time_is_charged_once_a_period_and_only_as_the_dealer_was_shown(floor, wait):
    table = unfollowed(floor, "seats", house={}, time_charge=300)  # More than each has bought.
    view = table.dealer.post(table / "tallies", charged=[1, 2])
    assert (view["unfollowed"]["time_due"], floor.books["rake"]) == ([3], 600)
    assert table.dealer.refused(table / "tallies", charged=[1]) == "illegal_action"
    assert table.dealer.post(table / "tallies")["unfollowed"]["time_due"] == []
    wait(30 * 60)
    assert table.view()["unfollowed"]["time_due"] == [1, 2, 3]


def test_a_split_pot_gives_its_odd_chip_to_the_buttons_left(floor):
    table = unfollowed(floor, "results")
    table.dealer.post(table / "next-hand", button=2)
    view = table.dealer.post(table / "tallies", pot=100, winners=[{"seat": 1}, {"seat": 3}])
    last = view["unfollowed"]["last"]
    assert last["winners"] == [{"seat": 1, "amount": 47}, {"seat": 3, "amount": 48}]
    assert (last["rake"], floor.books["rake"], floor.books["seat"]) == (5, 5, 600)


def test_a_tally_that_cannot_be_true_is_refused_and_changes_nothing(floor):
    results, seats = unfollowed(floor, "results"), unfollowed(floor, "seats")
    results.dealer.post(results / "seats/3/sit-out")
    one = [{"seat": 1}]
    before = dump()
    for table, body, cause in (
        (seats, {"rake": 6}, "at most $0.05"),
        (seats, {"pot": 9, "winners": one}, "tracks only seats"),
        (results, {"pot": 9}, "who won it"),
        (results, {"pot": 20, "rake": 3, "winners": one}, "this pot is at most $0.02"),
        (results, {"pot": 20, "winners": one * 2}, "named twice"),
        (results, {"pot": 20, "winners": [{"seat": 3}]}, "sitting out"),
        (results, {"pot": 20, "winners": [{"seat": 8}]}, "Nobody is in seat 8"),
        (results, {"pot": 20, "winners": [{"seat": 1, "amount": 20}]}, "after the rake is $0.18"),
        (results, {"pot": 20, "winners": [*one, {"seat": 2, "amount": 9}]}, "every winner"),
    ):
        assert cause in table.dealer.send("post", table / "tallies", body).body["detail"]
    assert dump() == before


def test_a_dealer_strikes_out_the_last_hand_and_the_table_stands_as_before(floor):
    more = {"more_games": [{"game": "PO", "stakes": {"small_blind": 1, "big_blind": 2}}]}
    table = unfollowed(floor, "seats", time_charge=7, hands_per_game=1, **more)
    table.dealer.post(table / "next-hand", button=2)
    books = floor.books
    view = table.dealer.post(table / "tallies", rake=4)
    assert (view["game"], view["next_button"]) == ("PO", 3)
    slip = {"hand": view["last_hand"], "reason": "Tapped twice."}
    view = table.dealer.post(table / "tallies/strike", **slip)
    assert (view["game"], view["next_button"]) == ("NT", 2)
    assert (view["unfollowed"]["time_due"], floor.books) == ([1, 2, 3], books)
    assert floor.supervisor.refused(table / "tallies/strike", **slip) == "cannot_undo"
    assert sheet("day").totals["hands"] == sheet("dealers_work").totals["hands"] == 0
    assert sheet("exceptions").totals["struck"] == 1


def test_an_earlier_or_counted_hand_is_for_a_supervisor_to_put_right(floor):
    table, other = unfollowed(floor, "seats"), unfollowed(floor, "seats")
    first, last = (table.dealer.post(table / "tallies", rake=5)["last_hand"] for _ in range(2))
    strike = table / "tallies/strike"
    assert table.dealer.refused(strike, hand=first, reason="A slip.") == "cannot_undo"
    table.count({1: 10}, drop=600)
    assert table.dealer.refused(strike, hand=last, reason="A slip.") == "cannot_undo"
    elsewhere = floor.supervisor.refused(other / "tallies/strike", hand=first, reason="A slip.")
    assert elsewhere == "not_found"
    floor.supervisor.post(table / "tallies/restate", hand=first, rake=2, reason="It was two.")
    assert floor.books["rake"] == 7
    floor.supervisor.post(strike, hand=first, reason="It was never dealt.")
    assert floor.books["rake"] == 5


def test_the_ledger_says_what_each_hand_proves_and_keeps_what_was_first_entered(floor):
    table = unfollowed(floor, "results", players=2)
    player = seat_player(table, 3, 200)
    hand = table.dealer.post(table / "tallies", pot=100, winners=[{"seat": 1}])["last_hand"]
    right = {"pot": 30, "winners": [{"seat": 3}], "reason": "The camera shows seat 3."}
    floor.supervisor.post(table / "tallies/restate", hand=hand, **right)
    floor.supervisor.post(table / "tracking", tracking="seats")
    struck = table.dealer.post(table / "tallies", rake=1)["last_hand"]
    table.dealer.post(table / "tallies/strike", hand=struck, reason="A slip.")
    sealing.seal_backlog()

    auditor = floor.auditor
    (row,) = auditor.get("ledger/?tracking=results")["results"]
    assert (row["pot"], row["tally"]["pot"], row["tally"]["rake"]) == (100, 30, 3)
    assert row["tally"]["winners"] == [{"seat": 3, "amount": 27}]
    assert "not what each seat put in" in row["proves"]
    assert auditor.get("ledger/?outcome=even")["results"] == []
    findings = auditor.get(f"ledger/{hand}/")["findings"]
    assert [finding["passed"] for finding in findings] == [True, None, None, True]
    assert auditor.refused(f"ledger/{hand}/replay/") == "not_found"
    assert [each["hand"] for each in player.get(f"players/{player.id}/hands/")["results"]] == [hand]

    cells = list(csv.DictReader(io.StringIO(auditor.get("ledger/export/?form=csv"))))
    assert [(each["net"], each["taken"], each["put_right"]) for each in cells[2:4]] == [
        ("", "0.27", "restated"),
        ("", "", "struck"),
    ]
    assert "tracked only seats" in auditor.get("ledger/export/?form=phhs")
    assert auditor.get("ledger/export/?form=jsonl").count("\n") == 2

    case = player.post("disputes/", hand=hand, statement="It was mine.")["id"]
    console = Console(auditor)
    assert "Took $0.27" in console.read("ledger/")
    assert "struck out" in console.read(f"ledger/{struck}/")
    page = console.read(f"ledger/{hand}/")
    assert "Seat 1 takes $0.95." in page
    assert "The pot was $0.30, of which $0.03 was raked" in page
    for path in (f"disputes/{case}/", f"disputes/{case}/report/"):
        assert "not what each seat put in" in console.read(path)
    console.read(f"disputes/{case}/uphold/")
    console.read(f"ledger/{hand}/replay/")
    console.read("log/")
    assert sheet("ratings").rows[0]["actual"] == 1  # A third of the rake as it was restated.


def test_reports_count_tallied_hands_and_rate_whoever_sat_through_none(floor, wait):
    start_of_a_day(wait)
    table = unfollowed(floor, "seats", players=1, time_charge=7)
    player, idler = seat_player(table, 2, 200), seat_player(table, 3, 200)
    table.dealer.post(table / "seats/3/sit-out")
    for _ in range(4):
        table.dealer.post(table / "tallies", rake=4)
        wait(180)
    totals = sheet("table").totals
    assert [totals[name] for name in ("hands", "rake", "hands_per_hour")] == [4, 30, 26.7]
    rows = {row["key"]: row for row in sheet("ratings").rows}
    figures = ("hours", "hands", "actual", "theoretical")
    assert [rows[player.id][name] for name in figures] == [0.2, 4, 15, 15]
    assert [rows[idler.id][name] for name in figures] == [0.2, 0, 0, 0]


def test_a_pot_that_one_player_wins_from_another_is_not_the_houses_loss(floor):
    table = floor.live(0, house={"rake_basis_points": 1000, "rake_cap": 6})
    players = [seat_player(table, seat, 200) for seat in (1, 2)]
    table.all_in_for_a_flush(200)
    table.act("pay")
    assert table.stacks == {1: 0, 2: 394}
    actual = {row["key"]: row["actual"] for row in sheet("ratings").rows}
    assert actual == {player.id: 3 for player in players}


def test_a_hand_entered_by_its_nets_shares_its_rake_among_the_ratings(floor):
    table = floor.live(1)
    seat_player(table, 2, 200)
    table.dealer.post(
        table / "results", seats=[{"seat": 1, "net": -50}, {"seat": 2, "net": 46}], rake=4
    )
    assert [(row["actual"], row["theoretical"]) for row in sheet("ratings").rows] == [(2, 2)]


def test_an_award_for_a_tallied_hand_does_not_pass_for_the_seats_whole_net(floor):
    table = unfollowed(floor, "seats")
    hand = table.dealer.post(table / "tallies")["last_hand"]
    case = floor.supervisor.post("disputes/", hand=hand, seat=1, statement="Short-paid.")["id"]
    disputes.decide(
        Staff.objects.get(pk=floor.supervisor.id).actor,
        case,
        "It was.",
        disputes.Award(25, payee=1),
    )
    assert "Besides the play, seat 1 has had $0.25." in str(floor.manager.get("to-sign/"))
    award = DisputeEvent.objects.get(kind=DisputeEvent.Kind.UPHELD).pk
    assert "leave out its bets" in Console(floor.manager).read(f"disputes/{case}/approve/{award}/")
