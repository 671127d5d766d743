"""What a view tells a player who is new to the game: wild cards, rows, costs and waits."""

import pytest

from audit.problems import one_transaction
from tables.gameplay.clocks import TIMEOUTS_TO_SIT_OUT
from tables.models import Seat
from tests.support.wild_cards import wild_card_face_up

SOUND = "2c3d5h 9s9dJcQh4s AsAdAhKcKd"
FOUL = "AsAdAh 9s9dJcQh4s 2c3d5hKcKd"


def own(table, seat=None):
    return table.view(table.kiosks[seat or table.turn["seat"]])


def kept_out(table, seat=1):
    found = own(table, seat)["kept_out"]
    return found and (found["reason"], found["way_out"])


def answer(table, seat, action, **fields):
    turn = next(turn for turn in table.view()["turns"] if turn["seat"] == seat)
    return table.kiosks[seat].post(table / "actions", turn=turn["id"], action=action, **fields)


@pytest.mark.parametrize(
    ("game", "wild", "card"), [("baseball", ["3", "9"], "9h"), ("football", ["4", "6"], "4h")]
)
def test_a_wild_stud_game_names_its_wild_ranks_and_the_card_to_pay_for(floor, game, wild, card):
    table, kiosk = wild_card_face_up(floor, game, card)
    view = table.view(kiosk)
    assert view["hand"]["wild_ranks"] == wild
    assert (view["decision"]["kind"], view["decision"]["card"]) == ("match", card)


def test_the_cross_has_its_places_from_the_start_and_a_wild_rank_only_at_the_end(floor):
    table = floor.electronic(2, "criss-cross")
    while len((hand := table.view()["hand"])["board"]) < 5:
        assert hand["board_places"] == ["top", "right", "bottom", "left", "middle"]
        assert hand["wild_ranks"] == []
        table.act("check")
    assert hand["wild_ranks"] == [hand["board"][4][0]]


def test_a_preview_names_the_rows_and_finds_a_foul(floor):
    kiosk = floor.player()
    sound = kiosk.post("rows/preview/", cards=SOUND)
    assert (sound["foul"], sound["too_strong"]) == (False, [])
    assert sound["middle"] == {"cards": ["9s", "9d", "Jc", "Qh", "4s"], "hand": "a pair of nines"}
    foul = kiosk.post("rows/preview/", cards=FOUL)
    assert (foul["foul"], foul["too_strong"]) == (True, ["front"])
    backwards = kiosk.post("rows/preview/", cards="2c3d5h AsAdAhKcKd 9s9dJcQh4s")
    assert backwards["too_strong"] == ["middle"]
    bad = [SOUND[:-2], SOUND[:-2] + "??", SOUND[:-2] + "2c", SOUND[:-2] + "Zz"]
    codes = [kiosk.refused("rows/preview/", cards=cards) for cards in bad]
    assert codes == ["wrong_card_count", "wrong_card_count", "duplicate_card", "unknown_card"]


@pytest.mark.parametrize(("scoring", "cost"), [("2-4", 40), ("1-6", 60), ("rows", 30)])
def test_a_foul_costs_what_was_said_and_rows_stay_secret_until_shown(floor, scoring, cost):
    table = floor.electronic(3, "chinese", house={"point": 5, "scoring": scoring})
    floor.supervisor.post(table / "pause")
    decisions = {seat: own(table, seat)["decision"] for seat in (1, 2, 3)}
    assert (decisions[1]["point"], decisions[1]["at_risk"]) == (5, cost)
    best = decisions[1]["default_cards"]
    answer(table, 1, "set", cards=best[:3] + best[8:] + best[3:8])

    def rows(view):
        return {each["seat"]: each["rows"] for each in view["hand"]["players"] if each["rows"]}

    assert rows(own(table, 1))[1]["middle"]["cards"] == best[8:]
    assert rows(own(table, 2)) == rows(table.view()) == {}
    for seat in (2, 3):
        view = answer(table, seat, "set", cards=decisions[seat]["default_cards"])
    assert {seat: each["foul"] for seat, each in rows(view).items()} == {
        1: True,
        2: False,
        3: False,
    }
    assert table.stacks[1] == 200 - cost


def test_guts_tells_each_player_alone_what_losing_would_cost(floor):
    table = floor.electronic(3, "guts", stakes={"ante": 10}, house={"match_cap": 25})
    assert own(table, 1)["decision"]["at_risk"] == 25
    assert table.view()["decision"] is None
    assert answer(table, 1, "in")["decision"] is None


def test_a_pass_names_the_seats_that_give_and_get(floor):
    table = floor.electronic(3, "anaconda")
    for _ in range(3):
        table.act("check")
    decisions = {seat: own(table, seat)["decision"] for seat in (1, 2, 3)}
    assert (decisions[1]["to_seat"], decisions[1]["from_seat"]) == (2, 3)
    for seat, decision in decisions.items():
        answer(table, seat, "pass", cards=decision["default_cards"])
    (second,) = (each for each in own(table, 2)["hand"]["players"] if each["seat"] == 2)
    assert set(decisions[1]["default_cards"]) < set(second["down"])


def test_making_a_jack_names_the_ante_that_follows(floor):
    stakes = {"blind": 1, "jack_ante": 3}
    table = floor.electronic(2, "draw", stakes=stakes, house={"age_may_make_jack": True})
    table.act("call")
    assert own(table)["decision"]["jack_ante"] == 3
    table.act("make_jack")
    view = own(table)
    assert view["hand"]["pot"] == 6
    assert (view["decision"]["kind"], view["decision"]["openers"]) == ("open", "jacks")


def test_each_wait_has_its_reason_and_way_out(floor):
    table = floor.electronic(1)
    assert kept_out(table) == ("too_few_players", "wait")
    assert own(table, 1)["kept_out"]["players_needed"] == 1
    assert table.view()["kept_out"] is None
    floor.supervisor.post(table / "pause")
    assert kept_out(table) == ("table_paused", "wait")
    table.kiosks[1].post(table / "seats/1/sit-out")
    assert kept_out(table) == ("sitting_out", "come_back")
    Seat.objects.filter(table=table.id).update(timeouts=TIMEOUTS_TO_SIT_OUT)
    assert kept_out(table) == ("timed_out", "come_back")
    with one_transaction():
        Seat.objects.filter(table=table.id).update(must_agree=Seat.Change.STAKES_CHANGED)
    assert kept_out(table) == ("stakes_changed", "come_back")
    table.kiosks[1].post(table / "seats/1/come-back")
    table.sit(2)
    floor.supervisor.post(table / "open")
    table.sit(3)
    table.sit(4, wait_for_big_blind=True)
    assert kept_out(table) is None
    assert kept_out(table, 3) == ("hand_in_play", "wait")
    assert kept_out(table, 4) == ("awaiting_big_blind", "come_back")
    table.kiosks[1].post(table / "floor-call", reason="The screen is cracked.")
    assert kept_out(table) == ("floor_called", "wait")


def test_a_short_stack_is_told_the_least_that_deals_it_in(floor):
    table = floor.electronic(1, "caribbean", stack=30)
    table.act("ante", amount=10)
    found = table.act("surrender")["kept_out"]
    assert (found["reason"], found["chips_needed"]) == ("short_stack", 10)
    assert found["cashed_out_at"]
    assert table.kiosks[1].post(table / "seats/1/add-on", amount=10)["kept_out"] is None


def test_a_loss_limit_is_told_apart_from_one_that_another_table_uses(floor):
    first = floor.electronic(1, "caribbean", stack=100, paused=True)
    second = floor.table("caribbean")
    player = second.kiosks[1] = first.kiosks[1]
    player.post(second / "seats", seat=1, amount=100)
    player.post(f"players/{player.id}/loss-limit/", limit=110)
    assert kept_out(second) == ("limit_in_use", "leave")
    player.post(f"players/{player.id}/loss-limit/", limit=29)
    assert kept_out(first) == kept_out(second) == ("loss_limit", "leave")
    assert own(first, 1)["kept_out"]["until"]
