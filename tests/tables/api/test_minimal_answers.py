import pytest

MINIMAL = {"Prefer": "return=minimal"}


@pytest.fixture
def table(floor):
    return floor.electronic(3)


def call(table, turn, **how):
    body = {"turn": turn["id"], "action": "call"}
    return table.kiosks[turn["seat"]].send("post", table / "actions", body, **how)


def test_a_minimal_answer_says_how_far_the_table_has_got(table):
    for prefer in ("return=minimal", 'wait=5, Return = "minimal"; a=b'):
        reply = call(table, table.turn, headers={"Prefer": prefer})
        view = table.view()
        assert reply.headers["Preference-Applied"] == "return=minimal"
        assert reply.body["version"] == view["version"]
        assert reply.body["last_event_id"] == view["last_event_id"]
        assert reply.body["hand"] == view["hand"]["number"]
        assert [turn["id"] for turn in reply.body["turns"]] == [table.turn["id"]]
        assert "seats" not in reply.body


def test_any_other_preference_gets_the_whole_view(table):
    for prefer in ("return=representation", "return=minimalist"):
        reply = call(table, table.turn, headers={"Prefer": prefer})
        assert len(reply.ok()["seats"]) == 3
        assert "Preference-Applied" not in reply.headers


def test_a_repeat_gets_the_first_answer_in_the_form_that_it_had(table):
    for first, second in ((MINIMAL, {}), ({}, MINIMAL)):
        turn = table.turn
        answer = call(table, turn, key=turn["id"], headers=first)
        again = call(table, turn, key=turn["id"], headers=second)
        assert (again.ok(), again.headers["Idempotent-Replay"]) == (answer.body, "true")
        assert again.headers["Content-Type"] == answer.headers["Content-Type"]
        assert table.view()["version"] == answer.body["version"]
