"""Rulings, the clock and floor calls where the hand is not followed."""

from itertools import product

import pytest

from audit.log import sealing
from tables.rules.games import GAMES
from tables.rules.rulings import asking
from tables.rules.rulings.rulebooks import FACTS, POT_BOOKS, REPORTS, RULES, find_rule
from tests.support.console import Console

from .support import sheet, unfollowed


@pytest.mark.parametrize("book", POT_BOOKS)
def test_the_questions_lead_to_the_rule_that_the_engine_would_apply(book):
    for report in REPORTS:
        facts = sorted({fact for rule in RULES if rule.report == report for fact in rule.facts})
        for values in product((False, True), repeat=len(facts)):
            truth = dict(zip(facts, values, strict=True))
            known = {fact: truth[fact] for fact in truth if fact not in asking.QUESTIONS}
            while isinstance(found := asking.rule_or_question(report, book, known), str):
                known[found] = truth[found]
            assert found == find_rule(report, book, [fact for fact in facts if truth[fact]])


@pytest.mark.parametrize(
    "game", [game for game in GAMES.values() if not game.banked], ids=lambda game: game.code
)
def test_every_fact_is_either_asked_or_known_from_the_table(game):
    known = asking.facts_of_table(game, {}, players=2)
    assert sorted([*known, *asking.QUESTIONS]) == sorted(FACTS)
    assert asking.rulebook_of(game, {}) in POT_BOOKS


def test_a_dealers_answers_get_the_ruling_and_stay_with_the_hand(floor):
    table = unfollowed(floor, "seats")
    report = {"kind": "exposed", "seat": 3, "cards": "Ah", "facts": {}}
    assert (
        "Has anybody acted" in table.dealer.send("post", table / "rulings", report).body["detail"]
    )
    while question := table.dealer.post(table / "rulings/preview", **report)["question"]:
        report["facts"][question["fact"]] = False
    assert list(report["facts"]) == ["action_since_deal", "opening_card", "second_in_deal"]
    view = table.dealer.post(table / "rulings", **report)
    assert view["unfollowed"]["ruling"].startswith("Take Ah from seat 3")
    view = table.dealer.post(table / "tallies")
    assert view["unfollowed"]["ruling"] is None
    sealing.seal_backlog()
    assert floor.auditor.get(f"ledger/{view['last_hand']}/")["irregularities"] == ["exposed"]
    page = Console(floor.auditor).read(f"ledger/{view['last_hand']}/")
    assert "Has another card been exposed in this deal? No." in page


def test_a_misdeal_is_a_void_hand_that_keeps_the_button(floor):
    table = unfollowed(floor, "results", time_charge=7)
    table.dealer.post(table / "next-hand", button=2)
    for late in ({"kind": "misdealt", "facts": {"early_on": False}}, {"kind": "ask", "seat": 1}):
        assert table.dealer.refused(table / "rulings", **late) == "report_refused"
    view = table.dealer.post(table / "rulings", kind="misdealt", facts={"early_on": True})
    assert (view["next_button"], floor.books["rake"]) == (2, 0)
    assert [sheet("day").totals[name] for name in ("hands", "misdeals")] == [0, 1]
    assert "ruled void" in floor.auditor.get(f"ledger/{view['last_hand']}/")["proves"]


def test_the_clock_is_logged_and_a_floor_call_stops_it_and_the_tallies(floor, wait):
    table = unfollowed(floor, "seats")
    clock = table.dealer.post(table / "seats/2/clock")["unfollowed"]["clock"]
    wait(31)
    assert table.dealer.post(table / "seats/2/clock")["unfollowed"]["clock"] == clock
    table.dealer.post(table / "clock/stop")
    table.dealer.post(table / "seats/3/clock")
    assert (
        table.dealer.post(table / "floor-call", reason="A dispute")["unfollowed"]["clock"] is None
    )
    assert table.dealer.refused(table / "tallies") == "table_frozen"
    floor.supervisor.post(table / "resume", reason="Settled.")
    hand = table.dealer.post(table / "tallies")["last_hand"]
    assert "The clock on seat 2 has run out." in Console(floor.auditor).read(f"ledger/{hand}/")
