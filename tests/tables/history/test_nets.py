"""A seat's net is all that it won or lost, wherever it is shown."""

import csv
import io
import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from audit.actors import SYSTEM
from audit.log import sealing
from audit.log.ledger import outcome_of
from audit.models import HandSeat
from payouts import jackpots
from tests.support.console import Console
from tests.support.floor import PIN

BANK = "2c4d7h9cQd"  # It does not qualify, so a call wins the ante.


@pytest.fixture
def pit(floor):
    """Live Caribbean Poker with a side bet of 3: a player in seat 1, and a guest in seat 2."""
    jackpot = floor.jackpot()
    table = floor.table("caribbean", "live", jackpot=jackpot)
    table.jackpot, table.player = jackpot, floor.player()
    table.dealer.post(table / "seats", seat=1, amount=300, card=table.player.card, pin=PIN)
    table.dealer.post(table / "seats", seat=2, amount=300, paid_in="cash")
    return table


def parts_of(seat):
    return {name: value for name, value in seat["parts"].items() if value}


def shown_everywhere(floor, player, hand):
    """The net and the parts of seat 1, which every view of the hand must agree on."""
    sealing.seal_backlog()
    auditor = floor.auditor
    opened = auditor.get(f"ledger/{hand}/")
    history = player.get(f"players/{player.id}/hands/")["results"]
    seats = [
        next(each for each in history if each["hand"] == hand),
        auditor.get(f"ledger/?hand={hand}")["results"][0]["seats"][0],
        opened["seats"][0],
        exported(floor, hand)["seats"][0],
    ]
    for view in (opened["view"], player.get(f"hands/{hand}/")):
        seats += [seat for seat in view["result"]["seats"] if seat["seat"] == 1]
    net, parts = seats[0]["net"], parts_of(seats[0])
    assert [(seat["net"], parts_of(seat)) for seat in seats] == [(net, parts)] * 6

    sheet = auditor.get(f"ledger/export/?hand={hand}").removeprefix("\ufeff")
    row = next(csv.DictReader(io.StringIO(sheet)))
    for name, amount in (parts | {"net": net}).items():
        assert row[name] == ("yes" if amount is True else f"{amount / 100:.2f}")
    for outcome in ("won", "lost", "even"):
        found = auditor.get(f"ledger/?hand={hand}&seat=1&outcome={outcome}")["results"]
        assert bool(found) == (outcome == outcome_of(net))
    return net, parts


def exported(floor, hand):
    return json.loads(floor.auditor.get(f"ledger/export/?hand={hand}&form=jsonl"))


def correct(floor, table, hand, gains):
    seats = [{"seat": seat, "net": net} for seat, net in gains.items()]
    floor.supervisor.post(
        table / "corrections", hand=hand, reason="Mispaid.", chips_moved=True, seats=seats
    )


def award(floor, hand, **terms):
    case = floor.cashier.post("disputes/", hand=hand, statement="Mispaid.")["id"]
    decided = floor.auditor.post(f"disputes/{case}/decision/", upheld=True, reason="Yes.", **terms)
    decision = decided["events"][-1]["id"]
    floor.supervisor.post(f"disputes/{case}/review/", decision=decision, approved=True)


def test_a_surrender_loses_the_side_bet_too_and_the_stored_row_keeps_the_play(floor, pit):
    pit.dealer.post(pit / "hands", antes=[{"seat": 1, "amount": 10, "side_bet": True}])
    pit.act("deal_unseen")
    pit.act("deal_bank", cards=BANK)
    pit.act("surrender")
    hand = pit.act("pay")["last_hand"]
    assert shown_everywhere(floor, pit.player, hand) == (-13, {"play": -10, "side_bet": -3})
    assert pit.stacks[1] == 300 - 13
    assert HandSeat.objects.get().net == -10
    for page in ("ledger/", f"ledger/{hand}/"):
        assert "-$0.13 Play -$0.10 Side bet -$0.03" in Console(floor.auditor).read(page)


def test_a_prize_turns_a_lost_hand_into_a_won_one(floor, pit):
    hand = pit.caribbean("AcAdAh9c9d", {1: "3h5h8hJhKh", 2: "2s2h5s8sJs"})["last_hand"]
    parts = {"play": -30, "side_bet": -3, "prize": 50}
    assert shown_everywhere(floor, pit.player, hand) == (17, parts)
    assert "2 · Guest" in Console(floor.auditor).read("ledger/?outcome=lost")


def test_a_held_prize_counts_once_and_says_whether_it_is_paid(floor, pit):
    hand = pit.caribbean(BANK, {1: "AsKsQsJsTs"})["last_hand"]
    parts = {"play": 10, "side_bet": -3, "prize": 1002}
    assert shown_everywhere(floor, pit.player, hand) == (1009, parts | {"prize_held": True})
    assert "Jackpot prize, not yet paid +$10.02" in Console(floor.auditor).read(f"ledger/{hand}/")
    floor.supervisor.post(f"payouts/{floor.supervisor.get('payouts/')['results'][0]['id']}/sign/")
    assert shown_everywhere(floor, pit.player, hand) == (1009, parts)


def test_corrections_and_awards_change_the_net_and_its_outcome(floor, pit):
    hand = pit.caribbean(BANK, {1: "2s2h5s8hJs", 2: "3s3h6s8dTs"})["last_hand"]
    parts = {"play": 10, "side_bet": -3, "corrections": -7}
    correct(floor, pit, hand, {1: -7})
    assert shown_everywhere(floor, pit.player, hand) == (0, parts)
    (correction,) = floor.auditor.get(f"ledger/{hand}/")["amendments"]
    award(floor, hand, amount=20, payee=2, funder=1, earlier_corrections=[correction["number"]])
    assert shown_everywhere(floor, pit.player, hand) == (-20, parts | {"awards": -20})


def test_a_time_charge_is_part_of_the_net(floor):
    table = floor.electronic(2, time_charge=5)
    floor.supervisor.post(table / "pause")
    hand = table.play_hand("fold")["last_hand"]
    net, parts = shown_everywhere(floor, table.kiosks[1], hand)
    assert (net, parts["time_charge"]) == (table.stacks[1] - 200, -5)


def test_another_seats_award_is_kept_from_players_and_dealers(floor, pit):
    hand = pit.caribbean(BANK, {1: "2s2h5s8hJs", 2: "3s3h6s8dTs"})["last_hand"]
    award(floor, hand, amount=20, payee=2)
    for viewer, net in ((pit.player, 7), (pit.dealer, 7), (floor.supervisor, 27)):
        seats = viewer.get(f"hands/{hand}/")["result"]["seats"]
        assert {seat["seat"]: seat["net"] for seat in seats} == {1: 7, 2: net}


def test_a_hand_that_was_rated_without_a_pin_opens_from_the_players_list(floor):
    table, player = floor.table("caribbean", "live", jackpot=floor.jackpot()), floor.player()
    table.dealer.post(table / "seats", seat=1, amount=300, card=player.card, paid_in="cash")
    hand = table.caribbean(BANK, {1: "2s2h5s8hJs"})["last_hand"]
    assert shown_everywhere(floor, player, hand) == (7, {"play": 10, "side_bet": -3})


def test_a_page_takes_as_many_queries_for_many_hands_as_for_one(floor, pit):
    console = Console(floor.auditor)

    def queries_after(hands):
        for _ in range(hands):
            award(floor, pit.caribbean(BANK, {1: "3h5h8hJhKh"})["last_hand"], amount=1, payee=1)
        sealing.seal_backlog()
        with CaptureQueriesContext(connection) as queries:
            floor.auditor.get("ledger/?outcome=won")
            floor.auditor.get("ledger/export/")
            floor.auditor.get(f"players/{pit.player.id}/hands/")
            console.read("ledger/")
        return len(queries)

    assert queries_after(1) == queries_after(4)


def replayed(floor, hand, **corrections):
    seat = floor.auditor.post(f"ledger/{hand}/replay/", **corrections)["seats"][0]
    return seat["paid"], seat["due"], seat["difference"]


def test_a_replay_pays_a_fixed_prize_as_it_was_then_less_what_the_seat_has_had(floor, pit):
    hand = pit.caribbean(BANK, {1: "3h5h8hJhKd"})["last_hand"]
    jackpots.change_jackpot(SYSTEM, pit.jackpot, flush=70)
    assert replayed(floor, hand) == (7, 7, 0)
    assert replayed(floor, hand, swap="Kd Kh") == (7, 57, 50)
    correct(floor, pit, hand, {1: 20})
    assert replayed(floor, hand, swap="Kd Kh") == (27, 57, 30)


def test_a_replay_pays_the_meter_as_it_stood_then(floor, pit):
    hand = pit.caribbean(BANK, {1: "AsKsQsJsTd"})["last_hand"]
    hit = pit.caribbean(BANK, {1: "AsKsQsJsTs"})["last_hand"]
    assert replayed(floor, hand, swap="Td Ts") == (7, 1009, 1002)
    assert replayed(floor, hit) == (1011, 1011, 0)
    assert replayed(floor, hit, swap="Td Ts") == (1011, 7, -1004)


def test_a_replay_that_is_void_gives_back_the_side_bet(floor, pit):
    hand = pit.caribbean(BANK, {1: "2s2h5s8hJs"})["last_hand"]
    assert replayed(floor, hand, lines=["d void"]) == (7, 0, -7)
