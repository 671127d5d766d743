"""The lobby board, and its token."""

import re

import pytest

from tables.presenters.board_view import initials
from tables.tasks import call_the_waiting
from tests.support import contract
from tests.support.console import Console
from tests.support.floor import BLINDS, BORN, PIN, client
from tests.tables.tracking.support import rated


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Demo middle player", "D.P."),
        ("e\u0301clair", "É."),
        ("(red) hat", "R.H."),
        ("#7", "Guest"),
    ],
)
def test_a_name_is_shown_as_two_initials_at_most(name, shown):
    assert initials(name) == shown


def test_the_board_has_games_free_seats_lists_calls_and_jackpots_and_no_name(floor):
    table = floor.live(1, seat_count=2, name="Main")
    floor.live(2, seat_count=2)
    floor.live(2, "caribbean", seat_count=7, jackpot=floor.jackpot())
    floor.supervisor.post(floor.table("draw") / "close")
    player = floor.cashier.post("players/", name="Demo Visitor", pin=PIN, birth_date=BORN)
    table.dealer.post("waiting/", table=table.id, player=player["id"])
    table.dealer.post("waiting/", table=table.id, guest="Red hat")
    interest = floor.supervisor.post("interest/", game="PO", stakes=BLINDS)["id"]
    table.dealer.post(f"interest/{interest}/join/", guest="Blue scarf")
    call_the_waiting()
    television = floor.device(kind="board")
    board = television.get("board/")
    assert [(g["tables"], g["free_seats"], g["waiting"]) for g in board["games"]] == [
        (2, 0, ["R.H."]),
        (1, 5, []),
    ]
    assert [(c["initials"], c["table"], c["seat"]) for c in board["called"]] == [
        ("D.V.", "Main", 2)
    ]
    assert [each["waiting"] for each in board["interest"]] == [["B.S."]]
    assert board["jackpots"] == [{"name": "Jackpot", "meter": 1000}]
    assert not re.search("Visitor|hat|scarf|demo-", television.received[-1])


def test_a_rated_table_is_on_the_floor_the_lists_and_the_board_by_its_name_and_bets(floor):
    table = rated(floor, game="Blackjack", min_bet=1000, max_bet=50_000, seat_count=1)
    table.dealer.post(table / "seats", amount=0, paid_in="cash")
    table.dealer.post("waiting/", table=table.id, guest="Red hat")
    console = Console(floor.supervisor)
    assert "Blackjack Bets $10.00 to $500.00 Rated" in console.read("floor/")
    assert "Blackjack · Bets $10.00 to $500.00 Live 1. Red hat" in console.read("waiting/")
    (game,) = floor.supervisor.get("board/")["games"]
    assert (game["games"], game["free_seats"], game["waiting"]) == (["Blackjack"], 0, ["R.H."])

    table.dealer.post(table / "seats/1/leave")
    setup = {"name": "A", "game": "Roulette", "seat_count": 1, "min_bet": 1, "max_bet": 9}
    console.send(f"rated-tables/{table.id}/", **setup, edge=2, rounds_per_hour=30)
    (interest,) = floor.supervisor.get("interest/")["results"]
    assert "House edge" in console.read(f"tables/table/add/?interest={interest['id']}")


def test_a_boards_token_reaches_what_it_shows_and_no_other_route_that_needs_a_token(floor):
    def reached_by(caller):
        return {
            operation["operationId"]
            for path, operations in contract.schema()["paths"].items()
            for method, operation in operations.items()
            if caller.send(method, re.sub(r"\{\w+\}", "1", path[8:])).status not in (401, 403)
        }

    television = floor.device(kind="board")
    assert reached_by(television) - reached_by(floor.anonymous) == {
        "get_board",
        "get_tournament",
        "get_tournament_entry",
        "list_tournament_entries",
        "list_tournaments",
    }
    bearer = {"Authorization": f"Bearer {television.token}"}
    assert client().get("/admin/api/tables/", headers=bearer).status_code in (401, 403)
    assert client().get("/admin/waiting/", headers=bearer)["Location"].startswith("/admin/login/")
    floor.supervisor.post(f"devices/{television.id}/revoke/")
    assert television.send("get", "board/").status == 401
