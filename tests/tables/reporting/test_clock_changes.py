"""Reports, searches and printed times across the cut-off and the changes of the clocks."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from audit import days
from audit.log import sealing
from tables import reporting
from tests.support.console import Console
from tests.support.floor import Floor
from tests.tables.reporting.test_wins import lines_of
from tests.tables.tracking.support import sheet


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.fixture
def go_to(settings, wait):
    """Move on to a moment, in a casino in New York."""
    settings.TIME_ZONE = "America/New_York"
    return lambda moment: wait((moment - timezone.now()).total_seconds())


def lose(table, amount):
    """The only seat loses an ante, which tells this hand from the others."""
    table.dealer.post(table / "hands", antes=[{"seat": 1, "amount": amount}])
    table.act("deal_unseen")
    table.act("deal_bank", cards="As????????")
    return table.play_hand("pay", "surrender")["last_hand"]


def renew(table):
    table.floor = Floor()
    table.dealer = table.floor.sign_in(table.dealer.username, table.dealer.password)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hour", "day", "start", "end"),
    [
        (6, date(2041, 3, 9), "2041-03-09 11:00", "2041-03-10 10:00"),
        (6, date(2041, 11, 2), "2041-11-02 10:00", "2041-11-03 11:00"),
        (2, date(2041, 3, 10), "2041-03-10 07:00", "2041-03-11 06:00"),  # 02:00 is skipped.
        (1, date(2041, 11, 3), "2041-11-03 05:00", "2041-11-04 06:00"),  # 01:00 comes twice.
    ],
)
def test_a_day_of_23_or_25_hours_holds_just_its_own_play(settings, go_to, hour, day, start, end):
    settings.DAY_STARTS_AT = hour
    start, end, second = utc(start), utc(end), timedelta(seconds=1)
    go_to(start - second)
    table = Floor().table("caribbean", "live")
    table.count({1: 1000})
    table.dealer.post(table / "seats", seat=1, amount=500, paid_in="cash")
    hands = []
    for moment, ante in ((start - second, 10), (start, 20), (end - second, 40), (end, 80)):
        go_to(moment)
        renew(table)
        hands.append(lose(table, ante))
    table.dealer.post(table / "seats/1/leave")
    table.count({1: 650}, drop=500, final=True)
    sealing.seal_backlog()

    before, after = day - timedelta(days=1), day + timedelta(days=1)
    rows = reporting.report("day", before, after).rows
    assert [(row["key"], row["win"]) for row in rows] == [(before, 10), (day, 60), (after, 80)]
    assert sheet("downs", day).totals["minutes"] == (end - start) / timedelta(minutes=1)
    assert sheet("counts", day).rows == []
    lines = lines_of(sheet("counts", after).workings[0])
    assert (lines["Won by those shifts on earlier days"], lines["Win in these days"]) == (-70, 80)
    by_the_clock = f"since={day}T{hour:02}:00&until={after}T{hour:02}:00"
    for query in (f"day={day}", by_the_clock):
        found = table.floor.auditor.get(f"ledger/?{query}")["results"]
        assert [row["hand"] for row in found] == hands[1:3]


def test_the_two_passes_of_a_repeated_hour_are_both_found_and_told_apart(go_to):
    go_to(utc("2041-11-03 05:30"))
    table = Floor().live(1, "caribbean")
    table.count({1: 1000}, drop=200)
    first = lose(table, 10)
    go_to(utc("2041-11-03 06:30"))
    renew(table)
    table.count({1: 1010})
    second = lose(table, 20)
    sealing.seal_backlog()
    names = [row["name"].partition(", ")[2] for row in sheet("shift").rows if row["key"]]
    assert names == ["3 Nov 01:30 EDT", "3 Nov 01:30 EST"]
    auditor = table.floor.auditor
    console = Console(auditor)
    query = "since=2041-11-03T01:15&until=2041-11-03T01:45"
    page = console.read(f"ledger/?{query}")
    assert ("3 Nov, 01:30:00 EDT" in page, "3 Nov, 01:30:00 EST" in page) == (True, True)
    assert "01:30:00 EST, in the gaming day of 2 November" in console.read(f"ledger/{second}/")
    assert [row["hand"] for row in auditor.get(f"ledger/?{query}")["results"]] == [first, second]
    # By the clock this starts after it ends, and in truth it does not.
    exact = "since=2041-11-03T01:45-04:00&until=2041-11-03T01:40-05:00"
    assert [row["hand"] for row in auditor.get(f"ledger/?{exact}")["results"]] == [second]


def test_a_time_that_the_clocks_skip_is_the_moment_at_which_they_change(settings):
    settings.TIME_ZONE = "America/New_York"
    assert days.moment_of(datetime.fromisoformat("2041-03-10 02:30:20")) == utc("2041-03-10 07:00")


@pytest.mark.parametrize("change", ["2041-04-06 14:00", "2041-09-28 14:00"])
def test_days_follow_each_other_when_the_clocks_jump_over_the_cut_off(settings, change):
    settings.TIME_ZONE, settings.DAY_STARTS_AT = "Pacific/Chatham", 3  # 02:45 and 03:45.
    moments = [utc(change) + timedelta(minutes=5 * step) for step in range(-24, 24)]
    found = [days.day_of(moment) for moment in moments]
    assert (found, len(set(found))) == (sorted(found), 2)
    for moment, day in zip(moments, found, strict=True):
        assert days.start_of(day) <= moment < days.end_of(day)
