import pytest

from tests.support.floor import BLINDS


def posted(view):
    return [(e["kind"], e["seat"], e["amount"]) for e in view["hand"]["events"] if e["amount"]]


def big_blind(table):
    hand = table.view()["hand"]
    return hand["players"][1 if len(hand["players"]) > 2 else 0]["seat"]


def fold_until_big_blind_is(table, seat):
    for _ in range(6):
        if big_blind(table) == seat:
            return
        table.play_hand("fold")
    raise AssertionError("The big blind never came.")


def test_hand_follows_hand_with_the_button_moving_left(floor):
    table = floor.electronic()
    buttons = [table.view()["hand"]["button"]]
    buttons += [table.play_hand("fold")["hand"]["button"] for _ in range(3)]
    assert buttons == [(buttons[0] + step - 1) % 3 + 1 for step in range(4)]


def test_a_result_names_the_winning_cards_and_explains_the_pot(floor):
    table = floor.electronic()
    floor.supervisor.post(table / "pause")
    view = table.play_hand("check", "call")
    (pot,) = view["hand"]["result"]["pots"]
    assert (view["hand"]["status"], view["turns"], pot["amount"]) == ("settled", [], 6)
    assert pot["winners"]
    assert all(len(w["cards"]) == 5 and w["hand"] in pot["explanation"] for w in pot["winners"])
    assert table.stacks == {s["seat"]: s["stack"] for s in view["hand"]["result"]["seats"]}


def test_a_seat_is_told_its_legal_actions_and_nobody_else_is(floor):
    table = floor.electronic()
    seat = table.turn["seat"]
    actions = table.view(table.kiosks[seat])["turns"][0]["actions"]
    assert [(a["action"], a["least"], a["most"]) for a in actions] == [
        ("fold", None, None),
        ("call", 2, 2),
        ("raise", 4, 200),
    ]
    assert table.view(table.kiosks[seat % 3 + 1])["turns"][0]["actions"] == []


def test_a_stale_tap_never_lands_on_the_next_decision(floor):
    table = floor.electronic(2)
    table.act("call")
    tap = table.turn
    table.act("check")
    assert table.turn["seat"] == tap["seat"]  # Last before the flop, and first after it.
    reply = table.kiosks[tap["seat"]].send(
        "post", table / "actions", {"turn": tap["id"], "action": "check"}
    )
    assert (reply.status, reply.body["code"]) == (409, "stale_turn")
    assert reply.body["turns"] == [{k: v for k, v in table.turn.items() if k != "actions"}]


def test_a_player_has_one_seat_a_table_and_spends_no_chip_twice(floor):
    player, first, second = floor.player(deposit=300), floor.table(), floor.table()
    player.post(first / "seats", amount=200)
    assert player.refused(first / "seats", amount=50) == "already_seated"
    assert player.refused(second / "seats", amount=101) == "insufficient_funds"
    player.post(second / "seats", amount=100)
    player.post(first / "seats/1/leave")
    assert player.balance == 200


def test_buy_ins_keep_within_the_tables_limits(floor):
    table, player = floor.table(min_buy_in=40, max_buy_in=200, seat_count=2), floor.player()
    for amount in (39, 201):
        assert player.refused(table / "seats", amount=amount) == "amount_out_of_range"
    assert player.refused(table / "seats", amount=50, seat=3) == "not_found"
    player.post(table / "seats", amount=150)
    assert player.refused(table / "seats/1/add-on", amount=51) == "amount_out_of_range"
    assert floor.player().refused(table / "seats", amount=50, seat=1) == "seat_taken"


def test_chips_added_during_a_hand_play_from_the_next(floor):
    table = floor.electronic()
    seat = table.turn["seat"]
    view = table.kiosks[seat].post(table / f"seats/{seat}/add-on", amount=100)
    assert view["turns"][0]["actions"][-1]["most"] == 200
    assert (table.kiosks[seat].balance, table.stacks[seat]) == (700, 300)
    players = table.play_hand("fold")["hand"]["players"]
    assert next(p["stack"] + p["put_in"] for p in players if p["seat"] == seat) == 300


def test_a_seat_in_a_hand_cashes_out_only_when_it_ends(floor):
    table = floor.electronic()
    seat = table.turn["seat"]
    player, leave = table.kiosks[seat], table / f"seats/{seat}/leave"
    table.act("fold")
    assert player.refused(leave) == "seat_in_hand"
    player.post(leave, after_hand=True)
    assert player.balance == 800
    assert len(table.play_hand("fold")["hand"]["players"]) == 2
    assert player.balance == 1000


def test_who_missed_the_blinds_posts_them_on_coming_back(floor):
    table = floor.electronic(5)
    fold_until_big_blind_is(table, 2)
    table.kiosks[3].post(table / "seats/3/sit-out")
    table.play_hand("fold")
    assert big_blind(table) == 4
    table.play_hand("fold")
    table.kiosks[3].post(table / "seats/3/come-back")
    view = table.play_hand("fold")
    assert posted(view) == [("ante", 3, 1), ("blind", 5, 1), ("blind", 1, 2), ("blind", 3, 2)]
    table.play_hand("fold")
    assert not table.seat(3)["owes_small_blind"]
    assert not table.seat(3)["owes_big_blind"]


@pytest.mark.parametrize("waits", [False, True])
def test_a_newcomer_posts_a_big_blind_or_waits_for_it(floor, waits):
    table = floor.electronic(4)
    fold_until_big_blind_is(table, 3)
    table.sit(5, wait_for_big_blind=waits)
    assert (("blind", 5, 2) in posted(table.play_hand("fold"))) != waits
    assert table.seat(5)["in_hand"] != waits
    table.play_hand("fold")
    assert big_blind(table) == 5


def test_closing_finishes_the_hand_and_returns_every_stack(floor):
    table = floor.electronic()
    assert floor.supervisor.post(table / "close")["status"] == "closing"
    assert floor.player(0).refused(table / "seats", amount=50) == "table_not_open"
    view = table.play_hand("check", "call")
    assert (view["status"], view["seats"]) == ("closed", [])
    assert sum(kiosk.balance for kiosk in table.kiosks.values()) == 3000


def test_a_void_hand_is_dealt_again_by_the_same_button(floor):
    table = floor.electronic()
    for _ in range(2):
        before = table.view()
        table.act("raise", amount=50)
        hand = before["hand"]["number"]
        after = floor.supervisor.post(table / "void", hand=hand, reason="A kiosk failed.")
        assert (after["seats"], after["hand"]["button"]) == (
            before["seats"],
            before["hand"]["button"],
        )
        assert (
            floor.supervisor.refused(table / "void", hand=hand, reason="Again.")
            == "no_such_hand_in_play"
        )
        table.play_hand("fold")


def test_caribbean_deals_in_only_those_who_ante(floor):
    table = floor.electronic(3, "caribbean", stack=100)
    own = table.view(table.kiosks[1])["turns"][0]["actions"]
    assert [(a["action"], a["least"], a["most"]) for a in own] == [
        ("ante", 10, 33),
        ("skip", None, None),
    ]
    assert table.try_to("ante", amount=34).body["code"] == "amount_out_of_range"
    table.act("ante", amount=20)
    table.act("skip")
    view = table.act("ante", amount=10)
    assert [(p["seat"], p["put_in"]) for p in view["hand"]["players"]] == [(1, 20), (3, 10)]
    assert (len(view["hand"]["bank"]["up"]), view["hand"]["bank"]["down"]) == (1, ["??"] * 4)
    table.act("call", amount=40)
    result = table.act("surrender")["hand"]["result"]
    assert table.stacks == {1: 100 + result["seats"][0]["net"], 2: 100, 3: 90}
    assert floor.books["house"] == 300 - sum(table.stacks.values())


@pytest.mark.parametrize(
    ("setup", "code", "named"),
    [
        ({"game": "rummy"}, "unknown_game", "rummy"),
        ({"stakes": {"small_blind": 5, "big_blind": 2}}, "invalid_stakes", "big_blind"),
        ({"stakes": BLINDS | {"min_ante": 5}}, "invalid_stakes", "min_ante"),
        ({"stakes": BLINDS | {"big_bet": 5}}, "invalid_setup", "big_bet"),
        ({"house": {"max_payout": 5}}, "invalid_option", "max_payout"),
        ({"house": {"limit": ["no"]}}, "invalid_option", "limit"),
        ({"house": {"limit": "spread-limit"}}, "invalid_setup", "max_bet"),
        ({"seat_count": 11}, "invalid_setup", "2 to 10"),
        ({"max_buy_in": 5}, "invalid_setup", "max_buy_in"),
        ({"pay_table": 1}, "invalid_setup", "no pay table"),
    ],
)
def test_a_set_up_that_makes_no_sense_is_refused_by_name(floor, setup, code, named):
    usual = {"name": "Table", "kind": "electronic", "game": "NT", "stakes": BLINDS}
    problem = floor.supervisor.send("post", "tables/", usual | setup).body
    assert problem["code"] == code
    assert named in problem["detail"]
    assert floor.supervisor.get("tables/")["results"] == []


def test_a_stack_that_outgrows_the_greatest_amount_still_plays(floor):
    table = floor.table()
    for seat in (1, 2):
        table.kiosks[seat] = floor.player(deposit=10**12)
        table.kiosks[seat].post(table / "seats", amount=10**12)
    assert table.play_hand("fold")["hand"]["status"] == "playing"
