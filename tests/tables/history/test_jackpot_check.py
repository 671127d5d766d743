"""Meters, prizes and amended tallies are worked out again, from the log alone."""

import json
from datetime import timedelta

from audit.log import sealing
from audit.log.journal import canonical, timestamp
from audit.models import Entry
from audit.verification import run_checks
from tables.history.jackpot_check import Jackpots
from tables.history.tally_check import AmendedTallies
from tests.tables.tracking.support import unfollowed

BANK = "2c2d7h9cQd"
FLUSH, ROYAL, NOTHING = "2h4h6h8hTh", "AsKsQsJsTs", "3c4d5c6dKc"


def read_log():
    sealing.seal_backlog()
    return [json.loads(entry.body) for entry in Entry.objects.order_by("pk")]


def faults(check, log):
    columns = ("chain", "seq", "kind", "hand")
    entries = (Entry(body=canonical(each), **{n: each[n] for n in columns}) for each in log)
    return " ".join(each.what for each in run_checks([check], [list(enumerate(entries, 1))]))


def last(log, kind):
    """The last entry of a kind, or the last posting of one."""
    return [each for each in log if kind in (each["kind"], each["data"].get("kind"))][-1]


def test_a_meter_or_a_prize_that_the_terms_do_not_give_is_found(floor):
    jackpot = floor.jackpot()
    one, other = (floor.live(2, "caribbean", stack=100, jackpot=jackpot) for _ in range(2))
    other.caribbean(BANK, {1: NOTHING})
    one.caribbean(BANK, {1: FLUSH, 2: ROYAL})
    payout = floor.supervisor.get("payouts/")["results"][0]["id"]
    floor.supervisor.post(f"payouts/{payout}/refuse/", reason="A marked card.")
    meter = f"meter:{jackpot}"

    def after(kind, **change):
        log = read_log()
        last(log, kind)["data"].update(change)
        return faults(Jackpots(), log)

    assert after("jackpot.hit") == ""
    assert last(read_log(), "jackpot.hit")["data"]["meter"] == 1006
    assert "and the log gives $10.06" in after("jackpot.hit", meter=1007)
    assert after("jackpot.hit", meter=1004) == ""  # The other table's bet was at about that time.
    assert "has the meter at $10.03" in after("jackpot.hit", meter=1003)
    assert "fed the meter $0.04, and its share is $0.03" in after("jackpot.added", share=5000)
    assert "won $0.50, and the prize is $0.51" in after("jackpot.added", flush=51)
    assert "seat 1 was not held" in after("jackpot.added", approval_above=49)
    assert "seeded with $10, and not $9.99" in after("jackpot.added", seed=999).replace(".00", "")
    assert "the meter paid" in after("jackpot", legs={})
    assert "moves the meter" in after("jackpot_refused", legs={meter: 7})
    assert "moves the meter" in after("buy_in", legs={meter: 7})

    log = read_log()
    hit = last(log, "jackpot.hit")
    change = last(log, "jackpot.added") | {"kind": "jackpot.changed"}
    change["data"] = {"jackpot": jackpot, "after": {"flush": 60}}
    log.insert(log.index(hit), change)
    assert faults(Jackpots(), log) == ""  # The hand may have read the terms just before.
    earlier = timestamp(Entry.objects.earliest("pk").time - timedelta(minutes=2))
    change["time"] = earlier
    assert "the prize is $0.60" in faults(Jackpots(), log)

    log = read_log()
    last(log, "jackpot.hit")["data"]["meter"] = 1004
    for each in log:
        if each["chain"] == f"table:{other.id}":
            each["time"] = earlier
    assert "has the meter at $10.04" in faults(Jackpots(), log)


def test_a_restated_tally_must_post_the_difference_in_its_rake(floor):
    table = unfollowed(floor, "seats")
    hand = table.dealer.post(table / "tallies", rake=3)["last_hand"]
    floor.supervisor.post(table / "tallies/restate", hand=hand, rake=5, reason="Miscounted.")
    floor.supervisor.post(table / "tallies/strike", hand=hand, reason="Entered twice.")
    log = read_log()
    assert faults(AmendedTallies(), log) == ""
    last(log, "hand.restated")["data"]["rake"] = 4
    assert "by $0.01, but $0.02 was posted" in faults(AmendedTallies(), log)
