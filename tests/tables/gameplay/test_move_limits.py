import pytest

from tables.gameplay import move_limits


def offered(table):
    turn = table.turn
    viewer = table.dealer or table.kiosks[turn["seat"]]
    return [choice["action"] for choice in table.view(viewer)["turns"][0]["actions"]]


def test_a_seat_borrows_only_so_often_and_uses_up_nobody_elses_share(floor):
    table = floor.electronic(2, house={"open_stakes": True})
    for _ in range(move_limits.MOST_BORROWINGS):
        table.act("borrow", amount=1)
    assert offered(table) == ["fold", "call", "raise"]
    assert table.try_to("borrow", amount=1).body["code"] == "illegal_action"
    table.act("call")
    table.act("borrow", amount=1)


@pytest.fixture
def full(floor, monkeypatch):
    """A live table whose hand has had all its moves."""
    monkeypatch.setattr(move_limits, "MOST_MOVES", 6)
    table = floor.live(2, house={"open_stakes": True})
    table.dealer.post(table / "hands", button=2)
    table.act("deal_unseen")
    for _ in range(2):
        table.act("call")
        table.dealer.post(table / "undo", turn=table.turn["id"])
    return table


def test_a_full_hand_takes_no_move_that_could_be_repeated(full):
    view, turn = full.view(), full.turn["id"]
    assert (offered(full), view["reports"], view["can_undo"]) == (["fold", "call"], [], False)
    commands = [
        ("actions", {"turn": turn, "action": "raise", "amount": 10}),
        ("actions", {"turn": turn, "action": "borrow", "amount": 10}),
        ("seats/1/recount", {"stack": 90}),
        ("reports", {"hand": view["hand"]["number"], "kind": "faced", "cards": "2c"}),
        ("clock", {"turn": turn}),
        ("undo", {"turn": turn}),
    ]
    for route, body in commands:
        assert full.dealer.send("post", full / route, body).body["detail"] == move_limits.TOO_LONG


def test_a_full_hand_can_be_played_to_its_showdown(full):
    full.act("call")
    full.act("check")
    for board in ("2h7h9d", "3c", "Jd"):
        full.act("deal_board", cards=board)
        full.act("check")
        full.act("check")
    full.act("show", seat=1, cards="AsAd")
    full.act("show", seat=2, cards="KsKd")
    full.act("pay")
    assert full.stacks == {1: 202, 2: 198}


def test_a_full_hand_can_be_made_void(floor, full):
    floor.supervisor.post(full / "void", hand=full.view()["hand"]["number"], reason="Too long.")
    assert full.stacks == {1: 200, 2: 200}


def test_recounts_that_change_nothing_are_bounded_too(floor, monkeypatch):
    monkeypatch.setattr(move_limits, "MOST_RECOUNTS", 2)
    table = floor.live(3)
    table.dealer.post(table / "hands", button=1)
    for _ in range(2):
        table.dealer.post(table / "seats/1/recount", stack=200)
    assert table.dealer.refused(table / "seats/1/recount", stack=200) == "illegal_action"
