"""Three Card Poker at a table: Pair Plus from the wager to the books, the log and the reports."""

from fractions import Fraction

import pytest

from audit.log import sealing
from audit.log.entries import of_hand
from audit.log.kinds import EntryKind
from casino.operations.verification import verify
from tables.gameplay.hand_log import find_finished
from tests.support import three_card
from tests.support.console import Console
from tests.support.database import sql, triggers_off

GAME = "three-card"
ANTE_EDGE = Fraction(13_733_780, 407_170_400)
PAIR_PLUS_EDGE = Fraction(512, 22_100)


def wager(seat, pair_plus=0, ante=10):
    return {"seat": seat, "amount": ante, "side_stakes": {"pair_plus": pair_plus}}


def deal(table, *wagers):
    table.dealer.post(table / "hands", antes=wagers)
    return table.act("deal_unseen")


def play_alone(table, cards, bank, **stakes):
    deal(table, wager(1, **stakes))
    table.act("call")
    table.act("show_bank", cards=bank)
    table.act("show", seat=1, cards=cards)
    return table.act("pay")["last_hand"]


def parts(view):
    return [
        [(part["label"], part["amount"]) for part in pay["parts"]]
        for pay in view["pay_list"]["seats"]
    ]


def approved(floor, name="Rich", *, favours_player=False, **odds):
    proposed = floor.supervisor.post("pay-tables/", name=name, game=GAME, **odds)
    path = f"pay-tables/{proposed['id']}/approve/"
    return floor.manager.post(path, favours_player=favours_player)


def test_a_live_round_lists_each_wager_apart_and_posts_just_that(floor):
    table = floor.live(5, GAME, stack=100)
    view = deal(table, wager(1, 5), wager(2, 5), wager(3), wager(4, 5), wager(5, 5))
    assert view["hand"]["bank"] == {"down": ["??"] * 3, "up": []}
    for action in ("call", "call", "call", "call", "surrender"):
        table.act(action)
    line = "Qh8s4c Ac2d3h 9s7s2s Qc8d4h Jc9d5h"
    view = table.dealer.post(table / "cards", turn=table.turn["id"], cards=line)
    assert parts(view) == [
        [("Ante", 10), ("Play", 10), ("Ante bonus", 10), ("Pair Plus", 30)],
        [("Ante", 10), ("Play", 10), ("Pair Plus", 20)],
        [],
        [("Ante and play", -20), ("Pair Plus", -5)],
        [("Folded", -10), ("Pair Plus", -5)],
    ]
    assert view["hand"]["result"]["pots"][4]["explanation"] == (
        "Seat 5 folds the ante and Pair Plus."
    )
    paid = table.act("pay")
    assert table.stacks == {1: 160, 2: 140, 3: 100, 4: 75, 5: 85}
    assert floor.report("game")["totals"]["win"] == -60
    repeated = [bets["side_stakes"] for bets in paid["shortcuts"]["last_bets"]]
    assert repeated[1:3] == [{"pair_plus": 5}, {}]
    sealing.seal_backlog()
    page = Console(floor.auditor).read(f"ledger/{paid['last_hand']}/")
    for told in ("Seat 1, Pair Plus: $0.05.", "Seat 1 plays for $0.10.", "Seat 5 folds."):
        assert told in page
    assert "The usual odds: straight (Ante bonus) 1:1;" in page


def test_hands_are_shown_though_the_bank_does_not_qualify(floor):
    table = floor.live(1, GAME, stack=0)
    play_alone(table, "7c7d7h", "Jh9s4c", pair_plus=5)
    assert table.stacks == {1: 10 + 40 + 150}


def test_a_loser_with_no_chips_on_record_is_taken_to_have_brought_them(floor):
    table = floor.live(1, GAME, stack=0)
    play_alone(table, "2c7d9h", "Ah9s4c", pair_plus=5)
    assert (table.stacks, floor.report("game")["totals"]["win"]) == ({1: 0}, 25)


def test_a_misdeal_gives_pair_plus_back_once(floor):
    table = floor.live(1, GAME, stack=100)
    hand = deal(table, wager(1, 5))["hand"]["number"]
    view = table.dealer.post(table / "reports", hand=hand, kind="exposed", bank=True, cards="As")
    assert view["hand"]["rulings"][0]["instruction"] == (
        "The hand is void. Give back $0.15 to seat 1. Shuffle, and deal again."
    )
    assert parts(view) == [[("Put in", 10), ("Pair Plus", 5)]]
    table.act("pay")
    assert table.stacks == {1: 100}


def test_a_supervisors_void_returns_every_wager_and_a_dead_hand_loses_them(floor):
    table = floor.live(1, GAME, stack=100)
    hand = deal(table, wager(1, 5))["hand"]["number"]
    table.act("call")
    view = floor.supervisor.post(table / "void", hand=hand, reason="A card fell.")
    assert parts(view) == [[("Ante and play", 20), ("Pair Plus", 5)]]
    assert table.stacks == {1: 100}

    hand = deal(table, wager(1, 5))["hand"]["number"]
    floor.supervisor.post(table / "kill", hand=hand, seats=[1], reason="It left the table.")
    assert parts(table.view()) == [[("Dead hand", -10), ("Pair Plus", -5)]]


def test_a_wrong_pair_plus_is_put_right_by_an_undo_or_after_payment_by_a_correction(floor):
    table = floor.live(1, GAME, stack=100)
    table.dealer.post(table / "hands", antes=[wager(1, 50)])
    table.dealer.post(table / "undo", turn=table.turn["id"], whole=True)
    hand = play_alone(table, "7c7d2h", "Jh9s4c", pair_plus=5)
    moved = {"chips_moved": True, "seats": [{"seat": 1, "net": 5}]}
    floor.supervisor.post(table / "corrections", hand=hand, reason="Pair Plus was 10.", **moved)
    assert table.stacks == {1: 100 + 10 + 5 + 5}


@pytest.mark.parametrize(
    ("side_stakes", "code", "cause"),
    [
        ({"pair_plus": 5}, "amount_out_of_range", "Pair Plus is from $0.10 to $0.50, not $0.05"),
        ({"pair_plus": 55}, "amount_out_of_range", "not $0.55"),
        ({"pair_plus": 12}, "amount_out_of_range", "a multiple of the smallest chip"),
        ({"pair_plus": -5}, "invalid_request", "pair_plus"),
        ({"six_card": 10}, "invalid_request", "has no side bet 'six_card'. It has: pair_plus"),
    ],
)
def test_a_stake_that_the_table_does_not_take_is_refused_with_its_cause(
    floor, side_stakes, code, cause
):
    house = {"chip": 5, "min_pair_plus": 10, "max_pair_plus": 50}
    live = floor.live(1, GAME, house=house)
    antes = [{"seat": 1, "amount": 10, "side_stakes": side_stakes}]
    at_kiosk = floor.electronic(1, GAME, house=house)
    for reply in (
        live.dealer.send("post", live / "hands", {"antes": antes}),
        at_kiosk.try_to("ante", amount=10, side_stakes=side_stakes),
    ):
        assert (reply.body["code"], cause in str(reply.body)) == (code, True), reply.body


def test_pair_plus_goes_only_with_an_ante_at_its_own_game(floor):
    stakes = {"side_stakes": {"pair_plus": 5}}
    assert floor.electronic(1, GAME).try_to("skip", **stakes).body["code"] == "invalid_request"
    other = floor.electronic(1, "caribbean").try_to("ante", amount=10, **stakes)
    assert "Caribbean Poker has no side bet 'pair_plus'" in other.body["detail"]


def test_kiosks_play_for_two_antes_and_the_side_bet_and_see_only_their_own_cards(floor):
    table = floor.electronic(2, GAME, stack=25)
    assert table.view()["side_bet_offers"] == [
        {"name": "pair_plus", "title": "Pair Plus", "least": 1, "most": 100}
    ]
    short = table.try_to("ante", amount=10, side_stakes={"pair_plus": 6}).body
    assert "The stack does not cover the ante, the play and the side bet" in short["detail"]
    waiting = table.act("ante", amount=10, side_stakes={"pair_plus": 5})
    assert [seat["side_stakes"] for seat in waiting["seats"]] == [{"pair_plus": 5}, {}]
    table.act("ante", amount=10)
    view = table.view(table.kiosks[1])
    own, other = view["hand"]["players"]
    assert (own["side_stakes"], other["side_stakes"]) == ({"pair_plus": 5}, {})
    assert other["down"] == view["hand"]["bank"]["down"] == ["??"] * 3
    assert view["decision"]["holding"]
    assert table.view(table.kiosks[2])["decision"] is None
    table.act("call")
    number = table.act("call")["last_hand"]
    hand = find_finished(number).replayed
    assert table.stacks == {
        seat: 25 + three_card.due(player.cards, hand.bank.cards, 10, side, plays=True)
        for seat, player, side in zip((1, 2), hand.players, (5, 0), strict=True)
    }


def test_a_player_is_told_what_their_cards_win_whatever_the_bank_holds(floor):
    table = floor.live(0, GAME)
    player = floor.player()
    table.dealer.post(table / "seats", amount=0, card=player.card, pin="0417")
    table.dealer.post(table / "hands", antes=[wager(1, 5)])
    table.act("deal", seat=1, cards="4c5d6h")
    table.act("deal_unseen")
    decision = table.view(player)["decision"]
    assert decision["holding"] == "a straight, six high"
    assert decision["sure_wins"] == [
        {"label": "Ante bonus", "amount": 10},
        {"label": "Pair Plus", "amount": 30},
    ]
    assert table.view()["decision"] is None


def test_a_timeout_folds_both_bets_and_the_next_round_has_neither(floor, wait):
    table = floor.electronic(1, GAME, stack=100)
    table.act("ante", amount=10, side_stakes={"pair_plus": 5})
    wait(91)
    assert table.stacks == {1: 85}
    assert table.act("ante", amount=10)["hand"]["players"][0]["put_in"] == 10


def test_a_loss_limit_counts_pair_plus_at_both_kinds_of_table(floor):
    table = floor.electronic(1, GAME)
    player = table.kiosks[1]
    player.post(f"players/{player.id}/loss-limit/", limit=24)
    refusal = table.try_to("ante", amount=10, side_stakes={"pair_plus": 5}).body
    assert refusal["detail"].startswith("The daily loss limit does not cover")

    live, other = floor.live(0, GAME), floor.player()
    other.post(f"players/{other.id}/loss-limit/", limit=24)
    live.dealer.post(live / "seats", amount=0, card=other.card)
    assert live.dealer.refused(live / "hands", antes=[wager(1, 5)]) == "loss_limit"
    deal(live, wager(1, 4))


def test_a_limit_that_is_lowered_in_the_betting_window_drops_the_wagers(floor):
    table = floor.electronic(2, GAME)
    player = table.kiosks[1]
    table.act("ante", amount=10, side_stakes={"pair_plus": 5})
    player.post(f"players/{player.id}/loss-limit/", limit=24)
    (dealt_in,) = table.act("ante", amount=10)["hand"]["players"]
    assert (dealt_in["seat"], table.stacks[1]) == (2, 200)


def test_a_table_pays_both_wagers_by_its_approved_version(floor):
    version = approved(floor, pays=[1, 3, 4], more_pays={"pair_plus_pays": [1, 3, 6, 30, 40]})
    assert (version["pays"], version["hands"][0]) == ([1, 3, 4], "Straight")
    table = floor.live(1, GAME, stack=0, pay_table=version["id"])
    hand = play_alone(table, "2h5h9h", "Jh9s4c", pair_plus=5)
    assert table.stacks == {1: 10 + 3 * 5}
    (started,) = of_hand(hand, EntryKind.HAND_STARTED)
    assert started.data["terms"]["house"]["pair_plus_pays"] == [1, 3, 6, 30, 40]

    following = floor.supervisor.post("pay-tables/", name="Rich", game=GAME, pays=[1, 4, 5])
    assert following["wagers"][1]["pays"] == [1, 3, 6, 30, 40]
    assert "It pays three of a kind (Ante bonus) 4:1" in str(floor.auditor.get("to-sign/"))
    assert floor.table(GAME).view()["pay_table"] is None  # Nobody gets other odds unasked.


def test_one_supervisor_cannot_change_what_pair_plus_pays(floor):
    generous = {"pair_plus_pays": [2, 4, 6, 30, 40]}
    setup = {"name": "T", "kind": "live", "game": GAME, "stakes": {"min_ante": 1, "max_ante": 9}}
    refused = floor.supervisor.refused
    assert refused("tables/", **setup, house=generous) == "invalid_setup"
    odds = {"game": GAME, "pays": [1, 4, 5], "more_pays": generous}
    number = floor.supervisor.post("pay-tables/", name="Generous", **odds)["id"]
    path = f"pay-tables/{number}/approve/"
    assert refused("tables/", **setup, pay_table=number) == "invalid_setup"
    assert refused(path, favours_player=True) == "forbidden"
    assert "edge of 14.624% on Pair Plus" in floor.manager.send("post", path).body["detail"]
    assert floor.auditor.post("odds/", **odds)["favours_player"]
    assert floor.manager.post(path, favours_player=True)["approved"]


def test_a_set_up_that_does_not_suit_the_game_is_refused(floor):
    (caribbean,) = floor.supervisor.get("pay-tables/")["results"]
    setup = {"name": "T", "kind": "live", "game": GAME, "stakes": {"min_ante": 5, "max_ante": 50}}
    refused = floor.supervisor.refused
    assert refused("tables/", **setup, pay_table=caribbean["id"]) == "invalid_setup"
    assert refused("tables/", **setup, jackpot=floor.jackpot()) == "invalid_setup"
    for house in (
        {"min_pair_plus": 55},
        {"max_pair_plus": 10**10},
        {"chip": 5, "max_pair_plus": 7},
    ):
        assert refused("tables/", **setup, house=house) == "invalid_stakes"
    for odds in (
        {"game": GAME, "pays": [1] * 9},
        {"game": GAME, "pays": [1] * 3, "more_pays": {"pair_plus_pays": [1]}},
        {"game": GAME, "pays": [1] * 3, "more_pays": {"pays": [1] * 3}},
        {"game": "NT", "pays": [1]},
    ):
        assert refused("pay-tables/", name="A", **odds) == "invalid_request"
        assert refused("odds/", **odds) == "invalid_request"
    assert refused("odds/", game=GAME, pays=[1] * 3, call_antes=2) == "invalid_request"
    assert refused("pay-tables/", name="Standard", game=GAME, pays=[1] * 3) == "name_taken"


def test_the_console_proposes_both_wagers_and_shows_their_odds_and_how_to_play(floor):
    console = Console(floor.supervisor)
    usual = console.read(f"payouts/paytable/odds/?game={GAME}")
    for told in ("3.372981%", "Pair Plus 2.316742%", "Play with Q-6-4 or better.", "7.6538%"):
        assert told in usual
    odds = {f"pays_{place}": odds for place, odds in enumerate([1, 4, 5, 1, 3, 6, 30, 40])}
    proposed = console.send(f"payouts/paytable/add/?game={GAME}", name="Lean", **odds)
    assert "House edge on Pair Plus 7.276018%" in proposed
    assert "Ante bonus: 1, 4, 5. Pair Plus: 1, 3, 6, 30, 40" in console.read("payouts/paytable/")
    assert "Pair plus pays" not in console.read(f"tables/table/add/?game={GAME}")


def test_the_theoretical_win_has_the_exact_edge_of_each_wager_by_its_own_pay_table(floor):
    stakes = {"min_ante": 10, "max_ante": 10**6}
    lean = approved(floor, pays=[1, 4, 5], more_pays={"pair_plus_pays": [1, 3, 6, 30, 40]})
    player = floor.player()
    for pay_table in (None, lean["id"]):
        table = floor.live(0, GAME, stakes=stakes, pay_table=pay_table)
        table.dealer.post(table / "seats", amount=0, card=player.card)
        play_alone(table, "2c7d9h", "Ah9s4c", ante=100_000, pair_plus=50_000)
    sealing.seal_backlog()
    edges = 2 * PAIR_PLUS_EDGE + Fraction(1096, 22_100)
    in_theory = round(200_000 * ANTE_EDGE + 50_000 * edges)
    totals = floor.report("game")["totals"]
    assert (totals["actual"], totals["theoretical"]) == (500_000, in_theory)
    (rating,) = floor.report("ratings")["rows"]
    assert (rating["actual"], rating["theoretical"]) == (500_000, in_theory)


def test_verify_finds_a_pair_plus_that_was_altered_in_the_ledger(unchecked_floor):
    play_alone(unchecked_floor.live(1, GAME), "2c7d9h", "Ah9s4c", pair_plus=5)
    sealing.seal_backlog()
    assert verify().faults == []
    with triggers_off():
        sql("UPDATE audit_handseat SET side_stakes = NULL")
    (fault,) = verify().faults
    assert "side stakes" in fault.what
