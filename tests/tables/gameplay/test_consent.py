"""Running it twice, chopping and bomb pots: what needs the players' agreement."""

import pytest

from audit.log import sealing
from audit.models import Entry
from tests.support.floor import client


def asked(table):
    view = table.view()
    return (view["question"] or {}).get("kind"), sorted(turn["seat"] for turn in view["turns"])


def answer(table, seat, action):
    turn = next(turn for turn in table.view()["turns"] if turn["seat"] == seat)
    return table.kiosks[seat].post(table / "actions", turn=turn["id"], action=action)


def offered(table):
    seat = table.turn["seat"]
    (turn,) = table.view(table.dealer or table.kiosks[seat])["turns"]
    return [choice["action"] for choice in turn["actions"]]


@pytest.fixture
def all_in(floor):
    """Two players are all-in before the flop. The table waits after this hand."""
    table = floor.electronic(2, house={"run_it_twice": True})
    floor.supervisor.post(table / "pause")
    table.act("raise", amount=200)
    table.act("call")
    return table


def test_a_hand_is_run_twice_when_all_agree(all_in):
    assert asked(all_in) == ("run_twice", [1, 2])
    assert all_in.view()["hand"]["board"] == []
    assert answer(all_in, 1, "agree")["question"]["agreed"] == [1]
    hand = answer(all_in, 2, "agree")["hand"]
    assert (hand["status"], hand["run_twice"]) == ("settled", True)
    assert len({*hand["board"], *hand["second_board"]}) == 10
    assert [pot["amount"] for pot in hand["result"]["pots"]] == [200, 200]
    assert sum(all_in.stacks.values()) == 400


def test_one_refusal_runs_it_once(all_in):
    hand = answer(all_in, 2, "decline")["hand"]
    assert (hand["status"], hand["run_twice"], hand["second_board"]) == ("settled", False, [])


def test_silence_is_no_and_is_not_held_against_the_player(wait, all_in):
    answer(all_in, 1, "agree")
    wait(31)
    hand = all_in.view()["hand"]
    assert (hand["status"], hand["run_twice"]) == ("settled", False)
    last = Entry.objects.filter(kind="seat.answered").last()
    assert (last.data["agrees"], last.content["actor"]["role"]) == (False, "system")
    assert not any(event["kind"] == "timeout" for event in hand["events"])


def test_nobody_answers_for_another_or_runs_it_twice_alone(all_in):
    mine, theirs = sorted(all_in.view()["turns"], key=lambda turn: turn["seat"])
    kiosk = all_in.kiosks[1]
    assert kiosk.refused(all_in / "actions", turn=theirs["id"], action="agree") == "out_of_turn"
    assert kiosk.refused(all_in / "actions", turn=mine["id"], action="run_twice")
    assert asked(all_in) == ("run_twice", [1, 2])


def test_no_hidden_card_is_seen_while_the_question_is_open(all_in):
    players = all_in.view(all_in.kiosks[1])["hand"]["players"]
    (other,) = (player for player in players if player["seat"] == 2)
    assert other["down"] + other["up"] == ["??", "??"]


def test_a_void_ends_the_question(floor, all_in):
    hand = all_in.view()["hand"]["number"]
    view = floor.supervisor.post(all_in / "void", hand=hand, reason="A fault.")
    assert (view["question"], view["turns"], all_in.stacks) == (None, [], {1: 200, 2: 200})


def test_a_killed_hand_ends_the_question(floor, all_in):
    hand = all_in.view()["hand"]["number"]
    view = floor.supervisor.post(all_in / "kill", hand=hand, seats=[1], reason="A fault.")
    assert (view["question"], view["hand"]["status"]) == (None, "settled")


def test_a_dealer_runs_it_twice_and_can_undo_that(floor):
    table = floor.live(2, house={"run_it_twice": True}, stack=201)
    table.dealer.post(table / "hands", button=2)
    table.act("deal_unseen")
    table.act("raise", amount=201)
    table.act("call")
    table.act("run_twice")
    undone = table.dealer.post(table / "undo", turn=table.turn["id"])
    assert not undone["hand"]["run_twice"]
    table.act("run_twice")
    for cards in ("2h7h9h", "3c", "Jd", "Kc8s4d", "5s", "Qc"):
        table.act("deal_board", cards=cards)
    table.act("show", seat=1, cards="Ah4h")
    table.act("show", seat=2, cards="KsKd")
    hand = table.act("pay")["hand"]
    assert [pot["winners"][0]["seat"] for pot in hand["result"]["pots"]] == [1, 2]
    assert table.stacks == {1: 201, 2: 201}
    sealing.seal_backlog()
    headers = {"Authorization": f"Bearer {floor.auditor.token}"}
    rows = client().get("/api/v1/ledger/export/", headers=headers).getvalue().decode()
    assert "2h 7h 9h 3c Jd / Kc 8s 4d 5s Qc" in rows


@pytest.fixture
def blinds(floor):
    """All have folded to the blinds."""
    table = floor.electronic(3, house={"chop": True, "rake_basis_points": 1000})
    floor.supervisor.post(table / "pause")
    assert "chop" not in offered(table)
    table.act("fold")
    return table


def test_the_blinds_chop_only_when_both_agree(blinds):
    small = blinds.turn["seat"]
    view = blinds.act("chop")
    (big,) = asked(blinds)[1]
    assert (view["hand"]["status"], view["question"]["agreed"]) == ("playing", [small])
    assert answer(blinds, big, "agree")["hand"]["status"] == "settled"
    assert blinds.stacks == {1: 200, 2: 200, 3: 200}


def test_a_refused_chop_returns_the_turn_and_cannot_be_offered_again(blinds, wait):
    small = blinds.turn["seat"]
    blinds.act("chop")
    wait(31)
    assert (asked(blinds), "chop" in offered(blinds)) == ((None, [small]), False)
    assert blinds.try_to("chop").body["code"] == "illegal_action"
    assert blinds.act("fold")["hand"]["status"] == "settled"


def test_a_dealer_enters_a_chop_for_both_and_the_button_moves(floor):
    table = floor.live(3, house={"chop": True})
    table.dealer.post(table / "hands", button=3)
    table.act("deal_unseen")
    table.act("fold")
    table.act("chop")
    table.act("pay")
    assert table.stacks == {1: 200, 2: 200, 3: 200}
    assert table.dealer.post(table / "hands")["hand"]["button"] == 1


def test_a_bomb_pot_is_dealt_to_those_who_agree(floor, wait):
    table = floor.electronic(3, house={"bomb_ante": 10})
    assert floor.player().refused(table / "bomb-pot") == "not_your_seat"
    table.kiosks[1].post(table / "bomb-pot")
    button = table.view()["hand"]["button"]
    table.play_hand("fold")
    wait(0)
    assert asked(table) == ("bomb_pot", [1, 2, 3])
    assert table.view()["question"]["amount"] == 10
    answer(table, 1, "agree")
    answer(table, 2, "agree")
    wait(31)
    hand = table.view()["hand"]
    assert (hand["bomb"], hand["pot"], len(hand["board"])) == (True, 20, 3)
    assert ({player["seat"] for player in hand["players"]}, hand["button"]) == ({1, 2}, button)
    assert not table.seat(3)["sitting_out"]
    assert table.kiosks[1].refused(table / "bomb-pot") == "illegal_action"
    table.play_hand("check")
    wait(0)
    hand = table.view()["hand"]
    assert (hand["bomb"], len(hand["players"]), hand["button"]) == (False, 3, button % 3 + 1)


def test_a_bomb_pot_that_too_few_want_gives_way_to_an_ordinary_hand(floor, wait):
    table = floor.electronic(2, house={"bomb_ante": 10, "bomb_every": 1})
    table.play_hand("fold")
    wait(0)
    answer(table, 1, "agree")
    hand = answer(table, 2, "decline")["hand"]
    assert (hand["status"], hand["bomb"], hand["pot"]) == ("playing", False, 3)


def test_a_dealer_deals_a_bomb_pot_when_it_is_due_or_turns_it_down(floor):
    table = floor.live(3, house={"bomb_ante": 10, "bomb_every": 1})

    def fold_a_hand(**start):
        table.dealer.post(table / "hands", **start)
        return table.play_hand("deal_unseen", "fold", "pay")

    assert fold_a_hand(button=1)["bomb_pot"]["due"]
    assert not fold_a_hand(bomb=False)["hand"]["bomb"]
    assert table.dealer.refused(table / "hands", sitting_out=[1, 2]) == "too_few_players"
    hand = table.dealer.post(table / "hands", sitting_out=[2])["hand"]
    assert (hand["bomb"], hand["pot"], len(hand["players"])) == (True, 20, 2)


def test_a_table_without_the_options_refuses_them(floor):
    table = floor.live(3)
    assert table.dealer.refused(table / "bomb-pot") == "illegal_action"
    assert table.dealer.refused(table / "hands", bomb=True) == "illegal_action"
    assert table.dealer.refused(table / "seats/1/straddle") == "illegal_action"
    table.dealer.post(table / "hands", button=3)
    table.act("deal_unseen")
    table.act("fold")
    assert table.try_to("chop").body["code"] == "illegal_action"


def test_the_small_blind_is_told_of_a_declined_chop_until_they_act(blinds):
    assert not blinds.view()["chop_declined"]
    assert not blinds.act("chop")["chop_declined"]
    (big,) = asked(blinds)[1]
    assert answer(blinds, big, "decline")["chop_declined"]
    assert not blinds.act("call")["chop_declined"]


def run_twice_for(floor, *stacks):
    """Put seats with these stacks all-in, and deal two boards. The last seat has the button."""
    table = floor.live(len(stacks), house={"run_it_twice": True}, stack=min(stacks))
    for seat, stack in enumerate(stacks, start=1):
        if more := stack - min(stacks):
            table.dealer.post(table / f"seats/{seat}/add-on", amount=more, paid_in="cash")
    table.dealer.post(table / "hands", button=len(stacks))
    table.act("deal_unseen")
    table.act("raise", amount=stacks[-1])
    for _ in stacks[1:]:
        table.act("call")
    table.act("run_twice")
    for cards in ("6c5d2c", "3c", "Qc", "4h6h7c", "9c", "Ad"):
        table.act("deal_board", cards=cards)
    return table


def test_the_result_names_each_board_when_the_loser_mucks(floor):
    table = run_twice_for(floor, 201, 201)
    table.act("show", seat=2, cards="Kc7s")
    table.act("muck", seat=1)
    assert [pot["explanation"] for pot in table.act("pay")["hand"]["result"]["pots"]] == [
        "First board: Seat 2 wins the main pot with a flush, king high.",
        "Second board: Seat 2 wins the main pot with a pair of sevens.",
    ]
    assert table.stacks == {1: 0, 2: 402}


def test_a_side_pot_with_one_claimant_left_names_each_board(floor):
    table = run_twice_for(floor, 100, 200, 200)
    table.act("show", seat=3, cards="Kc7s")
    table.act("muck", seat=2)
    table.act("show", seat=1, cards="AsAh")
    assert [pot["explanation"] for pot in table.act("pay")["hand"]["result"]["pots"]][2:] == [
        "First board: Seat 3 wins side pot 1 with a flush, king high.",
        "Second board: Seat 3 wins side pot 1 with a pair of sevens.",
    ]
    assert table.stacks == {1: 150, 2: 0, 3: 350}
