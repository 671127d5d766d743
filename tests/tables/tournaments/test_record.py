"""What the ledger, the pages, disputes and `verify` make of a tournament."""

import csv
import io

import pytest

from audit.log import sealing
from audit.models import Entry
from casino.operations.verification import verify
from tables.console.entry_details import details
from tables.tournaments import prizes, stages
from tests.support.console import Console
from tests.support.tournaments import live
from tests.tables.tournaments.test_live import all_in


def test_a_hands_chips_are_never_shown_or_reported_as_money(floor):
    event, _, view = all_in(floor)
    event.tick()
    sealing.seal_backlog()
    hand = view["last_hand"]
    (row,) = floor.auditor.get(f"ledger/?tournament={event.id}")["results"]
    assert (row["hand"], row["pot"], row["tournament"]) == (hand, 2000, event.id)
    exported = csv.DictReader(io.StringIO(floor.auditor.get("ledger/export/")))
    assert [(each["net"], each["tournament"]) for each in exported] == [
        ("-1000", str(event.id)),
        ("1000", str(event.id)),
    ]
    console = Console(floor.auditor)
    assert floor.auditor.get("ledger/?min_pot=1")["results"] == []
    for least, is_found in ((2000, True), (2001, False)):
        page = console.read(f"ledger/?tournament={event.id}&min_pot={least}")
        assert ("Nothing matches" not in page) == is_found
    for path in (f"ledger/{hand}/", "ledger/"):
        page = console.read(path)
        assert "2,000" in page
        assert "$20.00" not in page
        assert "$10.00" not in page
    assert floor.report("day")["totals"]["hands"] == 0
    assert floor.report("ratings")["rows"] == []


def test_an_award_on_a_tournaments_hand_is_money_and_no_part_of_its_chips(floor):
    _, table, view = all_in(floor)
    sealing.seal_backlog()
    case = floor.supervisor.post("disputes/", hand=view["last_hand"], seat=1, statement="Misread.")
    path = f"disputes/{case['id']}/"
    decided = floor.supervisor.post(
        f"{path}decision/", upheld=True, reason="So.", amount=110, payee=1
    )
    floor.manager.post(f"{path}review/", decision=decided["events"][-1]["id"], approved=True)
    assert table.kiosks[1].balance == 1000
    seat = floor.auditor.get(f"ledger/{view['last_hand']}/")["seats"][0]
    assert (seat["net"], seat["parts"]["awards"]) == (-1000, 110)
    page = Console(floor.auditor).read(path)
    assert "-1,000" in page
    assert "+$1.10" in page


def test_the_log_tells_a_tournament_in_names_chips_and_money(floor):
    event = live(floor, 2)
    event.knock_out()
    floor.sign()
    told = " ".join(details(entry) for entry in Entry.objects.order_by("pk"))
    assert "cannot be read" not in told
    assert f"the chips of {event.view['name']} -1,000" in told
    assert f"the prizes of {event.view['name']} -$2.00" in told
    assert "small blind: 25" in told


def _overpay(monkeypatch):
    real = prizes.finishes

    def swapped(state):
        found = real(state)
        return dict(zip(found, reversed(found.values()), strict=True))

    monkeypatch.setattr(prizes, "finishes", swapped)


def _shrink_the_pool(monkeypatch):
    monkeypatch.setattr(stages, "paid_in", lambda terms, entrants: 150)


@pytest.mark.parametrize(
    ("cheat", "fault"), [(_overpay, "not due that prize"), (_shrink_the_pool, "pool is not")]
)
def test_verify_works_the_pool_and_the_prizes_out_again(unchecked_floor, monkeypatch, cheat, fault):
    with monkeypatch.context() as patch:
        cheat(patch)
        event = live(unchecked_floor, 2)
        event.knock_out()
        event.sign_all()
    sealing.seal_backlog()
    assert any(fault in each.what for each in verify().faults)
