"""The reports by dealer, when a dealer is relieved during a hand."""

from tests.support.floor import Floor
from tests.tables.reporting.test_wins import award
from tests.tables.tracking.support import sheet, start_of_a_day


def relieve(table):
    table.dealer = table.floor.hire("dealer")
    table.floor.supervisor.post(table / "sign-on", dealer=table.dealer.id)
    return table.dealer


def deal(table):
    antes = [{"seat": 1, "amount": 1000}]
    hand = table.dealer.post(table / "hands", antes=antes)["hand"]["number"]
    table.act("deal_unseen")
    table.act("deal_bank", cards="As????????")
    return hand


def by_dealer(name, *columns):
    return {row["key"]: [row[column] for column in columns] for row in sheet(name).rows}


def caribbean():
    return Floor().live(1, "caribbean", 9000, stakes={"min_ante": 10, "max_ante": 1000})


def test_a_hand_counts_for_who_dealt_it_and_an_undo_for_who_was_dealing(floor, wait):
    start_of_a_day(wait)
    wait(-60)  # The relief comes before the cut-off, and the hand is paid after it.
    table = caribbean()
    first, hand = table.dealer, deal(table)
    table.act("call")
    table.dealer.post(table / "undo", turn=table.turn["id"])
    wait(30)
    relief = relieve(table)
    wait(120)
    table.play_hand("pay", "surrender")
    award(floor, hand, 30)
    figures = by_dealer("dealer", "hands", "win", "actual", "theoretical")
    assert figures == {first.id: [1, 970, 1000, 52]}
    assert by_dealer("dealers_work", "hands") == {first.id: [1], relief.id: [0]}
    assert by_dealer("exceptions", "undos") == {first.id: [1]}


def test_a_void_counts_for_who_was_dealing_when_it_was_made(floor):
    table = caribbean()
    first, hand = table.dealer, deal(table)
    first.post(table / "reports", hand=hand, kind="misdealt")
    second = relieve(table)
    table.act("pay")
    assert by_dealer("exceptions", "void_deals") == {first.id: [1]}
    hand = deal(table)
    third = relieve(table)
    third.post(table / "reports", hand=hand, kind="misdealt")
    table.act("pay")
    assert by_dealer("exceptions", "void_deals") == {first.id: [1], third.id: [1]}
    misdeals = by_dealer("dealer", "misdeals")
    assert (misdeals[first.id], misdeals[third.id], second.id in misdeals) == ([1], [1], False)


def test_a_prize_that_is_refused_after_a_relief_goes_back_to_who_dealt_it(floor):
    table = floor.table("caribbean", "live", jackpot=floor.jackpot())
    first = table.dealer
    first.post(table / "seats", seat=1, amount=200, paid_in="cash")
    table.caribbean("2c4d7h9cQd", {1: "AsKsQsJsTs"})
    assert by_dealer("dealer", "win") == {first.id: [-10 + 1 - 1000]}
    relieve(table)
    (prize,) = floor.supervisor.get("payouts/")["results"]
    floor.supervisor.post(f"payouts/{prize['id']}/refuse/", reason="The cards were switched.")
    assert by_dealer("dealer", "win") == {first.id: [-10 + 1]}
