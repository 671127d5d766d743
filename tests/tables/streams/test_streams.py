import json
import random
import re

import pytest
from django.test import Client

from casino.simulate.wagers import choose
from tables.rules.games import GAMES
from tables.streams import subscriptions
from tests.support.events import events_after
from tests.support.floor import stakes_of

DRAWS = ("discard", "stand_pat", "drew", "draw")


def act_at_random(table, chance):
    kiosk = table.kiosks[table.turn["seat"]]
    own = table.view(kiosk)
    turn = next(turn for turn in own["turns"] if turn["actions"])
    players = own["hand"]["players"] if own["hand"] else []
    down = next((p["down"] for p in players if p["seat"] == turn["seat"]), [])
    body = choose(turn["actions"], lambda count: "".join(chance.sample(down, count)), chance)
    return kiosk.post(table / "actions", turn=turn["id"], **body)


class Follower:
    """A client that holds a snapshot, and then knows only what its stream tells it."""

    def __init__(self, caller, table):
        self.caller, self.table, self.view = caller, table, table.view(caller)
        self.last, hand = self.view["last_event_id"], self.view["hand"]
        self.stories = {hand["number"]: hand["events"]} if hand else {}

    def catch_up(self):
        for event in events_after(self.caller, self.table, self.last):
            if event.name == "table":
                self.view = event.data
                continue
            assert event.id == event.data["id"] == self.last + 1
            self.last = event.id
            self.stories.setdefault(event.data["hand"], []).extend(event.data["events"])
        return self


def timeless(view):
    return view | {"server_time": None}


def without_draws(events):
    return [event for event in events if event["kind"] not in DRAWS]


@pytest.mark.slow
@pytest.mark.parametrize("code", GAMES)
def test_a_snapshot_plus_streamed_events_equals_a_fresh_snapshot(floor, code):
    table = floor.electronic(2, code, stack=500, **stakes_of(GAMES[code]))
    chance = random.Random(code)
    eager = [Follower(caller, table) for caller in (table.kiosks[1], floor.supervisor)]
    late = Follower(table.kiosks[2], table)
    for step in range(12):
        if not act_at_random(table, chance)["turns"]:
            break
        for follower in eager if step % 3 == 0 else ():
            assert timeless(follower.catch_up().view) == timeless(table.view(follower.caller))
    for follower in (*eager, late):
        fresh = table.view(follower.caller)
        assert timeless(follower.catch_up().view) == timeless(fresh)
        assert follower.last == fresh["last_event_id"]
        hand = fresh["hand"]
        assert without_draws(follower.stories[hand["number"]]) == without_draws(hand["events"])


def test_the_whole_history_of_a_table_tells_no_hidden_card_draw_or_account(floor):
    table = floor.electronic(2, "draw")
    floor.supervisor.post(table / "pause")
    table.act("call")
    table.act("call")
    down = table.view(table.kiosks[table.turn["seat"]])["hand"]["players"][0]["down"]
    table.act("discard", cards="".join(down[:2]))
    table.play_hand("stand_pat", "fold")
    *entries, _ = events_after(floor.device(), table, 0)
    told = json.dumps([entry.data for entry in entries])
    assert "hand.closed" in told
    assert '"drew"' in told
    assert not re.search(r"\b([2-9TJQKA][cdhs])+\b|player|discard|stand_pat", told)


def test_a_stream_that_is_far_behind_catches_up_in_batches(floor, monkeypatch):
    monkeypatch.setattr(subscriptions, "MOST_ENTRIES", 4)
    table = floor.electronic()
    assert [event.id for event in events_after(floor.supervisor, table, 2)] == [3, 4, 5, 6]


@pytest.mark.parametrize("last", ["999", "-1", "abc", "²", "9" * 5000])
def test_an_event_id_that_was_never_sent_is_refused(floor, last):
    reply = floor.supervisor.send("get", floor.table() / "events", headers={"Last-Event-ID": last})
    assert (reply.status, "numbered up to" in reply.body["detail"]) == (400, True)


def test_polling_gets_304_until_the_table_or_the_viewer_changes(floor):
    table = floor.electronic(2)

    def poll(caller, etag=""):
        headers = {"Authorization": f"Bearer {caller.token}", "If-None-Match": etag}
        response = Client().get(f"/api/v1/tables/{table.id}/", headers=headers)
        return response.status_code, response["ETag"]

    _, etag = poll(table.kiosks[1])
    assert poll(table.kiosks[1], etag) == (304, etag)
    assert poll(table.kiosks[2], etag)[0] == 200
    table.act("call")
    status, etag = poll(table.kiosks[1], etag)
    table.kiosks[1].post("kiosk/sign-out/")
    assert (status, poll(table.kiosks[1], etag)[0]) == (200, 200)
