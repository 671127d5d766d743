"""Who a player is, and knowing them again."""

from datetime import timedelta

import pytest
from django.utils import timezone

from audit.problems import one_transaction
from payouts.models import PlayerDetails, PlayerMark
from tests.support.console import Console
from tests.support.floor import BORN, PIN

PERSON = {"name": "Démo Łukasz Roe", "pin": PIN, "birth_date": BORN, "document": "AB 123"}


def register(floor, **changes):
    """The new player's id, or the code of the refusal."""
    body = {name: value for name, value in (PERSON | changes).items() if value is not None}
    reply = floor.cashier.send("post", "players/", body)
    return reply.body.get("id") or reply.body["code"]


def test_a_player_must_have_reached_the_least_age(floor):
    today = timezone.localdate()
    birthday = today.replace(year=today.year - 21, day=min(today.day, 28))
    assert register(floor, birth_date=str(birthday + timedelta(days=4))) == "under_age"
    assert register(floor, birth_date=str(today + timedelta(days=400))) == "invalid_request"
    assert isinstance(register(floor, birth_date=str(birthday)), int)


def test_only_strict_controls_insist_on_a_date_of_birth(floor, request):
    assert isinstance(register(floor, birth_date=None), int)
    request.getfixturevalue("strict")
    assert register(floor, name="Another", document="", birth_date=None) == "invalid_request"


def test_a_person_is_not_registered_twice_but_a_namesake_can_be(floor):
    register(floor, other_id="77")
    assert register(floor, name="Other", document="ab-123") == "already_registered"
    assert register(floor, name="Other", document="", other_id="77") == "already_registered"
    assert register(floor, name="ROE, demo lukasz", document="") == "already_registered"
    assert register(floor, document="AB 123", namesake=True) == "already_registered"
    assert isinstance(register(floor, document="CD 9", namesake=True), int)


@pytest.mark.parametrize(
    ("route", "body", "code"),
    [("exclusion", {}, "self_excluded"), ("bar", {"reason": "Cheating."}, "barred")],
)
def test_somebody_shut_out_is_known_again_though_renamed_and_erased(floor, route, body, code):
    player = register(floor)
    floor.supervisor.post(f"players/{player}/{route}/", days=30, **body)
    floor.cashier.post(f"players/{player}/details/", name="Demo new name", document="NEW 1")
    for step in ("close", "erase"):
        floor.cashier.post(f"players/{player}/{step}/")
    floor.sign()
    assert register(floor, name="Demo alias", birth_date="1970-01-01") == code
    assert register(floor, document="") == register(floor, document="", namesake=True) == code
    other = register(floor, name="Demo alias", document="")
    assert floor.cashier.refused(f"players/{other}/details/", document="new1") == code


def test_somebody_excluded_before_details_were_kept_is_known_by_name(floor):
    player = register(floor)
    floor.cashier.post(f"players/{player}/exclusion/", days=30)
    with one_transaction():
        PlayerDetails.objects.all().delete()
        PlayerMark.objects.all().delete()
    assert register(floor) == "self_excluded"
    assert isinstance(register(floor, namesake=True), int)


def test_an_erased_player_who_was_not_shut_out_is_forgotten(floor):
    player = register(floor)
    for step in ("close", "erase"):
        floor.cashier.post(f"players/{player}/{step}/")
    floor.sign()
    assert not PlayerMark.objects.exists()
    assert isinstance(register(floor), int)


@pytest.mark.parametrize("asked", ["DEMO LUKASZ", "roe, łuk", "démo", "demo roe"])
def test_a_search_by_name_ignores_case_and_accents(floor, asked):
    player = register(floor)
    register(floor, name="Another", document="")
    assert [each["id"] for each in floor.cashier.get(f"players/?name={asked}")["results"]] == [
        player
    ]
    listed = Console(floor.cashier).read(f"players/?q={asked}")
    assert ("Démo Łukasz Roe" in listed, "Another" in listed) == (True, False)


def test_a_renamed_player_is_found_by_the_new_name_and_keeps_the_other_details(floor):
    player = register(floor, other_id="77")
    changed = floor.cashier.post(f"players/{player}/details/", name="Demo Zoë")
    assert (changed["birth_date"], changed["other_id"]) == (BORN, "77")
    for query in ("name=zoe", "other_id=77"):
        assert floor.cashier.get(f"players/?{query}")["results"][0]["id"] == player
    assert floor.cashier.get("players/?name=roe")["results"] == []


def test_a_player_changes_their_own_pin_by_giving_the_present_one(floor):
    player = floor.player()
    assert player.refused("kiosk/pin/", pin="0000", new_pin="8888") == "wrong_pin"
    player.post("kiosk/pin/", pin=PIN, new_pin="8888")
    assert player.refused("kiosk/sign-in/", card=player.card, pin=PIN) == "wrong_pin"
    assert player.post("kiosk/sign-in/", card=player.card, pin="8888")["id"] == player.id


def test_an_empty_form_leaves_the_loss_limit_and_removing_it_is_its_own_act(floor):
    player, console = floor.player(), Console(floor.cashier)
    console.send(f"players/{player.id}/limit/", limit="50")
    assert "This field is required" in console.send(f"players/{player.id}/limit/", limit="")
    assert player.get(f"players/{player.id}/")["next_limit_from"] is None
    assert "The present limit stays until" in console.send(f"players/{player.id}/limit/remove/")
    now = player.get(f"players/{player.id}/")
    assert (now["loss_limit"], now["next_loss_limit"]) == (5000, None)
    assert now["next_limit_from"]
