"""The dealer's main path in a second browser."""

import pytest

from tests.support.firefox import ENTER, firefox
from tests.support.service import eventually

pytestmark = pytest.mark.slow


def test_a_hand_of_holdem_is_dealt_and_paid_in_firefox(demo, tmp_path):
    table = demo.floor.live(3, "NT", 20_000, stakes={"small_blind": 100, "big_blind": 200})
    with firefox(tmp_path) as dealer:
        dealer.send("Navigate", url=f"{demo.url}/admin/")
        dealer.type("//input[@name='username']", table.dealer.username)
        dealer.type("//input[@name='password']", table.dealer.password + ENTER)
        dealer.tap("Deal", "Call round", "2 of clubs", "7 of diamonds", "9 of hearts")
        dealer.tap("Check round", "Undo")
        dealer.sees("to act")
        dealer.look("firefox-betting")
        dealer.tap("Check round")
        for line in ("Js", "3♣"):
            dealer.type("//input[@aria-label='Type the cards']", line + ENTER)
            dealer.tap("Check round")
        dealer.type("//input[@aria-label='Type the cards']", "As Ad, Ks Kd, Qs Qd" + ENTER)
        dealer.sees("a pair of aces")
        dealer.look("firefox-payment")
        dealer.tap("Confirm payment")
        eventually(lambda: table.view()["hand"]["status"] == "settled")
    assert sorted(table.stacks.values()) == [19_800, 19_800, 20_400]
