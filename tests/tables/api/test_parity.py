"""Whatever the console does, the API does."""

import ast
import inspect
from importlib import import_module
from pathlib import Path

import pytest

from audit.actors import SYSTEM
from audit.identity import badges
from audit.log import alarms
from casino.operations import nightly
from tests.support.floor import JACKPOT

ROOT = Path(__file__).parents[3]
# Signing in to a console is its own affair. A program has ``staff/sign-in/``.
OF_THE_SESSION = ("tables.console.session", "tables.console.sign_in")


def modules_in(*packages):
    paths = (path for package in packages for path in ROOT.glob(f"{package}/**/*.py"))
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in paths)
    return [import_module(name) for name in names if not name.endswith("__init__")]


def things_named_in(module):
    """Each global, and each attribute of one, that a module's source names."""
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        if isinstance(node, ast.Name):
            yield vars(module).get(node.id)
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            yield getattr(vars(module).get(node.value.id), node.attr, None)


def is_a_service(thing):
    """Whether it is a function that checks a permission, or writes to the log."""
    if not inspect.isfunction(thing) or thing.__module__.startswith("tables.console"):
        return False
    return bool({"require", "journal_of", "journal", "record"} & {*thing.__code__.co_names})


def services_of(modules):
    found = (thing for module in modules for thing in things_named_in(module))
    return {f"{each.__module__}.{each.__name__}" for each in found if is_a_service(each)}


def test_every_service_that_the_console_calls_has_a_route():
    pages = [each for each in modules_in("tables/console") if each.__name__ not in OF_THE_SESSION]
    routes = modules_in("audit/api", "payouts/api", "tables/api")
    routes.append(import_module("tables.pit.setup_edits"))  # It completes a partial set-up.
    assert "payouts.cage.deposit" in services_of(pages)
    assert services_of(pages) - services_of(routes) == set()


def declared(modules, holders):
    """The permissions that the classes of some modules declare."""
    classes = (each for module in modules for each in vars(module).values())
    return {
        getattr(holder, name, None)
        for each in filter(inspect.isclass, classes)
        for holder in holders(each)
        for name in ("permission", "form_permission")
    } - {None}


def test_every_permission_that_opens_a_page_opens_a_route():
    pages = declared(modules_in("tables/console"), lambda page: [page])
    routes = declared(
        modules_in("audit/api", "payouts/api", "tables/api"),
        lambda view: [getattr(view, method, None) for method in ("get", "post")],
    )
    assert len(pages) > 20
    assert pages - routes == set()


def change(table, **edits):
    return table.floor.supervisor.post(table / "setup", **edits)


def test_a_change_keeps_what_was_given_and_derives_the_rest_again(floor):
    table = floor.table(clock_seconds=12, max_buy_in=900)
    table.sit(1, 100)
    assert floor.supervisor.refused(table / "setup", name="Other") == "hand_in_play"
    floor.supervisor.post(table / "pause")
    view = change(table, stakes={"small_blind": 2, "big_blind": 4})
    assert (view["stakes"]["min_bet"], view["min_buy_in"]) == (4, 40)
    assert (view["clock_seconds"], view["max_buy_in"]) == (12, 900)
    assert view["seats"][0]["must_agree"] == "stakes_changed"
    view = change(table, max_buy_in=None, name="Other")
    assert (view["max_buy_in"], view["name"], view["stakes"]["big_blind"]) == (None, "Other", 4)


def test_a_view_goes_back_as_a_change_that_changes_nothing(floor):
    mixed = floor.table(more_games=[{"game": "guts", "stakes": {"ante": 1}}], hands_per_game=3)
    names = "name tracking games mix hands_per_game seat_count pay_table jackpot time_charge "
    names += "time_charge_minutes min_buy_in max_buy_in clock_seconds pause_seconds"
    for table in (mixed, floor.table("caribbean")):
        setup = {name: table.view()[name] for name in names.split()}
        view = change(table, **setup)
        assert {name: view[name] for name in setup} == setup
    assert floor.supervisor.refused(mixed / "setup", stakes={"ante": 2}) == "invalid_request"
    view = change(mixed, games=mixed.view()["games"][1:])
    assert (view["game"], view["hands_per_game"]) == ("guts", None)


def test_a_change_that_favours_the_player_waits_for_a_second_supervisor(floor):
    table = floor.table("caribbean")
    number = change(table, house={"call_antes": 1})["setup_request"]
    assert floor.supervisor.refused(f"requests/{number}/sign/") == "not_independent"
    floor.sign()
    assert table.view()["setup_request"] is None


def test_a_jackpots_terms_change_when_another_supervisor_signs(floor):
    path = f"jackpots/{floor.jackpot()}/terms/"

    def flush():
        return floor.auditor.get("jackpots/")["results"][0]["flush"]

    assert floor.supervisor.post(path, flush=JACKPOT["flush"]) == {"request": None}
    number = floor.supervisor.post(path, flush=75)["request"]
    assert flush() == JACKPOT["flush"]
    floor.manager.post(f"requests/{number}/sign/")
    assert flush() == 75


def test_a_device_is_renamed(floor):
    first, second = floor.device(), floor.device()
    assert floor.supervisor.post(f"devices/{first.id}/rename/", name="Bar")["name"] == "Bar"
    assert floor.supervisor.refused(f"devices/{second.id}/rename/", name="Bar") == "name_taken"


def badge_of(caller):
    badges.set_badge(SYSTEM, caller.id, f"B-{caller.id}", "4071")
    return {"badge": f"B-{caller.id}", "pin": "4071"}


def test_a_dealer_is_relieved_by_badge(floor):
    table, relief = floor.live(2), floor.hire("dealer")
    badge = badge_of(relief)
    assert table.dealer.refused(table / "relief", **badge | {"pin": "0000"}) == "bad_badge"
    assert table.dealer.post(table / "relief", **badge)["dealer"] == relief.id


def test_a_supervisor_signs_by_badge_only_at_the_askers_screen(floor):
    badge = badge_of(floor.supervisor)
    path = f"requests/{floor.cashier.post('drawers/', float_cash=5)['request']}/sign-by-badge/"
    assert floor.hire("cashier").refused(path, **badge) == "forbidden"
    assert floor.cashier.refused(path, **badge_of(floor.cashier)) == "forbidden"
    assert floor.cashier.refused(path, **badge | {"pin": "0000"}) == "bad_badge"
    assert floor.cashier.post(path, **badge)["signed_by"][0]["id"] == floor.supervisor.id


@pytest.mark.parametrize(("pin", "status"), [("4071", 200), ("0000", 403)])
def test_a_badge_countersigns_at_a_table_with_a_staff_token_alone(floor, pin, status):
    table = floor.live(2)
    table.dealer.post(table / "floor-call", reason="A dispute.")
    headers = {"Badge": badge_of(floor.supervisor)["badge"], "Pin": pin}

    def resume(caller):
        return caller.send("post", table / "resume", {"reason": "Settled."}, headers=headers).status

    assert resume(floor.player()) == 403
    assert table.dealer.send("get", "staff/", headers=headers).status == 403
    assert resume(table.dealer) == status
    assert (table.view()["floor_call"] is None) == (status == 200)


def test_an_auditor_asks_for_a_check_and_reads_its_result(floor):
    nightly.verify_if_due()
    floor.auditor.post("verifications/")
    nightly.verify_if_due()
    latest, first = floor.auditor.get("verifications/")["results"]
    assert latest["faults"] == []
    assert latest["counts"]["entries"] > first["counts"]["entries"]
    alarms.raise_alarm("verify", "It failed.")
    assert floor.auditor.get("alarms/")["results"] == [{"name": "verify", "text": "It failed."}]


def test_a_players_seats_rating_and_statement_by_day(floor):
    table = floor.table()
    table.sit(3, 150)
    path = f"players/{table.kiosks[3].id}"
    seats = floor.cashier.get(f"{path}/seats/")["results"]
    assert seats == [{"table": table.id, "seat": 3, "stack": 150, "tournament": None}]
    floor.table().sit(1)
    assert [row["key"] for row in floor.auditor.get(f"{path}/rating/")["rows"]] == [
        table.kiosks[3].id
    ]
    assert len(floor.cashier.get(f"{path}/statement/?first=2001-01-01")["results"]) == 2
    assert floor.cashier.get(f"{path}/statement/?last=2001-01-01")["results"] == []
