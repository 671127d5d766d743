"""Nobody sets up, changes, seeds or ends a promotion alone."""

import re

import pytest

from audit.log import sealing
from tests.support.console import Console
from tests.support.promotions import (
    BAD_BEAT,
    HIGH_HAND,
    agree,
    fund_for,
    live_table,
    show_down,
    signed,
)


def test_no_change_takes_effect_until_another_supervisor_signs(floor):
    table = live_table(floor, 0, 2)
    fund = fund_for(table)
    for path, body in (
        ("funds/", {"name": "Another", "drop": 1, "least_pot": 2}),
        (f"funds/{fund.id}/terms/", {"drop": 5}),
        ("promotions/", {"fund": fund.id, "name": "More", **HIGH_HAND, "share": 100}),
        (f"promotions/{fund.bad_beat}/terms/", {"least_hand": "full_house:AJ"}),
        ("promotions/transfers/", {"to_pool": fund.reserve, "amount": 5, "reason": "Seed."}),
        (f"promotions/{fund.high_hand}/end/", {}),
    ):
        before = floor.auditor.get("funds/")
        request = floor.supervisor.post(path, **body)["request"]
        assert floor.supervisor.refused(f"requests/{request}/sign/") == "not_independent"
        assert floor.auditor.get("funds/") == before
        floor.sign()
        assert floor.auditor.get("funds/") != before
    assert floor.supervisor.post(f"funds/{fund.id}/terms/", drop=5) == {"request": None}


def test_players_sit_out_until_they_agree_to_a_drop_that_costs_more(floor):
    table = live_table(floor, 0, 2)
    fund = fund_for(table)
    for drop, must_agree in ((5, None), (6, "stakes_changed")):
        signed(floor, f"funds/{fund.id}/terms/", drop=drop)
        assert table.view()["promotional_drop"] == drop
        assert (table.seat(1)["must_agree"] or None) == must_agree


def test_a_hand_keeps_the_terms_that_it_was_dealt_under(floor):
    table = live_table(floor)
    fund = fund_for(table, high_hand=None)
    show_down(table, pay=False)
    signed(floor, f"promotions/{fund.bad_beat}/terms/", least_hand="straight_flush:5", share=0)
    signed(floor, f"funds/{fund.id}/terms/", drop=1)
    table.act("pay")
    (hit,) = fund.hits(fund.bad_beat)
    assert hit["prizes"][0]["amount"] == (1000 + 5) // 2
    show_down(table)
    assert len(fund.hits(fund.bad_beat)) == 1


@pytest.mark.long
def test_the_drop_stops_with_the_last_promotion_whose_money_stays_the_players(floor):
    table = live_table(floor, 0, 3)
    fund = fund_for(table, high_hand=None)
    show_down(table, {1: "2c3d"})
    signed(floor, f"promotions/{fund.bad_beat}/end/")
    assert table.view()["promotional_drop"] is None
    assert floor.supervisor.refused(f"promotions/{fund.bad_beat}/end/") == "wrong_stage"
    show_down(table)
    assert [each["in_pool"] for each in fund.view["ended"]] == [1005]
    move = {"from_pool": fund.bad_beat, "reason": "It has ended."}
    reply = floor.supervisor.send("post", "promotions/transfers/", move | {"amount": 1001})
    assert "only the $10.00 that it seeded" in reply.body["detail"]
    signed(floor, "promotions/transfers/", amount=1000, **move)
    assert floor.supervisor.refused("promotions/transfers/", amount=1, **move)
    signed(floor, "promotions/transfers/", amount=5, to_pool=fund.reserve, **move)
    assert (fund.view["ended"], fund.pools) == ([], [10])


@pytest.mark.long
def test_what_was_sound_when_asked_for_is_checked_again_at_the_signature(floor):
    fund = fund_for(live_table(floor, 0, 0), high_hand=None)
    asked = [
        floor.supervisor.post("promotions/", fund=fund.id, name=name, **HIGH_HAND)["request"]
        for name in ("One", "Two")
    ]
    move = {"from_pool": fund.bad_beat, "to_pool": fund.reserve, "amount": 600, "reason": "Why."}
    asked += [floor.supervisor.post("promotions/transfers/", **move)["request"] for _ in range(2)]
    replies = [floor.manager.send("post", f"requests/{number}/sign/") for number in asked]
    codes = [reply.body.get("code") for reply in replies]
    assert codes == [None, "invalid_setup", None, "insufficient_funds"]


def test_terms_that_cannot_work_are_refused_with_the_cause(floor):
    table = floor.table(stakes={"small_blind": 5, "big_blind": 10}, house={"chip": 5})
    fund, banked = fund_for(table), floor.table("caribbean")
    new = {"name": "New", "drop": 10, "least_pot": 20}
    beat = BAD_BEAT | {"fund": fund.id, "name": "New", "share": 0}
    high = HIGH_HAND | {"fund": fund.id, "name": "New", "share": 0}
    for path, body, cause in (
        ("funds/", new | {"tables": [table.id]}, "is in the fund"),
        ("funds/", new | {"tables": [banked.id]}, "has no game that promotions are for"),
        ("funds/", new | {"tables": [10**9]}, "There is no table"),
        ("funds/", new | {"least_pot": 19}, "at least twice the drop"),
        ("funds/", new | {"name": fund.view["name"]}, "There is a fund named"),
        (f"funds/{fund.id}/terms/", {"drop": 7}, "The drop must be whole chips"),
        ("promotions/", beat | {"share": 2001}, "would come to 100.01%"),
        ("promotions/", beat | {"loser_share": 4000}, "must come to 100%, not 90%"),
        ("promotions/", beat | {"least_hand": "pair:A"}, "such as four_of_a_kind:8"),
        ("promotions/", beat | {"prize": 5}, "A bad beat has no prize"),
        ("promotions/", beat | {"name": f"High hand {fund.id}"}, "There is a promotion named"),
        ("promotions/", {n: high[n] for n in high if n != "prize"}, "A high hand needs its prize"),
        ("promotions/", high | {"period_minutes": 50}, "must divide the day"),
        (f"promotions/{fund.reserve}/end/", {}, "is a reserve"),
        ("promotions/transfers/", {"amount": 1, "reason": "Why."}, "two different pools"),
    ):
        reply = floor.supervisor.send("post", path, body)
        assert cause in reply.body["detail"], cause
    assert floor.requests == []


@pytest.mark.slow
def test_a_supervisor_sets_it_all_up_at_the_console_and_names_stay_text(floor):
    table = live_table(floor, name="Table nine")
    console = Console(floor.supervisor)

    def ask(path, **fields):
        assert "when another supervisor signs" in console.send(path, **fields)
        (item,) = floor.requests
        floor.sign()
        return f"{item['what']} {item['after']}"

    terms = {"least_pot": "0.20", "least_players": 2}
    told = ask("promotions/funds/add/", name="<i>F</i>", drop="0.10", tables=[table.id], **terms)
    assert "Drop from each pot: $0.10. Least pot: $0.20." in told
    assert "Tables: Table nine." in told
    (fund,) = floor.auditor.get("funds/")["results"]
    terms |= {"name": "Beat {0}", "share": "62.5", "least_hand": "four_of_a_kind:8", "reseed": "0"}
    terms |= {"loser_share": 40, "winner_share": 30, "table_share": 30, "both_hole_cards": "on"}
    told = ask(f"promotions/funds/{fund['id']}/bad-beat/", **terms)
    assert "Share of the drop: 62.5%. Least hand: four eights." in told
    (pool,) = [each["id"] for each in floor.auditor.get("funds/")["results"][0]["promotions"]]
    assert "Nothing was changed" in console.send(f"promotions/{pool}/", **terms)
    assert "holds $50.00" in ask("promotions/money/", target=pool, amount="50", reason="A seed.")
    agree(table)
    hand = show_down(table)
    assert "<i>F</i>" not in console.get("promotions/").content.decode()
    page = console.read("promotions/")
    for told in ("<i>F</i>", "Lose with at least four eights.", "Seat 3, a guest: $15.01, held"):
        assert told in page
    auditor = Console(floor.auditor)
    page = auditor.read(f"ledger/{hand}/")
    for told in (
        "It paid a promotional drop of $0.10.",
        "Beat {0} +$0.06",
        "Beat {0}: Seat 1 lost with four eights. Seat 1: 8♦ 8♣.",
        "The pool holds $50.06. Seat 1 wins $20.02 as the beaten hand.",
    ):
        assert told in page
    sealing.seal_backlog()
    log = auditor.read("log/")
    assert "least hand: four eights" in log
    assert not re.search(r"four_of_a_kind|pool_|_pool|(pool|claim|fund|hit): ?\d", log)
