"""A process keeps its last sight of a hand. That must never differ from running it afresh."""

import random
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace

import pytest
from django.db import transaction

from audit.actors import SYSTEM
from casino.demo.autoplay import play_out
from tables import flow, hands, play
from tables.desk import lock_table, read_table
from tables.rules import engine
from tables.rules.games import GAMES
from tables.rules.moves import Move, Verb
from tests.support.floor import stakes_of


@contextmanager
def in_another_process():
    own = play._runs.copy()
    play._runs.clear()
    yield
    play._runs.clear()
    play._runs.update(own)


def state_of(table):
    loaded = read_table(table.id, SYSTEM).play
    return loaded.hand, loaded.moves, loaded.lines


def assert_as_if_afresh(table):
    with in_another_process():
        afresh = state_of(table)
    assert state_of(table) == afresh


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_move_leaves_the_hand_before_it_alone_and_loads_the_same(floor, game, monkeypatch):
    table = floor.electronic(3, game.code, paused=True, **stakes_of(game))
    make_move, made = hands.make_move, []

    def make_and_check(desk, dealt, *move):
        before, copied = dealt.hand, deepcopy(dealt.hand.players)
        make_move(desk, dealt, *move)
        assert before.players == copied
        sealed = play.seal_play(dealt)
        with in_another_process():
            afresh = play.open_play(dealt.number, sealed).hand
        assert replace(afresh, terms=before.terms) == dealt.hand
        made.append(move)

    monkeypatch.setattr(hands, "make_move", make_and_check)
    with transaction.atomic():
        desk = lock_table(table.id, SYSTEM)
        if game.banked:
            hands.deal_banked_game(desk, dict.fromkeys(desk.seats, 10), SYSTEM)
        else:
            hands.deal_pot_game(desk, SYSTEM)
        play_out(desk, random.Random(1), 0)
        flow.advance(desk)
    assert len(made) > 3


def test_only_the_moves_that_another_process_made_are_run(floor, monkeypatch):
    table = floor.electronic()
    with in_another_process():
        table.act("call")
        table.act("call")
        table.act("check")
    with monkeypatch.context() as patch:
        patch.delattr(engine, "run")
        assert len(table.view()["hand"]["board"]) == 3
    assert_as_if_afresh(table)


def test_a_move_that_was_rolled_back_leaves_no_trace(floor):
    table = floor.electronic()
    for elsewhere in (None, "call"):
        with transaction.atomic():
            desk = lock_table(table.id, SYSTEM)
            hands.make_move(desk, desk.play, Move(Verb.FOLD, desk.play.hand.awaited[0]))
            flow.advance(desk)
            transaction.set_rollback(True)
        if elsewhere:
            with in_another_process():
                table.act(elsewhere)
        assert {player["status"] for player in table.view()["hand"]["players"]} == {"in"}
        assert_as_if_afresh(table)


def test_an_undo_in_another_process_is_seen(floor):
    table = floor.live()
    table.dealer.post(table / "hands", button=3)
    table.act("deal_unseen")
    table.act("raise", amount=20)
    with in_another_process():
        table.dealer.post(table / "undo", turn=table.turn["id"])
    assert table.view()["hand"]["pot"] == 3
    assert_as_if_afresh(table)


def test_only_so_many_hands_are_kept(floor, monkeypatch):
    monkeypatch.setattr(play, "_MOST_RUNS", 2)
    with in_another_process():
        first, *_ = (floor.electronic(2) for _ in range(3))
        assert len(play._runs) == 2
        assert first.act("call")["hand"]["pot"] == 4
