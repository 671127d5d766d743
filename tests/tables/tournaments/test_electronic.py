"""Electronic tables, which run by themselves."""

import pytest
from django.db import IntegrityError, transaction

from audit.actors import SYSTEM
from audit.log import sealing
from audit.log.journal import CAGE, journal_of
from payouts import books
from payouts.models import PostingKind
from tables.rules.tournaments.terms import GAMES
from tests.support.console import Console
from tests.support.tournaments import set_up, shove


def play_a_hand_everywhere(event):
    for table in event.view["tables"]:
        felt = event.table(table["number"])
        if felt.view()["turns"]:
            shove(felt)


def play_out(event):
    for _ in range(300):
        if event.view["status"] == "finished":
            return
        play_a_hand_everywhere(event)
        event.tick()
    pytest.fail("It never ended.")


def test_three_tables_play_down_to_a_winner_and_all_is_paid_once(floor):
    event = set_up(floor, 8, seats=3, bounty=15, races=True)
    assert sorted(table["players"] for table in event.view["tables"]) == [2, 3, 3]
    play_out(event)
    event.tick()
    entries = event.entries.values()
    assert min(each["place"] for each in entries) == 1
    assert sum(each["prize"] for each in entries) == 800
    assert sum(each["bounties"] for each in entries) == 120
    for each in entries:
        assert event.kiosks[each["number"]].balance == 875 + each["prize"] + each["bounties"]
    assert (floor.books["prizes"], floor.books["fees"]) == (0, 80)
    sealing.seal_backlog()
    types = {each["type"] for each in floor.auditor.get("feed/?limit=500")["results"]}
    assert {"tournament.started", "tournament.seated"} <= types


@pytest.mark.parametrize("game", ["F7S", *(pytest.param(g, marks=pytest.mark.long) for g in GAMES)])
def test_any_of_the_games_plays_to_a_winner(floor, game):
    levels = [{"seconds": 600, "small": 100, "big": 200, "ante": 50}]
    event = set_up(floor, 3, game=game, levels=levels, chips=500)
    play_out(event)
    assert sorted(event.column("prize").values()) == [0, 0, 300]


def test_a_new_level_applies_from_the_next_hand_and_a_break_holds_the_deal(floor, later):
    event = set_up(floor, 3)
    table = event.table()
    later(600)
    assert (table.view()["steering"]["level"], table.view()["stakes"]["big_blind"]) == (2, 50)
    table.play_hand("fold")
    assert table.view()["stakes"]["big_blind"] == 100
    later(600)
    view = table.play_hand("fold")
    assert (view["steering"]["hold"], view["turns"]) == ("break", [])
    later(300)
    assert (table.view()["hand"]["status"], table.view()["stakes"]["big_blind"]) == ("playing", 200)
    later(600)
    assert event.view["clock"]["now"]["stakes"] == "200 / 400"


def test_stacks_are_rounded_up_when_a_chip_is_retired(floor, later):
    event = set_up(floor, 3)
    table = event.table()
    table.play_hand("fold")
    event.direct("clock/stop")
    table.play_hand("fold")
    assert sorted(table.stacks.values()) == [975, 1000, 1025]
    event.direct("clock", step=3)
    assert (table.view()["chip"], sorted(table.stacks.values())) == (100, [1000, 1000, 1100])


def test_the_clock_stops_and_an_outage_is_given_back(floor, later):
    event = set_up(floor, 2)
    later(100)
    assert event.direct("clock/stop")["clock"]["seconds_left"] == 500
    later(1000)
    assert event.direct("clock/start")["clock"]["seconds_left"] == 500
    later(5000, served=False)
    assert (event.view["clock"]["now"]["level"], event.view["clock"]["seconds_left"]) == (1, 500)
    assert event.direct("clock", seconds_left=30)["clock"]["seconds_left"] == 30
    later(31)
    assert (event.view["clock"]["now"]["level"], event.view["clock"]["seconds_left"]) == (2, 599)


def test_an_absent_player_posts_and_is_folded(floor):
    event = set_up(floor, 3)
    table = event.table()
    away = next(seat for seat in table.kiosks if seat != table.turn["seat"])
    table.kiosks[away].post(table / f"seats/{away}/sit-out")
    for _ in range(3):
        view = table.play_hand("call", "check")
    assert len(view["hand"]["players"]) == 3
    assert event.entries[event.seats()[away]]["chips"] < 1000


def test_no_money_changes_hands_at_a_tournaments_table(floor):
    event = set_up(floor, 2)
    table = event.table()
    seat, kiosk = next(iter(table.kiosks.items()))
    refused = {
        kiosk.refused(table / f"seats/{seat}/leave", after_hand=True),
        kiosk.refused(table / f"seats/{seat}/add-on", amount=100),
        floor.player().refused(table / "seats", amount=100),
        floor.player().refused("waiting/", table=table.id),
        floor.supervisor.refused(table / "close"),
        floor.supervisor.refused(
            "table-changes/", table=table.id, seat=seat, to_table=floor.table().id
        ),
    }
    assert refused == {"tournament_table"}


@pytest.mark.parametrize("other", ["player:{player}", "issue:{second}"])
def test_postgresql_refuses_to_mix_chips_with_money_or_with_others(floor, other):
    first, second = set_up(floor, 2), set_up(floor, 2)
    legs = {f"stack:{first.id}-1": -5, other.format(player=first.kiosks[1].id, second=second.id): 5}
    with (
        pytest.raises(IntegrityError, match="mixes"),
        transaction.atomic(),
        journal_of(CAGE, SYSTEM) as journal,
    ):
        books.post(journal, PostingKind.CASH_OUT, legs)


def lose_a_stack(event):
    """Have two players go all-in until one has nothing. Returns that entry."""
    while True:
        shove(event.table())
        event.tick()
        if broke := [number for number, each in event.entries.items() if each["rebuy_by"]]:
            return broke[0]


def test_a_player_with_no_chips_rebuys_or_is_out_when_the_time_is_up(floor, later):
    offer = {"cost": 50, "chips": 1000, "until": 1}
    event = set_up(floor, 2, rebuy=offer, add_on=offer | {"cost": 30})
    loser = lose_a_stack(event)
    winner = 3 - loser
    assert event.kiosks[winner].refused(event / f"entries/{winner}/rebuy") == "tournament_stage"
    assert event.kiosks[loser].post(event / f"entries/{loser}/rebuy")["chips"] == 1000
    event.kiosks[loser].post(event / f"entries/{loser}/add-on")
    assert event.kiosks[loser].refused(event / f"entries/{loser}/add-on") == "tournament_stage"
    loser = lose_a_stack(event)
    later(29)
    assert event.view["status"] == "running"
    later(2)
    assert event.column("prize") == {loser: 0, 3 - loser: 280}


def test_on_the_bubble_each_table_plays_one_hand_and_waits(floor):
    event = set_up(floor, 4, seats=3, prizes=[{"entries": 2, "shares": [5000, 3000, 2000]}])
    assert event.view["hand_for_hand"]
    first, second = event.table(1), event.table(2)
    assert first.play_hand("fold")["steering"]["hold"] == "hand_for_hand"
    event.tick()
    assert first.view()["turns"] == []
    second.play_hand("fold")
    event.tick()
    assert first.view()["turns"]
    assert second.view()["turns"]


def test_a_deal_needs_every_player_and_pays_what_was_shown(floor):
    event = set_up(floor, 3, prizes=[{"entries": 2, "shares": [5000, 3000, 2000]}])
    assert floor.supervisor.refused(event / "deal", method="icm") == "hand_in_play"
    event.direct("clock/stop")
    event.table().play_hand("fold")
    turned_down = event.direct("deal", method="chips")["deal"]["number"]
    event.kiosks[1].post(event / "entries/1/answer", deal=turned_down, agrees=True)
    event.kiosks[2].post(event / "entries/2/answer", deal=turned_down, agrees=False)
    assert "A player turned it down." in Console(floor.supervisor).read(f"tournaments/{event.id}/")
    deal = event.direct("deal", method="icm")["deal"]
    answer = {"deal": deal["number"], "agrees": True}
    stale = answer | {"deal": turned_down}
    assert event.kiosks[3].refused(event / "entries/3/answer", **stale) == "tournament_stage"
    assert event.kiosks[3].refused(event / "entries/2/answer", **answer) == "forbidden"
    assert floor.supervisor.refused(event / "entries/2/answer", **answer) == "invalid_request"
    for number in (2, 3, 1):
        assert event.view["status"] == "running"
        event.kiosks[number].post(event / f"entries/{number}/answer", **answer)
    shown = {each["entry"]: 890 + each["amount"] for each in deal["shares"]}
    assert {number: kiosk.balance for number, kiosk in event.kiosks.items()} == shown
    assert sum(shown.values()) == 3 * 990
