from datetime import timedelta

import pytest
from django.utils import timezone

from audit.log import sealing
from payouts.models import CashNote
from tables.rules.notation.reading import read_hands
from tables.rules.replay import difference, replay
from tests.support.database import dump
from tests.support.floor import PIN


@pytest.fixture
def table(floor):
    """Dealt, with seat 3 on the button and first to act."""
    table = floor.live()
    table.hand = table.dealer.post(table / "hands", button=3)["hand"]["number"]
    table.act("deal_unseen")
    return table


def report(table, kind, route="reports", **details):
    return table.dealer.send("post", table / route, {"hand": table.hand, "kind": kind, **details})


def undo(table):
    return table.dealer.send("post", table / "undo", {"turn": table.turn["id"]})


def state(table):
    view = table.view()
    return view["hand"], view["seats"], [(turn["seat"], turn["actions"]) for turn in view["turns"]]


def test_a_preview_gives_the_ruling_and_changes_nothing(table):
    before = dump()
    ruling = report(table, "exposed", "reports/preview", seat=3, cards="a♥").ok()
    assert dump() == before
    assert ruling["instruction"] == (
        "Take Ah from seat 3. Finish the deal, then deal seat 3 another card. Use Ah as the burn."
    )
    assert report(table, "exposed", seat=3, cards="Ah").ok()["hand"]["rulings"] == [ruling]
    assert [choice["action"] for choice in table.turn["actions"]] == ["deal", "deal_unseen"]


def test_a_preview_tells_nothing_of_hidden_cards(floor):
    table = floor.live(2)
    table.hand = table.dealer.post(table / "hands")["hand"]["number"]
    table.act("deal", seat=1, cards="AsAd")
    assert report(table, "faced", "reports/preview", cards="As").ok()["effect"] == "set_aside"
    assert report(table, "faced", cards="As").body["code"] == "floor_called"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "details", "reason"),
    [
        ("misdealt", {}, "there has been substantial action"),
        ("exposed", {"seat": 2, "cards": "Ah"}, "play has gone on"),
        ("exposed", {"cards": "Ah"}, "Say which player"),
        ("count", {"seat": 2, "count": 2}, "the right number"),
        ("count", {"seat": 1, "count": 3}, "Seat 1 is out of the hand"),
        ("count", {"bank": True, "count": 3}, "Say which player"),
        ("early", {"seat": 2, "action": "fold"}, "enter the action as usual"),
        ("miscount", {"seat": 2, "count": 2}, "turn to draw"),
        ("faced", {}, "needs: cards"),
        ("misdealt", {"seat": 1}, "takes no seat"),
    ],
)
def test_a_report_that_cannot_apply_is_refused_with_the_reason(table, kind, details, reason):
    table.act("call")
    table.act("fold")
    before = dump()
    assert reason in report(table, kind, **details).body["detail"]
    assert dump() == before


def test_a_void_hand_is_linked_to_its_redeal_and_its_ruling_is_on_record(floor, table):
    table.act("raise", amount=50)
    assert report(table, "misdealt").ok()["hand"]["result"]["void"]
    table.act("pay")
    assert set(table.stacks.values()) == {200}
    again = table.dealer.post(table / "hands")["hand"]
    table.play_hand("deal_unseen", "fold", "pay")
    void, redeal = (floor.auditor.get(f"ledger/{n}/") for n in (table.hand, again["number"]))
    assert (void["replaced_by"], redeal["replaces"], again["button"]) == (
        again["number"],
        table.hand,
        3,
    )
    (entry,) = (each["entry"] for each in void["entries"] if "ruling" in each["entry"]["data"])
    assert entry["actor"] == {"role": "dealer", "staff": table.dealer.id}
    assert (entry["data"]["line"], entry["data"]["ruling"]["rule"]) == (
        "d rule misdealt",
        "misdealt-void",
    )
    (record,) = read_hands(void["notation"].encode(), "void")
    assert (replay(record).status, difference(record, replay(record))) == ("void", None)


def test_a_misdeal_can_make_a_jack_pot(floor):
    table = floor.live(3, "draw", house={"jack_after_misdeal": True})
    first = table.dealer.post(table / "hands")["hand"]
    table.hand = first["number"]
    report(table, "faced", cards="7c").ok()
    table.act("pay")
    hand = table.dealer.post(table / "hands")["hand"]
    assert (hand["game"], hand["button"]) == ("jackpot", first["button"])


def test_a_slip_is_undone_until_payment_and_stays_in_the_record(floor, table):
    before = state(table)
    table.act("raise", amount=60)
    stale = table.turn["id"]
    undo(table).ok()
    assert state(table) == before
    assert table.dealer.refused(table / "undo", turn=stale) == "stale_turn"
    table.act("fold")
    table.act("fold")
    undo(table).ok()
    last = table.play_hand("fold", "pay")
    assert (last["turns"], table.dealer.refused(table / "undo", turn=stale)) == ([], "stale_turn")
    assert (
        '"# undone: p3 cbr 60", "# d undo", "p3 f"'
        in floor.auditor.get(f"ledger/{table.hand}/")["notation"]
    )


def test_undoing_a_recount_or_a_borrowing_reverses_its_posting(floor):
    table, player = floor.live(1, house={"open_stakes": True}), floor.player()
    table.dealer.post(table / "seats", card=player.card, amount=50, paid_in="cash", pin=PIN)
    table.dealer.post(table / "hands", button=2)
    table.act("deal_unseen")
    before, books = state(table), floor.books
    table.act("borrow", amount=30, pin=PIN)
    table.dealer.post(table / "seats/1/recount", stack=20)
    undo(table).ok()
    undo(table).ok()
    assert (state(table), floor.books) == (before, books)
    player.post(table / "actions", turn=table.turn["id"], action="call")
    assert "not the dealer's" in undo(table).body["detail"]


@pytest.mark.parametrize("counts", [[30], [30, 10], [120], [400]])
def test_undoing_a_recount_restores_the_chips_added_during_the_hand_too(floor, counts):
    table = floor.live(3)
    table.dealer.post(table / "hands", button=1)
    table.act("deal_unseen")
    table.dealer.post(table / "seats/1/add-on", amount=50, paid_in="cash")
    for count in counts:
        table.dealer.post(table / "seats/1/recount", stack=count)
    undo(table).ok()
    assert (table.stacks[1], floor.books["variance"]) == (250, 0)


def test_cash_that_a_guest_borrowed_by_mistake_leaves_the_days_cash_too(floor, settings):
    table = floor.live(2, house={"open_stakes": True})
    table.dealer.post(table / "hands", button=2)
    table.act("deal_unseen")
    table.act("borrow", amount=settings.CASH_NOTE_AMOUNT)
    undo(table).ok()
    assert [note.cash_in for note in CashNote.objects.order_by("pk")] == [
        settings.CASH_NOTE_AMOUNT,
        -settings.CASH_NOTE_AMOUNT,
    ]


def test_an_undo_is_no_way_to_peek(floor):
    table = floor.live(2)
    table.dealer.post(table / "hands", button=2)
    table.act("deal", seat=1, cards="AsAd")
    table.act("deal_unseen")
    table.act("raise", amount=200)
    table.act("call")
    table.act("show", seat=1)
    assert "brought hidden cards" in undo(table).body["detail"]


def test_calling_the_floor_stops_the_clocks_until_a_supervisor_resumes(floor, wait):
    table = floor.electronic()
    seat = table.turn["seat"]
    assert floor.player().refused(table / "floor-call", reason="Help.") == "not_your_seat"
    table.kiosks[1].post(table / "floor-call", reason="My screen flickers.")
    wait(3600)
    assert table.try_to("fold").body["code"] == "table_frozen"
    floor.supervisor.post(table / "resume", reason="The screen is mended.")
    wait(89)
    assert table.turn["seat"] == seat


def test_a_dealer_cannot_void_at_will_nor_a_supervisor_answer_their_own_call(floor, table):
    decision = {"hand": table.hand, "reason": "I say so."}
    assert table.dealer.refused(table / "void", **decision) == "forbidden"
    floor.supervisor.post(table / "floor-call", reason="I saw a marked card.")
    assert floor.supervisor.refused(table / "void", **decision) == "forbidden"
    assert floor.supervisor.refused(table / "kill", **decision, seats=[1]) == "forbidden"
    assert floor.supervisor.refused(table / "resume", reason="Fine.") == "forbidden"
    assert floor.hire("supervisor").post(table / "void", **decision)["hand"]["status"] == "void"


def test_a_supervisor_overrules_a_ruling_and_kills_a_hand(floor, table):
    decision = {"hand": table.hand, "reason": "The camera shows otherwise."}
    assert floor.supervisor.refused(table / "overrule", **decision) == "cannot_undo"
    table.act("call")
    table.act("call")
    before = state(table)
    report(table, "count", seat=3, count=3).ok()
    table.act("check")
    table.dealer.post(table / "floor-call", reason="Seat 3 objects.")
    floor.supervisor.post(table / "overrule", **decision)
    assert state(table) == before
    floor.supervisor.post(table / "kill", **decision, seats=[1, 2])
    table.act("pay")
    assert table.stacks == {1: 198, 2: 198, 3: 204}


def test_after_payment_a_supervisor_corrects_and_says_whether_chips_moved(floor, table):
    usual = {"hand": table.hand, "reason": "The pot was pushed to the wrong seat."}
    path, moved = table / "corrections", [{"seat": 2, "net": -2}, {"seat": 1, "net": 2}]
    assert floor.supervisor.refused(path, **usual, chips_moved=False) == "not_found"
    table.play_hand("fold", "pay")
    assert (
        floor.supervisor.refused(path, **usual, chips_moved=False, seats=moved) == "invalid_request"
    )
    assert (
        floor.supervisor.refused(path, **usual, chips_moved=True, seats=moved[:1])
        == "amount_out_of_range"
    )
    floor.supervisor.post(path, **usual, chips_moved=False)
    floor.supervisor.post(path, **usual, chips_moved=True, seats=moved)
    opened = floor.auditor.get(f"ledger/{table.hand}/")
    notes = [
        each["entry"] for each in opened["entries"] if each["entry"]["kind"] == "hand.corrected"
    ]
    assert [note["data"]["chips_moved"] for note in notes] == [False, True]
    assert (table.stacks, [seat["net"] for seat in opened["seats"]]) == (
        {1: 201, 2: 199, 3: 200},
        [1, -1, 0],
    )


def test_a_hand_can_be_recorded_by_its_result_alone(floor, table):
    nets = [{"seat": 1, "net": 45}, {"seat": 3, "net": -45}]
    assert table.dealer.refused(table / "results", seats=nets) == "hand_in_play"
    table.play_hand("fold", "pay")
    assert table.dealer.refused(table / "results", seats=nets[:1]) == "amount_out_of_range"
    number = table.dealer.post(table / "results", seats=nets)["last_hand"]
    assert (table.stacks[1], table.dealer.post(table / "hands")["hand"]["button"]) == (244, 2)
    auditor = floor.auditor
    sealing.seal_backlog()
    assert [row["hand"] for row in auditor.get("ledger/?status=unverified")["results"]] == [number]
    assert auditor.get(f"ledger/{number}/")["view"] is None

    banked = floor.live(1, "caribbean", stack=0)
    banked.dealer.post(banked / "results", seats=[{"seat": 1, "net": -30}])
    assert floor.books["house"] == 30


def test_after_an_outage_a_supervisor_records_the_gap_and_recounts(floor):
    table, now = floor.live(2), timezone.now()
    gap = {"began": str(now - timedelta(hours=1)), "ended": str(now), "reason": "A power cut."}
    stacks = [{"seat": 1, "stack": 340}, {"seat": 2, "stack": 55}]
    assert floor.supervisor.refused(table / "gaps", **gap, seats=stacks[:1]) == "invalid_request"
    floor.supervisor.post(table / "gaps", **gap, seats=stacks)
    assert (table.stacks, floor.books["variance"]) == ({1: 340, 2: 55}, 5)
