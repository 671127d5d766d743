import csv
import io
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils.html import escape

from audit import days
from audit.log import sealing
from casino.operations.verification import verify
from tables.reporting import REPORTS
from tests.support import forgery
from tests.support.console import Console
from tests.support.database import sql, triggers_off
from tests.support.floor import JACKPOT, PIN

DAY = 24 * 3600


@pytest.fixture
def day(floor, wait):
    """Rake, a fill, a credit, a jackpot, voids and a dispute. The closer lacks one chip of 5."""
    boss, cashier, player = floor.supervisor, floor.cashier, floor.player(5000)
    pit = floor.table("caribbean", "live", name="=Pit", jackpot=floor.jackpot())
    pit.count({5: 400})
    pit.dealer.post(pit / "seats", seat=1, amount=300, card=player.card, pin=PIN)
    pit.dealer.post(pit / "seats", seat=2, amount=200, paid_in="cash")
    pit.slip("fill", {25: 40}, cashier, pit.dealer)
    pit.caribbean("AcAd7h9cQd", {1: "2s2h5s8hJs", 2: "3s3h6s8dTs"}, pay=False)
    wait(90)
    pit.act("pay")  # The bank takes 60, and the side bets 6.
    hit = pit.caribbean("2c4d7h9cQd", {1: "AsKsQsJsTs", 2: "3h5h8hJhKh"})["last_hand"]
    hand = pit.dealer.post(pit / "hands", antes=[{"seat": 2, "amount": 10}])["hand"]["number"]
    pit.dealer.post(pit / "reports", hand=hand, kind="misdealt")
    pit.act("pay")
    boss.post(f"payouts/{boss.get('payouts/')['results'][0]['id']}/sign/")
    pit.dealer.post(pit / "seats/2/tip", amount=4)
    pit.dealer.post(pit / "seats/2/recount", stack=219)
    pit.dealer.post(pit / "seats/1/leave", handed_in=274)
    pit.dealer.post(pit / "seats/2/leave")
    pit.slip("credit", {5: 100}, pit.dealer, cashier)
    # 2000 + 1000 - 500 by slips, less 500 sold, with 274 handed in, and 66 - 20 + 6 - 50 won.
    pit.count({5: 454, 1: 1}, drop=200, final=True)
    cashier.post("redemptions/", amount=219)

    room = floor.electronic(2, house={"rake_basis_points": 500}, name="Room")
    room.act("raise", amount=100)
    room.play_hand("check", "call")
    boss.post(room / "close")
    boss.post(room / "void", hand=room.view()["hand"]["number"], reason="A fault.")
    case = player.post("disputes/", hand=hit, statement="Short-paid.")["id"]
    decided = floor.auditor.post(
        f"disputes/{case}/decision/", upheld=True, reason="Yes.", amount=11, payee=1
    )
    boss.post(f"disputes/{case}/review/", decision=decided["events"][-1]["id"], approved=True)
    cashier.post(f"players/{player.id}/withdrawals/", amount=70)
    sealing.seal_backlog()
    floor.pit, floor.regular, floor.hit = pit, player, hit
    return days.today()


def report(reader, name, day):
    return reader.get(f"figures/?report={name}&last={day}")


@pytest.mark.slow
def test_every_report_agrees_with_the_books_to_the_cent(floor, day):
    books, sheets = floor.books, {name: report(floor.auditor, name, day) for name in REPORTS}
    seeded = JACKPOT["seed"]  # The first seed is the house's, but no table's.
    won = books["house"] + books["rake"] + books["adjustments"] + seeded
    for by in ("day", "table", "game", "dealer", "shift"):
        totals, rows = sheets[by]["totals"], sheets[by]["rows"]
        assert (totals["win"], totals["rake"], totals["awards"]) == (won, 10, -11)
        assert [totals[name] for name in ("hands", "misdeals", "drop", "actual")] == [3, 1, 900, 40]
        assert all(
            sum(row[name] for row in rows) == totals[name] for name in ("win", "drop", "hands")
        )
    pit = sheets["table"]["rows"][0]
    assert (pit["theoretical"], pit["hands_per_hour"], pit["low"] < 0 < pit["high"]) == (
        2,
        80.0,
        True,
    )

    balances = {row["name"]: row["closing"] for row in sheets["trial_balance"]["rows"]}
    assert {kind: balances.get(kind, 0) for kind in books} == books
    totals = sheets["trial_balance"]["totals"]
    assert (totals["closing"], totals["debits"]) == (0, totals["credits"])
    owed = [row["amount"] for row in sheets["liabilities"]["rows"] if row["line"] == "closing"]
    jackpots = books["meter"] + books["contribution"] + books["payout"]
    assert owed == [books["player"], books["seat"], books["chips"], books["carry"], jackpots]
    (cashier,) = sheets["cashiers"]["rows"]
    assert (cashier["cash_in"], cashier["cash_out"], cashier["chips_in"]) == (7000, 289, 219)
    assert cashier["net_cash"] + sheets["counts"]["totals"]["drop"] == -books["cash"]

    rated = {row["key"]: row for row in sheets["ratings"]["rows"]}
    regular = rated.pop(floor.regular.id)
    assert [regular[name] for name in ("hands", "average_bet", "actual", "theoretical")] == [
        2,
        10,
        26,
        1,
    ]
    assert [sum(row[n] for row in rated.values()) for n in ("actual", "theoretical")] == [10, 10]
    staff = {row["key"]: row for row in sheets["exceptions"]["rows"]}
    dealer = staff[floor.pit.dealer.id]
    assert (staff[floor.supervisor.id]["voids"], dealer["recounts"], dealer["void_deals"]) == (
        1,
        1,
        1,
    )


def test_a_chip_missing_from_the_closer_shows_as_a_variance(floor, day):
    (shift,) = report(floor.auditor, "counts", day)["rows"]
    expected = {"opener": 2000, "fills": 1000, "credits": 500, "drop": 200, "buy_ins": 300}
    expected |= {"cash_outs": 274, "closer": 2271, "win": -3, "recorded": 2, "variance": -5}
    assert {name: shift[name] for name in expected} == expected
    assert floor.books["shortage"] == -5


@pytest.mark.slow
def test_a_closed_day_never_changes_and_a_correction_posts_today(floor, day, wait):
    assert not report(floor.auditor, "day", day)["closed"]
    wait(DAY + 120)
    auditor, boss = floor.hire("auditor"), floor.hire("supervisor")
    before = [report(auditor, name, day) for name in REPORTS]
    case = boss.post("disputes/", hand=floor.hit, seat=1, statement="More.")["id"]
    decided = auditor.post(
        f"disputes/{case}/decision/", upheld=True, reason="Yes.", amount=3, payee=1
    )
    boss.post(f"disputes/{case}/review/", decision=decided["events"][-1]["id"], approved=True)
    sealing.seal_backlog()
    assert [report(auditor, name, day) for name in REPORTS] == before
    assert all(sheet["closed"] for sheet in before)
    lines = report(auditor, "liabilities", days.today())["rows"]
    assert [row["amount"] for row in lines if row["line"] == "adjustment"] == [3]
    entries = [each["entry"] for each in auditor.get(f"ledger/{floor.hit}/")["entries"]]
    assert [e["data"]["day"] for e in entries if e["kind"] == "posting"][-1] == str(days.today())


@pytest.mark.slow
def test_each_report_is_a_page_and_a_spreadsheet(floor, day):
    console = Console(floor.supervisor)
    for name, (title, _) in REPORTS.items():
        # Every page lists all the titles in its menu. Only the sheet is labelled with its own.
        page = console.get(f"reports/?report={name}").content.decode()
        assert f'aria-label="{escape(title)}"' in page
    content = console.get("api/figures/export/?report=table").content.decode("utf-8-sig")
    pit, _, total = csv.DictReader(io.StringIO(content))
    assert (pit["name"], pit["drop"], total["rake"]) == ("'=Pit", "5.00", "0.10")
    assert "is later than “To”" in console.read("reports/?first=2027-02-01&last=2027-01-01")


@pytest.mark.parametrize(
    ("zone", "hour", "odd_day", "hours"),
    [
        ("America/Los_Angeles", 6, date(2027, 3, 13), 23),
        ("America/Los_Angeles", 6, date(2027, 11, 6), 25),
        ("America/New_York", 2, date(2027, 3, 14), 23),  # The cut-off hour is skipped.
        ("America/New_York", 1, date(2027, 11, 7), 25),  # It comes twice.
        ("Europe/Berlin", 0, date(2027, 10, 31), 25),
    ],
)
def test_the_gaming_day_is_right_across_a_change_of_the_clocks(
    settings, zone, hour, odd_day, hours
):
    settings.TIME_ZONE, settings.DAY_STARTS_AT = zone, hour
    assert days.end_of(odd_day) - days.start_of(odd_day) == timedelta(hours=hours)
    first = datetime.combine(odd_day - timedelta(days=2), datetime.min.time(), UTC)
    for moment in (first + timedelta(minutes=15 * n) for n in range(500)):
        assert days.start_of(day := days.day_of(moment)) <= moment < days.end_of(day)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edit", "named"),
    [
        ("UPDATE payouts_shift SET variance = 0, win = recorded", "It is not as"),
        ("UPDATE payouts_payout SET player = 999", "It is not as"),
        ("UPDATE payouts_slip SET amount = 1", "It is not as"),
        ("UPDATE payouts_account SET kind = 'r' WHERE kind = 'rake'", "It is filed as r"),
    ],
)
def test_verify_holds_what_the_reports_rest_on_to_the_log(day, edit, named):
    before = forgery.backup()
    with triggers_off():
        sql(edit)
    assert named in verify().faults[0].what
    forgery.restore(before)


def test_the_theoretical_win_follows_the_size_of_the_call(floor):
    stakes = {"min_ante": 10, "max_ante": 100_000}
    table = floor.live(1, "caribbean", 200_000, stakes=stakes, house={"call_antes": 1})
    assert "1.431%" in table.view()["warnings"][0]
    table.dealer.post(table / "hands", antes=[{"seat": 1, "amount": 100_000}])
    table.act("deal_unseen")
    table.act("deal_bank", cards="AcAd7h9cQd")
    table.act("call")
    table.act("show_bank")
    table.act("show", seat=1, cards="2s2h5s8hJs")
    table.act("pay")
    sealing.seal_backlog()
    (row,) = report(floor.auditor, "table", days.today())["rows"]
    assert (table.stacks, row["theoretical"]) == ({1: 0}, -1431)
