"""The demo's bots play like people, and see no more than people do."""

import random
from collections import Counter

import pytest

from audit.actors import SYSTEM, Actor, Role
from casino.demo import judgement, seed, table_bots, tactics
from payouts import cage, players
from tables.gameplay.advance import at_table
from tables.rules import croupier, engine
from tables.rules.button import Sitter, line_up
from tables.rules.games import GAMES
from tables.rules.house import resolve
from tables.rules.moves import Move
from tables.rules.stakes import complete_stakes, terms_for


def play(code, number):
    """Yield each hand at which a bot is to act, with its choice, and last the finished hand."""
    game, chance = GAMES[code], random.Random(number)
    setup = seed._game_setup(game)
    lineup = line_up([Sitter(n, ready=True) for n in (1, 2, 3)], 3, blinds=game.has_blinds)
    antes = [500] * 3 if game.banked else []
    house = resolve(game.options, setup["house"], game.name)
    stakes = complete_stakes(game, setup["stakes"], house)
    hand = engine.start(terms_for(game, stakes, house, lineup, [20_000] * 3, antes))
    pack = croupier.Pack.shuffled(game, chance.randbytes(32))
    while not hand.result:
        who = engine.waiting(hand)[0]
        if who < 0:
            moves, pack = croupier.next_moves(hand, pack)
        else:
            choice = tactics.choose(hand, who, setup["house"]["chip"], chance)
            yield hand, who, choice
            moves = [Move(choice.offer.verb, who, choice.amount or 0, choice.cards)]
        for move in moves:
            hand, _ = engine.apply(hand, move)
    yield hand, None, None


@pytest.mark.parametrize("code", GAMES)
def test_bots_finish_every_game_and_bet_round_sums_or_the_least(code):
    for number in range(2):
        *turns, (last, _, _) = play(code, number)
        assert last.result.status == "settled"
        for _, _, (offer, amount, _) in turns:
            assert amount in (None, offer.least) or amount % 100 == 0


def test_bots_never_foul_at_chinese_poker():
    for number in range(15):
        *_, (last, _, _) = play("chinese", number)
        assert not any("foul" in pot.explanation for pot in last.result.pots)


def test_a_bot_with_openers_opens_the_jack_pot():
    did = Counter()
    for number in range(10):
        for hand, who, choice in play("jackpot", number):
            if choice and not hand.opening:
                may_open = any(offer.action == "bet" for offer in engine.offers(hand, who))
                did[may_open, choice.offer.action] += 1
    assert set(did) == {(True, "bet"), (False, "check")}


def test_a_bot_judges_by_its_own_cards_and_not_by_its_opponents():
    hand, who, _ = next(play("NT", 1))

    def strength(own, others):
        changed = hand.copy()
        for index, player in enumerate(changed.players):
            player.down = own if index == who else others
        return judgement.chance_to_win(changed, who, random.Random(1))

    assert strength(("As", "Ah"), ("Kd", "Kc")) > 0.7 > 0.5 > strength(("7s", "2h"), ("Kd", "Kc"))
    assert strength(("Qs", "Qh"), ("Ad", "Ac")) == strength(("Qs", "Qh"), ("3d", "2c"))


def test_a_bot_keeps_its_three_of_a_kind_in_the_draw():
    hand, who, _ = next(play("draw", 1))
    hand.players[who].down = ("9s", "4d", "9h", "2c", "9d")
    assert set(judgement.cards_to_discard(hand, who, range(6), random.Random(1))) <= {"4d", "2c"}


def test_no_table_of_the_demo_has_a_name_in_odd_case():
    assert seed._table_name(GAMES["criss-cross"]) == "Demo Criss-Cross"
    assert seed._table_name(GAMES["NT"]) == "Demo no-limit hold'em"


@pytest.mark.parametrize("code", ["caribbean", "three-card", "anaconda", "draw"])
def test_bots_keep_a_player_company_at_a_table(floor, wait, code):
    for number in (1, 2):
        bot = players.register(SYSTEM, f"Demo bot {number}", "2468", f"DEMO-BOT-{number}")
        cage.deposit(SYSTEM, bot.pk, 1_000_000)
    table, player = floor.table(**seed._game_setup(GAMES[code])), floor.player(100_000)
    player.post(table / "seats", amount=20_000)
    with at_table(table.id, Actor(Role.PLAYER, player=player.id)) as state:
        table_bots.fill(state)
    for _ in range(100):
        table_bots.play_everywhere()
        view = player.get(f"tables/{table.id}/")
        if view["last_hand"]:
            break
        for turn in view["turns"]:
            if turn["actions"]:
                first = turn["actions"][0]
                body = {"turn": turn["id"], "action": first["action"], "amount": first["least"]}
                player.post(table / "actions", **{k: v for k, v in body.items() if v})
        wait(1)
    assert floor.auditor.get(f"hands/{view['last_hand']}/")
