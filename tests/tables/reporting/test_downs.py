"""The reports of dealers' downs."""

from datetime import timedelta

from django.utils import timezone

from audit import days
from audit.log import sealing
from payouts.models import Posting, PostingKind
from tables import reporting


def sheet(name, first, last=None):
    sealing.seal_backlog()
    return reporting.report(name, first, last or first)


def start_of_next_day(wait):
    day = timezone.localdate() + timedelta(days=2)
    wait((days.start_of(day) - timezone.now()).total_seconds())
    return day


def test_each_down_has_its_time_hands_and_tips_less_those_undone(floor, wait):
    day = start_of_next_day(wait)
    table, relief = floor.live(2, name="One"), floor.hire("dealer")
    first = table.dealer
    for dealer, minutes, hands, tip in ((first, 20, 2, 5), (relief, 10, 1, 7), (first, 10, 0, 3)):
        floor.hire("supervisor").post(table / "sign-on", dealer=dealer.id)
        table.dealer = floor.sign_in(dealer.username, dealer.password)
        for _ in range(hands):
            table.dealer.post(table / "hands")
            table.play_hand("pay", "deal_unseen", "fold")
        table.dealer.post(table / "seats/1/tip", amount=tip)
        wait(60 * minutes)
    last_tip = Posting.objects.filter(kind=PostingKind.TIP).latest("pk")
    table.dealer.post(table / "undo/tip", posting=last_tip.pk)

    downs = [(r["key"], r["minutes"], r["hands"], r["tips"]) for r in sheet("downs", day).rows]
    assert sorted(downs) == [(first.id, 10, 0, 0), (first.id, 20, 2, 5), (relief.id, 10, 1, 7)]
    summary = sheet("dealers_work", day)
    own = next(row for row in summary.rows if row["key"] == first.id)
    assert [own[name] for name in ("downs", "minutes", "hands_per_hour", "tips")] == [2, 30, 4, 5]
    assert (summary.totals["minutes"], summary.totals["tips"]) == (40, 12)


def test_a_down_is_cut_at_the_end_of_the_day_and_ends_when_its_table_closes(floor, wait):
    day = start_of_next_day(wait)
    wait(-15 * 60)
    table = floor.live(0)
    wait(25 * 60)
    table.dealer.post(table / "close")
    wait(3600)
    minutes = [
        [row["minutes"] for row in sheet("downs", day + timedelta(days=offset)).rows]
        for offset in (-1, 0, 1)
    ]
    assert minutes == [[15], [10], []]
