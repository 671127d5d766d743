"""Must-move tables."""

import pytest

from tables.tasks import call_the_waiting
from tests.support.console import Console


@pytest.fixture
def game(floor):
    """A full main game, and a must-move table whose seats were taken in the order 3, 1."""

    def game(**main_setup):
        main, feeder = floor.live(2, seat_count=2, **main_setup), floor.live(0, seat_count=3)
        for seat in (3, 1):
            feeder.dealer.post(feeder / "seats", seat=seat, amount=100 * seat, paid_in="cash")
        floor.supervisor.post("must-move/", table=feeder.id, main=main.id)
        main.dealer.post(main / "seats/1/leave")
        return main, feeder

    return game


def holds(floor):
    call_the_waiting()
    return {each["held_at"]: each for each in floor.supervisor.get("waiting/")["results"]}


def test_the_longest_sitter_gets_the_main_games_seat_and_a_newcomer_the_must_move_tables(
    floor, game
):
    main, feeder = game()
    main.dealer.post("waiting/", table=main.id, guest="Newcomer")
    assert main.dealer.refused(main / "seats", amount=100, paid_in="cash") == "seat_taken"
    held = holds(floor)
    assert (held[main.id]["from_seat"], held[feeder.id]["name"]) == (3, "Newcomer")
    assert held[main.id]["name"] == f"Guest at {feeder.view()['name']}, seat 3"
    assert [each["seat"] for each in main.dealer.get("must-move/")["results"][0]["due"]] == [3, 1]
    assert "Now in seat 3 Seat 1 is held" in Console(floor.supervisor).read("must-move/")
    floor.supervisor.post(f"waiting/{held[main.id]['number']}/move/")
    assert (main.stacks, feeder.stacks) == ({1: 300, 2: 200}, {1: 100})
    assert not main.seat(1)["sitting_out"]


def test_a_must_move_hold_outlasts_a_long_hand_and_the_move_waits_for_its_end(floor, game, wait):
    main, feeder = game()
    number = holds(floor)[main.id]["number"]
    feeder.dealer.post(feeder / "hands")
    wait(600)
    assert holds(floor)[main.id]["number"] == number
    assert floor.supervisor.refused(f"waiting/{number}/move/") == "seat_in_hand"


def test_somebody_moved_to_other_terms_sits_out_until_they_agree(floor, game):
    main, _ = game(time_charge=7)
    floor.supervisor.post(f"waiting/{holds(floor)[main.id]['number']}/move/")
    assert main.seat(1)["must_agree"] == "moved"


def test_the_hold_goes_to_the_next_when_its_sitter_is_passed_over_or_leaves(floor, game):
    main, feeder = game()
    main.dealer.post(f"waiting/{holds(floor)[main.id]['number']}/leave/")
    assert holds(floor)[main.id]["from_seat"] == 1
    feeder.dealer.post(feeder / "seats/1/leave")
    assert holds(floor)[main.id]["from_seat"] == 3
    floor.supervisor.post("must-move/", table=feeder.id)
    assert holds(floor) == {}


def test_a_table_feeds_only_a_like_live_table_and_never_in_a_circle(floor, game):
    main, feeder = game()
    dearer = floor.live(0, stakes={"small_blind": 2, "big_blind": 5})
    third = floor.live(0)
    for table, fed in ((main, feeder), (third, third), (dearer, feeder), (third, main)):
        refusal = floor.supervisor.refused("must-move/", table=table.id, main=fed.id)
        assert refusal == "invalid_request"
    electronic = floor.table().id
    assert floor.supervisor.refused("must-move/", table=electronic, main=feeder.id) == (
        "wrong_table_kind"
    )
    assert len(floor.supervisor.post("must-move/", table=third.id, main=feeder.id)["results"]) == 2
