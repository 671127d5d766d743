"""The pages of hands, cases and the log tell what happened, in names and money."""

import csv
import io
import re

from django.db import transaction

from audit.log import sealing
from audit.models import Staff
from tables.console.names import Names
from tests.support.console import Console
from tests.support.floor import PIN
from tests.tables.history.test_hand_staff import misdeal, overruled, relieve

RAW = re.compile(r"[{}\[\]]|\b(?:None|True|False)\b|\b[a-z]+_[a-z]+\b|\b(?!table)[a-z]+:\w")


def link(hand):
    return f'<a href="/admin/ledger/{hand}/">hand {hand}</a>'


def listed(console, query):
    page = console.get(f"ledger/?{query}").content.decode()
    return [int(number) for number in re.findall(r'<th><a href="/admin/ledger/(\d+)/">', page)]


def test_a_hand_shows_its_dealers_its_rulings_and_the_hand_dealt_in_its_place(floor):
    table = floor.live(2)
    first, supervisor = table.dealer, floor.supervisor
    void = misdeal(table)
    second = relieve(table)
    table.act("pay")
    again = overruled(table)
    supervisor.post(table / "corrections", hand=again, reason="Misread.", chips_moved=False)
    sealing.seal_backlog()
    console = Console(floor.auditor)

    page = console.read(f"ledger/{void}/")
    assert f"dealt by {first.username}. It was taken over by {second.username}." in page
    assert f"It was closed by {second.username}." in page
    assert f"Misdealt {first.username} {first.username}" in page
    assert link(again) in console.get(f"ledger/{void}/").content.decode()
    assert link(void) in console.get(f"ledger/{again}/").content.decode()
    page = console.read(f"ledger/{again}/")
    assert f"Overrule {supervisor.username} {second.username}" in page
    assert "is overruled." in page
    assert not re.search("[Uu]ndo|fails its check", page)

    assert listed(console, f"dealer={first.id}") == [void]
    for query in ("corrected=true", "floor=overruled", "irregularity=overrule"):
        assert listed(console, query) == [again]
    assert listed(console, "irregularity=undo") == []
    page = console.read("ledger/")
    assert "Corrected Misdealt Overrule" in page
    assert f"{first.username}, then {second.username}" in page

    opened = floor.auditor.get(f"ledger/{void}/")
    assert (opened["dealt_by"], opened["closed_by"]) == (first.id, second.id)
    assert (opened["replaced_by"], opened["faults"]) == (again, [])
    opened = floor.auditor.get(f"ledger/{again}/")
    assert (opened["replaces"], opened["irregularities"]) == (void, ["misdealt", "overrule"])

    exported = console.get(f"api/ledger/export/?hand={void}&form=csv").getvalue()
    row = next(csv.DictReader(io.StringIO(exported.decode("utf-8-sig"))))
    assert row["dealer"] == str(second.id)
    assert (row["dealt_by"], row["dealer_name"]) == (first.username, second.username)
    assert (row["player_name"], row["irregularities_by"]) == (
        "Guest",
        f"misdealt: {first.username}",
    )


def test_a_killed_hand_is_not_told_as_a_surrender(floor):
    table = floor.live(1, "caribbean")
    antes = [{"seat": 1, "amount": 10}]
    hand = table.dealer.post(table / "hands", antes=antes)["hand"]["number"]
    table.act("deal_unseen")
    table.act("deal_bank", cards="2c4d7h9cQd")
    floor.supervisor.post(table / "kill", hand=hand, seats=[1], reason="It left the table.")
    assert "surrender" not in str(table.view()["hand"]).lower()
    table.act("pay")
    page = Console(floor.auditor).read(f"ledger/{hand}/")
    assert "Seat 1 loses what was bet, with a dead hand." in page
    assert "surrender" not in page.lower()
    sealing.seal_backlog()
    assert "seats: 1" in Console(floor.auditor).read("log/?kind=floor")


def test_a_dealer_who_has_been_promoted_can_still_be_searched_for(floor):
    table = floor.live(2)
    table.all_in_for_a_flush(all_in=200)
    table.act("pay")
    sealing.seal_backlog()
    with transaction.atomic():
        Staff.objects.filter(pk=table.dealer.id).update(role="supervisor")
    page = Console(floor.auditor).read(f"ledger/?dealer={table.dealer.id}")
    assert ("valid choice" in page, "$4.00" in page) == (False, True)


def test_a_case_says_which_card_was_corrected_and_what_is_being_paid(floor):
    table, player = floor.table(kind="live", name="Four"), floor.player()
    table.dealer.post(table / "seats", seat=1, amount=200, card=player.card, pin=PIN)
    table.dealer.post(table / "seats", seat=2, amount=200, paid_in="cash")
    table.all_in_for_a_flush(all_in=200)
    hand = table.act("pay")["last_hand"]
    case = player.post("disputes/", hand=hand, statement="I had the flush.")["id"]
    replay = floor.auditor.post(f"disputes/{case}/replays/", swap="9d 9h")["events"][-1]["data"]
    assert [(each["recorded_cards"], each["corrected_cards"]) for each in replay["changes"]] == [
        (["9d"], ["9h"])
    ]
    auditor, supervisor = Console(floor.auditor), Console(floor.supervisor)
    for console in (auditor, supervisor):
        report = console.read(f"disputes/{case}/report/")
        assert "is corrected: the board is dealt 9♥ (recorded as 9♦)" in report
        assert "fails its check" not in report

    award = {"amount": "4", "payee": 1, "in_cash": "on", "reason": "The tape shows it."}
    assert "upheld for $4.00" in auditor.send(f"disputes/{case}/uphold/", **award)
    decision = floor.auditor.get(f"disputes/{case}/")["events"][-1]["id"]
    approval = f"disputes/{case}/approve/{decision}/"
    assert "Approve and pay $4.00" in supervisor.read(approval)
    assert "The award of $4.00 is posted." in supervisor.send(approval)
    assert "$4.00 is due in cash." in Console(floor.cashier).read(f"disputes/{case}/pay/")

    floor.jackpot()
    sealing.seal_backlog()
    auditor.get("api/ledger/export/?form=csv&disputed=true&min_pot=100").getvalue()
    sealing.seal_backlog()
    log = auditor.read("log/").partition("When Who What Hand Entry")[2]
    name = player.get(f"players/{player.id}/")["name"]
    for told in (
        f"the account of {name} -$2.00, the stack of {name} at Four +$2.00",
        "the house's awards -$4.00, due in cash +$4.00",
        "big blind: $0.02",
        "Disputed: yes",
        "min pot: $1.00",
        f"Dealer: {table.dealer.username}",
    ):
        assert told in log
    assert RAW.findall(log) == []


def test_a_supervisor_is_not_told_of_a_corrected_card_that_the_table_never_saw(floor):
    table = floor.electronic(2)
    down = table.view(table.kiosks[1])["hand"]["players"]
    held = next(each["down"] for each in down if each["seat"] == 1)
    hand = table.play_hand("fold")["last_hand"]
    case = floor.cashier.post("disputes/", hand=hand, statement="Wrong card.")["id"]
    other = next(card for card in ("2c", "2d", "2h") if card not in held)
    kept = floor.auditor.post(f"disputes/{case}/replays/", swap=f"{held[0]} {other}")
    assert kept["events"][-1]["data"]["changes"]
    assert "changes" not in floor.supervisor.get(f"disputes/{case}/")["events"][-1]["data"]
    assert "only an auditor sees it" in Console(floor.supervisor).read(f"disputes/{case}/")


def test_a_fault_is_shown_with_a_name_and_the_casinos_time(floor, settings):
    settings.TIME_ZONE = "America/New_York"
    dealer = floor.hire("dealer")
    fault = {"where": f"staff account {dealer.id}", "what": "2027-03-01T06:00:00.000000+00:00."}
    assert Names().fault(fault) == (
        f"staff account {dealer.id} ({dealer.username}): 1 March 2027, 01:00:00."
    )
