"""A day of promotions agrees with the books, and `verify` works it all out again."""

import io
import random
from collections import Counter
from datetime import timedelta

import pytest

from audit import days, export
from audit.actors import SYSTEM
from audit.log import checkpoints
from audit.log.journal import CAGE, journal_of
from audit.verification.bookmarks import Bookmark
from casino.operations.verification import verify, verify_file
from payouts import books
from payouts.models import PostingKind
from tables.promotions import accounts, claims, hits
from tables.rules.promotions.shares import Payment
from tables.tasks import decide_high_hands
from tests.support import forgery
from tests.support.database import sql
from tests.support.floor import PIN
from tests.support.promotions import (
    BAD_BEAT,
    HIGH_HAND,
    RAKED,
    entered,
    fund_for,
    live_table,
    show_down,
)
from tests.tables.tracking.support import sheet, start_of_a_day

EASY = {"least_hand": "three_of_a_kind:2", "both_hole_cards": False}


def faults(**options):
    forgery.sign()
    return " ".join(fault.what for fault in verify(**options).faults)


def play_an_hour(tables, chance):
    """Deal at each table, and return how many pots paid the drop."""
    electronic, full, results = tables
    for _ in range(2):
        electronic.floor.supervisor.post(electronic / "open")
        electronic.floor.supervisor.post(electronic / "pause")
        electronic.play_hand("check", "call")
    show_down(full) if chance.random() < 0.5 else show_down(full, {3: "KsKc"})
    pots = [chance.randrange(2, 40) for _ in range(4)]
    for pot in (*pots, 60):
        hand = results.dealer.post(results / "tallies", pot=pot, winners=[{"seat": 2}])["last_hand"]
    results.dealer.post(results / "promotions/hands", **entered(hand))
    return 2 + 1 + sum(pot >= 14 for pot in pots) + 1


def sign_in_again(floor, tables):
    dealers = [table.dealer for table in tables if table.dealer]
    for member in (floor.supervisor, floor.manager, floor.auditor, *dealers):
        member.token = floor.sign_in(member.username, member.password).token
    for kiosk in (kiosk for table in tables for kiosk in table.kiosks.values()):
        kiosk.post("kiosk/sign-in/", card=kiosk.card, pin=PIN)


def answer_all(floor, chance):
    """Confirm all cards, and refuse some prizes. Whichever supervisor may signs the rest."""
    while waiting := floor.requests:
        number = waiting[0]["number"]
        if waiting[0]["amount"] and chance.random() < 0.2:
            floor.supervisor.post(f"requests/{number}/refuse/", reason="No.")
        elif floor.supervisor.send("post", f"requests/{number}/sign/").status != 200:
            floor.manager.post(f"requests/{number}/sign/")


@pytest.mark.parametrize(
    "hours", [pytest.param(1, marks=pytest.mark.slow), pytest.param(23, marks=pytest.mark.long)]
)
def test_each_pool_agrees_with_the_books_to_the_cent(floor, wait, tmp_path, hours):
    start_of_a_day(wait)
    wait(-3600 + 300)  # From the last hour of the day before, so that the pools open with money.
    chance = random.Random(hours)
    blinds = {"small_blind": 2, "big_blind": 4}
    tables = (
        floor.electronic(4, house=RAKED, stakes=blinds, paused=True),
        live_table(floor),
        live_table(floor, level="results"),
    )
    fund = fund_for(
        *tables,
        drop=7,
        least_pot=14,
        bad_beat=BAD_BEAT | EASY | {"share": 4500},
        high_hand=HIGH_HAND | EASY | {"share": 3333},
    )
    fund.seed(fund.reserve, 5000)
    players = [kiosk for table in tables for kiosk in table.kiosks.values()]
    in_accounts = sum(player.balance for player in players)
    pots = []
    for hour in range(hours + 1):
        if hour == 1:
            assert faults(save_to=tmp_path / "bookmark") == ""
        pots.append(play_an_hour(tables, chance))
        answer_all(floor, chance)
        wait(3600, fire=False)
        sign_in_again(floor, tables)
        if hour == 0:
            opening = fund.pools
        decide_high_hands()
        answer_all(floor, chance)

    rows = {row["key"]: row for row in sheet("promotions").rows}
    pools = [rows[pool] for pool in (fund.bad_beat, fund.high_hand, fund.reserve)]
    assert [row["opening"] for row in pools] == opening
    assert [row["drop"] for row in pools] == [part * sum(pots[1:]) for part in (3, 2, 2)]
    assert [row["closing"] for row in pools] == fund.pools
    assert sum(row["moved"] for row in pools) == 0
    for row in pools:
        assert row["opening"] + row["drop"] + row["moved"] - row["prizes"] == row["closing"]
    stood = Counter()
    for prize in sheet("promotion_prizes").rows:
        stood[prize["name"]] += prize["amount"] * (prize["status"] != "Back in the pool")
    assert [row["prizes"] for row in pools] == [stood[row["name"]] for row in pools]
    assert {pools[0]["name"], pools[1]["name"]} == set(stood)

    owed = dict(sql("SELECT kind, sum(balance) FROM payouts_account GROUP BY kind"))
    assert owed["pool"] + owed["pool_drop"] == sum(fund.pools)
    paid = sum(player.balance for player in players) - in_accounts
    assert sum(fund.pools) + owed["claim"] + paid == 1000 + 5000 + 7 * sum(pots)
    in_trust = [row for row in sheet("liabilities").rows if row["name"].startswith("Promotions")]
    assert in_trust[-1]["amount"] == sum(fund.pools) + owed["claim"]
    yesterday = sheet("promotions", days.today() - timedelta(days=1))
    assert [row["closing"] for row in yesterday.rows if row["key"] == fund.bad_beat] == opening[:1]

    assert faults(resume_from=Bookmark.read(tmp_path / "bookmark")) == ""
    exported = b"".join(export.lines(forgery.sign(), checkpoints.public_keys()[0]))
    assert verify_file(io.BytesIO(exported)).faults == []


@pytest.fixture
def table(unchecked_floor):
    return live_table(unchecked_floor)


def more_for_the_loser(patch):
    real = claims.payment

    def forged(*given, **held):
        (loser, winner, *others), from_reserve = real(*given, **held)
        return Payment([loser + 1, winner - 1, *others], from_reserve)

    patch.setattr(claims, "payment", forged)


def a_larger_pool(patch):
    real = accounts.balances
    patch.setattr(accounts, "balances", lambda pools: {p: n + 4 for p, n in real(pools).items()})


def another_loser(patch):
    real = hits.facts_of

    def forged(showing, qualified, players):
        return real(showing, qualified, players | {1: players[2]})

    patch.setattr(hits, "facts_of", forged)


def no_hit(patch):
    patch.setattr(hits, "verdicts", lambda terms, showing: [])


def all_to_the_reserve(patch):
    patch.setattr("tables.promotions.drops.split_drop", lambda terms, drop: {terms.reserve: drop})


@pytest.mark.parametrize(
    ("forge", "fault"),
    [
        (more_for_the_loser, "are not those that the pool and its terms give"),
        (a_larger_pool, "at $10.09, and the log gives $10.05"),
        (another_loser, "do not give this hit"),
        (no_hit, "hit a promotion, and the log does not say"),
        (all_to_the_reserve, "is not shared as its fund's terms say"),
    ],
)
def test_verify_catches_a_forgery_whose_books_balance(table, monkeypatch, forge, fault):
    fund_for(table, high_hand=None)
    with monkeypatch.context() as patch:
        forge(patch)
        show_down(table)
    assert fault in faults()


def test_verify_catches_money_that_leaves_a_pool_or_a_claim_unsigned(table):
    fund = fund_for(table, high_hand=None)
    show_down(table)
    assert faults() == ""
    (hit,) = fund.hits(fund.bad_beat)
    ((claim,),) = sql("SELECT id FROM tables_claim")
    player = f"player:{table.kiosks[1].id}"
    with journal_of(CAGE, SYSTEM) as journal:
        legs = {accounts.of_claim(claim): -502, player: 502}
        books.post(journal, PostingKind.PROMOTION_PAID, legs, claim=claim, hit=hit["id"], seat=1)
        legs = {accounts.of_pool(fund.bad_beat): -5, player: 5}
        books.post(journal, PostingKind.POOL_TRANSFER, legs, request=1)
    assert faults().count("no hit and no signature allows") == 2


def test_a_prize_whose_row_was_edited_is_not_paid(table):
    fund_for(table, high_hand=None)
    show_down(table)
    sql("UPDATE tables_prize SET player = %s WHERE player IS NULL", table.kiosks[1].id)
    floor = table.floor
    assert floor.manager.refused(f"requests/{floor.requests[0]['number']}/sign/") == "fails_check"
    assert "Its 'player' is" in faults()
