import pytest

from audit.actors import Actor, Role
from audit.identity import staff
from tests.support.console import Console


@pytest.fixture
def strict(settings):
    """Call it once the players are registered, to make the API as strict as the console."""
    return lambda: setattr(settings, "STRICT_CONTROLS", True)


@pytest.fixture
def table(floor, strict):
    table = floor.electronic(2, pause_seconds=0)
    strict()
    floor.supervisor.post(table / "pause")
    return table


def ask(floor, table, route, **body):
    hand = table.view()["hand"]["number"]
    return floor.supervisor.post(table / route, hand=hand, reason="A fault.", **body)


@pytest.mark.parametrize(
    ("route", "body", "status"), [("void", {}, "void"), ("kill", {"seats": [1]}, "settled")]
)
def test_an_electronic_hand_stands_still_until_a_second_supervisor_signs(
    floor, table, route, body, status
):
    view = ask(floor, table, route, **body)
    assert (view["hand"]["status"], view["turns"][0]["deadline"]) == ("playing", None)
    assert table.try_to("call").body["code"] == "table_frozen"
    assert floor.supervisor.refused(f"requests/{view['floor_request']}/sign/") == "not_independent"
    assert floor.manager.refused(table / "resume", reason="Go on.") == "table_frozen"
    floor.sign()
    view = table.view()
    assert (view["hand"]["status"], view["floor_call"], view["floor_request"]) == (
        status,
        None,
        None,
    )
    assert (table.stacks[2] > 200) == (route == "kill")


def test_refusing_resumes_play(floor, table):
    ask(floor, table, "kill", seats=[1])
    floor.refuse()
    assert table.turn["deadline"]
    table.act("call")


def test_a_kill_that_cannot_be_made_is_refused_and_not_asked_for(floor, table):
    body = {"hand": table.view()["hand"]["number"], "seats": [5], "reason": "A fault."}
    assert floor.supervisor.refused(table / "kill", **body) == "not_in_hand"
    assert (floor.requests, table.view()["floor_call"]) == ([], None)


def test_a_live_hand_is_made_void_at_once(floor, strict):
    table = floor.live(2)
    table.dealer.post(table / "hands")
    strict()
    assert ask(floor, table, "void")["hand"]["status"] == "void"


def test_a_request_from_the_console_lapses_if_a_program_answers_the_call(floor):
    table = floor.electronic(2)
    body = {"hand": table.view()["hand"]["number"], "reason": "A fault."}
    request = Console(floor.supervisor).call(table / "void", body).json()["floor_request"]
    floor.manager.post(table / "resume", reason="Go on.")
    assert floor.manager.refused(f"requests/{request}/sign/") == "already_decided"
    floor.supervisor.post(table / "floor-call", reason="Another matter.")
    floor.refuse()
    assert table.view()["floor_call"] == "Another matter."


def test_a_supervisor_cannot_void_on_their_own_call_as_somebody_they_hired(floor, table):
    hirer = Actor(Role.SUPERVISOR, floor.supervisor.id)
    staff.add_staff(hirer, "new", Role.SUPERVISOR, "a password")
    floor.supervisor.post(table / "floor-call", reason="A dispute.")
    hired = floor.sign_in("new", "a password")
    hand = table.view()["hand"]["number"]
    assert hired.refused(table / "void", hand=hand, reason="No.") == "not_independent"
    # That moves no money, so a room with one supervisor and a new dealer is never stuck.
    assert hired.post(table / "resume", reason="Go on.")["floor_call"] is None
