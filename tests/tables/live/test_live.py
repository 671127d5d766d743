import re

import pytest

from audit.models import Entry
from tests.support.floor import PIN


@pytest.fixture
def table(floor):
    """Seat 3 has the button, and is first to act."""
    table = floor.live()
    table.dealer.post(table / "hands", button=3)
    return table


def check_down(table, boards=("2h7s9d", "3c", "Jh")):
    for board in (*boards, None):
        while table.turn["seat"]:
            table.act(table.turn["actions"][1]["action"])
        if board:
            table.act("deal_board", cards=board)


def test_a_hand_settles_when_the_dealer_confirms_payment(floor, table):
    table.act("deal_unseen")
    check_down(table)
    table.act("show", seat=1, cards="a♠ 10♦")
    table.act("show", seat=2, cards="9c9s")
    view = table.act("muck", seat=3)
    (pot,) = view["hand"]["result"]["pots"]
    assert (view["hand"]["status"], table.stacks) == ("awaiting_payment", {1: 198, 2: 198, 3: 198})
    assert pot["explanation"] == "Seat 2 wins the main pot with three nines."
    assert table.dealer.refused(table / "hands") == "hand_in_play"
    assert table.dealer.refused(table / "seats/2/leave") == "seat_in_hand"
    assert table.act("pay")["hand"]["status"] == "settled"
    assert table.stacks == {1: 198, 2: 204, 3: 198}
    assert table.dealer.post(table / "hands")["hand"]["button"] == 1


def test_a_guests_cash_becomes_chips_that_the_cashier_redeems(floor):
    table = floor.live(1)
    table.dealer.post(table / "seats/1/add-on", amount=50, paid_in="cash")
    table.dealer.post(table / "seats/1/tip", amount=5)
    table.dealer.post(table / "seats/1/take-away", amount=45)
    table.dealer.post(table / "seats/1/recount", stack=198)
    assert table.dealer.refused(table / "seats/1/tip", amount=199) == "insufficient_funds"
    assert table.dealer.refused(table / "seats/1/leave", handed_in=198) == "amount_out_of_range"
    assert table.dealer.refused(table / "close") == "table_occupied"
    table.dealer.post(table / "seats/1/leave")
    assert floor.books["chips"] == 243
    floor.cashier.post("redemptions/", amount=243)
    assert {k: v for k, v in floor.books.items() if v} == {"cash": -7, "tips": 5, "variance": 2}
    assert table.dealer.post(table / "close")["status"] == "closed"


def test_an_account_is_drawn_on_by_pin_and_credited_only_for_chips_handed_in(floor):
    table, player = floor.live(0), floor.player()
    buy_in = {"card": player.card, "amount": 300}
    assert player.refused(table / "seats", amount=300) == "not_your_table"
    assert table.dealer.refused(table / "seats", **buy_in) == "invalid_request"
    assert table.dealer.refused(table / "seats", **buy_in, pin="9999") == "wrong_pin"
    assert Entry.objects.filter(kind="player.pin_refused").count() == 1
    table.dealer.post(table / "seats", **buy_in, pin=PIN)
    assert player.refused(table / "seats/1/leave") == "not_your_table"
    assert table.dealer.refused(table / "seats/1/leave", handed_in=301) == "amount_out_of_range"
    table.dealer.post(table / "seats/1/leave", handed_in=250)
    assert (player.balance, floor.books["chips"]) == (950, 50)


def test_a_recount_in_mid_hand_lets_the_real_all_in_play(floor, table):
    table.act("deal_unseen")
    assert table.try_to("raise", amount=215).body["code"] == "amount_out_of_range"
    table.dealer.post(table / "seats/3/recount", stack=215)
    table.act("raise", amount=215)
    assert table.dealer.refused(table / "seats/3/recount", stack=5) == "illegal_action"
    table.play_hand("fold", "pay")
    assert (table.stacks, floor.books["variance"]) == ({1: 199, 2: 198, 3: 218}, -15)


def test_a_recount_to_nothing_puts_the_player_all_in(floor, table):
    table.act("deal_unseen")
    table.act("fold")
    view = table.dealer.post(table / "seats/1/recount", stack=0)
    assert [player["status"] for player in view["hand"]["players"]] == ["all_in", "in", "out"]
    assert table.turn["seat"] is None


def test_a_seats_kiosk_may_enter_its_own_actions_but_no_cards(floor):
    table, player = floor.live(1), floor.player()
    table.dealer.post(table / "seats", card=player.card, amount=100, paid_in="chips", pin=PIN)
    table.dealer.post(table / "hands", button=2)
    deal = {"turn": table.turn["id"], "action": "deal", "seat": 2, "cards": "AsAd"}
    assert player.refused(table / "actions", **deal) == "out_of_turn"
    table.act("deal_unseen")
    assert (
        player.post(table / "actions", turn=table.turn["id"], action="call")["turns"][0]["seat"]
        == 1
    )


def test_a_banked_table_needs_wagers_and_only_the_cards_that_affect_payment(floor):
    table = floor.live(2, "caribbean", stack=0)
    antes = [{"seat": 2, "amount": 25}, {"seat": 1, "amount": 10}]
    assert (
        table.dealer.refused(table / "hands", antes=[{"seat": 1, "amount": 9}])
        == "amount_out_of_range"
    )
    table.dealer.post(table / "hands", antes=antes)
    table.act("deal_bank", cards="Ah")
    table.act("deal_unseen")
    table.act("surrender")
    table.act("call")
    table.act("show_bank", cards="AhQdJc9s8h")
    result = table.act("pay")["hand"]["result"]
    assert [seat["net"] for seat in result["seats"]] == [-10, 25]
    assert "does not qualify" in result["pots"][1]["explanation"]
    for seat in (1, 2):
        table.dealer.post(table / f"seats/{seat}/leave")
    assert {k: v for k, v in floor.books.items() if v} == {"chips": 15, "house": -15}


def test_only_the_tables_own_dealer_runs_it(floor, table):
    other = floor.hire("dealer")
    assert (
        other.refused(table / "actions", turn=table.turn["id"], action="deal_unseen")
        == "not_your_table"
    )
    for route in ("pause", "sign-off", "hands", "seats/1/leave", "seats/1/sit-out"):
        assert other.refused(table / route) == "not_your_table"
    assert other.refused(table / "sign-on") == "dealer_busy"
    assert table.dealer.refused(floor.table(kind="live") / "sign-on") == "dealer_busy"
    floor.supervisor.post(table / "sign-on", dealer=other.id)
    relieved, table.dealer = table.dealer, other
    assert table.act("deal_unseen")["hand"]["step"] == "betting"
    assert relieved.refused(table / "pause") == "not_your_table"


@pytest.fixture
def shoe(floor, table):
    shoe = floor.device(kind="shoe", table=table.id)
    for card, seat in zip(("As", "Kd", "Qc", "Ah", "Ks", "Qd"), (1, 2, 3) * 2, strict=True):
        shoe.post(table / "actions", turn=table.turn["id"], action="deal", seat=seat, cards=card)
    return shoe


def test_a_shoe_only_deals_and_only_at_its_own_table(floor, table, shoe):
    assert shoe.refused(table / "actions", turn=table.turn["id"], action="fold") == "out_of_turn"
    assert shoe.refused(floor.live() / "actions", turn="any", action="deal") == "not_your_table"
    check_down(table)
    assert (
        shoe.refused(table / "actions", turn=table.turn["id"], action="show", seat=1)
        == "illegal_action"
    )
    aces = re.compile(r"\b(As|Ah)+\b")  # One by one, or run together as in the notation.
    assert not aces.search("".join(shoe.received + table.dealer.received))
    assert table.act("show", seat=1)["hand"]["players"][0]["up"] == ["As", "Ah"]
    assert aces.search(table.dealer.received[-1])


@pytest.mark.parametrize(
    ("boards", "entry"),
    [
        ((), {"action": "deal_board", "cards": "2h7sKs"}),
        (("2h7s9d", "3c", "Jh"), {"action": "show", "seat": 1, "cards": "AsKs"}),
        (("2h7s9d", "3c", "Jh"), {"action": "show", "seat": 1, "cards": "As4d"}),
    ],
)
def test_a_clash_with_a_hidden_card_calls_the_floor_and_names_no_holder(
    floor, table, shoe, boards, entry
):
    check_down(table, boards)
    before = table.view()["hand"]
    reply = table.try_to(**entry)
    assert (reply.status, reply.body["code"]) == (409, "floor_called")
    assert "seat" not in (reply.body["detail"] + table.view()["floor_call"]).lower()
    assert (table.view()["hand"], table.turn["actions"]) == (before, [])
    assert table.try_to(**entry).body["code"] == "table_frozen"
    assert table.dealer.refused(table / "resume", reason="Fine.") == "forbidden"
    floor.supervisor.post(table / "resume", reason="The dealer misread a card.")
    assert table.turn["actions"]


def test_a_recount_counts_chips_added_during_the_hand_once(floor, table):
    table.dealer.post(table / "seats/3/add-on", amount=100, paid_in="cash")
    table.dealer.post(table / "seats/3/recount", stack=300)
    assert (table.stacks[3], floor.books["variance"]) == (300, 0)
    view = table.dealer.post(table / "seats/3/recount", stack=290)
    assert (table.stacks[3], view["hand"]["players"][2]["stack"]) == (290, 190)


def test_the_dealer_cannot_turn_up_a_hand_that_won_unshown(table, shoe):
    table.act("fold")
    table.act("fold")
    assert table.try_to("show", seat=2).body["code"] == "invalid_request"
    assert table.act("show", seat=2, cards="KsKd")["hand"]["players"][1]["up"] == ["Kd", "Ks"]


def test_a_banked_table_credits_no_more_than_it_has_recorded(floor):
    table, player = floor.live(0, "caribbean"), floor.player()
    table.dealer.post(table / "seats", card=player.card, amount=0)
    assert table.dealer.refused(table / "seats/1/leave", handed_in=500) == "amount_out_of_range"
