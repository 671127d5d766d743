"""The form that sets up a table speaks in its own labels."""

from dataclasses import replace

import pytest

from tables.console.setup.table_form import TableForm
from tables.models import Table
from tables.rules.games import GAMES
from tests.support.console import Console

TABLE = {"name": "A", "kind": "live", "clock_seconds": 30, "time_bank_seconds": 60}
TABLE |= {"pause_seconds": 0, "abandon_seconds": 600}
HOLDEM = TABLE | {"NT-small_blind": "1", "NT-big_blind": "2"}


def add_table(floor, changes):
    return Console(floor.supervisor).send("tables/table/add/", **HOLDEM | changes)


@pytest.mark.parametrize(("typed", "stored"), [("5", 500), ("2.55", 255), ("20", 2000)])
def test_the_rake_is_typed_and_shown_in_percent(floor, typed, stored):
    add_table(floor, {"NT-rake_basis_points": typed})
    table = Table.objects.get()
    assert table.house["rake_basis_points"] == stored
    assert TableForm([GAMES["NT"]], table)["NT-rake_basis_points"].value() == typed


@pytest.mark.parametrize("typed", ["500", "-1", "0.005", "NaN"])
def test_a_fields_error_is_told_above_the_first_field(floor, typed):
    page = add_table(floor, {"NT-rake_basis_points": typed})
    assert page.index("Not saved. Rake, in percent") < page.index("The table Name")
    assert not Table.objects.exists()


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"NT-bomb_every": 5}, "“Hands between bomb pots” needs a “Bomb pot ante”."),
        ({"max_buy_in": "5"}, "“Greatest buy-in” is below “Least buy-in”, which is $20.00."),
        ({"NT-kill": "full"}, "“Kill” is for fixed limit"),
        ({"NT-chip": "5"}, "The blind must be a multiple of the smallest chip, $5.00"),
    ],
)
def test_a_refusal_names_what_is_on_the_form(floor, changes, told):
    assert told in add_table(floor, changes)


@pytest.mark.parametrize("code", GAMES)
def test_every_field_is_in_one_small_group(floor, code):
    form = TableForm([GAMES[code]], None)
    (_, general), *groups = form.sections
    listed = general + [field for _, fields in groups for field in fields]
    assert sorted(field.name for field in listed) == sorted(form.fields)
    assert max(len(fields) for _, fields in groups) <= 12


def test_a_game_without_a_smallest_chip_can_be_set_up(floor, monkeypatch):
    options = tuple(option for option in GAMES["NT"].options if option.name != "chip")
    monkeypatch.setitem(GAMES, "NT", replace(GAMES["NT"], options=options))
    assert "A is set up" in add_table(floor, {})
    assert Table.objects.get().house == {}
