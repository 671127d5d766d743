"""What a player is told of a hand that they have played."""

import pytest

from audit.log import sealing
from tables.presenters.second_person import addressed_to


@pytest.mark.parametrize(
    ("explanation", "addressed"),
    [
        ("Seat 1 wins the main pot with a flush.", "You win the main pot with a flush."),
        ("Seat 10 wins the main pot.", "Seat 10 wins the main pot."),
        ("Seat 2 and seat 1 divide the low half.", "Seat 2 and you divide the low half."),
        ("Seat 1 beats the bank with a pair.", "You beat the bank with a pair."),
        ("The bank beats seat 1 with a pair.", "The bank beats you with a pair."),
        ("Seat 1 surrenders the ante.", "You surrender the ante."),
        (
            "Seat 2 wins 6 points from seat 1: seat 1 is foul.",
            "Seat 2 wins 6 points from you: you are foul.",
        ),
    ],
)
def test_an_explanation_calls_its_reader_you(explanation, addressed):
    assert addressed_to(1, explanation) == addressed


def test_a_past_hand_has_the_surrendered_cards_the_side_bet_the_table_and_the_time(floor):
    table = floor.electronic(1, "caribbean", jackpot=floor.jackpot(), name="By the window")
    player = table.kiosks[1]
    (dealt,) = table.act("ante", amount=10, side_bet=True)["hand"]["players"]
    number = table.act("surrender")["last_hand"]
    sealing.seal_backlog()
    hand = player.get(f"hands/{number}/")
    (listed,) = player.get(f"players/{player.id}/hands/")["results"]
    assert hand["players"][0]["down"] == dealt["down"]
    assert "??" not in dealt["down"]
    assert hand["side_bets"] == [{"seat": 1, "amount": 3}]
    assert hand["result"]["pots"][0]["your_explanation"] == "You surrender the ante."
    assert hand["table_name"] == listed["table_name"] == "By the window"
    assert hand["started_at"] < hand["ended_at"] == listed["ended_at"]


def test_a_hand_is_yours_by_who_played_it_and_not_by_where_you_sit(floor):
    table = floor.electronic(3)
    floor.supervisor.post(table / "pause")
    table.play_hand("fold")
    mover = table.kiosks[1]
    mover.post(table / "seats/1/leave")
    newcomer = table.sit(1)
    assert (newcomer["your_seat"], newcomer["hand"]["your_seat"]) == (1, None)
    assert newcomer["hand"]["result"]["pots"][0]["your_explanation"] is None
    moved = mover.post(table / "seats", seat=4, amount=200)
    assert (moved["your_seat"], moved["hand"]["your_seat"]) == (4, 1)
