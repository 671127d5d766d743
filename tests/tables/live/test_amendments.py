from datetime import timedelta

import pytest
from django.utils import timezone

from payouts.models import Player
from payouts.problems import BARRED, CLOSED, EXCLUDED


@pytest.mark.parametrize(
    ("field", "problem"),
    [("excluded_until", EXCLUDED), ("barred_until", BARRED), ("closed_at", CLOSED)],
)
def test_a_player_who_is_shut_out_neither_wins_nor_loses_a_result_only_hand(
    unchecked_floor, field, problem
):
    table, player = unchecked_floor.live(2), unchecked_floor.player()
    table.dealer.post(table / "seats", card=player.card, amount=200, paid_in="chips")
    Player.objects.update(**{field: timezone.now() + timedelta(days=1)})

    def seats(net):
        return [{"seat": 1, "net": 10 - net}, {"seat": 2, "net": -10}, {"seat": 3, "net": net}]

    for net in (5, -5):
        assert table.dealer.refused(table / "results", seats=seats(net)) == problem.code
    table.dealer.post(table / "results", seats=seats(0))
    assert table.stacks == {1: 210, 2: 190, 3: 200}
