"""Each of these gets a 4xx problem that names the cause, and changes nothing."""

import pytest

from tests.support.database import dump

AMOUNTS = [
    (-5, 400, "greater than or equal to 1"),
    (0, 400, "greater than or equal to 1"),
    (4.5, 400, "whole number"),
    (4.0, 400, "whole number"),
    ("4", 400, "whole number"),
    (True, 400, "whole number"),
    (None, 400, "needs an amount"),
    (float("nan"), 400, "whole number"),
    (10**30, 400, "less than or equal to"),
    (3, 422, "The least raise is to $0.04, not $0.03."),
    (201, 422, "The greatest raise is to $2.00, not $2.01."),
]
BODIES = [
    (b'{"turn": ', 400, "not JSON"),
    (b"\xff\xfe\xfa", 400, "not JSON"),
    (b"[1]", 400, "must be a JSON object"),
    (b"null", 400, "must be a JSON object"),
    (b"[" * 30_000, 400, "not JSON"),
    (b'{"a":' * 20 + b"1" + b"}" * 20, 400, "nested"),
    (b'{"amount": 1' + b"0" * 5000 + b"}", 400, "not JSON"),
    (b'{"action": "call", "action": "fold"}', 400, "twice"),
    (b'{"turn": "\\u0000"}', 400, "null character"),
    (b'{"\\ud800": 1}', 400, "surrogate"),
    (b'{"turn": "' + b"x" * 70_000 + b'"}', 413, "65536 bytes"),
    (b"", 400, "turn: This field is required."),
]


def check_refusals(caller, path, cases):
    before = dump()
    for body, status, cause in cases:
        reply = caller.send("post", path, body)
        assert (reply.status, reply.headers["Content-Type"]) == (
            status,
            "application/problem+json",
        ), body
        assert cause in reply.body["detail"], body
    assert dump() == before


@pytest.fixture
def table(floor):
    return floor.electronic()


def test_bad_amounts_and_actions(table):
    turn = table.turn
    cases = [({"action": "raise", "amount": amount}, *rest) for amount, *rest in AMOUNTS]
    cases += [
        ({"action": "raise"}, 400, "raise needs an amount, from $0.04 to $2.00"),
        ({"action": "call", "amount": 3}, 422, "The call is $0.02, not $0.03"),
        ({"action": "fold", "amount": 3}, 400, "fold takes no amount"),
        ({"action": "fold", "cards": "As"}, 400, "fold takes no cards"),
        ({"action": "check"}, 422, "Legal: fold, call, raise"),
        ({"action": "ante", "amount": 5}, 422, "Legal: fold, call, raise"),
        ({"action": "pay"}, 422, "Legal: fold, call, raise"),
        ({"action": "show", "seat": turn["seat"]}, 409, "there can be no show now"),
        ({"action": "dance"}, 400, "not a valid choice"),
        ({"action": ["call"]}, 400, "not a valid choice"),
        ({"action": "call", "amuont": 2}, 400, "amuont: There is no such field"),
        ({"action": "call", "turn": "1-1"}, 409, "That turn is over"),
    ]
    cases = [({"turn": turn["id"]} | body, *rest) for body, *rest in cases]
    check_refusals(table.kiosks[turn["seat"]], table / "actions", cases)


def test_malformed_and_oversized_bodies(table):
    check_refusals(table.kiosks[1], table / "actions", BODIES)
    form = table.kiosks[1].send(
        "post", table / "actions", b"a=1", headers={"Content-Type": "text/plain"}
    )
    assert form.status == 415


def test_out_of_turn_and_anothers_seat(floor, table):
    turn = table.turn
    seat, neighbour = turn["seat"], table.kiosks[turn["seat"] % 3 + 1]
    fold = {"turn": turn["id"], "action": "fold"}
    check_refusals(neighbour, table / "actions", [(fold, 409, f"It is seat {seat}'s turn.")])
    check_refusals(floor.player(), table / "actions", [(fold, 403, "no seat at this table")])
    for route, body in (
        ("leave", {}),
        ("sit-out", {}),
        ("come-back", {}),
        ("add-on", {"amount": 5}),
    ):
        check_refusals(neighbour, table / f"seats/{seat}/{route}", [(body, 403, "is not yours")])


def test_unknown_and_duplicate_cards(floor):
    table = floor.live(2)
    table.dealer.post(table / "hands")
    for action in ("deal_unseen", "call", "check"):
        table.act(action)
    table.act("deal_board", cards="2h")
    cases = [
        ({"cards": "1x3c"}, 422, "'1x' is not a card"),
        ({"cards": ["3c", "1x"]}, 422, "'1x' is not a card"),
        ({"cards": ["3c", 4]}, 400, "Give cards as"),
        ({"cards": [["3c"]]}, 400, "Give cards as"),
        ({"cards": ["3c"] * 100}, 400, "no more than 200"),
        ({"cards": []}, 422, "owed 2 cards, not 0"),
        ({"cards": "3c3c"}, 422, "3c is entered twice"),
        ({"cards": "3c2H"}, 422, "2h is already face up"),
        ({"cards": "3c4c5c"}, 422, "owed 2 cards, not 3"),
        ({}, 422, "owed 2 cards, not 0"),
        ({"cards": "3c", "seat": 1}, 400, "takes no seat"),
        ({"cards": "3c", "action": "deal"}, 400, "needs a seat"),
        ({"cards": "3c", "action": "deal", "seat": 1}, 422, "Seat 1 is owed no cards"),
        ({"cards": "3c", "action": "deal", "seat": 7}, 422, "Seat 7 was not dealt"),
        ({"cards": "3c4c", "action": "show", "seat": 1}, 422, "cards to be dealt first"),
        ({"action": "pay"}, 422, "Legal: deal_board"),
    ]
    usual = {"turn": table.turn["id"], "action": "deal_board"}
    check_refusals(
        table.dealer, table / "actions", [(usual | body, *rest) for body, *rest in cases]
    )


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("tables/999/", 404),
        (f"tables/{10**30}/", 404),
        (f"players/{10**30}/", 404),
        (f"ledger/{10**30}/", 404),
        ("tables", 404),
        ("ledger/?limit=501", 400),
        ("ledger/?cursor=x", 400),
        ("ledger/?tabel=1", 400),
        ("log/?chain=%00", 400),
        ("staff/sign-out/", 405),
    ],
)
def test_bad_addresses(floor, path, status):
    assert floor.auditor.send("get", path).body["status"] == status
