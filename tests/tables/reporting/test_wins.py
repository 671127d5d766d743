"""One definition of win, and the lines that lead to it from the chips that were counted."""

import csv
import io
import re

import pytest

from audit import days
from audit.log import sealing
from payouts.books import Kind
from payouts.models import Shift
from payouts.models.units import CHIP_KINDS
from tables import reporting
from tables.reporting.account_titles import ACCOUNT_TITLES
from tables.reporting.performance import GROUPS
from tests.support.console import Console
from tests.support.floor import PIN, Floor
from tests.tables.tracking.support import rated, sheet, start_of_a_day

DAY = 24 * 3600


def award(floor, hand, amount):
    boss = floor.hire("supervisor")
    case = boss.post("disputes/", hand=hand, seat=1, statement="Short-paid.")["id"]
    decided = floor.hire("auditor").post(
        f"disputes/{case}/decision/", upheld=True, reason="Yes.", amount=amount, payee=1
    )
    review = {"decision": decided["events"][-1]["id"], "approved": True}
    floor.hire("supervisor").post(f"disputes/{case}/review/", **review)


def lines_of(working):
    """A working's amounts by label, once every sum has been checked against the lines above it."""
    running = 0
    for line in working.lines:
        if line.is_sum:
            assert line.amount == running, line
        else:
            running += line.amount
    return {line.label: line.amount for line in working.lines}


def play_a_day(floor):
    """The pit wins 60 - 20 on calls, 12 - 8 on side bets, -50 on a flush, -7 and -11 afterwards."""
    player = floor.player(5000)
    pit = floor.table("caribbean", "live", name="Pit", jackpot=floor.jackpot())
    pit.count({1: 2000})
    pit.dealer.post(pit / "seats", seat=1, amount=300, card=player.card, pin=PIN)
    pit.dealer.post(pit / "seats", seat=2, amount=200, paid_in="cash")
    lost = pit.caribbean("AcAd7h9cQd", {1: "2s2h5s8hJs", 2: "3s3h6s8dTs"})["last_hand"]
    # The straight flush takes a tenth of the meter of 1,008.
    hit = pit.caribbean("2c4d7h9cQd", {1: "9s8s7s6s5s", 2: "3h5h8hJhKh"})["last_hand"]
    moved = {"chips_moved": True, "seats": [{"seat": 2, "net": 7}]}
    floor.supervisor.post(pit / "corrections", hand=lost, reason="Taken twice.", **moved)
    for seat in (1, 2):
        pit.dealer.post(pit / f"seats/{seat}/leave")
    # 2,000, less 500 sold, less 13 by the house's play, with 8 for the meter and 100 from it.
    pit.count({1: 2000 - 500 - 13 + 8 - 100 - 5}, drop=200, final=True)
    award(floor, hit, 11)

    blackjack = rated(floor)
    blackjack.count({1: 9000})
    blackjack.dealer.post(blackjack / "seats", seat=1, amount=3000, paid_in="cash")
    blackjack.dealer.post(blackjack / "seats/1/leave")
    blackjack.count({1: 6400}, drop=3000, final=True)

    room = floor.electronic(2, house={"rake_basis_points": 500}, name="Room")
    room.act("raise", amount=100)
    room.play_hand("check", "call")
    floor.supervisor.post(room / "close")
    floor.supervisor.post(room / "void", hand=room.view()["hand"]["number"], reason="Closing.")
    sealing.seal_backlog()
    return pit, hit, player


@pytest.mark.slow
def test_every_report_and_page_has_one_win_and_shows_how_the_count_leads_to_it(floor, wait):
    start_of_a_day(wait)
    floor = Floor()
    pit, hit, _ = play_a_day(floor)
    counts = sheet("counts")
    assert [row["house_win"] for row in counts.rows] == [-24, 400]
    assert [row["win"] for row in sheet("shift").rows] == [-24, 400, 10]
    assert [row["house_win"] for row in sheet("rated_tables").rows] == [400]
    assert {row["key"]: row["win"] for row in sheet("dealer").rows}[pit.dealer.id] == -24
    for by in GROUPS:
        report = sheet(by)
        assert [report.totals[name] for name in ("win", "house_win", "awards")] == [386, 386, -11]
        assert report.workings == counts.workings
    from_counts, from_parts = map(lines_of, counts.workings)
    assert from_counts == {
        "Closer": 1390 + 6400,
        "Opener": -11_000,
        "Cash in the drop": 3200,
        "Buy-ins from accounts": 300,
        "Takings, counted": 290,
        "Variance: add what is short, take off what is over": 5,
        "Takings, recorded": 295,
        "The jackpots' share of side bets": -8,
        "Prizes paid from a meter, less new seeds": 100,
        "Awards in disputes": -11,
        "Win of the shifts counted": 376,
        "Won with no shift open, as at electronic tables": 10,
        "Win in these days": 386,
    }
    assert list(from_parts.values()) == [40, 4, -50, 10, 400, -7, -11, 386]
    assert floor.report("counts")["workings"][0]["lines"][-1]["amount"] == 386
    console = Console(floor.supervisor)
    steps = "Prizes paid from a meter, less new seeds +$1.00 Awards in disputes -$0.11 Win"
    assert f"{steps} -$0.24" in console.read(f"floor/{pit.id}/tray/")
    for name in ("shift", "counts"):
        assert f"{steps} of the shifts counted $3.76" in console.read(f"reports/?report={name}")

    # An award on a later day is that day's, and its hand's shift's.
    first = days.today()
    wait(DAY)
    award(floor, hit - 1, 3)
    assert sheet("counts", first) == counts
    (awarded,) = sheet("shift").rows
    assert (awarded["key"], awarded["win"]) == (counts.rows[0]["key"], -3)
    both = reporting.report("counts", first, days.today())
    assert both.rows[0]["house_win"] == -27
    assert lines_of(both.workings[0])["Win in these days"] == 383


def test_a_held_prize_is_win_for_nobody_and_a_new_seed_is_the_houses_cost(floor):
    pit = floor.table("caribbean", "live", jackpot=floor.jackpot())
    pit.count({1: 2000})
    pit.dealer.post(pit / "seats", seat=1, amount=200, paid_in="cash")
    pit.caribbean("2c4d7h9cQd", {1: "AsKsQsJsTs"})
    pit.dealer.post(pit / "seats/1/leave")
    pit.count({1: 2000 - 200 - 10 + 3}, drop=200, final=True)
    lines = lines_of(sheet("counts").workings[0])
    assert lines["Prizes held, to be paid away from the table"] == -1002
    assert (lines["Takings, counted"], lines["Win in these days"]) == (-7, -10 + 1 - 1000)
    assert not any("Not explained" in label for label in lines)


def test_a_count_that_the_books_do_not_bear_out_is_shown_as_a_gap(unchecked_floor):
    table = unchecked_floor.table(kind="live")
    table.count({1: 100})
    table.count({1: 100}, final=True)
    shift = Shift.objects.get()
    shift.closer, shift.win, shift.recorded = 109, 9, 9
    (counted,) = reporting.workings.counted([shift], days.today())
    lines = lines_of(reporting.workings.of_shift(counted, "Altered"))
    assert (lines["Not explained by the books: verify the record"], lines["Win"]) == (-9, 0)


def test_every_kind_of_account_that_holds_money_has_a_title():
    assert set(ACCOUNT_TITLES) == set(Kind) - set(CHIP_KINDS)


@pytest.mark.slow
def test_pages_have_words_and_spreadsheets_have_names_beside_their_codes(floor):
    _, _, player = play_a_day(floor)
    console = Console(floor.auditor)
    paths = [f"reports/?report={name}" for name in reporting.REPORTS]
    for path in (*paths, f"players/{player.id}/statement/", f"players/{player.id}/"):
        page = console.get(path).content.decode()
        cells = re.findall(r"<t[dh][^>]*>(?:<a [^>]*>)?([^<]+)", page)
        raw = re.compile(r"^[a-z]+$|\w_\w|[a-z]:\d|[{\[]|\bNone\b(?!\.)")
        assert cells
        assert [cell for cell in cells if raw.search(cell)] == [], path

    def rows(path):
        return list(csv.DictReader(io.StringIO(console.get(path).getvalue().decode("utf-8-sig"))))

    first = rows("api/figures/export/?report=trial_balance")[0]
    assert list(first)[:5] == ["name", "opening", "debits", "credits", "closing"]
    assert (first["name"], first["title"]) == ("adjustments", ACCOUNT_TITLES[Kind.ADJUSTMENTS])
    name = floor.cashier.get(f"players/{player.id}/")["name"]
    ratings = rows("api/figures/export/?report=ratings")
    assert (str(player.id), name) in [(row["key"], row["name"]) for row in ratings]
