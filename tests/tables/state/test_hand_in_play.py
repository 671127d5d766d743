"""A process caches the hand that it last ran. That must never differ from running it afresh."""

import random
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace

import pytest
from django.db import transaction

from audit.actors import SYSTEM
from casino.demo.self_play import play_out
from tables.gameplay import moving, starting
from tables.gameplay.advance import advance
from tables.rules import engine
from tables.rules.games import GAMES
from tables.rules.moves import Move, Verb
from tables.state import hand_in_play
from tables.state.table_state import lock_table, read_table
from tests.support.floor import stakes_of


@contextmanager
def in_another_process():
    own = hand_in_play._runs.copy()
    hand_in_play._runs.clear()
    yield
    hand_in_play._runs.clear()
    hand_in_play._runs.update(own)


def state_of(table):
    loaded = read_table(table.id, SYSTEM).in_play
    return loaded.hand, loaded.moves, loaded.lines


def assert_as_if_afresh(table):
    with in_another_process():
        afresh = state_of(table)
    assert state_of(table) == afresh


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_move_leaves_the_hand_before_it_alone_and_loads_the_same(floor, game, monkeypatch):
    table = floor.electronic(3, game.code, paused=True, **stakes_of(game))
    make_move, made = moving.make_move, []

    def make_and_check(state, dealt, *move):
        before, copied = dealt.hand, deepcopy(dealt.hand.players)
        make_move(state, dealt, *move)
        assert before.players == copied
        sealed = hand_in_play.encrypt_hand(dealt)
        with in_another_process():
            afresh = hand_in_play.decrypt_hand(dealt.number, sealed).hand
        assert replace(afresh, terms=before.terms) == dealt.hand
        made.append(move)

    monkeypatch.setattr(moving, "make_move", make_and_check)
    with transaction.atomic():
        state = lock_table(table.id, SYSTEM)
        if game.banked:
            starting.deal_banked_game(state, dict.fromkeys(state.seats, 10), SYSTEM)
        else:
            starting.deal_pot_game(state, SYSTEM)
        play_out(state, random.Random(1), 0)
        advance(state)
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
            state = lock_table(table.id, SYSTEM)
            moving.make_move(state, state.in_play, Move(Verb.FOLD, state.in_play.hand.awaited[0]))
            advance(state)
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
    monkeypatch.setattr(hand_in_play, "_MOST_RUNS", 2)
    with in_another_process():
        first, *_ = (floor.electronic(2) for _ in range(3))
        assert len(hand_in_play._runs) == 2
        assert first.act("call")["hand"]["pot"] == 4


def test_a_tables_new_hand_takes_the_place_of_its_last_and_is_never_taken_for_it(floor):
    table = floor.electronic(2)
    with in_another_process():
        table.view()
        with in_another_process():
            table.play_hand("fold")
        assert_as_if_afresh(table)
        assert list(hand_in_play._runs) == [table.id]
