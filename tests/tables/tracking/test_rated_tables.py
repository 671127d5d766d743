"""Tables with a game that the engine does not deal."""

from datetime import timedelta

from audit import days
from audit.log import sealing
from casino.operations.verification import verify
from tables.models import RatedTime
from tables.reporting import REPORTS
from tests.support.console import Console

from .support import BLACKJACK, rated, seat_player, sheet, start_of_a_day

HOUR = 3600


def test_the_theoretical_win_is_the_edge_on_the_time_played_at_the_average_bet(floor, wait):
    start_of_a_day(wait)
    table = rated(floor)
    player = seat_player(table, 1, 0)
    table.dealer.post(table / "seats", seat=2, amount=0, paid_in="cash")  # At the least bet.
    wait(HOUR)
    floor.supervisor.post(table / "seats/1/average-bet", amount=25_000)
    table.dealer.post(table / "seats/1/average-bet", amount=2500)  # It replaces that slip.
    table.dealer.post(table / "seats/1/sit-out")
    table.dealer.post(table / "seats/2/leave")
    wait(HOUR)
    floor.supervisor.post(table / "rated-setup", **BLACKJACK | {"edge": 200})
    table.dealer.post(table / "seats/1/come-back")
    wait(HOUR)
    own = 60 * 2500 * (150 + 200) // 10_000
    (row,) = sheet("ratings").rows
    assert (row["key"], row["hours"], row["average_bet"]) == (player.id, 3, 2500)
    assert (row["theoretical"], row["actual"]) == (own, 0)
    (row,) = sheet("rated_tables").rows
    assert (row["hours"], row["wagered"], row["theoretical"]) == (3, 360_000, own + 900)
    for by in ("day", "table", "game", "dealer", "shift"):
        assert [row["rated"] for row in sheet(by).rows] == [own + 900]
    assert sheet("game").rows[0]["name"] == "Blackjack"


def test_a_new_average_bet_leaves_a_day_that_is_over_as_it_was(floor, wait):
    start_of_a_day(wait)
    wait(23 * HOUR)
    table, yesterday = rated(floor), days.today()
    seat_player(table, 1, 0)
    wait(3 * HOUR)
    before = sheet("rated_tables", yesterday).rows
    table.dealer.post(table / "seats/1/average-bet", amount=2000)
    assert sheet("rated_tables", yesterday).rows == before
    assert before[0]["theoretical"] == 900
    assert sheet("rated_tables", yesterday + timedelta(days=1)).rows[0]["theoretical"] == 3600


def test_verify_finds_a_rating_that_was_altered(unchecked_floor):
    table = rated(unchecked_floor)
    seat_player(table, 1, 0)
    table.dealer.post(table / "seats/1/average-bet", amount=2000)
    sealing.seal_backlog()
    for column, honest in (("average_bet", 2000), ("edge", 150), ("rounds_per_hour", 60)):
        RatedTime.objects.update(**{column: honest * 2})
        assert {fault.where for fault in verify().faults} == {str(RatedTime.objects.get())}
        RatedTime.objects.update(**{column: honest})


def test_the_count_gives_the_win_and_only_missing_cash_is_a_shortage(floor, strict):
    table = rated(floor)
    table.count({100: 100})
    table.dealer.post(table / "seats", seat=1, amount=3000, paid_in="cash")
    table.slip("fill", {100: 10}, floor.cashier, table.dealer)
    table.slip("credit", {100: 90}, table.dealer, floor.cashier)  # It has won since the opener.
    table.count({100: 15}, box="A1")
    (box,) = floor.cashier.get("boxes/")["results"]
    floor.cashier.post(f"boxes/{box['id']}/count/", cash=2900)
    floor.sign()
    table.count({100: 15})
    shifts = [(row["win"], row["recorded"], row["variance"]) for row in sheet("counts").rows]
    assert shifts == [(2400, 2500, -100), (0, 0, 0)]
    assert (floor.books["house"], floor.books["shortage"]) == (2500, -100)
    assert sheet("rated_tables").rows[0]["counted"] == 2500


def test_a_rated_table_refuses_hands_and_what_is_out_of_its_limits(floor):
    table = rated(floor)
    seat_player(table, 1, 100)
    for route, body in (
        ("hands", {}),
        ("tallies", {}),
        ("rulings", {"kind": "misdealt"}),
        ("results", {"seats": [{"seat": 1, "net": 0}]}),
    ):
        assert table.dealer.refused(table / route, **body) == "wrong_tracking"
    boss = floor.supervisor
    assert boss.refused(table / "tracking", tracking="full") == "wrong_tracking"
    assert boss.refused(table / "seats/1/average-bet", amount=999) == "amount_out_of_range"
    assert boss.refused(table / "rated-setup", **BLACKJACK | {"game": "Craps"}) == "table_occupied"
    for wrong in ({"game": "nt"}, {"max_bet": 999}, {"seat_count": 11}):
        assert boss.refused("rated-tables/", **BLACKJACK | wrong) == "invalid_setup"
    assert table.view(floor.player())["unfollowed"]["rated"]["average_bets"] == []


def test_a_supervisor_sets_one_up_and_every_page_takes_it(floor):
    console = Console(floor.supervisor)
    form = {"name": "Pit 2", "game": "<b>Baccarat", "seat_count": 1, "rounds_per_hour": 70}
    form |= {"min_bet": "25", "max_bet": "1,000", "edge": "1.15"}
    assert "Pit 2 is set up" in console.send("rated-tables/add/", **form)
    (summary,) = floor.supervisor.get("tables/")["results"]
    number = summary["id"]
    floor.supervisor.post(f"tables/{number}/open/")
    floor.supervisor.post("waiting/", table=number, guest="A. B.")
    assert "is saved" in console.send(f"rated-tables/{number}/", **form | {"min_bet": "50"})
    assert "House edge" in console.read(f"tables/table/{number}/change/")
    for page in ("floor/", "waiting/", "tables/table/"):
        assert "<b>Baccarat" in console.read(page)
        assert "Bets $50.00 to $1,000.00" in console.read(page)
    for page in ("must-move/", "rotations/", f"floor/{number}/", f"floor/{number}/tray/"):
        console.read(page)
    for name in REPORTS:
        console.read(f"reports/?report={name}")
    assert "<b>Baccarat" in str(floor.supervisor.get("board/"))
    view = floor.supervisor.get(f"tables/{number}/")
    assert view["unfollowed"]["rated"]["edge"] == 115
