from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, connection

from audit.models import Entry
from casino.operations.verification import verify
from tables.templatetags.floor import pips
from tests.support.console import Console
from tests.support.database import log_text, sql, triggers_off
from tests.support.floor import PIN


@pytest.fixture
def table(unchecked_floor):
    """The dealer entered 9d for 9h, so seat 1's flush lost to a guest."""
    floor = unchecked_floor
    table, player = floor.table(kind="live"), floor.player()
    table.kiosks[1] = player
    table.dealer.post(table / "seats", seat=1, amount=200, card=player.card, pin=PIN)
    table.dealer.post(table / "seats", seat=2, amount=200, paid_in="cash")
    table.all_in_for_a_flush(all_in=200)
    table.hand = table.act("pay")["last_hand"]
    return table


def opened(table, **more):
    case = table.kiosks[1].post("disputes/", hand=table.hand, statement="I had the flush.", **more)
    return f"disputes/{case['id']}/", case


def checks(case):
    return {each["check"]: each["passed"] for each in case["events"][1]["data"]["findings"]}


def review(floor, path, approved):
    awards = [
        event["id"] for event in floor.auditor.get(path)["events"] if event["kind"] == "upheld"
    ]
    return {"decision": awards[-1], "approved": approved}


def kinds(case):
    return [event["kind"] for event in case["events"]]


def test_a_case_is_rechecked_replayed_upheld_and_paid_once(floor, table):
    path, case = opened(table)
    assert checks(case) == {"record": True, "pack": None, "replay": True, "payout": True}
    assert "as the dealer entered them" in case["events"][1]["data"]["findings"][1]["says"]
    auditor = floor.auditor
    auditor.post(f"{path}words/", kind="surveillance", text="Camera 4, 21:02")
    replay = auditor.post(f"{path}replays/", swap="9d 9h")["events"][-1]["data"]
    assert [seat["difference"] for seat in replay["seats"]] == [400, -400]

    auditor.post(f"{path}decision/", upheld=True, reason="The tape shows it.", amount=400, payee=1)
    assert (table.kiosks[1].balance, kinds(table.kiosks[1].get(path))) == (
        800,
        ["opened", "recheck"],
    )
    supervisors = [floor.hire("supervisor") for _ in range(4)]

    approval = review(floor, path, True)

    def approve(supervisor):
        try:
            return supervisor.send("post", f"{path}review/", approval).status
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(approve, supervisors)) == [200, 409, 409, 409]
    assert (table.kiosks[1].balance, floor.books["adjustments"]) == (1200, -400)
    assert kinds(table.kiosks[1].get(path)) == ["opened", "recheck", "upheld", "approved"]
    postings = Entry.objects.filter(hand=table.hand, kind="posting").order_by("pk")
    assert [posting.data["kind"] for posting in postings] == ["settlement", "adjustment"]
    assert auditor.refused(f"{path}decision/", upheld=False, reason="No.") == "wrong_case_state"


def test_nobody_approves_their_own_decision_and_an_award_can_be_sent_back(floor, table):
    path, _ = opened(table)
    floor.supervisor.post(f"{path}decision/", upheld=True, reason="Yes.", amount=900, payee=1)
    assert floor.supervisor.refused(f"{path}review/", **review(floor, path, True)) == "forbidden"
    assert (
        floor.hire("supervisor").post(f"{path}review/", **review(floor, path, False))["status"]
        == "open"
    )
    assert (
        floor.auditor.post(f"{path}decision/", upheld=False, reason="No.")["status"] == "rejected"
    )
    assert kinds(table.kiosks[1].get(path)) == ["opened", "recheck", "rejected"]
    assert table.kiosks[1].balance == 800
    assert len(floor.auditor.get("disputes/?status=rejected")["results"]) == 1
    assert floor.auditor.get("disputes/?status=awaiting_approval")["results"] == []


def test_a_guest_is_paid_in_cash_and_an_overpayment_is_owed_until_it_is_collected(floor, table):
    case = table.dealer.post("disputes/", hand=table.hand, seat=2, statement="He was short-paid.")
    path, award = f"disputes/{case['id']}/", {"upheld": True, "reason": "Yes.", "payee": 2}
    floor.auditor.post(f"{path}decision/", **award, amount=5000, funder=1)
    assert (
        floor.supervisor.refused(f"{path}review/", **review(floor, path, True))
        == "insufficient_funds"
    )
    floor.supervisor.post(f"{path}review/", **review(floor, path, False))
    floor.auditor.post(f"{path}decision/", **award, amount=5000, funder=1, owed=True)
    assert floor.cashier.refused(f"{path}cash/") == "wrong_case_state"
    paid = floor.supervisor.post(f"{path}review/", **review(floor, path, True))
    assert (paid["cash_due"], paid["owed"], table.kiosks[1].balance) == (5000, 5000, 800)
    cash = floor.books["cash"]
    assert floor.cashier.post(f"{path}cash/")["cash_due"] == 0
    assert (floor.cashier.refused(f"{path}cash/"), floor.books["cash"]) == (
        "wrong_case_state",
        cash + 5000,
    )
    assert floor.cashier.post(f"{path}cash/", collect=True)["owed"] == 0
    assert floor.books["cash"] == cash


def test_a_case_over_the_set_amount_is_flagged_whether_claimed_or_awarded(floor, table):
    path, case = opened(table, claimed=50_000)
    assert not case["flagged"]
    floor.auditor.post(f"{path}decision/", upheld=True, reason="Yes.", amount=50_001, payee=1)
    claimed = floor.cashier.post("disputes/", hand=table.hand, statement="More.", claimed=50_001)
    flagged = floor.auditor.get("disputes/?flagged=true")["results"]
    assert [each["id"] for each in flagged] == [case["id"], claimed["id"]]


def test_a_player_disputes_only_their_own_seat_and_reads_only_their_own_case(floor, table):
    path, _ = opened(table)
    player, stranger = table.kiosks[1], floor.player()
    assert stranger.refused("disputes/", hand=table.hand, statement="Me too.") == "forbidden"
    assert player.refused("disputes/", hand=table.hand, statement="Again.") == "wrong_case_state"
    assert player.refused(f"{path}words/", kind="note", text="Pay me.") == "forbidden"
    assert (stranger.send("get", path).status, stranger.get("disputes/")["results"]) == (403, [])
    in_play = floor.electronic().view()["hand"]["number"]
    assert floor.auditor.refused("disputes/", hand=in_play, statement="Let me see.") == "not_found"


def test_a_replay_takes_a_corrected_action_and_names_a_line_that_cannot_be(floor, table):
    path = f"ledger/{table.hand}/replay/"
    lines = floor.auditor.post(path)["lines"]
    folded = floor.auditor.post(path, lines=[*lines[:3], "p1 f"])
    assert [seat["due"] for seat in folded["seats"]] == [-2, 2]
    for wrong, said in (([*lines[:3], "p2 f"], "Line 4: It is"), (lines[:3], "waits for seat 1")):
        assert said in floor.auditor.send("post", path, {"lines": wrong}).body["detail"]


def test_an_electronic_hand_has_its_pack_rebuilt_and_a_wrong_payout_is_found(unchecked_floor):
    floor = unchecked_floor
    hand = floor.electronic().play_hand("fold")["last_hand"]
    complaint = {"hand": hand, "statement": "It is rigged."}
    assert set(checks(floor.auditor.post("disputes/", **complaint)).values()) == {True}
    with triggers_off():
        sql("UPDATE payouts_leg SET amount = -amount")
    assert checks(floor.auditor.post("disputes/", **complaint))["payout"] is False


def test_a_case_only_grows_and_its_words_are_held_to_the_log_but_are_not_in_it(table):
    opened(table)
    with pytest.raises(IntegrityError, match="append-only"):
        sql("UPDATE audit_disputeevent SET text = ''")
    assert "I had the flush" not in log_text()
    with triggers_off():
        sql("UPDATE audit_disputeevent SET text = 'I had nothing.' WHERE kind = 'opened'")
    assert "It does not hold what disputes #1 added" in verify().faults[0].what


def test_the_report_stands_alone_and_only_an_auditors_shows_folded_cards(floor):
    table = floor.electronic()
    folded = table.view(table.kiosks[table.turn["seat"]])["hand"]["players"][-1]["down"]
    hand = table.play_hand("fold")["last_hand"]
    case = floor.cashier.post("disputes/", hand=hand, statement="<script>x</script>")["id"]
    floor.auditor.post(f"disputes/{case}/replays/")
    for reader, sees_cards in ((floor.auditor, True), (floor.supervisor, False)):
        page = Console(reader).get(f"disputes/{case}/report/").content.decode()
        assert ("".join(folded) in page) == sees_cards
        assert (f"the service: {pips(folded)}" in page) == sees_cards
        assert "The pack, rebuilt from its committed secret" in page
        assert "&lt;script&gt;x" in page
        assert not any(tag in page for tag in ("<script", "<link", "<img"))


def test_an_approval_pays_only_the_award_that_was_read(floor, table):
    path, _ = opened(table)
    award = {"upheld": True, "reason": "Yes.", "payee": 1}
    floor.auditor.post(f"{path}decision/", **award, amount=100)
    read = review(floor, path, True)
    floor.supervisor.post(f"{path}review/", **review(floor, path, False))
    floor.auditor.post(f"{path}decision/", **award, amount=900_000)
    assert floor.supervisor.refused(f"{path}review/", **read) == "wrong_case_state"
    assert (floor.auditor.get(path)["flagged"], table.kiosks[1].get(path)["flagged"]) == (
        True,
        False,
    )
