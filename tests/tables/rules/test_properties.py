"""What holds for every hand of every game. A failure replays from the seed that it names."""

from collections import Counter
from itertools import product

import pytest

from tables.gameplay.hand_log import move_data
from tables.presenters.hand_view import hand_in_play_view
from tables.rules import engine
from tables.rules.cards import UNKNOWN
from tables.rules.errors import Illegal
from tables.rules.games import GAMES
from tables.rules.moves import BANK, BOARD, DEALER, Move, Verb
from tables.rules.state import Player
from tables.state.hand_in_play import HandInPlay
from tests.support.hands import random_hand


@pytest.fixture(params=GAMES)
def code(request):
    return request.param


def test_every_hand_ends_and_conserves_its_chips_and_its_cards(code):
    seats = set()
    for seed in range(120):
        for _, _, hand, _ in random_hand(code, seed):
            added = sum(player.added for player in hand.players)
            chips = sum(hand.terms.stacks) + hand.terms.carried + added
            assert sum(player.stack for player in hand.players) + hand.pot == chips, seed
            assert all(player.stack >= 0 for player in hand.players), seed
            held = [card for i in (*hand.live, BANK, BOARD) for card in hand.holder(i).cards]
            held += hand.first_board[len(hand.rerun.common_cards) :] if hand.rerun else ()
            assert len(held) == len(set(held)), seed
        assert (
            sum(hand.result.stacks) + hand.result.bank + hand.result.carry + hand.result.rake
            == chips
        ), seed
        assert min(hand.result.stacks) >= 0, seed
        seats.add(len(hand.players))
    assert {GAMES[code].seats[0], GAMES[code].seats[-1]} <= seats


@pytest.mark.parametrize("code", ["draw", "jackpot", "N2L1D", "F2L3D", "FB", "F7S", "F7S/8", "FR"])
def test_the_random_hands_include_packs_that_run_out(code):
    def ran_out(seed):
        *_, (_, _, hand, _) = random_hand(code, seed)
        return hand.dealt >= 52 or bool(hand.board.cards)

    assert any(map(ran_out, range(120)))


@pytest.mark.parametrize("code", [code for code in GAMES if GAMES[code].has_option("limit")])
def test_nobody_wins_more_from_an_opponent_than_he_staked(code):
    for seed in range(40):
        *_, (_, _, hand, _) = random_hand(code, seed)
        for player, stack in zip(hand.players, hand.result.stacks, strict=True):
            reach = sum(min(other.staked, player.staked) + other.dead for other in hand.players)
            assert stack - player.stack <= reach + player.bet + hand.terms.carried, seed


def test_every_share_is_whole_chips_when_the_stacks_are(code):
    checked = 0
    for seed in range(80):
        *_, (_, _, hand, _) = random_hand(code, seed)
        chip, result = hand.terms.chip, hand.result
        if chip > 1 and not any(stack % chip for stack in hand.terms.stacks):
            shares = [share.amount for pot in result.pots for share in pot.shares]
            amounts = (*shares, *result.stacks, result.rake, result.carry, result.bank)
            assert [amount for amount in amounts if amount % chip] == [], seed
            checked += 1
    assert checked > 10


@pytest.mark.slow
def test_the_random_hands_use_every_option_of_a_real_room():
    used = set()
    for code, seed in product(("NT", "FT", "PO", "F7S"), range(300)):
        for _, _, hand, events in random_hand(code, seed):
            used.update(event.kind for event in events)
            used.update(name for name in ("open_pair", "heads_up") if getattr(hand.round, name))
        used.update(name for name in ("bomb", "chip") if hand.terms.house.get(name))
        used.add(len(hand.players[0].cards))
    assert used >= {"second_board", "open_pair", "heads_up", "bomb", "chip", 5, 6}


def test_the_first_version_of_the_rules_still_plays_every_game(code):
    for seed in range(20):
        *_, (_, _, hand, _) = random_hand(code, seed, rules=1)
        result = hand.result
        brought = sum(hand.terms.stacks) + sum(player.added for player in hand.players)
        left = sum(result.stacks) + result.bank + result.carry + result.rake
        assert left == brought + hand.terms.carried, seed


def test_a_move_leaves_the_hand_before_it_unchanged(code):
    for seed in range(3):
        steps = list(random_hand(code, seed))
        moves = [move for _, move, _, _ in steps]
        for count, (before, *_) in enumerate(steps):
            assert before == engine.run(before.terms, moves[:count]), seed


def test_a_void_at_any_point_restores_every_stack(code):
    for seed in range(10):
        for _, _, hand, _ in random_hand(code, seed):
            result = engine.apply(hand, Move(Verb.VOID))[0].result
            stacks = [
                stack - player.added
                for stack, player in zip(result.stacks, hand.players, strict=True)
            ]
            assert (tuple(stacks), result.carry) == (hand.terms.stacks, hand.terms.carried), seed


def test_a_timeout_never_stakes_more(code):
    for seed in range(15):
        for hand, *_ in random_hand(code, seed):
            for who in set(engine.waiting(hand)) - {DEALER}:
                after, _ = engine.apply(hand, Move(Verb.TIMEOUT, who))
                assert after.players[who].stack >= hand.players[who].stack, seed


_BARE = (
    *(Verb.FOLD, Verb.CHECK_OR_CALL, Verb.SHOW, Verb.MUCK, Verb.BRING_IN, Verb.MATCH),
    *(Verb.MAKE_JACK, Verb.NATURAL, Verb.DEAD, Verb.CHOP, Verb.RUN_TWICE),
)


def _unnamed_card(hand):
    return next(card for card in hand.game.pack if card not in hand.named)


def _candidates(hand, offers):
    """Every verb for everybody, with amounts and numbers of cards on both sides of each limit."""
    limits = [n for o in offers if o.verb == Verb.BET_OR_RAISE for n in (o.least, o.most)]
    steps = (-hand.terms.chip, -1, 0, 1, hand.terms.chip)
    amounts = {0, 10**6, *(limit + step for limit in limits for step in steps)}
    for who in (*range(len(hand.players)), BANK, BOARD):
        yield from (Move(verb, who) for verb in _BARE)
        yield Move(Verb.DEAL, who, cards=(_unnamed_card(hand) if hand.rerun else UNKNOWN,))
        yield Move(Verb.BORROW, who, 5)
        yield from (Move(Verb.BET_OR_RAISE, who, amount) for amount in amounts)
    for who in set(engine.waiting(hand)) - {DEALER}:
        down = hand.players[who].down
        for verb, count in product((Verb.DISCARD, Verb.PASS, Verb.SET), range(len(down) + 1)):
            yield Move(verb, who, cards=down[:count])


def _fits(offer, move, hand):
    if (offer.verb, offer.player) != (move.verb, move.player):
        return False
    if move.verb in (Verb.BET_OR_RAISE, Verb.BORROW):
        player = hand.players[move.player]
        is_all_in = move.verb == Verb.BET_OR_RAISE and move.amount == player.bet + player.stack
        is_whole_chips = move.amount % hand.terms.chip == 0
        return offer.least <= move.amount <= offer.most and (is_whole_chips or is_all_in)
    if move.verb == Verb.DISCARD:
        return bool(offer.cards) == bool(move.cards)
    return move.verb not in (Verb.PASS, Verb.SET) or len(move.cards) == offer.cards


@pytest.mark.parametrize("seeds", [3, pytest.param(12, marks=pytest.mark.slow)])
def test_the_moves_offered_are_exactly_the_moves_accepted(code, seeds):
    verdicts = Counter()
    for seed in range(seeds):
        for _, _, hand, _ in random_hand(code, seed):
            offers = [offer for who in (DEALER, *hand.live) for offer in engine.offers(hand, who)]
            for move in _candidates(hand, offers):
                offered = any(_fits(offer, move, hand) for offer in offers)
                try:
                    accepted = bool(engine.apply(hand, move))
                except Illegal:
                    accepted = False
                assert offered == accepted, (seed, move)
                verdicts[accepted] += 1
    assert min(verdicts[True], verdicts[False]) > 5


def _cards_in(text, pack):
    return {card for card in pack if f'"{card}"' in text}


def test_no_view_and_no_log_entry_shows_a_hidden_card(code):
    for seed in range(6):
        moves = []
        for _, move, hand, events in random_hand(code, seed):
            moves.append(move)
            play = HandInPlay(1, "", bytes(32), hand, None, {"button": 1}, [], moves)
            public = {card for holder in hand.holders for card in holder.up}
            public.update(hand.first_board)
            for viewer in (None, *range(len(hand.players))):
                player = Player() if viewer is None else hand.players[viewer]
                own = {*player.down, *player.aside, *player.discards}
                seen = _cards_in(hand_in_play_view(play, viewer).model_dump_json(), hand.game.pack)
                assert seen == public | own, (seed, viewer)
            logged = move_data(play, events)["line"]
            assert {card for card in hand.game.pack if card in logged.split()[-1]} <= public, seed
