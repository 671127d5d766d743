"""What the pay list tells a dealer to move is what the books then post."""

from collections import Counter

import pytest

from audit.log import entries
from audit.log.kinds import EntryKind
from tables.gameplay.hand_log import nets
from tables.presenters.pay_list import Extras, pay_list
from tables.rules import engine
from tables.rules.games import GAMES
from tables.rules.moves import Move, Verb
from tests.support.floor import stakes_of
from tests.support.hands import random_hand
from tests.support.live_hands import LiveHand


def endings(code, seed):
    """A random hand at its end, and voided at its middle and at its end."""
    hands = [hand for _, _, hand, _ in random_hand(code, seed)]
    for hand in (hands[len(hands) // 2], hands[-1]) if hands else ():
        yield engine.apply(hand, Move(Verb.VOID))[0]
    yield from hands[-1:]


def test_the_list_of_every_random_hand_moves_each_seats_net_and_empties_the_middle():
    outcomes, kinds = set(), set()
    for code in GAMES:
        for seed in range(10):
            for hand in endings(code, seed):
                listed = pay_list(1, hand, hand.result, Extras({}, (), {}))
                moved = {pay.seat: pay.total - pay.staked for pay in listed.seats}
                assert moved == nets(hand, hand.result), (code, seed)
                left = hand.terms.carried - sum(moved.values()) - hand.result.bank
                assert left == listed.rake + listed.carry, (code, seed)
                outcomes.add(listed.outcome)
                kinds.update(part.kind for pay in listed.seats for part in pay.parts)
                for pay in listed.seats:
                    matches = [part for part in pay.parts if part.kind == "match"]
                    assert not matches or (code == "guts" and matches[0].amount < 0), (code, seed)
    assert outcomes >= {"pot", "bank", "points", "void", "nobody_opened"}
    assert kinds >= {"pot", "returned", "wager", "points", "match"}


def posted(number):
    """The sum of a hand's postings to each account, with the seats' by their numbers."""
    started = entries.first_of_hand(number, EntryKind.HAND_STARTED)
    seats = {seat["account"]: seat["seat"] for seat in started.data["seats"]}
    sums = Counter()
    for entry in entries.of_hand(number, EntryKind.POSTING):
        if entry.data["kind"] != "borrowing":
            for account, amount in entry.data["legs"].items():
                sums[seats.get(account, account.split(":")[0])] += amount
    return sums


def check_against_the_books(listed, carried_in=0):
    sums = posted(listed["hand"])
    for pay in listed["seats"]:
        assert pay["total"] == sum(part["amount"] for part in pay["parts"])
        assert pay["total"] - pay["staked"] == sums[pay["seat"]]
    assert listed["rake"] + listed["time"] == sums["rake"]
    assert listed["carry"] - carried_in == sums["carry"]
    assert sum(pay["held_prize"] for pay in listed["seats"]) == sums["payout"]


@pytest.mark.slow
@pytest.mark.parametrize("code", ["NT", "jackpot", "guts", "chinese", "caribbean", "three-card"])
def test_what_is_pushed_returned_and_taken_equals_the_postings(floor, code):
    game = GAMES[code]
    setup = stakes_of(game)
    if game.has_option("rake_basis_points"):
        setup["house"]["rake_basis_points"] = 1000
    if not game.bank:
        setup["time_charge"] = 3
    elif game.bank.progressive:
        setup["jackpot"] = floor.jackpot()
    table = floor.live(3, code, stack=25, min_buy_in=0, **setup)
    hand = LiveHand(table, code)
    for is_voided in (False, True, False):
        before = table.view()
        for seat in before["seats"]:
            if seat["stack"] < 10 and not game.banked:
                table.dealer.post(table / f"seats/{seat['seat']}/add-on", amount=20, paid_in="cash")
        view = hand.at_random(hand.deal(), hand.chance.randint(1, 6) if is_voided else 1000)
        if is_voided:
            view = floor.supervisor.post(table / "void", hand=view["hand"]["number"], reason="No.")
        else:
            assert table.act("pay")["pay_list"] is None
        assert view["pay_list"]["posted"] == is_voided
        check_against_the_books(view["pay_list"], before["carried"])


def orders(view):
    return {pay["seat"]: (pay["order"], pay["total"]) for pay in view["pay_list"]["seats"]}


def test_an_uncalled_bet_is_returned_apart_from_the_pot(floor):
    table = floor.live()
    table.dealer.post(table / "hands", button=3)
    table.act("deal_unseen")
    table.act("raise", amount=50)
    table.act("fold")
    winner = table.act("fold")["pay_list"]["seats"][2]
    assert (winner["order"], winner["total"], winner["uncalled"]) == ("push", 5, 48)


def test_a_prize_is_in_the_total_unless_it_is_held(floor):
    table = floor.live(2, "caribbean", jackpot=floor.jackpot(approval_above=100))
    view = table.caribbean("KsKh7h7dAc", {1: "2h4h6h8hTh", 2: "9s9h9d9c3s"}, pay=False)
    assert orders(view) == {1: ("pay", 10 + 100 + 50 - 3), 2: ("pay", 10 + 400 - 3)}
    assert [pay["held_prize"] for pay in view["pay_list"]["seats"]] == [0, 300]
    paid = table.act("pay")
    check_against_the_books(view["pay_list"])
    assert [hit["held"] for hit in paid["side_bet"]["hits"]] == [False, True]
    prize = {"hand": paid["last_hand"], "amount": 300, "approved": False}
    assert [seat["unpaid_prizes"] for seat in paid["seats"]] == [[], [prize]]
    assert table.view(floor.player())["seats"][1]["unpaid_prizes"] == []

    table.dealer.post(table / "seats/2/leave")
    stayed, newcomer = table.dealer.post(table / "seats", amount=50, paid_in="cash")["seats"]
    assert (stayed["dealt_in"], newcomer["dealt_in"], newcomer["unpaid_prizes"]) == (
        True,
        False,
        [],
    )
    assert newcomer["sitting"] != paid["seats"][1]["sitting"]


def test_a_prize_that_only_the_shoe_saw_is_in_no_list_and_is_marked_once_it_is_posted(floor):
    table = floor.live(1, "caribbean", jackpot=floor.jackpot())
    shoe = floor.device(kind="shoe", table=table.id)
    table.dealer.post(table / "hands", antes=[{"seat": 1, "amount": 10, "side_bet": True}])
    shoe.post(table / "actions", turn=table.turn["id"], action="deal", seat=1, cards="2h4h6h8hTh")
    table.act("deal_bank", cards="Qs")
    table.act("deal_unseen")
    table.act("call")
    assert orders(table.act("show_bank", cards="Qs9d7c4s2d")) == {1: ("pay", 10 - 3)}
    (hit,) = table.act("pay")["side_bet"]["hits"]
    assert (hit["amount"], hit["held"], hit["shown"]) == (50, False, False)


def test_a_time_charge_is_listed_only_as_far_as_the_stack_goes(floor):
    table = floor.live(2, stack=50, time_charge=5)
    table.all_in_for_a_flush(50)
    view = table.view()
    assert (orders(view), view["pay_list"]["time"]) == ({1: ("none", 0), 2: ("push", 95)}, 5)


def test_when_nobody_opens_the_pot_stays_and_a_misdeal_leaves_it_there(floor):
    table = floor.live(2, "jackpot", stakes={"ante": 5})
    table.dealer.post(table / "hands", button=2)
    table.act("deal_unseen")
    table.act("check")
    listed = table.act("check")["pay_list"]
    assert (listed["heading"], listed["carry"]) == ("Nobody opened: leave the pot", 10)
    table.act("pay")

    number = table.dealer.post(table / "hands")["hand"]["number"]
    table.act("deal_unseen")
    view = table.dealer.post(table / "reports", hand=number, kind="count", seat=1, count=7)
    antes = {1: ("return", 5), 2: ("return", 5)}
    assert (orders(view), view["pay_list"]["carry"]) == (antes, 10)
    assert table.act("pay")["pay_list"] is None
    check_against_the_books(view["pay_list"], carried_in=10)


def test_after_false_openers_the_forfeited_bet_is_not_given_back(floor):
    table = floor.live(2, "jackpot", stakes={"ante": 5})
    table.dealer.post(table / "hands", button=2)
    table.act("deal_unseen")
    table.act("bet", amount=20)
    table.act("fold")
    view = table.act("prove", seat=1, cards="2s2h")
    listed = view["pay_list"]
    assert (listed["heading"], listed["carry"]) == ("False openers: leave the pot", 30)
    assert listed["advice"][0].startswith("Seat 1 cannot show openers.")
    assert orders(view) == {1: ("none", 0), 2: ("none", 0)}
    table.act("pay")
    check_against_the_books(listed)


def test_when_all_pass_the_blind_goes_back(floor):
    table = floor.live(3, "draw", house={"jack_when_all_pass": True})
    table.dealer.post(table / "hands", button=3)
    table.act("deal_unseen")
    table.act("fold")
    view = table.act("fold")
    assert view["pay_list"]["heading"] == "All passed: give back the blinds"
    assert view["pay_list"]["advice"] == ["The next deal is a jack pot."]
    assert orders(view) == {1: ("return", 1), 2: ("none", 0), 3: ("none", 0)}


def test_a_newcomer_is_not_given_the_last_occupants_chips_after_a_void(floor):
    table = floor.live()
    number = table.dealer.post(table / "hands", button=3)["hand"]["number"]
    floor.supervisor.post(table / "void", hand=number, reason="A fouled pack.")
    table.dealer.post(table / "seats/2/leave")
    view = table.dealer.post(table / "seats", seat=2, amount=200, paid_in="cash")
    assert orders(view) == {1: ("return", 1), 3: ("none", 0)}


def test_an_electronic_table_has_no_pay_list(floor):
    table = floor.electronic(2, pause_seconds=0)
    assert table.play_hand("fold")["pay_list"] is None
