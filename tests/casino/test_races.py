"""Races, against the real thing: two web processes, PostgreSQL, and Celery's worker and beat."""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from tests.support.service import eventually


@pytest.fixture
def floor(demo):
    yield demo.floor
    assert demo.floor.auditor.get("books/")["total"] == 0


def at_once(requests):
    barrier = threading.Barrier(len(requests))

    def send(request):
        caller, *arguments = request
        barrier.wait()
        return caller.send("post", *arguments)

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(send, requests))


def codes(replies):
    return Counter(reply.body.get("code", "done") for reply in replies)


def decisions(hand):
    return [e["kind"] for e in hand["events"] if e["kind"] in ("call", "raise", "fold", "timeout")]


def test_of_racing_actions_just_one_takes_effect(floor):
    table = floor.electronic()
    turn = table.turn
    bodies = [{"turn": turn["id"], "action": "raise", "amount": 4 + n} for n in range(8)]
    replies = at_once([(table.kiosks[turn["seat"]], table / "actions", body) for body in bodies])
    assert codes(replies) == {"done": 1, "stale_turn": 7}
    assert decisions(table.view()["hand"]) == ["raise"]


def test_concurrent_repeats_wait_for_the_first_answer(floor):
    table = floor.electronic()
    turn, player = table.turn, table.kiosks[1]
    call = (table.kiosks[turn["seat"]], table / "actions", {"turn": turn["id"], "action": "call"})
    deposit = (floor.cashier, f"players/{player.id}/deposits/", {"amount": 5})
    for request in (call, deposit):
        replies = at_once([(*request, f"repeat-{table.id}")] * 8)
        assert all(reply.ok() == replies[0].body for reply in replies)
        assert sum("Idempotent-Replay" in reply.headers for reply in replies) == 7
    assert (decisions(table.view()["hand"]), player.balance) == (["call"], 805)


def test_no_chip_is_spent_twice_across_tables_and_the_cage(floor):
    player, tables = floor.player(deposit=500), [floor.table() for _ in range(6)]
    requests = [(player, table / "seats", {"amount": 200}) for table in tables]
    requests += [(floor.cashier, f"players/{player.id}/withdrawals/", {"amount": 200})] * 2
    assert codes(at_once(requests)) == {"done": 2, "insufficient_funds": 6}
    assert player.balance == 100


def test_a_seat_goes_to_one_of_those_who_race_for_it(floor):
    table, players = floor.table(), [floor.player() for _ in range(4)]
    replies = at_once([(player, table / "seats", {"amount": 50, "seat": 2}) for player in players])
    assert codes(replies) == {"done": 1, "seat_taken": 3}


def test_racing_guesses_at_a_pin_are_all_counted(floor):
    player = floor.player()
    guesses = [{"card": player.card, "pin": f"900{n}"} for n in range(8)]
    replies = at_once([(player, "kiosk/sign-in/", guess) for guess in guesses])
    assert codes(replies) == {"wrong_pin": 4, "locked_out": 4}


@pytest.mark.slow
def test_a_timeout_racing_an_action_decides_the_turn_once(floor):
    def race(table, offset):
        view = floor.supervisor.post(table / "open")
        floor.supervisor.post(table / "pause")
        turn = view["turns"][0]
        left = datetime.fromisoformat(turn["deadline"]) - datetime.now(UTC)
        time.sleep(max(0, left.total_seconds() + offset))
        body = {"turn": turn["id"], "action": "fold"}
        reply = table.kiosks[turn["seat"]].send("post", table / "actions", body)
        expected = ["fold"] if reply.status == 200 else ["timeout", "fold"]
        assert reply.body.get("code") in (None, "stale_turn")
        assert decisions(table.view()["hand"]) == expected
        assert sorted(table.stacks.values()) == [199, 201]

    tables = [floor.table(clock_seconds=2, time_bank_seconds=0) for _ in range(8)]
    for table in tables:
        floor.supervisor.post(table / "pause")
        for seat in (1, 2):
            table.sit(seat)
    chance = random.Random(1)
    with ThreadPoolExecutor(len(tables)) as pool:
        list(pool.map(race, tables, [chance.uniform(-0.05, 0.1) for _ in tables]))


@pytest.mark.slow
def test_left_alone_a_table_times_its_players_out_and_sends_their_chips_home(floor):
    quick = {"clock_seconds": 1, "time_bank_seconds": 0, "abandon_seconds": 1, "pause_seconds": 1}
    table = floor.electronic(2, **quick)
    eventually(lambda: not table.stacks)
    assert sum(kiosk.balance for kiosk in table.kiosks.values()) == 2000
    eventually(lambda: floor.auditor.get(f"ledger/?table={table.id}")["results"])
