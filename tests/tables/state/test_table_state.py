import pytest

from audit.actors import SYSTEM, Actor, Role
from audit.problems import Refusal
from tables.state.table_state import Phase, read_table


@pytest.mark.parametrize(
    "actor",
    [SYSTEM, Actor(Role.DEALER), Actor(Role.SHOE, device=1), Actor(Role.PLAYER, player=1)],
    ids=lambda actor: actor.role.value,
)
def test_having_no_staff_id_puts_nobody_in_charge_of_a_table_with_no_dealer(floor, actor):
    table = floor.table(kind="live")
    floor.supervisor.post(table / "sign-off")
    state = read_table(table.id, actor)
    for check in (state.require_in_charge, state.require_dealer):
        with pytest.raises(Refusal) as refused:
            check("This")
        assert refused.value.problem.code == "not_your_table"


def test_a_table_goes_through_its_phases(floor):
    def phase(table):
        return read_table(table.id, SYSTEM).phase

    live = floor.live(2)
    assert phase(live) == Phase.BETWEEN_HANDS
    live.dealer.post(live / "hands")
    live.act("deal_unseen")
    assert phase(live) == Phase.PLAYING
    live.act("fold")
    assert phase(live) == Phase.AWAITING_PAYMENT
    assert phase(floor.electronic(1, "caribbean")) == Phase.TAKING_ANTES
    choice = {"mix": "choice", "more_games": [{"game": "guts", "stakes": {"ante": 1}}]}
    assert phase(floor.electronic(2, **choice)) == Phase.CHOOSING_GAME
