import pytest

from tables.rules.cards import parse_cards
from tables.rules.errors import Illegal


@pytest.mark.parametrize(
    "typed", ["TsAh", "10sAh", "TSAH", "ts ah", "10♠A♥", "10♠\ufe0f, A♥\ufe0f", " 10S,a♡ "]
)
def test_cards_are_read_as_people_type_them(typed):
    assert parse_cards(typed) == ("Ts", "Ah")


def test_an_unknown_card_has_a_place_of_its_own():
    assert parse_cards("2c????") == ("2c", "??", "??")


@pytest.mark.parametrize(
    ("typed", "named"), [("1s", "1s"), ("AsK", "K"), ("Ax", "Ax"), ("A s", "A")]
)
def test_what_is_not_a_card_is_named(typed, named):
    with pytest.raises(Illegal, match=f"'{named}' is not a card"):
        parse_cards(typed)
