"""However large a carried pot grows, the table goes on dealing."""

from audit.actors import SYSTEM
from audit.problems import one_transaction
from payouts.books import MAX_AMOUNT, Kind
from payouts.models import PostingKind
from tables.gameplay.advance import at_table
from tables.models import Table
from tables.wagers import carried_pots


def test_the_matches_of_guts_never_come_to_more_than_a_hand_can_hold(floor):
    table = floor.live(4, "guts", stack=MAX_AMOUNT, stakes={"ante": 10**11}, min_buy_in=0)
    table.dealer.post(table / "hands")
    table.act("deal_unseen")
    for _ in range(4):
        table.act("in")
    for seat, cards in enumerate(("AsAd", "KsKd", "QsQd", "JsJd"), start=1):
        table.act("show", seat=seat, cards=cards)
    assert table.act("pay")["carried"] == 3 * (MAX_AMOUNT // 3)
    table.dealer.post(table / "hands")


def test_a_pot_that_is_too_large_already_is_played_for_in_parts(floor):
    table = floor.electronic(2, "guts", paused=True)
    with at_table(table.id, SYSTEM) as state:
        pot = MAX_AMOUNT + 500
        legs = {state.account(Kind.CARRY): pot, state.account(Kind.CHIPS): -pot}
        state.post(PostingKind.SETTLEMENT, legs)
        carried_pots.note_carriers(state, (1, 2))
    floor.supervisor.post(table / "open")
    for pot in (MAX_AMOUNT, 500):
        assert table.view()["hand"]["pot"] == pot
        table.act("in")
        table.act("out")
    assert floor.books["carry"] == 0


def test_a_deal_that_the_rules_refuse_calls_the_floor_and_fails_no_command(floor, wait):
    table = floor.electronic(3, "guts", pause_seconds=5)
    with one_transaction():
        Table.objects.update(stakes={"ante": MAX_AMOUNT + 1})
    wait(6, fire=False)
    player = table.kiosks[1]
    player.post(f"players/{player.id}/exclusion/", days=30)
    assert player.balance == 1000
    assert table.view()["floor_call"].startswith("The table cannot deal.")
