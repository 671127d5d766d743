"""A second banked game needs nothing but its declaration."""

from pathlib import Path

import pytest

from audit.log import sealing
from tables.rules.bank import Bank, PayLine, Pays, SideBet
from tables.rules.cards import RANK
from tables.rules.game import Game
from tables.rules.games import GAMES
from tables.rules.ranking import Ranked, value_by_pairs
from tables.rules.replay import difference, replay
from tables.rules.steps.banked import CallOrSurrender, FaceTheBank, Wager
from tables.rules.steps.dealing import Deal
from tests.support.console import Console
from tests.support.floor import ANTES
from tests.support.hands import records

CLASSES = ("high_card", "pair", "flush", "straight", "three_of_a_kind", "straight_flush")


def rank_three(hand, who):
    cards = hand.holder(who).cards
    ranks = sorted((RANK[card] for card in cards), reverse=True)
    ranks = [3, 2, 1] if ranks == [14, 3, 2] else ranks
    pairs, *deciding = value_by_pairs(ranks)
    name = {0: "high_card", 1: "pair", 3: "three_of_a_kind"}[pairs]
    flush = len({card[1] for card in cards}) == 1
    if not pairs and ranks[0] - ranks[2] == 2:
        name = "straight_flush" if flush else "straight"
    elif flush:
        name = "flush"
    return Ranked((CLASSES.index(name), *deciding), cards, name, name.replace("_", " "))


def pays(option, **odds):
    lines = (
        PayLine(name.replace("_", " ").capitalize(), (name,), to_one)
        for name, to_one in odds.items()
    )
    return Pays(option, "What it pays.", tuple(lines))


PAIR_PLUS = {"pair": 1, "flush": 4, "straight": 6, "three_of_a_kind": 30, "straight_flush": 40}
BANK = Bank(
    call_antes=1,
    qualifier=(0, 12),
    ante_bonus=pays("pays", straight=1, three_of_a_kind=4, straight_flush=5),
    side_bets=(SideBet("pair_plus", pays("pair_plus_pays", **PAIR_PLUS)),),
)
THREE_CARD = Game(
    code="three-card",
    name="Three Card Poker",
    rules="Three cards each.",
    seats=range(1, 8),
    steps=(Wager(), Deal(down=3, bank="ddd"), CallOrSurrender(), FaceTheBank()),
    options=BANK.options,
    rank=rank_three,
    bank=BANK,
)


@pytest.fixture(autouse=True, scope="module")
def _with_the_game():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(GAMES, THREE_CARD.code, THREE_CARD)
        yield


def test_its_worked_hands_replay():
    worked = records(Path(__file__).with_name("three-card.toml"))
    assert [difference(record, replay(record)) for record in worked] == [None] * 3


def test_it_plays_live_by_a_pay_table_of_its_own(floor):
    proposed = floor.supervisor.post("pay-tables/", name="Rich", game="three-card", pays=[2, 4, 5])
    assert (proposed["game"], proposed["hands"][0]) == ("three-card", "Straight")
    floor.hire("supervisor").post(f"pay-tables/{proposed['id']}/approve/")
    table = floor.live(1, "three-card", stack=20, stakes=ANTES, pay_table=proposed["id"])
    table.dealer.post(table / "hands", antes=[{"seat": 1, "amount": 10}])
    table.act("deal_unseen")
    table.act("call", amount=10)
    table.act("show_bank", cards="Jh9s4c")
    table.act("show", seat=1, cards="4d5d6h")
    hand = table.act("pay")["last_hand"]
    assert table.stacks == {1: 20 + 10 + 2 * 10}
    sealing.seal_backlog()
    console = Console(floor.auditor)
    assert "three of a kind 4:1" in console.read(f"ledger/{hand}/")
    assert "no exact odds" in console.read(f"payouts/paytable/{proposed['id']}/odds/")
    assert floor.auditor.get("figures/?report=game")["totals"]["win"] == -30


def test_it_plays_at_kiosks_for_two_antes_by_its_declared_odds(floor):
    table = floor.electronic(1, "three-card", stack=20, stakes=ANTES)
    assert table.view()["pay_table"] is None
    table.act("ante", amount=10)
    assert table.act("call")["hand"]["status"] == "settled"


def test_a_pay_table_and_a_jackpot_belong_to_a_game(floor):
    (caribbean,) = floor.supervisor.get("pay-tables/")["results"]
    jackpot = floor.jackpot()
    setup = {"name": "T", "kind": "live", "game": "three-card", "stakes": ANTES}
    refused = floor.supervisor.refused
    assert refused("tables/", **setup, pay_table=caribbean["id"]) == "invalid_setup"
    assert refused("tables/", **setup, jackpot=jackpot) == "invalid_setup"
    assert refused("pay-tables/", name="A", game="three-card", pays=[1] * 9) == "invalid_request"
    assert refused("pay-tables/", name="A", game="NT", pays=[1]) == "invalid_request"
    assert refused("pay-tables/", name="Standard", game="three-card", pays=[1] * 3) == "name_taken"
