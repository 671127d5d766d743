"""Ranges that run backwards, and names that several players have."""

import re

from tables.models import Wait
from tests.support.console import Console, text_of
from tests.support.floor import BORN, PIN

TIMES = "since=2027-02-01T10:00&until=2027-02-01T09:00"
DAYS = "first=2027-02-02&last=2027-02-01"
POTS = "min_pot=5&max_pot=0"


def test_a_range_that_runs_backwards_is_an_error_that_says_so(floor):
    player, console = floor.player(), Console(floor.auditor)
    in_time = "`since` is later than `until`"
    in_days = "`first` is later than `last`"
    for path, words in {
        f"ledger/?{TIMES}": in_time,
        f"ledger/export/?form=csv&{TIMES}": in_time,
        f"log/search/?{TIMES}": in_time,
        f"ledger/?{POTS}": "`min_pot` is more than `max_pot`",
        f"players/{player.id}/statement/?{DAYS}": in_days,
        f"figures/?report=day&{DAYS}": in_days,
        f"figures/export/?report=day&{DAYS}": in_days,
        "figures/?report=day&first=2999-01-01": "must be no later than the last",
    }.items():
        reply = floor.auditor.send("get", path)
        assert (reply.status, words in reply.body["detail"]) == (400, True), path
    for path, words in {
        f"ledger/?{TIMES}": "“From” is later than “Until”",
        f"log/?{TIMES}": "“From” is later than “Until”",
        f"ledger/?{POTS}": "“Pot of at least” is more than “Pot of at most”",
        f"players/{player.id}/statement/?{DAYS}": "“From gaming day” is later than “To”",
        f"reports/?{DAYS}": "“From gaming day” is later than “To”",
        "ledger/?since=0001-01-01T00:00": "The year must be from 2000 to 2999",
    }.items():
        page = console.read(path)
        assert (words in page, "Nothing matches" in page) == (True, False), path
    assert floor.auditor.get("ledger/?min_pot=5&max_pot=5")["results"] == []


def register(floor, name, card, born=BORN):
    return floor.cashier.post("players/", name=name, card=card, pin=PIN, birth_date=born)["id"]


def test_namesakes_are_offered_and_the_one_picked_is_used(floor):
    first = register(floor, "Demo <b>Twin", "900-1-4444")
    second = register(floor, "Demo <b>Twin", "900-2-4444", born="1971-02-03")
    other = register(floor, "Demo other", "900-3-5555")
    console = Console(floor.auditor)
    for page in ("ledger", "log", "disputes"):
        response = console.get(f"{page}/?player=twin")
        offered = re.findall(r'name="player_picked" value="(\d+)"', response.content.decode())
        assert offered == [str(first), str(second)]
        assert "Twin card ending 1-4444 Demo <b>Twin card ending 2-4444" in text_of(response)
    picked = console.get(f"ledger/?player=twin&player_picked={second}")
    assert picked.context_data["api_query"] == f"player={second}"
    assert "Pick one" in console.read(f"ledger/?player=twin&player_picked={other}")

    table, floor_console = floor.table(kind="live"), Console(floor.supervisor)
    asked = {"table": table.id, "player": "Demo <b>Twin"}
    page = floor_console.send("waiting/", **asked)
    assert ("card ending 2-4444" in page, "900-2" in page) == (True, False)
    floor_console.send("waiting/", **asked, player_picked=second)
    assert list(Wait.objects.values_list("player", flat=True)) == [second]
