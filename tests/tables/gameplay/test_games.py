"""Every game through the service, and what its tables need beyond the engine."""

import random

import pytest

from audit.models import Entry
from tables.models import Table
from tables.rules.cards import PACK
from tables.rules.games import GAMES
from tests.support.database import sql
from tests.support.floor import BLINDS, PIN

STAKES = {"small_blind": 1, "big_blind": 2, "blind": 1, "ante": 1, "bring_in": 1}
POT_GAMES = [code for code in GAMES if not GAMES[code].banked]
PASSIVE = ("check", "call", "bring_in", "match", "in", "discard", "pass", "set")


def set_up(code):
    stakes = {name: amount for name, amount in STAKES.items() if name in GAMES[code].stakes}
    return {"stakes": stakes, "house": {"point": 2} if code == "chinese" else {}}


def own(table, seat):
    players = table.view(table.kiosks[seat])["hand"]["players"]
    return next(player for player in players if player["seat"] == seat)


def own_actions(table, seat):
    turns = table.view(table.kiosks[seat])["turns"]
    return {a["action"]: a for turn in turns if turn["seat"] == seat for a in turn["actions"]}


@pytest.mark.parametrize("code", POT_GAMES)
def test_a_dealer_who_sees_no_down_card_can_run_every_game(floor, code):
    table, chance = floor.live(2, code, **set_up(code)), random.Random(code)
    pack = [card for card in PACK if card in GAMES[code].pack]
    chance.shuffle(pack)
    view = table.dealer.post(table / "hands")
    while view["turns"]:
        turn, hand = view["turns"][0], view["hand"]
        offered = {choice["action"]: choice for choice in reversed(turn["actions"])}
        wishes = ("pay", "deal_unseen", "deal", "deal_board", "turn_up", "show", "prove")
        opening = ("bet",) if code == "jackpot" else ()
        choice = offered[next(a for a in (*wishes, *opening, *PASSIVE) if a in offered)]
        body = {"turn": turn["id"], "action": choice["action"]}
        if choice["least"]:
            body["amount"] = choice["least"]
        if turn["seat"] and choice["cards"]:
            body["cards"] = "??" * choice["cards"]
        elif choice["cards"]:
            up = [c for p in hand["players"] if p["seat"] == choice["seat"] for c in p["up"]]
            up = up if choice["action"] == "show" else []
            body["cards"] = "".join(up + [pack.pop() for _ in range(choice["cards"] - len(up))])
            body |= {"seat": choice["seat"]} if choice["seat"] else {}
        view = table.dealer.post(table / "actions", **body)
    assert view["hand"]["status"] == "settled"
    assert sum(table.stacks.values()) + view["carried"] == 400


@pytest.mark.parametrize("code", POT_GAMES)
def test_the_clocks_alone_finish_a_hand_of_every_game(floor, wait, code):
    table = floor.electronic(2, code, **set_up(code))
    floor.supervisor.post(table / "close")
    for _ in range(60):
        wait(90)
    assert table.view()["status"] == "closed"
    assert sum(kiosk.balance for kiosk in table.kiosks.values()) == 2000


def test_choices_made_at_once_have_a_clock_each_and_stay_secret(floor, wait):
    table = floor.electronic(3, "guts", time_bank_seconds=0)
    turns = {turn["seat"]: turn for turn in table.view()["turns"]}
    sizes = []
    for seat, action in ((2, "in"), (1, "out")):
        before = len(Table.objects.get().hand_state)
        table.kiosks[seat].post(table / "actions", turn=turns[seat]["id"], action=action)
        sizes.append(len(Table.objects.get().hand_state) - before)
    view = table.view(table.kiosks[3])
    assert [(t["id"], t["deadline"]) for t in view["turns"]] == [
        (turns[3]["id"], turns[3]["deadline"])
    ]
    assert {(p["status"], p["declared_in"]) for p in view["hand"]["players"]} == {("in", None)}
    assert [own(table, seat)["declared_in"] for seat in (1, 2)] == [False, True]
    lines = [
        entry.data["line"][2:] for entry in Entry.objects.filter(kind="hand.move").order_by("seq")
    ]
    assert (lines[-2:], sizes[0]) == ([" ??", " ??"], sizes[1])
    floor.supervisor.post(table / "pause")
    wait(30)
    assert table.stacks == {1: 199, 2: 202, 3: 199}


def test_nobody_sees_what_is_passed_to_them_before_all_have_passed(floor):
    table = floor.electronic(2, "anaconda")
    for _ in range(2):
        table.act("check")
    first, second = (turn["seat"] for turn in table.view()["turns"])
    given, kept = own(table, first)["down"][:3], own(table, second)["down"]
    assert table.try_to("pass", cards="".join(kept[:3])).body["code"] == "wrong_cards"
    assert table.try_to("pass", cards="??????").body["code"] == "wrong_cards"
    table.act("pass", cards="".join(given))
    assert (own(table, first)["aside"], own(table, second)["down"]) == (given, kept)
    table.act("pass", cards="".join(kept[:3]))
    assert own(table, second)["down"] == kept[3:] + given


def test_a_live_clock_that_needs_unseen_cards_only_alerts_the_dealer(floor, wait):
    table = floor.live(2, "chinese", house={"point": 1}, time_bank_seconds=0)
    table.dealer.post(table / "hands", button=2)
    table.act("deal_unseen")
    assert table.try_to("dead").body["code"] == "illegal_action"
    table.dealer.post(table / "clock", turn=table.turn["id"])
    wait(30)
    assert (table.turn["deadline"], [a["action"] for a in table.turn["actions"]]) == (
        None,
        ["set", "dead"],
    )
    table.act("dead")
    table.act("set", cards="QcQd2c3c3d3h4c5d6s7s8s9sJs")
    table.act("show", seat=2)
    table.act("pay")
    assert table.stacks == {1: 196, 2: 204}


def draws_told(table, viewer):
    events = table.view(table.kiosks[viewer])["hand"]["events"]
    told = (event for event in events if event["kind"] in ("discard", "stand_pat", "draw"))
    return {event["seat"]: len(event["cards"]) for event in told}


@pytest.mark.parametrize("tell", [False, True])
def test_draws_are_seen_as_they_happen_and_then_no_longer_told(floor, tell):
    table = floor.electronic(3, "draw", house={"tell_draws": tell})
    age, middle, button = (player["seat"] for player in table.view()["hand"]["players"])
    for _ in range(3):
        table.act("call")
    table.act("discard", cards="".join(own(table, age)["down"][:3]))
    table.act("stand_pat")
    assert draws_told(table, middle) == {age: 3, middle: 0}
    table.act("discard", cards=own(table, button)["down"][0])
    assert draws_told(table, middle) == {middle: 0, button: 1} | ({age: 3} if tell else {})
    table.act("bet", amount=2)
    assert draws_told(table, middle) == {middle: 0}


def test_straddles_are_asked_for_once_and_double_in_order(floor):
    table = floor.live(4, "draw")
    for seat in (2, 3):
        table.dealer.post(table / f"seats/{seat}/straddle")
    hand = table.dealer.post(table / "hands", button=4)["hand"]
    assert [player["bet"] for player in hand["players"]] == [1, 2, 4, 0]
    assert not any(seat["straddles"] for seat in table.view()["seats"])
    table.act("deal_unseen")
    assert (table.turn["seat"], table.turn["actions"][1]["least"]) == (4, 8)


def test_borrowing_posts_at_once_and_keeps_the_clock(floor, wait):
    table = floor.electronic(2, "draw", house={"open_stakes": True})
    turn = table.turn
    seat = turn["seat"]
    assert own_actions(table, seat)["borrow"]["most"] == 800
    assert table.try_to("borrow", amount=801).body["code"] == "amount_out_of_range"
    wait(5)
    table.act("borrow", amount=300)
    assert (table.kiosks[seat].balance, own_actions(table, seat)["raise"]["most"]) == (500, 500)
    assert (table.turn["id"] != turn["id"], table.turn["deadline"]) == (True, turn["deadline"])


def test_a_dealer_enters_a_borrowing_only_with_the_players_pin(floor):
    table, player = floor.live(1, "draw", house={"open_stakes": True}), floor.player()
    table.dealer.post(table / "seats", card=player.card, amount=50, paid_in="cash")
    table.dealer.post(table / "hands", button=2)
    table.act("deal_unseen")
    assert table.try_to("borrow", amount=30, pin="9999").body["code"] == "wrong_pin"
    assert table.try_to("borrow", amount=1001, pin=PIN).body["code"] == "insufficient_funds"
    table.act("borrow", amount=30, pin=PIN)
    assert (player.balance, table.stacks[2]) == (970, 80)


def test_what_the_dealer_is_offered_tells_nothing_of_openers(floor):
    table = floor.live(2, "jackpot")
    table.dealer.post(table / "hands", button=2)
    table.act("deal", seat=1, cards="TcTd7h5s2c")
    table.act("deal_unseen")
    assert [choice["action"] for choice in table.turn["actions"]] == ["check", "bet"]
    assert table.try_to("bet", amount=1).body["code"] == "amount_out_of_range"
    assert table.try_to("bet", amount=2).body["code"] == "floor_called"


def deal(table, *preferred):
    """One hand at a live table, with no card seen."""
    hand = table.dealer.post(table / "hands")["hand"]
    table.play_hand("deal_unseen", *preferred, "pay")
    return hand


def test_all_passing_makes_a_jack_pot_whose_openers_rise_with_each_carry(floor):
    table = floor.live(
        3, "draw", stakes={"blind": 1, "jack_ante": 2}, house={"rising_openers": True}
    )
    deal(table, "fold")
    assert (table.view()["jack_pot_due"], table.stacks) == (True, {1: 200, 2: 200, 3: 200})
    assert [deal(table, "check")["pot"] for _ in range(5)] == [6, 12, 18, 24, 30]
    started = Entry.objects.filter(kind="hand.started").order_by("seq")[1:]
    openers = [entry.data["terms"]["house"]["openers"] for entry in started]
    assert openers == ["jacks", "queens", "kings", "aces", "aces"]
    assert table.view()["carried"] == floor.books["carry"] == 30

    table.dealer.post(table / "hands")
    table.act("deal_unseen")
    opener = table.turn["seat"]
    table.act("bet", amount=2)
    table.act("fold")
    table.act("fold")
    table.act("prove", seat=opener, cards="AcAd")
    table.act("pay")
    assert (table.stacks[opener], floor.books["carry"]) == (224, 0)
    assert table.dealer.post(table / "hands")["hand"]["game"] == "draw"


def test_all_jacks(floor):
    assert (
        floor.electronic(2, "draw", house={"all_jacks": True}).view()["hand"]["game"] == "jackpot"
    )


def age_takes_a_pot(table):
    for action in ("deal_unseen", "call", "fold"):
        table.act(action)
    table.act("raise", amount=4)
    return table.play_hand("fold", "pay")


def test_the_buck_goes_with_the_pot_and_makes_its_holders_deal_a_jack(floor):
    table = floor.live(3, "draw", house={"buck": True, "jack_when_all_pass": False})
    table.dealer.post(table / "hands", button=3)
    assert age_takes_a_pot(table)["buck"] == 1
    view = table.dealer.post(table / "hands")
    assert (view["hand"]["button"], view["hand"]["game"], view["buck"]) == (1, "jackpot", None)


def test_the_buck_goes_back_in_when_its_holder_leaves(floor):
    table = floor.live(3, "draw", house={"buck": True, "jack_when_all_pass": False})
    table.dealer.post(table / "hands", button=3)
    assert age_takes_a_pot(table)["buck"] == 1
    assert table.dealer.post(table / "seats/1/leave")["buck"] is None


def test_guts_takes_no_antes_into_a_carried_pot_and_a_void_keeps_it(floor):
    table = floor.electronic(3, "guts", stakes={"ante": 5})
    view = table.play_hand("out")
    assert (view["carried"], view["hand"]["pot"], set(table.stacks.values())) == (15, 15, {195})
    view = floor.supervisor.post(table / "void", hand=view["hand"]["number"], reason="A fault.")
    assert (view["hand"]["pot"], floor.books["carry"]) == (15, 15)


def test_a_table_that_breaks_returns_its_carried_pot_even_to_those_who_have_left(floor):
    table = floor.electronic(4, "guts", stakes={"ante": 5})
    floor.supervisor.post(table / "pause")
    table.play_hand("out")
    for seat in (1, 2):
        table.kiosks[seat].post(table / f"seats/{seat}/leave")
    assert (table.kiosks[1].balance, floor.books["carry"]) == (995, 20)
    table.kiosks[3].post(table / "seats/3/leave")
    assert [table.kiosks[seat].balance for seat in (1, 2, 3)] == [1000] * 3
    assert (table.stacks, floor.books["carry"]) == ({4: 200}, 0)


def test_a_departed_guests_share_of_a_carried_pot_is_kept_as_unclaimed(floor):
    table = floor.live(3, "guts", stakes={"ante": 5})
    deal(table, "out")
    for seat in (1, 2):
        table.dealer.post(table / f"seats/{seat}/leave")
    assert (table.stacks, floor.books["unclaimed"], floor.books["chips"]) == ({3: 200}, 5, 395)


MORE = [{"game": "guts", "stakes": {"ante": 1}}, {"game": "PO", "stakes": BLINDS}]


def test_a_rotation_changes_game_each_round_but_never_leaves_a_pot_behind(floor):
    table = floor.electronic(2, more_games=MORE)
    games = [table.play_hand("fold")["hand"]["game"] for _ in range(2)]
    games += [table.play_hand("out")["hand"]["game"] for _ in range(3)]
    table.act("in")
    games.append(table.act("out")["hand"]["game"])
    games += [table.play_hand("fold")["hand"]["game"] for _ in range(2)]
    assert games == ["NT", "guts", "guts", "guts", "guts", "PO", "PO", "NT"]


def test_the_button_chooses_the_game_and_a_timeout_keeps_it(floor, wait):
    table = floor.electronic(3, more_games=MORE, mix="choice")
    button = table.turn["seat"]
    offered = table.view(table.kiosks[button])["turns"][0]["actions"]
    assert [choice["game"] for choice in offered] == ["NT", "guts", "PO"]
    assert table.try_to("choose_game", game="FT").body["code"] == "illegal_action"
    hand = table.act("choose_game", game="po")["hand"]
    assert (hand["game"], hand["button"]) == ("PO", button)
    assert table.play_hand("fold")["turns"][0]["seat"] == button % 3 + 1
    wait(30)
    hand = table.view()["hand"]
    assert (hand["game"], hand["status"], hand["button"]) == ("PO", "playing", button % 3 + 1)
    table.play_hand("fold")
    chooser = table.turn["seat"]
    table.kiosks[chooser].post(table / f"seats/{chooser}/leave")
    assert table.turn["seat"] == button


def test_a_live_dealer_enters_the_buttons_choice(floor):
    table = floor.live(2, more_games=MORE, mix="choice")
    assert table.dealer.post(table / "hands", game="guts")["hand"]["game"] == "guts"
    plain = floor.live(2)
    assert plain.dealer.refused(plain / "hands", game="guts") == "illegal_action"


@pytest.mark.parametrize(
    ("setup", "named"),
    [
        ({"game": "guts", "stakes": {"ante": 1}, "house": {"limit": "pot-limit"}}, "limit"),
        ({"game": "jackpot", "stakes": {"ante": 1}, "house": {"buck": True}}, "buck"),
        ({"game": "draw", "stakes": {"blind": 1}, "house": {"buck": "yes"}}, "buck"),
        ({"game": "chinese", "stakes": {}}, "point"),
        ({"game": "F7S", "stakes": {"ante": 1}}, "bring_in"),
        ({"more_games": [{"game": "chinese", "house": {"point": 1}}], "seat_count": 6}, "Chinese"),
        (
            {"more_games": [{"game": "caribbean", "stakes": {"min_ante": 1, "max_ante": 1}}]},
            "banked",
        ),
        ({"mix": "choice"}, "more_games"),
    ],
)
def test_what_makes_no_sense_for_a_game_is_refused_by_name(floor, setup, named):
    usual = {"name": "Table", "kind": "electronic", "game": "NT", "stakes": BLINDS}
    reply = floor.supervisor.send("post", "tables/", usual | setup)
    assert (reply.status, named in reply.body["detail"]) == (422, True)
    assert sql("SELECT count(*) FROM tables_table") == [(0,)]


def test_the_api_lists_every_game_with_its_seats_options_and_rules(floor):
    games = {game["code"]: game for game in floor.device().get("games/")["results"]}
    assert len(games) == 22
    assert (games["chinese"]["fewest_seats"], games["chinese"]["most_seats"]) == (2, 4)
    assert "buck" in [option["name"] for option in games["draw"]["options"]]
    assert "wild" in games["baseball"]["rules"]


def test_a_dealers_choice_table_charges_missed_blinds(floor):
    table = floor.electronic(4, more_games=MORE, mix="choice")
    table.act("choose_game", game="NT")
    absent = table.turn["seat"]  # First to act, and so the next big blind.
    table.kiosks[absent].post(table / f"seats/{absent}/sit-out")
    table.play_hand("fold")
    table.act("choose_game", game="PO")
    table.play_hand("fold")
    assert table.seat(absent)["owes_big_blind"]


def test_a_timeout_does_not_give_away_a_draw_that_is_no_longer_told(floor, wait):
    table = floor.electronic(2, "draw")
    for _ in range(2):
        table.act("call")
    age = table.turn["seat"]
    wait(90)
    events = table.act("stand_pat")["hand"]["events"]
    assert [event["kind"] for event in events if event["seat"] == age][-2:] == ["call", "drew"]
