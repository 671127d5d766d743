"""Who had a part in a hand, and finding the hands that the floor ruled on or corrected."""

from datetime import timedelta

import pytest
from django.utils import timezone

from audit.log import hand_staff, sealing


def found(floor, query):
    sealing.seal_backlog()
    return [row["hand"] for row in floor.auditor.get(f"ledger/?{query}")["results"]]


def deal(table):
    return table.dealer.post(table / "hands")["hand"]["number"]


def relieve(table, *, signing_off=False):
    relief = table.floor.hire("dealer")
    if signing_off:
        table.dealer.post(table / "sign-off")
        relief.post(table / "sign-on")
    else:
        table.floor.supervisor.post(table / "sign-on", dealer=relief.id)
    table.dealer = relief
    return relief


def misdeal(table):
    hand = deal(table)
    table.dealer.post(table / "reports", hand=hand, kind="misdealt")
    return hand


def overruled(table, *, with_an_undo=False):
    """A misdeal that a supervisor overrules, after which the hand is folded round."""
    hand = misdeal(table)
    table.floor.supervisor.post(table / "overrule", hand=hand, reason="The deal was good.")
    table.act("deal_unseen")
    if with_an_undo:
        table.act("call")
        table.dealer.post(table / "undo", turn=table.turn["id"])
    table.play_hand("fold", "pay")
    return hand


@pytest.mark.parametrize("signing_off", [False, True])
def test_a_hand_is_found_under_every_dealer_who_had_a_part_in_it(floor, signing_off):
    table = floor.live(2)
    first = table.dealer
    shared = misdeal(table)
    second = relieve(table, signing_off=signing_off)
    table.act("pay")
    third = relieve(table, signing_off=signing_off)
    own = misdeal(table)
    table.act("pay")

    by_dealer = [found(floor, f"dealer={each.id}") for each in (first, second, third)]
    assert by_dealer == [[shared], [shared], [own]]
    staff = hand_staff.of_hands([shared])[shared]
    assert (staff.dealt_by, staff.closed_by) == (first.id, second.id)
    assert [each[:3] for each in staff.irregularities] == [("misdealt", first.id, first.id)]
    now = timezone.now()
    assert shared in hand_staff.handed_over(now - timedelta(hours=1), now + timedelta(hours=1))


def test_floor_rulings_and_corrections_are_searched_for_and_an_overrule_is_no_undo(floor):
    table = floor.live(2)
    plain = overruled(table)
    both = overruled(table, with_an_undo=True)
    killed = deal(table)
    table.act("deal_unseen")
    floor.supervisor.post(table / "kill", hand=killed, seats=[1], reason="It touched the muck.")
    table.act("pay")
    void = deal(table)
    floor.supervisor.post(table / "void", hand=void, reason="A fouled pack.")
    floor.supervisor.post(
        table / "corrections", hand=both, reason="A card was misread.", chips_moved=False
    )

    for query, hands in {
        "irregularity=undo": [both],
        "irregularity=overrule": [plain, both],
        "floor=any": [plain, both, killed, void],
        "floor=killed": [killed],
        "floor=voided": [void],
        "floor=called": [],
        "corrected=true": [both],
        "corrected=false": [plain, killed, void],
    }.items():
        assert found(floor, query) == hands, query
    staff = hand_staff.of_hands([plain, killed, void])
    dealer, supervisor = table.dealer.id, floor.supervisor.id
    assert [each[:3] for hand in (plain, killed, void) for each in staff[hand].irregularities] == [
        ("misdealt", dealer, dealer),
        ("overrule", supervisor, dealer),
        ("kill", supervisor, dealer),
        ("void", supervisor, dealer),
    ]
