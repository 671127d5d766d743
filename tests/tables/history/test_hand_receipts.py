"""A receipt proves its holder's cards and the table's, and tells nothing of any other."""

import json
import random
import re
import shutil
import subprocess
from base64 import b64encode
from copy import deepcopy
from dataclasses import asdict
from types import SimpleNamespace

import pytest

from audit.actors import SYSTEM, Actor, Role
from audit.log import checkpoints, entries, sealing
from audit.log.proof.notes import Signer
from casino.cli import main
from tables.gameplay import moving, settling, starting
from tables.gameplay.advance import at_table
from tables.gameplay.hand_log import find_finished
from tables.history import shuffles
from tables.history.hand_receipts import receipt_for
from tables.history.receipt_check import BrokenReceipt
from tables.rules import croupier, engine
from tables.rules.cards import known
from tables.rules.dealing_order import Place
from tables.rules.games import GAMES
from tables.rules.moves import Move, Verb
from tests.support.console import Console
from tests.support.estate import seat_players
from tests.support.floor import stakes_of
from tests.support.forgery import sign
from tests.support.hands import random_move
from tests.support.receipts import add_randomness, checked, with_a_card_changed
from tests.support.service import ROOT
from tests.tables.rules.test_croupier import calling

ONE_OF_EACH_KIND = ("caribbean", "anaconda", "baseball", "chinese")
CARD = "[2-9TJQKA][cdhs]"


@pytest.fixture(autouse=True)
def seeded_secrets(monkeypatch):
    seeded = SimpleNamespace(token_bytes=random.Random(1).randbytes)
    monkeypatch.setattr("tables.gameplay.next_shuffle.secrets", seeded)


def play(code, players, decide):
    """One hand at a new table, each move chosen by ``decide(hand)``. Gives its number."""
    (table,) = seat_players(1, players, code, **stakes_of(GAMES[code]))
    with at_table(table, SYSTEM) as state:
        if state.game.banked:
            starting.deal_banked_game(state, dict.fromkeys(state.seats, 10), SYSTEM)
        else:
            starting.deal_pot_game(state, SYSTEM)
        in_play = state.in_play
        moving.run_croupier(state, in_play)
        while not in_play.hand.result:
            moving.make_move(state, in_play, decide(in_play.hand))
            moving.run_croupier(state, in_play)
        settling.settle(state, in_play, in_play.hand.result, SYSTEM)
    return in_play.number


def at_random(seed, folding=0.1):
    chance = random.Random(seed)
    return lambda hand: random_move(hand, chance, folding)


def drawing_five(hand):
    return calling(hand, engine.waiting(hand)[0])


def passing_and_then_one_folds(hand):
    """The first player lets the clock pass for him, and folds once all the passing is done."""
    who = engine.waiting(hand)[0]
    step = hand.current
    if step.label == "betting":
        passes = [event for event in hand.events if event.kind == "passed"]
        return Move(Verb.FOLD if (who, len(passes)) == (0, 3) else Verb.CHECK_OR_CALL, who)
    if who == 0:
        return Move(Verb.TIMEOUT, who)
    return Move(step.verb, who, cards=hand.players[who].down[: step.count])


def cards_in(receipt):
    """Every card that is named anywhere in a receipt, its log entries included."""
    text = json.dumps(receipt).replace("\\", "")
    runs = re.findall(rf'[" ]((?:{CARD}|\?\?)+)"', text)
    return set(re.findall(CARD, "".join(runs)))


def receipts_of(number):
    """Each player's receipt, checked against all that the engine says that the player saw."""
    sign()
    finished = find_finished(number)
    hand = engine.start(finished.terms)
    held = [set() for _ in hand.players]
    for move in finished.moves:
        engine.play(hand, move)
        for seen, player in zip(held, hand.players, strict=True):
            seen.update(player.cards)
    public = {card for event in hand.events for card in known(event.cards)}
    receipts = []
    for index, seat in enumerate(finished.started.data["seats"]):
        receipt = receipt_for(Actor(Role.PLAYER, player=seat["player"]), number).model_dump()
        proved = checked(receipt, checkpoints.public_keys())
        deals = [move for move in finished.moves if (move.verb, move.player) == (Verb.DEAL, index)]
        assert proved.cards["Dealt to you"] == [card for move in deals for card in move.cards]
        listed = {card for cards in proved.cards.values() for card in cards}
        assert listed | set(proved.unproved) == cards_in(receipt) == held[index] | public
        assert finished.closed.data["secret"] not in json.dumps(receipt)
        with pytest.raises(BrokenReceipt, match="is not what was committed to"):
            checked(with_a_card_changed(receipt, place=-1))
        receipts.append(receipt)
    return receipts


@pytest.mark.slow
@pytest.mark.parametrize(
    "code",
    [
        code if code in ONE_OF_EACH_KIND else pytest.param(code, marks=pytest.mark.slow)
        for code in GAMES
    ],
)
def test_in_every_game_a_receipt_proves_what_its_holder_saw_and_holds_no_other_card(floor, code):
    assert len(receipts_of(play(code, 3, at_random(code)))) == 3


@pytest.mark.slow
@pytest.mark.parametrize(("code", "players"), [("draw", 8), ("F2L3D", 6), ("F7S", 8)])
def test_cards_from_a_reshuffled_packet_are_proved_too(floor, code, players):
    receipts = receipts_of(play(code, players, drawing_five))
    assert any(place["packet"] for receipt in receipts for place in receipt["places"])


def test_passed_cards_are_proved_but_not_by_opening_a_folded_hand(floor):
    _, second, third = receipts_of(play("anaconda", 3, passing_and_then_one_folds))
    assert [each["salt"] for each in second["passes"]] == [None] * 3
    assert len(checked(second).cards["Passed to you"]) == 6

    passed = {card for each in third["passes"] for card in each["cards"]}
    first_dealt_to_the_folder = {p["card"] for p in third["places"] if p["depth"] % 3 == 0}
    assert first_dealt_to_the_folder <= passed
    assert checked(third).unproved

    third["passes"][0]["cards"].reverse()
    with pytest.raises(BrokenReceipt, match=r"cards passed in move \d+ are not those logged"):
        checked(third)


def test_a_hand_that_is_run_twice_proves_both_boards(floor):
    table = floor.electronic(2, house={"run_it_twice": True})
    floor.supervisor.post(table / "pause")
    table.act("raise", amount=200)
    table.act("call")
    hand = table.play_hand("agree")["hand"]
    for receipt in receipts_of(hand["number"]):
        assert checked(receipt).cards["The board"] == hand["board"] + hand["second_board"]


def test_a_void_hand_has_receipts(floor):
    table = floor.electronic(2)
    number = table.act("call")["hand"]["number"]
    floor.supervisor.post(table / "void", hand=number, reason="A test.")
    assert [len(receipt["places"]) for receipt in receipts_of(number)] == [2, 2]


@pytest.fixture
def table(floor):
    """One hand of hold'em has been shown down, after seats 1 and 2 added their randomness."""
    table = floor.electronic(3, paused=True)
    for seat in (1, 2):
        add_randomness(table, seat).ok()
    floor.supervisor.post(table / "open")
    floor.supervisor.post(table / "pause")
    table.act("fold")
    table.hand = table.play_hand("check", "call")["last_hand"]
    table.route = f"hands/{table.hand}/receipt/"
    return table


@pytest.fixture
def receipt(table):
    sign()
    return table.kiosks[1].get(table.route)


@pytest.mark.slow
def test_a_receipt_waits_for_a_checkpoint_and_is_only_for_the_person_dealt_in(table):
    floor, first = table.floor, table.kiosks[1]
    for step in (sealing.seal_backlog, checkpoints.sign):
        assert first.send("get", table.route).body["code"] == "receipt_not_ready"
        step()
    first.post(table / "seats/1/leave")
    table.sit(1)
    assert table.kiosks[1].send("get", table.route).status == 403
    assert first.send("get", f"{table.route}?seat=2").status == 403
    assert first.send("get", "hands/999999/receipt/").status == 404
    proved = checked(first.get(table.route))
    assert (proved.randomness, proved.contributors) == (["01" * 32], [1, 2])
    assert checked(table.kiosks[3].get(table.route)).randomness == []

    assert floor.auditor.send("get", table.route).body["code"] == "invalid_request"
    assert floor.auditor.send("get", f"{table.route}?seat=5").body["code"] == "not_in_hand"
    assert floor.auditor.get(f"{table.route}?seat=1") == first.get(table.route)
    (download,) = entries.latest("access", "record.hands_exported")
    assert download.data == {"hand": str(table.hand), "seat": "1", "form": "receipt"}
    page = Console(floor.auditor).read(f"ledger/{table.hand}/")
    assert "Players' receipts" in page
    assert "Randomness added by seat 1, seat 2" in page


def test_a_live_hand_has_no_receipt(floor):
    table = floor.live(2)
    table.all_in_for_a_flush(all_in=200)
    route = f"hands/{table.act('pay')['last_hand']}/receipt/?seat=1"
    assert floor.auditor.send("get", route).body["code"] == "no_receipt"


def spoilt(table, receipt):
    """Each way to spoil a receipt, with what `casino verify` says of it."""
    finished = find_finished(table.hand)
    before = shuffles.shuffle_entries(finished.started)
    tree = shuffles.packets_of(finished, shuffles.pack_of(finished, before))[0].tree
    proof = [b64encode(each).decode() for each in tree.proof(40)]
    undealt = {"packet": 0, "depth": 40, "card": tree.cards[40], "salt": tree.salts[40]}
    undealt["proof"] = proof
    log, places = receipt["log"], receipt["places"]
    others = table.kiosks[2].get(table.route)["log"][1]
    edited = deepcopy(log)
    edited[1]["entry"] = edited[1]["entry"].replace("01" * 32, "02" * 32)
    name, size, rest = receipt["signed_note"].split("\n", 2)
    changes = [
        ({"places": [undealt, *places[1:]]}, "does not open|at no place dealt"),
        ({"places": [*places, undealt]}, "card 41 of the pack, which you were not dealt"),
        ({"places": [places[0] | {"depth": 40}, *places[1:]]}, "not what was committed"),
        ({"places": [places[0] | {"packet": 1}]}, "card . of reshuffled packet 1"),
        ({"log": log[:3] + log[4:]}, "Move 1 of the hand is missing"),
        ({"log": log[1:]}, "does not show a commitment"),
        ({"log": [log[1], log[0], *log[2:]]}, "in order"),
        ({"log": [log[0], others, *log[2:]]}, "not its holder's randomness"),
        ({"log": edited}, "entry 2 is not in the log that was signed"),
        ({"log": []}, "does not show a commitment"),
        ({"hand": table.hand + 1}, "not those of hand"),
        ({"seat": 7}, "Seat 7 was not dealt"),
        ({"passes": [{"move": 1, "cards": [], "salt": None}]}, "just the passes"),
        ({"signed_note": f"{name}\n{int(size) + 1}\n{rest}"}, "signature of its checkpoint"),
        ({"signed_note": "x"}, "damaged"),
    ]
    return [(receipt | change, says) for change, says in changes]


def test_a_spoilt_receipt_fails_and_says_why(table, receipt):
    for bad, says in spoilt(table, receipt):
        with pytest.raises(BrokenReceipt, match=says):
            checked(bad)


def test_cards_dealt_from_a_place_of_the_operators_choosing_fail(unchecked_floor, monkeypatch):
    """The croupier burns two cards before the flop, and the receipt opens the honest places."""
    burnt = croupier.Pack.burnt
    with monkeypatch.context() as crooked:
        crooked.setattr(croupier.Pack, "burnt", lambda pack: burnt(burnt(pack)))
        number = play("NT", 2, drawing_five)
    sign()
    finished = find_finished(number)
    before = shuffles.shuffle_entries(finished.started)
    pack = shuffles.pack_of(finished, before)
    route = f"hands/{number}/receipt/?seat=1"
    assert unchecked_floor.auditor.send("get", route).body["code"] == "no_receipt"

    packets = [shuffles.Packet(0, shuffles.PackTree(pack.secret, 0, pack.stub))]
    monkeypatch.setattr(shuffles, "packets_of", lambda *_: packets)
    every_place = {Place(0, depth) for depth in range(52)}
    monkeypatch.setattr("tables.history.hand_receipts._places_to_open", lambda *_: every_place)
    with pytest.raises(BrokenReceipt, match=r"The table was dealt .., but card 6 of the pack was"):
        checked(unchecked_floor.auditor.get(route))


def test_the_command_prints_the_cards_or_what_fails(receipt, tmp_path, capsys):
    def verify(content, *options):
        file = tmp_path / "receipt.json"
        file.write_text(content if isinstance(content, str) else json.dumps(content, indent=2))
        status = main(["verify", str(file), *options])
        return status, "".join(capsys.readouterr())

    key = ("--public-key", receipt["public_key"])
    cards = checked(receipt).cards
    status, said = verify(receipt, *key)
    assert status == 0
    assert f"Dealt to you: {' '.join(cards['Dealt to you'])}\n" in said
    assert f"The board: {' '.join(cards['The board'])}\n" in said
    assert "No public key" not in said
    assert "No public key" in verify("\ufeff" + json.dumps(receipt, sort_keys=True))[1]
    assert json.loads(verify(receipt, "--json")[1])["cards"] == cards
    assert json.loads(verify(with_a_card_changed(receipt), "--json")[1])["ok"] is False
    for content, options, expected, says in (
        (with_a_card_changed(receipt), key, 1, "is not what was committed to as card"),
        (receipt, ("--public-key", str(Signer("another").public)), 1, "signed by another key"),
        (json.dumps(receipt)[:900], (), 2, "cut short"),
        (receipt | {"receipt": 2}, (), 2, "needs a later release"),
        (receipt | {"places": [{"packet": "x"}]}, (), 2, "At places.0.packet"),
        ('{"receipt": ' + "[" * 100_000, (), 2, "not whole JSON"),
    ):
        status, said = verify(content, *options)
        assert (status, says in said) == (expected, True), said


_IN_JAVASCRIPT = """
import { readFileSync } from "node:fs";
import { BrokenReceipt, checkReceipt } from "./receipt-check.js";
const outcomes = [];
for (const receipt of JSON.parse(readFileSync(0))) {
  outcomes.push(await checkReceipt(receipt).catch((error) => error instanceof BrokenReceipt));
}
console.log(JSON.stringify(outcomes));
"""


@pytest.mark.slow
def test_the_kiosks_check_agrees_with_the_commands(table, receipt, tmp_path):
    codes = (*ONE_OF_EACH_KIND, "criss-cross", "guts", "jackpot")
    hands = [play(code, 3, at_random(f"again {code}", folding=0.02)) for code in codes]
    hands += [play(*each, drawing_five) for each in (("draw", 8), ("F2L3D", 6), ("F7S", 8))]
    hands.append(play("anaconda", 3, passing_and_then_one_folds))
    bad = [each for each, _ in spoilt(table, receipt)]
    good = [receipt, *(each for number in hands for each in receipts_of(number))]
    bad += map(with_a_card_changed, good)
    for name in ("receipt-check.js", "dealing-order.js", "proofs.js"):
        shutil.copy(ROOT / "tables/static/tables/kiosk" / name, tmp_path)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "check.js").write_text(_IN_JAVASCRIPT)
    node = shutil.which("node") or pytest.skip("Node is not installed.")
    printed = subprocess.check_output(
        [node, tmp_path / "check.js"], input=json.dumps(good + bad), text=True
    )
    proved = [asdict(checked(each)) | {"isSigned": True} for each in good]
    assert json.loads(printed) == proved + [True] * len(bad)
