"""The review list, from hands in the log to an auditor's decision."""

import random
import re
from datetime import timedelta

import pytest
from django.db import DatabaseError
from django.utils import timezone

from audit.actors import Actor, Role
from audit.log import sealing
from audit.models import Alarm, Entry
from audit.problems import Refusal
from casino.demo.self_play import play_out
from casino.operations import nightly
from casino.operations.verification import verify
from payouts.models import Player
from tables.gameplay.advance import at_table
from tables.live import new_hand
from tables.models import ReviewDecision, ReviewItem
from tables.review import daily, items, reading, wording
from tables.review.patterns.evidence import Pattern
from tests.support.console import Console
from tests.support.database import sql, triggers_off
from tests.support.floor import PIN
from tests.support.history import play_hands
from tests.support.review import listed
from tests.tables.history.test_hand_staff import deal, misdeal, overruled, relieve


def review():
    sealing.seal_backlog()
    return daily.review()


@pytest.mark.slow
def test_a_player_who_sees_the_bank_is_listed_and_comes_back_only_on_new_hands(floor):
    table, cheat, honest = floor.table("caribbean", "live"), floor.player(9000), floor.player(9000)
    for seat, player in enumerate((cheat, honest), start=1):
        table.dealer.post(table / "seats", seat=seat, amount=9000, card=player.card, pin=PIN)
    chance = random.Random(3)

    def play(count, sees_bank):
        with at_table(table.id, Actor(Role.DEALER, staff=table.dealer.id)) as state:
            for _ in range(count):
                new_hand.start_hand(state, {1: 10, 2: 10})
                play_out(state, chance, sees_bank=sees_bank)
            return state.table.last_hand

    play(40, sees_bank=1)
    assert len(review()) == 1
    assert review() == []
    page = floor.auditor.get("review/?status=waiting")
    (item,) = page["results"]
    assert (item["pattern"], item["player"]) == ("bank_calls", cheat.id)
    assert len(item["hands"]) == item["chances"] > item["usual"]
    assert item["one_in"] > item["years"] * 365 * item["tests"] * len(Pattern) - 1
    assert (page["last_run"]["hands"], page["last_run"]["listed"]) == (40, 0)

    floor.auditor.post(f"review/{item['id']}/dismiss/", reason="The shoe was moved.")
    assert review() == []
    play(40, sees_bank=1)
    (again,) = review()
    assert min(again.hands) > max(item["hands"])
    assert f"Item {item['id']}" in Console(floor.auditor).read(f"review/{again.pk}/")


def test_an_incident_counts_against_the_dealer_who_made_it_even_after_a_relief(floor, monkeypatch):
    table = floor.live(2)
    first = table.dealer
    void = misdeal(table)
    second = relieve(table)
    table.act("pay")

    undone = deal(table)
    table.act("deal_unseen")
    table.dealer.post(table / "undo", turn=table.turn["id"])
    third = relieve(table)
    table.play_hand("deal_unseen", "fold", "pay")

    table.dealer.post(table / "seats/1/recount", stack=table.stacks[1] + 5)
    fourth = relieve(table)
    table.dealer.post(table / "seats/2/recount", stack=table.stacks[2])  # It changes nothing.
    after_recount = overruled(table)  # Neither a void nor an undo of the dealer's.

    sealing.seal_backlog()
    monkeypatch.setattr(reading, "PAGE", 2)
    trials = reading.read_latest(10).survey.trials
    assert {(each.pattern, each.hand, each.who) for each in trials if each.happened} == {
        (Pattern.VOIDS, void, first.id),
        (Pattern.UNDOS, undone, second.id),
        (Pattern.RECOUNTS, after_recount, third.id),
    }
    assert {each.who for each in trials} == {first.id, second.id, third.id, fourth.id}
    assert {each.hand for each in reading.read_latest(2).survey.trials} == {undone, after_recount}


def test_a_merged_account_counts_as_one_player_and_an_altered_hand_stops_nothing(unchecked_floor):
    table = unchecked_floor.electronic(2, "caribbean", stack=900, paused=True)
    play_hands(table.id, 3, random.Random(1))
    kept, duplicate = unchecked_floor.player().id, table.kiosks[1].id
    Player.objects.filter(pk=duplicate).update(merged_into=kept, closed_at=timezone.now())
    with triggers_off():
        altered = Entry.objects.filter(kind="hand.closed").latest("pk")
        sql("UPDATE audit_entry SET body = %s WHERE id = %s", b"{", altered.pk)
    read = reading.read_latest(10)
    assert (read.hands, read.unreadable) == (3, 1)
    assert {call.player for call in read.survey.calls} == {kept, table.kiosks[2].id}


def test_the_review_runs_once_a_day_after_the_check_and_a_failure_is_an_alarm(
    floor, wait, monkeypatch
):
    def runs():
        daily.review_if_due()
        return Entry.objects.filter(kind="review.ran").count()

    assert runs() == 0
    nightly.verify_if_due()
    with monkeypatch.context() as patch:
        patch.setattr(reading, "read_latest", lambda most: 1 / 0)
        assert (runs(), runs()) == (1, 1)
    assert daily.last_run().failed
    assert Alarm.objects.filter(name="review").exists()
    wait(timedelta(days=1).total_seconds())
    nightly.verify_if_due()
    assert (runs(), runs()) == (2, 2)
    assert not Alarm.objects.filter(name="review").exists()


def test_an_item_is_decided_once_with_a_reason_and_its_case_tells_of_no_card(floor):
    table = floor.electronic(2)
    hands = [table.play_hand("fold")["last_hand"] for _ in range(3)]
    one, other = table.kiosks.values()
    pair = listed(Pattern.STRONG_FOLDED, hands[:2], player=one.id, other=other.id)
    dealer = floor.hire("dealer")
    undos = listed(Pattern.UNDOS, hands, dealer=dealer.id)
    auditor, console = floor.auditor, Console(floor.auditor)

    def found(query):
        return [item["id"] for item in auditor.get(f"review/?{query}")["results"]]

    with pytest.raises(Refusal, match="hands that you dealt"):
        items.dismiss(Actor(Role.AUDITOR, staff=dealer.id), undos, "It was nothing.")
    with pytest.raises(Refusal, match="This is for: auditor"):
        items.dismiss(Actor(Role.SUPERVISOR, staff=floor.supervisor.id), undos, "It was nothing.")
    assert auditor.refused(f"review/{undos}/dismiss/", reason=" ") == "invalid_request"
    assert auditor.refused(f"review/{pair}/case/", reason="?", hand=hands[2]) == "invalid_request"
    assert auditor.refused("review/99/dismiss/", reason="Gone.") == "not_found"
    assert found("status=waiting") == [pair, undos]

    said = console.send(f"review/{undos}/dismiss/", reason="<b>Sam</b> is new.")
    assert "The item is dismissed." in said
    assert "<b>Sam</b> is new." in said
    assert "a strong hand was folded" in console.read(f"review/{pair}/case/")
    said = console.send(f"review/{pair}/case/", reason="Ask surveillance.", hand=hands[1])
    assert "is open." in said
    assert "Case opened" in console.read("review/")
    decided = auditor.get(f"review/{pair}/")
    for route in ("dismiss", "case"):
        assert auditor.refused(f"review/{pair}/{route}/", reason="Again.") == "already_decided"
    for query, numbers in {
        "status=waiting": [],
        "status=dismissed": [undos],
        "status=case_opened": [pair],
        f"player={other.id}": [pair],
        f"dealer={dealer.id}": [undos],
        "pattern=undos": [undos],
    }.items():
        assert found(query) == numbers, query

    case = floor.supervisor.get(f"disputes/{decided['decision']['case']}/")
    assert (case["hand"], case["player"]) == (hands[1], None)
    assert case["events"][0]["text"] == f"From item {pair} of the review list. Ask surveillance."
    assert one.get("disputes/")["results"] == other.get("disputes/")["results"] == []
    logged = Entry.objects.filter(kind__in=["review.dismissed", "review.case_opened"])
    assert [entry.content["actor"]["staff"] for entry in logged] == [auditor.id] * 2
    assert not any(b"Sam" in bytes(entry.body) for entry in logged)


def test_every_pattern_has_words_that_accuse_nobody(floor):
    hand = floor.electronic(2).play_hand("fold")["last_hand"]
    who = {
        "player": floor.player().id,
        "other": floor.player().id,
        "dealer": floor.hire("dealer").id,
    }
    console = Console(floor.auditor)
    sealing.seal_backlog()
    for pattern in Pattern:
        page = console.read(f"review/{listed(pattern, [hand], **who)}/")
        assert wording.WORDINGS[pattern].title in page
        assert "No-limit hold'em" in page  # The row of its hand.
        assert "at most 1 in 3,300,000,000." in page
        assert "at most once in 1,200 years" in page
        assert not re.search("cheat|collu|fraud|suspect|suspici|dump|guilt", page.lower())


def test_verify_names_an_item_or_a_decision_that_is_changed_removed_or_made_up(unchecked_floor):
    floor = unchecked_floor
    hand = floor.electronic(2).play_hand("fold")["last_hand"]
    number, spare = (listed(Pattern.VOIDS, [hand], dealer=10**6) for _ in range(2))
    floor.auditor.post(f"review/{number}/dismiss/", reason="A faulty shoe.")
    with pytest.raises(DatabaseError):
        ReviewDecision.objects.update(reason="Another.")
    assert verify().faults == []

    with triggers_off():
        ReviewItem.objects.filter(pk=number).update(dealer=8)
        ReviewDecision.objects.update(item=spare)
    faults = {fault.where: fault.what for fault in verify().faults}
    assert len(faults) == 3
    assert faults[f"review item {number}"].startswith("It is not as")
    assert faults[f"the decision on review item {number}"].startswith("It is missing")
    assert faults[f"the decision on review item {spare}"] == "It is not in the log."
