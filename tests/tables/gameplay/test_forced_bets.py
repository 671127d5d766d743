"""Straddles, the big-blind ante and kill pots, from one hand to the next."""

import pytest

LIMIT = {"small_blind": 2, "big_blind": 4}


def bets(view):
    return {player["seat"]: player["bet"] for player in view["hand"]["players"] if player["bet"]}


def win_by_folds(table, winner, **start):
    """Play a live hand in which everyone folds to one seat, who raises."""
    view = table.dealer.post(table / "hands", **start)
    first = view
    view = table.act("deal_unseen")
    while view["hand"]["status"] == "playing":
        (turn,) = view["turns"]
        view = table.act("raise" if turn["seat"] == winner else "fold")
    table.act("pay")
    return first


@pytest.mark.parametrize(("seat", "order"), [(3, [4, 1, 2, 3]), (4, [1, 2, 3, 4])])
def test_a_straddle_is_live_and_lasts_one_hand(floor, seat, order):
    table = floor.live(4, house={"straddle": "either"})
    table.dealer.post(table / f"seats/{seat}/straddle")
    view = table.dealer.post(table / "hands", button=4)
    assert (bets(view), view["straddle"]["posted"]) == ({1: 1, 2: 2, seat: 4}, [seat])
    table.act("deal_unseen")
    for due in order:
        assert table.turn["seat"] == due
        table.act("check" if due == seat else "call")
    assert not table.seat(seat)["straddles"]


def test_a_straddle_waits_for_a_place_that_the_table_allows(floor):
    table = floor.live(4, house={"straddle": "under_the_gun"})
    table.dealer.post(table / "seats/4/straddle")
    assert bets(table.dealer.post(table / "hands", button=4)) == {1: 1, 2: 2}
    assert table.play_hand("deal_unseen", "fold", "pay")["straddle"]["next"] == [4]
    assert bets(table.dealer.post(table / "hands")) == {2: 1, 3: 2, 4: 4}


def test_kiosks_straddle(floor):
    table = floor.electronic(4, house={"straddle": "button"}, paused=True)
    for seat, kiosk in table.kiosks.items():
        kiosk.post(table / f"seats/{seat}/straddle")
    view = floor.supervisor.post(table / "open")
    assert view["straddle"]["posted"] == [view["hand"]["button"]]
    assert sorted(bets(view).values()) == [1, 2, 4]


def test_the_big_blind_posts_the_whole_ante(floor):
    stakes = LIMIT | {"ante": 4}
    table = floor.live(3, stakes=stakes, house={"big_blind_ante": True})
    view = table.dealer.post(table / "hands", button=3)
    assert (table.stacks, view["hand"]["pot"]) == ({1: 198, 2: 192, 3: 200}, 10)


@pytest.mark.parametrize(("kill", "small_bet"), [("full", 8), ("half", 6)])
def test_two_pots_running_kill_the_next_hand(floor, kill, small_bet):
    table = floor.live(5, "FT", stakes=LIMIT, house={"kill": kill})
    win_by_folds(table, 1, button=1)
    assert table.view()["kill"] is None
    win_by_folds(table, 1)
    assert table.view()["kill"] == {"seat": 1, "small_bet": small_bet, "big_bet": 2 * small_bet}
    killed = win_by_folds(table, 2)
    assert bets(killed) == {4: 2, 5: 4, 1: small_bet}
    assert table.view()["kill"] is None


def test_a_streak_does_not_pass_to_the_seats_next_holder(floor):
    table = floor.live(5, "FT", stakes=LIMIT, house={"kill": "full"})
    win_by_folds(table, 1, button=1)
    win_by_folds(table, 1)
    table.dealer.post(table / "seats/1/leave")
    view = table.dealer.post(table / "seats", seat=1, amount=200, paid_in="cash")
    assert view["kill"] is None


def test_an_all_in_over_a_lone_all_in_is_entered_as_a_call(floor):
    table = floor.live(1, stack=50)
    table.dealer.post(table / "seats", seat=2, amount=200, paid_in="cash")
    table.dealer.post(table / "hands", button=1)
    table.act("deal_unseen")
    table.act("raise", amount=50)
    assert table.try_to("raise", amount=120).body["code"] == "illegal_action"
    view = table.act("raise", amount=200)
    assert (view["hand"]["events"][-1]["kind"], table.stacks) == ("call", {1: 0, 2: 150})
    for cards in ("2h7h9h", "3c", "Jd"):
        table.act("deal_board", cards=cards)
    table.act("show", seat=1, cards="Ah4h")
    table.act("muck", seat=2)
    table.act("pay")
    assert table.stacks == {1: 100, 2: 150}
