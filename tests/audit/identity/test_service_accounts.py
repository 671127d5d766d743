"""A service account holds what its scopes grant, as itself, and is nobody's second person."""

import re

import pytest

from audit.actors import Role
from audit.log import sealing
from audit.policy.permissions import Scope
from tables.access import tokens
from tests.support import contract
from tests.support.console import Console
from tests.support.database import dump
from tests.support.feed import service_account
from tests.support.floor import Caller

ANY_SCOPE = (
    "staff_sign_in enrol_device get_room preview_rows "
    "get_me list_games list_pay_tables list_jackpots list_checkpoints export_public_key "
    "prove_consistency list_funds list_comp_rates"
)
# A new route under a permission that a scope grants must be listed here, as programs will reach it.
ALLOWED = {
    "feed": "read_feed",
    "tables": "list_tables get_table stream_table get_hand get_board get_table_promotions "
    "list_tournaments get_tournament list_tournament_entries get_tournament_entry",
    "waiting_lists": "list_waiting list_interest list_must_move join_list join_interest leave_list",
    "players": "list_players get_player get_details get_statement list_player_hands "
    "list_player_seats get_comps",
    "cage": "list_drawers list_transactions get_transaction list_boxes get_tray list_slips",
    "reports": "get_books get_report export_report list_alarms list_witnesses get_rating",
}


@pytest.mark.slow
@pytest.mark.parametrize("scopes", [*([scope] for scope in Scope), list(Scope)], ids="+".join)
def test_every_route_admits_its_scopes_and_no_other(floor, scopes):
    program = service_account(floor, *scopes)
    # The unknown field stops each request just after its permission is checked.
    statuses = {
        operation["operationId"]: program.send(
            method, re.sub(r"\{\w+\}", "1", path.removeprefix("/api/v1/")) + "?x=1", {"x": 1}
        ).status
        for path, operations in contract.schema()["paths"].items()
        for method, operation in operations.items()
    }
    expected = " ".join([ANY_SCOPE, *(ALLOWED[scope] for scope in scopes)]).split()
    assert {name for name, status in statuses.items() if status != 403} == set(expected)


def test_no_scope_grants_what_a_supervisor_lacks():
    for scope in Scope:
        assert all(Role.SUPERVISOR in permission.roles for permission in scope.permissions)


def test_the_only_commands_of_any_scope_keep_the_waiting_lists():
    commands = {
        operations["post"]["operationId"]
        for operations in contract.schema()["paths"].values()
        if "Scopes:" in operations.get("post", {}).get("description", "")
        and "Idempotency-Key" in str(operations["post"].get("parameters"))  # Not a preview.
    }
    assert commands == {"join_list", "join_interest", "leave_list"}


def test_a_supervisor_cannot_sign_their_own_request_through_an_account(floor):
    program = service_account(floor, *Scope)
    drawer = floor.open_drawer()
    number = floor.supervisor.post(f"drawers/{drawer}/count/", cash=5, chips=0)["request"]
    reply = program.send("post", f"requests/{number}/sign/")
    assert (reply.status, reply.body["detail"][:18]) == (403, "No service account")
    assert [each["number"] for each in floor.requests] == [number]


@pytest.mark.slow
def test_every_query_that_a_scope_opens_answers_and_shows_no_folded_card(floor):
    table, live = floor.electronic(2), floor.live(2)
    floor.supervisor.post(table / "pause")
    hand = table.play_hand("fold")["last_hand"]
    sealing.seal_backlog()
    program, player = service_account(floor, *Scope), f"players/{table.kiosks[1].id}"
    for path in (
        *("feed", "tables", f"tables/{table.id}", f"tables/{table.id}/events", f"hands/{hand}"),
        *("board", "waiting", "interest", "must-move", "drawers", "transactions", "boxes", "books"),
        *("players", player, f"{player}/details", f"{player}/statement", f"{player}/hands"),
        *(f"{player}/seats", f"{player}/rating", f"tables/{live.id}/tray", "slips", "alarms"),
    ):
        program.get(f"{path}/")
    assert not re.search(r'"[2-9TJQKA][cdhs]"', "".join(program.received))
    assert program.get("me/")["tables"] == []


def test_a_token_is_stored_hashed_shows_its_last_use_and_ends_when_revoked(floor):
    program = service_account(floor, "tables", name="Signs")
    assert floor.auditor.get("service-accounts/")["results"][0]["used_at"] is None
    me = program.get("me/")
    assert (me["role"], me["staff"], me["service_account"]["name"]) == ("service", None, "Signs")
    assert floor.auditor.get("service-accounts/")["results"][0]["used_at"]
    assert program.token not in str(dump())
    assert program.send("get", "feed/").body["detail"] == "This needs the scope: feed."
    for fields, code in (
        ({"name": "Signs", "scopes": ["feed"]}, "name_taken"),
        ({"name": "More", "scopes": []}, "invalid_request"),
        ({"name": "More", "scopes": ["COUNTERSIGN"]}, "invalid_request"),
    ):
        assert floor.supervisor.refused("service-accounts/", **fields) == code

    assert floor.supervisor.post(f"service-accounts/{program.id}/revoke/")["revoked_at"]
    assert program.send("get", "me/").status == 401
    assert tokens.holders([program.token]) == {}  # Which is what ends its streams.


@pytest.mark.slow
def test_an_account_acts_as_itself_with_keys_of_its_own(floor):
    table, player = floor.live(2), floor.player()
    floor.supervisor.post("waiting/", table=table.id, player=player.id)
    programs = [service_account(floor, "waiting_lists", name=name) for name in ("App", "Desk")]
    for program in programs:
        joined = program.send("post", "waiting/", {"table": table.id, "guest": "A"}, key="same")
        assert (joined.status, joined.headers.get("Idempotent-Replay")) == (201, None)
    assert len(programs[0].get("waiting/")["results"]) == 3
    sealing.seal_backlog()
    *_, last = floor.auditor.get("log/?kind=wait.joined")["results"]
    assert last["entry"]["actor"] == {"role": "service", "service": programs[1].id}
    assert "Desk (service account) Wait joined" in Console(floor.auditor).read("log/")


def test_a_supervisor_adds_and_revokes_one_in_the_console(floor):
    console = Console(floor.supervisor)
    assert "Choose at least one" in console.send("service-accounts/", name="<Signs>")
    told = console.send("service-accounts/", name="<Signs>", scopes=["reports", "feed"])
    program = Caller(floor.transport, re.search(r"Shown once: (\S+)", told)[1])
    page = console.read("service-accounts/")
    assert re.search(rf"<Signs> Feed, Reports .* by {floor.supervisor.username} Never", page)
    assert program.token not in page
    number = program.get("me/")["service_account"]["id"]
    assert "Revoked" in console.send(f"service-accounts/{number}/revoke/")
    assert program.send("get", "me/").status == 401
    sealing.seal_backlog()
    log = Console(floor.auditor).read("log/?kind=service_account")
    assert re.search("Service account revoked .* Service account added", log)
