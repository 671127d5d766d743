import pytest
from django.contrib.auth.hashers import check_password

from payouts.models import Player
from tests.support.floor import PIN


@pytest.fixture
def player(floor):
    return floor.player()


def attempt(kiosk, pin, key=None):
    reply = kiosk.send("post", "kiosk/sign-in/", {"card": kiosk.card, "pin": pin}, key)
    return reply.body.get("code", "in")


def test_five_wrong_pins_lock_the_card_until_staff_lift_it(floor, player):
    assert [attempt(player, "9999") for _ in range(5)] == ["wrong_pin"] * 4 + ["locked_out"]
    assert attempt(player, PIN) == "locked_out"
    assert floor.cashier.get(f"players/{player.id}/")["locked_out"]
    floor.supervisor.post(f"players/{player.id}/unlock/")
    assert attempt(player, PIN) == "in"


def test_a_right_pin_starts_the_count_again(player):
    for _ in range(2):
        assert [attempt(player, pin) for pin in ("9999",) * 4 + (PIN,)][-2:] == ["wrong_pin", "in"]


def test_a_retried_wrong_pin_counts_once_but_a_new_guess_always_counts(player):
    assert {attempt(player, "9999", key="k") for _ in range(7)} == {"wrong_pin"}
    assert [attempt(player, f"111{n}", key="k") for n in range(4)][-1] == "locked_out"


def test_an_unknown_card_looks_like_a_wrong_pin(player):
    assert player.refused("kiosk/sign-in/", card="0", pin=PIN) == "wrong_pin"


def test_a_cashier_resets_a_pin(floor, player):
    floor.cashier.post(f"players/{player.id}/pin/", pin="123456")
    assert (attempt(player, PIN), attempt(player, "123456")) == ("wrong_pin", "in")


def test_a_stolen_hash_is_no_use_without_the_key(player, settings):
    assert not check_password(PIN, Player.objects.get().pin_hash)
    assert attempt(player, PIN) == "in"
    settings.PIN_KEY = "another"
    assert attempt(player, PIN) == "wrong_pin"


def test_a_card_has_one_holder(floor, player):
    assert floor.cashier.refused("players/", name="Demo", pin=PIN, card=player.card) == "name_taken"


def test_a_name_stays_text_in_a_search(floor, player):
    name = "Demo 100% '; <b>_"
    floor.cashier.post("players/", name=name, pin=PIN)
    assert [each["name"] for each in floor.cashier.get("players/?name=%25")["results"]] == [name]


def test_a_player_reads_no_account_but_their_own(floor, player):
    other = floor.player()
    for route in ("", "statement/"):
        assert player.send("get", f"players/{other.id}/{route}").status == 403
