from audit.actors import Actor, Role
from payouts.models import PayTable
from tables.gameplay.advance import at_table
from tables.pit.table_setup import change_table
from tests.support.console import Console
from tests.support.floor import ANTES

ONE_ANTE = {"call_antes": 1}
ROUND = [{"seat": 1, "amount": 10}]


def change(floor, table, house=ONE_ANTE, **setup):
    at_console = Actor(Role.SUPERVISOR, floor.supervisor.id, at_console=True)
    with at_table(table.id, at_console) as state:
        setup = {"name": "Changed", "game": "caribbean", "stakes": ANTES} | setup
        change_table(state, house=house, **setup)


def test_a_new_table_with_a_call_of_one_ante_deals_only_once_it_is_signed(floor, settings):
    player = floor.player()
    settings.STRICT_CONTROLS = True
    table = floor.table("caribbean", house=ONE_ANTE)
    assert player.post(table / "seats", amount=200)["turns"] == []
    floor.sign()
    assert table.view()["phase"] == "taking_antes"


def test_a_program_needs_no_signature_unless_the_room_is_strict(floor):
    assert floor.electronic(1, "caribbean", house=ONE_ANTE).view()["phase"] == "taking_antes"
    assert floor.requests == []


def test_a_live_table_that_is_changed_so_records_no_hand_until_it_is_signed(floor):
    table = floor.live(1, "caribbean")
    change(floor, table)
    table.dealer.post(table / "seats/1/come-back")
    result = [{"seat": 1, "net": 10}]
    assert table.dealer.refused(table / "results", seats=result) == "table_not_open"
    floor.refuse()
    assert table.dealer.refused(table / "hands", antes=ROUND) == "table_not_open"
    change(floor, table)
    floor.sign()
    table.dealer.post(table / "hands", antes=ROUND)


def test_a_signature_covers_only_the_stakes_that_were_asked_for(floor):
    table = floor.live(0, "caribbean")
    change(floor, table)
    change(floor, table, stakes=ANTES | {"max_ante": 9000})
    first = floor.requests[0]["number"]
    assert floor.manager.refused(f"requests/{first}/sign/") == "already_decided"
    floor.sign()
    change(floor, table, stakes=ANTES | {"max_ante": 9000}, name="Renamed")
    assert table.view()["setup_request"] is None
    change(floor, table, stakes=ANTES | {"max_ante": 90_000})
    assert table.view()["setup_request"]
    change(floor, table, house={})
    assert table.view()["setup_request"] is None


def test_the_console_offers_the_second_supervisor_the_badge_page(floor):
    form = {"name": "Generous", "kind": "live", "pay_table": PayTable.objects.first().pk}
    form |= {"caribbean-min_ante": "5", "caribbean-max_ante": "50", "caribbean-call_antes": 1}
    form |= {"clock_seconds": 30, "time_bank_seconds": 60, "pause_seconds": 4, "abandon_seconds": 9}
    page = Console(floor.supervisor).send("tables/table/add/?game=caribbean", **form)
    assert "A supervisor must sign" in page
    assert "It deals for antes of $5.00 to $50.00, and the player has the edge." in page
