"""What holds for every hand of every game. A failure replays from the seed that it names."""

from collections import Counter

import pytest

from tables.api.hand_view import play_view
from tables.hand_log import move_data
from tables.play import Play
from tables.rules import engine
from tables.rules.cards import UNKNOWN
from tables.rules.errors import Illegal
from tables.rules.games import GAMES
from tables.rules.moves import BANK, BOARD, DEALER, Move, Verb
from tests.support.hands import random_hand


@pytest.fixture(params=GAMES)
def code(request):
    return request.param


def test_every_hand_ends_and_conserves_its_chips(code):
    for seed in range(400):
        for _, _, hand, _ in random_hand(code, seed):
            chips = sum(hand.terms.stacks)
            assert sum(player.stack for player in hand.players) + hand.pot == chips, seed
            assert all(player.stack >= 0 for player in hand.players), seed
        assert sum(hand.result.stacks) + hand.result.bank == chips, seed
        assert sum(pot.amount for pot in hand.result.pots) == hand.pot, seed
        assert min(hand.result.stacks) >= 0, seed


@pytest.mark.parametrize("code", [code for code in GAMES if not GAMES[code].banked])
def test_nobody_wins_more_from_an_opponent_than_he_staked(code):
    for seed in range(200):
        *_, (_, _, hand, _) = random_hand(code, seed)
        for player, stack in zip(hand.players, hand.result.stacks, strict=True):
            reach = sum(min(other.staked, player.staked) + other.dead for other in hand.players)
            assert stack - player.stack <= reach, seed


def test_a_move_leaves_the_hand_before_it_unchanged(code):
    for seed in range(20):
        steps = list(random_hand(code, seed))
        moves = [move for _, move, _, _ in steps]
        for count, (before, *_) in enumerate(steps):
            assert before == engine.run(before.terms, moves[:count]), seed


def test_a_void_at_any_point_restores_every_stack(code):
    for seed in range(30):
        for _, _, hand, _ in random_hand(code, seed):
            assert engine.apply(hand, Move(Verb.VOID))[0].result.stacks == hand.terms.stacks, seed


def test_a_timeout_never_stakes_more(code):
    for seed in range(60):
        for hand, *_ in random_hand(code, seed):
            for who in set(engine.waiting(hand)) - {DEALER}:
                after, _ = engine.apply(hand, Move(Verb.TIMEOUT, who))
                assert after.players[who].stack >= hand.players[who].stack, seed


def _candidates(hand):
    """Every verb for everybody, with amounts on both sides of each limit."""
    everybody = (*range(len(hand.players)), BANK, BOARD)
    offered = [offer for who in (DEALER, *hand.live) for offer in engine.offers(hand, who)]
    limits = [limit for offer in offered for limit in (offer.least, offer.most) if limit]
    for who in everybody:
        yield from (
            Move(verb, who) for verb in (Verb.FOLD, Verb.CHECK_OR_CALL, Verb.SHOW, Verb.MUCK)
        )
        in_use = {card for holder in hand.holders for card in holder.cards}
        yield Move(Verb.DEAL, who, cards=(next(c for c in hand.game.pack if c not in in_use),))
        amounts = {0, 10**6, *(limit + step for limit in limits for step in (-1, 0, 1))}
        yield from (Move(Verb.BET_OR_RAISE, who, amount) for amount in amounts)


def test_the_moves_offered_are_exactly_the_moves_accepted(code):
    verdicts = Counter()
    for seed in range(25):
        for _, _, hand, _ in random_hand(code, seed):
            offers = [offer for who in (DEALER, *hand.live) for offer in engine.offers(hand, who)]
            for move in _candidates(hand):
                offered = any(
                    (offer.verb, offer.player) == (move.verb, move.player)
                    and (move.verb != Verb.BET_OR_RAISE or offer.least <= move.amount <= offer.most)
                    for offer in offers
                )
                try:
                    accepted = bool(engine.apply(hand, move))
                except Illegal:
                    accepted = False
                assert offered == accepted, (seed, move)
                verdicts[accepted] += 1
    assert min(verdicts[True], verdicts[False]) > 100


def _cards_in(text, pack):
    return {card for card in pack if f'"{card}"' in text}


def test_no_view_and_no_log_entry_shows_a_hidden_card(code):
    for seed in range(25):
        moves = []
        for _, move, hand, events in random_hand(code, seed):
            moves.append(move)
            play = Play(1, "", bytes(32), hand, (), {"button": 1}, [], moves)
            public = {card for holder in hand.holders for card in holder.up}
            for viewer in (None, *range(len(hand.players))):
                own = set(hand.players[viewer].down) if viewer is not None else set()
                seen = _cards_in(play_view(play, viewer).model_dump_json(), hand.game.pack)
                assert seen == public | own, (seed, viewer)
            logged = move_data(play, events)["line"]
            hidden = {card for holder in hand.holders for card in holder.down} - {UNKNOWN}
            assert not any(card in logged.split()[-1] for card in hidden), seed
