import pytest

from tables.pit.smallest_chip import propose
from tests.support.floor import JACKPOT

DOLLARS = {"small_blind": 100, "big_blind": 200}
CHIP = {"chip": 100}


@pytest.mark.parametrize(
    ("stakes", "house", "others", "chip"),
    [
        (DOLLARS, {}, [], 100),
        ({"small_blind": 500, "big_blind": 1000}, {}, [], 500),
        ({"small_blind": 500, "big_blind": 1000}, {"rake_cap": 400}, [], 100),
        ({"small_blind": 500, "big_blind": 1000}, {}, [700, None], 100),
        ({"small_blind": 1, "big_blind": 2}, {}, [], 1),
        ({}, {"point": 2500}, [], 2500),
    ],
)
def test_the_proposed_chip_makes_up_every_stake(stakes, house, others, chip):
    assert propose([{"stakes": stakes, "house": house}], others) == chip


def test_rake_and_shares_are_whole_chips(floor):
    table = floor.live(3, stakes=DOLLARS, stack=20_000, house=CHIP | {"rake_basis_points": 500})
    table.dealer.post(table / "hands", button=3)
    table.act("deal_unseen")
    odd = table.try_to("raise", amount=1050).body
    assert (odd["code"], odd["amounts"]["chip"]) == ("amount_out_of_range", 100)
    table.act("raise", amount=1000)
    table.act("call")
    table.act("call")
    for cards in ("AsKsQs", "Js", "9d"):
        table.act("deal_board", cards=cards)
        for _ in range(3):
            table.act("check")
    for seat, cards in {1: "Th2c", 2: "Td3c", 3: "2d3d"}.items():
        table.act("show", seat=seat, cards=cards)
    table.act("pay")
    assert (table.stacks, floor.books["rake"]) == ({1: 20_500, 2: 20_400, 3: 19_000}, 100)


def test_chips_are_bought_whole(floor):
    table = floor.live(1, stakes=DOLLARS, stack=20_000, house=CHIP)
    reply = table.dealer.send("post", table / "seats", {"amount": 20_050, "paid_in": "cash"})
    assert reply.body["detail"].startswith("A buy-in must be a multiple of the smallest chip")
    code = table.dealer.refused(table / "seats/1/add-on", amount=150, paid_in="cash")
    assert code == "amount_out_of_range"


@pytest.mark.parametrize(
    "setup",
    [
        {"stakes": {"small_blind": 50, "big_blind": 100}},
        {"time_charge": 650, "time_charge_minutes": 30},
        {"min_buy_in": 4050},
        {"house": CHIP | {"bomb_ante": 250}},
        {"game": "chinese", "stakes": {}, "house": CHIP | {"point": 150}},
    ],
    ids=lambda setup: next(iter(setup)),
)
def test_a_set_up_that_the_chip_cannot_pay_is_refused(floor, setup):
    body = {"name": "A table", "kind": "live", "game": "NT", "stakes": DOLLARS, "house": CHIP}
    reply = floor.supervisor.send("post", "tables/", body | setup)
    assert (reply.status, "smallest chip" in reply.body["detail"]) == (422, True)


def test_an_ante_and_a_jackpot_prize_are_whole_chips(floor):
    setup = JACKPOT | {"stake": 5, "seed": 1033, "approval_above": 10**6}
    jackpot = floor.jackpot(**setup)
    table = floor.live(1, "caribbean", house={"chip": 5}, jackpot=jackpot)
    odd = [{"seat": 1, "amount": 12}]
    assert table.dealer.refused(table / "hands", antes=odd) == "amount_out_of_range"
    table.caribbean("2c3d5h7s9c", {1: "5d6d7d8d9d"})
    assert table.stacks == {1: 200 + 10 - 5 + 100}


def test_the_proposed_chip_makes_up_a_side_bets_limits():
    stakes = {"min_ante": 500, "max_ante": 10_000}
    assert propose([{"stakes": stakes, "house": {"min_pair_plus": 100}}]) == 100
