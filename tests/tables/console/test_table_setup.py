"""Setting a table up and changing it, by sending the console's form as a browser would."""

from html.parser import HTMLParser

import pytest

from audit.models import Entry
from audit.problems import one_transaction
from tables.console.setup.presets import PRESETS
from tables.models import Table
from tables.tasks import call_the_waiting
from tests.support.console import Console, text_of

ONE_TWO = {"NT-small_blind": "1", "NT-big_blind": "2"}
TWO_FIVE = {"NT-small_blind": "2", "NT-big_blind": "5"}


class Form(HTMLParser):
    """A page's form. ``values`` is what a browser would send."""

    def __init__(self, floor, path="tables/table/add/"):
        super().__init__()
        self.client, self.url = Console(floor.supervisor).client, f"/admin/{path}"
        self.show(self.client.get(self.url))

    def show(self, response):
        assert response.status_code == 200
        self.values, self.text = {}, text_of(response)
        self.feed(response.content.decode())

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self.select = self.values.setdefault(attrs["name"], [])
            self.select.append(None)
        elif tag == "option" and (self.select[-1] is None or "selected" in attrs):
            self.select[-1] = attrs["value"]
        elif tag == "input" and (attrs["type"] not in ("checkbox", "radio") or "checked" in attrs):
            blank = "on" if attrs["type"] == "checkbox" else ""
            self.values.setdefault(attrs["name"], []).append(attrs.get("value", blank))

    def __getitem__(self, name):
        return self.values[name][0]

    def send(self, typed=(), **more):
        self.show(self.client.post(self.url, self.values | dict(typed) | more, follow=True))
        return self

    def choose(self, game, typed=()):
        return self.send(typed, game=game, redraw="")


def add(floor, typed):
    assert "is set up" in Form(floor).send(typed, name="A").text
    return Table.objects.get()


def form_of(floor, table):
    return Form(floor, f"tables/table/{table.id}/change/")


def change(floor, table, typed):
    page = form_of(floor, table).send(typed).text
    assert "is saved" in page
    return Table.objects.get(pk=table.id)


def places(floor):
    call_the_waiting()
    found = floor.supervisor.get("waiting/")["results"]
    return [(each["name"], each["stakes"]["big_blind"], each["held_seat"]) for each in found]


def test_what_was_derived_from_the_blinds_follows_them_up_and_down(floor):
    table = add(floor, ONE_TWO)
    for small, big, sizes in (("5", "10", (1000, 10_000, 500)), ("1", "3", (300, 3000, 100))):
        table = change(floor, table, {"NT-small_blind": small, "NT-big_blind": big})
        assert (table.stakes["min_bet"], table.min_buy_in, table.house["chip"]) == sizes


def test_what_was_typed_stays_even_if_it_equals_what_would_have_been_derived(floor):
    table = add(floor, ONE_TWO | {"min_buy_in": "20", "NT-min_bet": "2", "NT-chip": "1"})
    page = form_of(floor, table).send({"NT-small_blind": "5", "NT-big_blind": "10"}).text
    assert "old stakes: “Least buy-in” at $20.00, “Min bet” at $2.00." in page
    table.refresh_from_db()
    assert (table.stakes["min_bet"], table.min_buy_in, table.house["chip"]) == (200, 2000, 100)
    assert "old stakes" not in form_of(floor, table).send(name="B").text


@pytest.mark.parametrize("is_from_earlier_release", [False, True])
def test_derived_limits_follow_the_blinds_beside_a_typed_buy_in(floor, is_from_earlier_release):
    table = floor.table("FT", "live", stakes={"small_blind": 100, "big_blind": 200}, min_buy_in=700)
    if is_from_earlier_release:
        with one_transaction():
            Table.objects.update(derived=None)
    table = change(floor, table, {"FT-small_blind": "2", "FT-big_blind": "4"})
    assert (table.stakes["small_bet"], table.stakes["big_bet"], table.min_buy_in) == (400, 800, 700)


def test_a_change_of_limit_leaves_no_size_of_the_old_one(floor):
    table = change(floor, add(floor, ONE_TWO), {"NT-limit": "fixed-limit"})
    assert table.stakes == {"small_blind": 100, "big_blind": 200, "small_bet": 200, "big_bet": 400}


def test_a_waiting_list_follows_its_only_table_to_new_blinds_in_order(floor):
    table = floor.live(2, seat_count=2)
    for guest in ("First", "Second"):
        table.dealer.post("waiting/", table=table.id, guest=guest)
    change(floor, table, TWO_FIVE)
    table.dealer.post(table / "seats/1/leave")
    assert places(floor) == [("First", 500, 1), ("Second", 500, None)]


def test_a_list_stays_with_another_table_of_the_old_blinds_and_gives_back_its_held_seat(floor):
    table, _ = floor.live(1, seat_count=2), floor.live(2, seat_count=2)
    table.dealer.post("waiting/", table=table.id, guest="Any table")
    assert places(floor) == [("Any table", 2, 2)]
    table.dealer.post("waiting/", table=table.id, guest="This table", this_table=True)
    change(floor, table, TWO_FIVE)
    assert places(floor) == [("Any table", 2, None), ("This table", 500, 2)]


def test_a_player_on_both_lists_keeps_the_earlier_place(floor):
    table, player = floor.live(2, seat_count=2), floor.player()
    stakes = {"small_blind": 200, "big_blind": 500}
    dearer = floor.live(2, seat_count=2, stakes=stakes, stack=5000)
    first = player.post("waiting/", table=table.id)["number"]
    player.post("waiting/", table=dearer.id)
    change(floor, table, TWO_FIVE)
    (place,) = player.get("waiting/")["results"]
    assert (place["number"], place["stakes"]["big_blind"]) == (first, 500)


def test_a_hold_on_a_seat_that_is_taken_away_goes_back_to_the_list(floor):
    table = floor.live(2, seat_count=3)
    table.dealer.post("waiting/", table=table.id, guest="Red hat")
    assert places(floor) == [("Red hat", 2, 3)]
    change(floor, table, {"seat_count": 2})
    assert places(floor) == [("Red hat", 2, None)]


def test_the_list_of_a_game_that_ends_becomes_a_list_of_interest(floor):
    table = floor.live(0)
    table.dealer.post("waiting/", table=table.id, guest="Red hat")
    assert "is saved" in form_of(floor, table).choose("PO").send().text
    (interest,) = floor.supervisor.get("interest/")["results"]
    assert (interest["game"], interest["waiting"]) == ("NT", 1)


@pytest.fixture
def frozen_window(floor):
    """A paused Caribbean table, frozen after seat 1 has anted 10 and before seat 2 has."""
    table = floor.electronic(2, "caribbean", stack=900)
    table.act("ante", amount=10)
    floor.supervisor.post(table / "floor-call", reason="A doubt.")
    floor.supervisor.post(table / "pause")
    return table


@pytest.mark.parametrize("typed", [{"caribbean-min_ante": "0.50"}, {"clock_seconds": 20}])
def test_a_change_calls_off_a_frozen_betting_window_and_its_antes(floor, frozen_window, typed):
    table = frozen_window
    change(floor, table, typed)
    view = table.view(table.kiosks[2])
    assert (view["phase"], view["turns"]) == ("between_hands", [])
    floor.supervisor.post(table / "open")
    floor.manager.post(table / "resume", reason="Settled.")
    for seat, kiosk in table.kiosks.items():
        kiosk.post(table / f"seats/{seat}/come-back")
    assert table.stacks == {1: 900, 2: 900}
    assert [turn["seat"] for turn in table.view()["turns"]] == [1, 2]
    table.act("ante", amount=50)
    table.act("ante", amount=60)
    assert Entry.objects.get(kind="hand.started").data["terms"]["antes"] == [50, 60]


def test_a_table_that_emptied_in_a_frozen_window_can_change_to_a_pot_game(floor, frozen_window):
    table = frozen_window
    for seat, kiosk in table.kiosks.items():
        kiosk.post(table / f"seats/{seat}/leave")
    assert "is saved" in form_of(floor, table).send(preset="no-limit-1-2").send().text
    floor.supervisor.post(table / "open")
    for seat in (1, 2):
        kiosk = floor.player(2000)
        kiosk.post(table / "seats", seat=seat, amount=2000)
    floor.manager.post(table / "resume", reason="Settled.")
    assert table.view(kiosk)["hand"]["game"] == "NT"


def test_choosing_a_game_keeps_what_was_typed_and_saves_nothing(floor):
    typed = {"name": "By the bar", "kind": "electronic", "time_charge": "7", "seat_count": "six"}
    typed |= ONE_TWO | {"NT-rake_basis_points": "2.5", "NT-run_it_twice": "on"}
    form = Form(floor).choose("PO", typed)
    kept = ("name", "kind", "seat_count", "PO-big_blind", "PO-rake_basis_points", "PO-limit")
    assert [form[name] for name in kept] == [
        "By the bar",
        "electronic",
        "six",
        "2",
        "2.5",
        "pot-limit",
    ]
    assert "Not saved" not in form.text
    form.choose("caribbean").choose(["NT", "F7S"])
    kept = ("time_charge", "NT-big_blind", "NT-run_it_twice", "F7S-rake_basis_points")
    assert [form[name] for name in kept] == ["7", "2", "on", "2.5"]
    assert not Table.objects.exists()


def test_a_box_that_was_unticked_stays_so_through_another_game(floor):
    form = Form(floor).choose("draw")
    del form.values["draw-jack_when_all_pass"]
    assert "draw-jack_when_all_pass" not in form.choose("PO").choose("draw").values


def test_save_with_another_game_chosen_shows_that_games_form_first(floor):
    form = Form(floor).send(ONE_TWO, name="A", game="PO")
    assert (form["PO-big_blind"], Table.objects.exists()) == ("2", False)


def test_choosing_the_game_of_a_list_of_interest_keeps_what_was_typed(floor):
    form = Form(floor, "waiting/interest/").choose("PO", {"big_blind": "5", "kind": "electronic"})
    assert (form["big_blind"], form["kind"], form["limit"]) == ("5", "electronic", "pot-limit")


def test_each_preset_replaces_the_stakes_and_needs_only_a_name(floor):
    form = Form(floor)
    for key, preset in PRESETS.items():
        form.show(form.client.get(form.url))
        form.send({"NT-ante": "9", "NT-limit": "fixed-limit"}, name=key, preset=key).send()
        table = Table.objects.get(name=key)
        assert preset.stakes.items() <= table.stakes.items()
        assert (table.game, table.house.get("limit")) == (preset.game, None)
        assert table.stakes.get("ante") != 900
    assert Table.objects.get(name="limit-4-8").stakes["big_bet"] == 800


@pytest.mark.parametrize(
    ("currency", "chips", "blinds"),
    [
        ("EUR", [1, 100, 500], "€1.00 / €2.00"),
        ("JPY", [1, 100, 500], "¥100 / ¥200"),
        ("USD", [500, 2500], "$5.00 / $10.00"),
    ],
)
def test_presets_are_in_the_rooms_currency_and_chips(settings, currency, chips, blinds):
    settings.CURRENCY, settings.CHIPS = currency, chips
    assert PRESETS["no-limit-1-2"].label == f"No-limit hold'em · Blinds {blinds}"


@pytest.mark.parametrize(
    "wanted",
    [
        {"game": "F7S", "stakes": {"ante": 100, "bring_in": 300, "small_bet": 1000}},
        {"game": "PO", "stakes": {"small_blind": 200, "big_blind": 500}},
        {"game": "draw", "stakes": {"blind": 100}, "house": {"limit": "fixed-limit"}},
    ],
)
def test_a_table_that_is_set_up_for_a_list_of_interest_calls_that_list(floor, wanted):
    number = floor.supervisor.post("interest/", **wanted)["id"]
    floor.supervisor.post(f"interest/{number}/join/", guest="Red hat")
    Form(floor, f"tables/table/add/?interest={number}").send(name="A")
    floor.supervisor.post(f"tables/{Table.objects.get().pk}/open/")
    call_the_waiting()
    assert floor.supervisor.get("waiting/")["results"][0]["held_seat"] == 1


def test_a_live_pot_game_is_created_at_a_level_of_tracking_and_no_other_table_is(floor):
    assert floor.live(0, tracking="seats").view()["tracking"] == "seats"
    assert Entry.objects.get(kind="table.created").data["tracking"] == "seats"
    blinds = {"game": "NT", "stakes": {"small_blind": 1, "big_blind": 2}}
    antes = {"game": "caribbean", "stakes": {"min_ante": 1, "max_ante": 2}}
    for setup in (blinds | {"kind": "electronic"}, antes | {"kind": "live"}):
        reply = floor.supervisor.send("post", "tables/", setup | {"name": "B", "tracking": "seats"})
        assert "tracked in full" in reply.body["detail"]


def test_the_form_changes_the_level_and_takes_a_count_on_the_way_back_to_full(floor):
    table = floor.live(2)
    assert change(floor, table, {"tracking": "results"}).tracking == "results"
    assert "Count seat 2" in form_of(floor, table).send(tracking="full", stack_1="3").text
    change(floor, table, {"tracking": "full", "stack_1": "3", "stack_2": "1"})
    assert table.stacks == {1: 300, 2: 100}


def test_an_empty_table_changes_its_game_and_its_level_together(floor):
    table = add(floor, ONE_TWO | {"tracking": "seats"})
    assert "is saved" in form_of(floor, table).send(preset="caribbean-5-100").send().text
    assert Table.objects.values_list("game", "tracking").get() == ("caribbean", "full")
    form_of(floor, table).send(preset="limit-4-8").send(tracking="results")
    assert Table.objects.values_list("game", "tracking").get() == ("FT", "results")
