"""The feed has what an onlooker may know, in order, and nothing else."""

import json
import random
import re

import pytest

from audit.actors import SYSTEM
from audit.log import entries
from audit.log.journal import record, table_chain
from audit.log.kinds import EntryKind
from audit.models import Entry
from tables.feed import reading
from tables.feed.events import TYPES
from tables.gameplay.hand_log import find_finished
from tables.presenters.hand_view import finished_view
from tables.rules.games import GAMES
from tests.support import contract
from tests.support.estate import seat_players
from tests.support.feed import service_account, whole_feed
from tests.support.floor import stakes_of
from tests.support.history import play_hands
from tests.support.service import ROOT


def cards_in(value):
    """Cards as JSON or the notation writes them."""
    runs = re.findall(r'[" ]((?:[2-9TJQKA][cdhs]|\?\?)+)"', json.dumps(value))
    return set(re.findall(r"[2-9TJQKA][cdhs]", "".join(runs)))


def test_a_showdown_is_published_and_a_folded_hand_is_not(floor):
    table = floor.electronic()
    floor.supervisor.post(table / "pause")
    folder = table.turn["seat"]
    players = table.view(table.kiosks[folder])["hand"]["players"]
    (folded,) = (set(each["down"]) for each in players if each["seat"] == folder)
    table.act("fold")
    number = table.play_hand("check", "call")["last_hand"]
    feed = whole_feed(service_account(floor, "feed"))
    closed = entries.first_of_hand(number, EntryKind.HAND_CLOSED).data
    assert folded < cards_in(closed)
    assert cards_in(feed) == cards_in(floor.supervisor.get(f"hands/{number}/"))
    assert len(cards_in(feed)) >= 7
    assert not folded & cards_in(feed)
    assert not re.search(r"[0-9a-f]{32}|Demo player|hand_class", json.dumps(feed))
    (result,) = (event for event in feed if event["type"] == "hand.closed")
    assert (result["table"], result["hand"]) == (table.id, number)
    assert {seat["player"]: seat["net"] for seat in result["data"]["seats"]} == {
        kiosk.id: table.stacks[seat] - 200 for seat, kiosk in table.kiosks.items()
    }


@pytest.mark.slow
def test_in_every_game_the_feed_has_only_cards_that_an_onlooker_is_shown(floor):
    for code, game in GAMES.items():
        (table,) = seat_players(1, 3, code, **stakes_of(game))
        play_hands(table, 3, random.Random(code), timeouts=0.1)
    feed = whole_feed(floor.auditor)
    hands = [event["hand"] for event in feed if event["type"] == "hand.closed"]
    assert len(hands) == 3 * len(GAMES)
    withheld = 0
    for number in hands:
        finished = find_finished(number)
        published = [event for event in feed if event["hand"] == number]
        assert cards_in(published) <= cards_in(
            finished_view(finished, None).model_dump(mode="json")
        )
        assert not re.search(r'"(discard|stand_pat|draw)", "seat"', json.dumps(published))
        withheld += len(cards_in(finished.closed.data) - cards_in(published))
    assert withheld > 100


def test_paging_and_resuming_miss_nothing_and_repeat_nothing(floor, monkeypatch):
    first, second = floor.live(2), floor.live(2)
    before = whole_feed(floor.auditor)
    for table in (second, first):
        floor.supervisor.post(table / "pause")
    everything = whole_feed(floor.auditor)
    logged = floor.auditor.get("log/?limit=500")["results"]
    assert [(each["position"], each["type"]) for each in everything] == [
        (each["position"], each["entry"]["kind"])
        for each in logged
        if each["entry"]["kind"] in TYPES
    ]
    later = whole_feed(floor.auditor, before[-1]["position"])
    assert [(each["table"], each["data"]) for each in later] == [
        (table.id, {"to": "paused"}) for table in (second, first)
    ]
    monkeypatch.setattr(reading, "MOST_SCANNED", 4)
    assert whole_feed(floor.auditor, limit=2) == before + later


def test_a_bad_cursor_or_type_is_refused_with_its_cause(floor):
    for query, cause in (
        ("cursor=999999", "has reached only position"),
        ("cursor=-1", "greater than or equal to 0"),
        ("types=seat.taken,posting", "'posting' is no type of event"),
    ):
        assert cause in floor.auditor.send("get", f"feed/?{query}").body["detail"]


def test_a_kind_or_a_field_that_nobody_has_listed_is_not_published(unchecked_floor):
    floor, secret = unchecked_floor, {"new": "As"}
    move = {"move": 1, "events": [{"kind": "fold", "seat": 2} | secret]} | secret
    for kind, data in (
        ("hand.added_later", secret),
        (EntryKind.HAND_MOVE, move),
        (EntryKind.FLOOR_CALLED, {"reason": "Seat 2 holds the As"}),
        (EntryKind.SEAT_LEFT, {"seat": 2, "player": 7, "cause": "excluded"}),
    ):
        record(table_chain(1), SYSTEM, kind, data)
    fold = {"kind": "fold", "seat": 2, "amount": None, "cards": []}
    assert [event["data"] for event in whole_feed(floor.auditor)] == [
        {"move": 1, "events": [fold], "undoes": None},
        {},
        {"seat": 2, "player": 7},
    ]


def test_no_event_has_room_for_an_undeclared_field():
    shapes = contract.plain_schema()["components"]["schemas"]
    ours = {name: shape for name, shape in shapes.items() if name.startswith("Feed")}
    assert len(ours) > 20
    assert "additionalProperties" not in json.dumps(ours)


def test_every_type_is_a_kind_of_entry_and_is_in_the_manual():
    documented = re.findall(r"`([a-z_.]+)`", (ROOT / "docs/integrating.md").read_text())
    assert set(TYPES) <= set(EntryKind) & set(documented)


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/releases/*/export.jsonl")))
def test_the_entries_of_earlier_releases_are_published(path):
    bodies = {line: json.loads(line) for line in path.read_bytes().splitlines()[1:-1]}
    types = {
        reading.event_of(Entry(body=line, chain=each["chain"], kind=each["kind"]), 1).type
        for line, each in bodies.items()
        if each["kind"] in TYPES
    }
    assert types >= {"table.created", "seat.taken", "hand.started", "hand.move", "hand.closed"}
