"""Lists of interest."""

from audit.models import Entry
from tables.tasks import call_the_waiting
from tests.support.console import Console
from tests.support.floor import BLINDS


def test_a_list_of_interest_becomes_the_waiting_list_of_the_table_that_opens_in_order(floor):
    number = floor.supervisor.post("interest/", game="PO", stakes=BLINDS)["id"]
    player = floor.player()
    floor.supervisor.post(f"interest/{number}/join/", guest="First")
    assert player.post(f"interest/{number}/join/")["interest"] == number
    assert player.refused(f"interest/{number}/join/") == "already_waiting"
    floor.supervisor.post(f"interest/{number}/join/", guest="Third")
    floor.table("PO", "live", stakes={"small_blind": 2, "big_blind": 5})
    call_the_waiting()
    assert [each["waiting"] for each in player.get("interest/")["results"]] == [3]

    table = floor.table("PO", "live", stakes=BLINDS, seat_count=2)
    call_the_waiting()
    places = floor.supervisor.get("waiting/")["results"]
    assert [(each["held_seat"], each["interest"]) for each in places] == [
        (1, None),
        (2, None),
        (None, None),
    ]
    assert Entry.objects.get(kind="interest.closed").data["table"] == table.id
    assert floor.supervisor.refused("interest/", game="PO", stakes=BLINDS) == "invalid_request"


def test_the_console_opens_joins_and_closes_a_list_of_interest(floor):
    console = Console(floor.supervisor)
    sent = {"kind": "live", "limit": "pot-limit", "small_blind": "2"}
    assert "needs a big blind" in console.send("waiting/interest/?game=PO", **sent)
    for _ in range(2):
        console.send("waiting/interest/?game=PO", **sent, big_blind="5")
    (interest,) = floor.supervisor.get("interest/")["results"]
    page = console.send("waiting/", table=f"interest-{interest['id']}", guest="Red hat")
    assert "Blinds $2.00 / $5.00 Live List of interest" in page
    assert "1. Red hat" in page
    assert "Nobody is waiting" in console.send(f"waiting/interest/{interest['id']}/close/")
