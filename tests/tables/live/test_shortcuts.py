"""Rounds, lines of cards and whole undos: one command for each tap of the dealer's."""

from itertools import islice

import pytest

from tables.live.typed_cards import read_line
from tests.support.database import dump

STUD = {"ante": 1, "bring_in": 1}


def dealt(floor, players=6, game="NT", **setup):
    """A live hand with the button at the last seat, and its first down cards dealt."""
    table = floor.live(players, game, **setup)
    table.hand = table.dealer.post(table / "hands", button=players)["hand"]["number"]
    table.act("deal_unseen")
    return table


def send(table, route, key=None, **body):
    return table.dealer.send("post", table / route, {"turn": table.turn["id"], **body}, key)


def happened(view, since=0):
    return [(event["kind"], event["seat"]) for event in view["hand"]["events"][since:]]


def test_a_round_is_the_ordinary_moves_and_one_undo_takes_it_back(floor):
    table = dealt(floor)
    before = table.view()["hand"]
    view = send(table, "round", action="fold", until=6).ok()
    assert happened(view)[-3:] == [("fold", 3), ("fold", 4), ("fold", 5)]
    assert view["turns"][0]["seat"] == 6
    assert send(table, "undo", whole=True).ok()["hand"] == before


def test_a_plain_undo_still_takes_back_one_move(floor):
    table = dealt(floor)
    send(table, "round", action="fold", until=6).ok()
    assert send(table, "undo").ok()["turns"][0]["seat"] == 5


def test_a_round_that_is_sent_twice_acts_once(floor):
    table = dealt(floor)
    body = {"turn": table.turn["id"], "action": "fold", "until": 5}
    first = table.dealer.send("post", table / "round", body, "same").ok()
    assert table.dealer.send("post", table / "round", body, "same").ok() == first
    assert table.dealer.refused(table / "round", **body) == "stale_turn"


def test_the_big_blind_checks_in_a_round_of_calls_and_no_round_runs_into_the_next(floor):
    table = dealt(floor, 3)
    view = send(table, "round", action="call").ok()
    assert happened(view)[-3:] == [("call", 3), ("call", 1), ("check", 2)]
    send(table, "cards", cards="2c 7d 9h").ok()
    view = send(table, "round", action="check").ok()
    assert happened(view)[-4:] == [("deal_board", None), ("check", 1), ("check", 2), ("check", 3)]


def test_a_round_of_folds_stops_at_a_seat_that_owes_nothing(floor):
    table = dealt(floor, 4)
    table.act("call")
    assert send(table, "round", action="fold").ok()["turns"][0]["seat"] == 2


def test_a_round_stops_before_a_raise_that_was_made_out_of_turn(floor):
    table = dealt(floor)
    early = {"kind": "early", "seat": 5, "action": "raise", "amount": 50}
    table.dealer.post(table / "reports", hand=table.hand, **early)
    view = send(table, "round", action="call").ok()
    assert happened(view)[-3:] == [("call", 3), ("call", 4), ("raise", 5)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "body", [{"action": "check"}, {"action": "fold", "until": 3}, {"action": "fold", "until": 9}]
)
def test_a_round_that_is_not_on_offer_changes_nothing(floor, body):
    table = dealt(floor)
    before = table.view()["hand"]
    assert send(table, "round", **body).body["code"] == "illegal_action"
    assert table.view()["hand"] == before


def test_only_the_tables_own_dealer_has_shortcuts(floor):
    table = dealt(floor)
    other = floor.hire("dealer")
    assert table.view(other)["shortcuts"] is None
    turn = table.turn["id"]
    assert other.refused(table / "round", turn=turn, action="fold") == "not_your_table"
    assert other.refused(table / "cards", turn=turn, cards="As") == "not_your_table"
    assert other.refused(table / "undo", turn=turn, whole=True) == "not_your_table"
    assert other.refused(table / "undo/tip", posting=1) == "not_your_table"


@pytest.mark.parametrize(
    "line",
    [
        "AsTd2c",
        "as 10d, 2C",
        "A♠️ 10♦️ 2♣️",
        "a s / 10-d; 2 c",
        "[As Td] 2c",
        "Ace of Spades, ten of diamonds and deuce clubs",
    ],
)
def test_cards_are_read_as_people_type_them(line):
    assert read_line(line) == ("As", "Td", "2c")


def test_one_line_deals_every_up_card_and_one_undo_takes_them_back(floor):
    table = floor.live(3, "F7S", stakes=STUD | {"small_bet": 2, "big_bet": 4})
    before = table.dealer.post(table / "hands", button=3)["hand"]
    hand = send(table, "cards", cards="As Kh 2d").ok()["hand"]
    assert [(p["down"], p["up"]) for p in hand["players"]] == [
        (["??", "??"], [card]) for card in ("As", "Kh", "2d")
    ]
    assert send(table, "undo", whole=True).ok()["hand"] == before


def test_one_line_runs_out_a_board_and_shows_the_hands(floor):
    table = dealt(floor, 2)
    table.act("raise", amount=200)
    table.act("call")
    send(table, "cards", cards="2c7d9h Js 3c / AsAd / KsKd").ok()
    hand = table.act("pay")["hand"]
    assert hand["board"] == ["2c", "7d", "9h", "Js", "3c"]
    assert table.stacks == {1: 0, 2: 400}  # The raiser shows first.


def test_a_show_may_repeat_or_leave_out_the_up_cards(floor):
    table = floor.live(2, "caribbean")
    table.dealer.post(table / "hands", antes=[{"seat": n, "amount": 10} for n in (1, 2)])
    send(table, "cards", cards="Ad").ok()
    send(table, "round", action="call").ok()
    hand = send(table, "cards", cards="Kc 4d Ad 3s 2h  9s9d5c6c7h").ok()["hand"]
    assert (hand["bank"]["up"], hand["players"][0]["up"][0]) == (
        ["Ad", "Kc", "4d", "3s", "2h"],
        "9s",
    )


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("2c 7d", "The board needs 3 cards, and the line has 2 for it."),
        ("As 7d 9h Js", "There is room for 3 cards now, and 4 were typed."),
        ("2c 2c 9h", "2c is entered twice."),
        ("2c 7d 9x", "'9x' is not a card."),
    ],
)
def test_a_line_that_does_not_fit_is_refused_whole_and_tells_nothing(floor, line, reason):
    table = floor.live(2)
    table.dealer.post(table / "hands", button=2)
    table.act("deal", seat=1, cards="AsAd")
    table.act("deal_unseen")
    send(table, "round", action="call").ok()
    assert send(table, "cards", cards=line).body["detail"].startswith(reason)
    view = table.view()
    assert (view["hand"]["board"], view["floor_call"]) == ([], None)
    assert send(table, "cards", cards="As 7d 9h").body["code"] == "floor_called"


def test_a_wrong_ante_is_undone_after_the_deal_and_the_void_round_stays_in_the_log(floor):
    table = floor.live(1, "caribbean", jackpot=floor.jackpot())
    books = floor.books
    antes = [{"seat": 1, "amount": 50, "side_bet": True}]
    table.dealer.post(table / "hands", antes=antes)
    assert not send(table, "cards", cards="Qd").ok()["shortcuts"]["can_undo_deal"]
    assert send(table, "undo", whole=True).ok()["shortcuts"]["can_undo_deal"]
    assert send(table, "undo").body["code"] == "cannot_undo"
    view = send(table, "undo", whole=True).ok()
    assert (view["hand"]["status"], view["turns"], floor.books) == ("void", [], books)
    assert "hand.deal_undone" in str(dump())
    (bets,) = view["shortcuts"]["last_bets"]
    assert (bets["ante"], bets["side_bet"]) == (50, True)

    table.dealer.post(table / "seats/1/leave")
    view = table.dealer.post(table / "seats", seat=1, amount=200, paid_in="cash")
    (bets,) = view["shortcuts"]["last_bets"]
    assert (bets["ante"], bets["side_bet"]) == (0, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "taps"), [("anaconda", 14), ("baseball", 7), ("criss-cross", 7), ("guts", 3)]
)
def test_a_home_game_that_is_checked_down_takes_a_tap_a_round(floor, game, taps):
    table = dealt(floor, 4, game)
    pack = (rank + suit for suit in "shdc" for rank in "AKQJT8765")
    made = 2  # Deal, and Confirm payment.
    while not (view := table.view())["hand"]["result"]:
        choices = view["turns"][0]["actions"]
        if rounds := view["shortcuts"]["rounds"]:
            send(table, "round", action=rounds[0]["action"]).ok()
            made += 1
        elif count := sum(cards_to_type(view, choice) for choice in choices):
            send(table, "cards", cards=" ".join(islice(pack, count))).ok()
        else:
            table.act("deal_unseen")  # The console sends it by itself.
    assert made == taps


def cards_to_type(view, choice):
    if choice["action"] == "show":
        return next(len(p["down"]) for p in view["hand"]["players"] if p["seat"] == choice["seat"])
    return choice["faces"].count("u") if choice["faces"] else choice["cards"] or 0


def tip(table, seat, amount):
    view = table.dealer.post(table / f"seats/{seat}/tip", amount=amount)
    return view["shortcuts"]["last_tip"]["posting"]


def test_tips_are_undone_last_first_and_once_each(floor):
    table = floor.live(2)
    first, second = tip(table, 1, 5), tip(table, 2, 50)
    assert table.dealer.refused(table / "undo/tip", posting=first) == "cannot_undo"
    view = table.dealer.post(table / "undo/tip", posting=second)
    assert view["shortcuts"]["last_tip"] == {"posting": first, "seat": 1, "amount": 5}
    assert table.dealer.refused(table / "undo/tip", posting=second) == "cannot_undo"
    assert (table.stacks, floor.books["tips"]) == ({1: 195, 2: 200}, 5)


def test_a_tip_is_not_undone_for_a_new_occupant_or_in_a_later_down(floor):
    table = floor.live(2)
    posting = tip(table, 1, 5)
    table.dealer.post(table / "seats/1/leave")
    table.dealer.post(table / "seats", seat=1, amount=200, paid_in="cash")
    assert table.dealer.refused(table / "undo/tip", posting=posting) == "cannot_undo"
    posting = tip(table, 2, 5)
    table.dealer.post(table / "sign-off")
    table.dealer.post(table / "sign-on")
    assert table.dealer.refused(table / "undo/tip", posting=posting) == "cannot_undo"


def test_an_extra_card_is_announced_and_can_be_reported_as_exposed(floor):
    table = dealt(floor, 2, "baseball")
    view = send(table, "cards", cards="4s 9h").ok()
    assert view["shortcuts"]["extra_cards"] == [{"seat": 1, "earned_by": "4s"}]
    offers = {offer["kind"]: offer["seats"] for offer in table.act("deal_unseen")["reports"]}
    assert offers["exposed"] == [1, 2]
    exposed = {"hand": table.hand, "kind": "exposed", "count": 2}
    view = table.dealer.post(table / "reports", **exposed, seat=2, cards="Kd")
    assert (view["hand"]["players"][1]["up"], view["turns"][0]["seat"]) == (["Kd", "9h"], 2)
    table.act("match")
    send(table, "round", action="check").ok()
    send(table, "cards", cards="4d 7h").ok()
    offers = {offer["kind"]: offer["seats"] for offer in table.act("deal_unseen")["reports"]}
    assert offers["exposed"] == [1]
