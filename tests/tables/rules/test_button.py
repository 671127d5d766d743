import random
from dataclasses import astuple, replace

from tables.rules import engine
from tables.rules.button import Positions, Sitter, clockwise, line_up, move_button
from tables.rules.games import GAMES
from tables.rules.stakes import terms_for

STAKES = {"small_blind": 1, "big_blind": 2, "min_bet": 2}


def seated(*seats):
    return [Sitter(seat, ready=True) for seat in seats]


def after(last, sitters):
    """The positions, and what each seat that is dealt in posts: dead, then live."""
    lineup = move_button(sitters, Positions(*last), blinds=True)
    terms = terms_for(GAMES["NT"], STAKES, {}, lineup, [100] * len(lineup.players))
    posts = zip(terms.seats, terms.antes, terms.blinds, strict=True)
    return astuple(lineup.positions), {seat: (dead, abs(live)) for seat, dead, live in posts}


def test_everything_moves_one_seat_left():
    assert after((1, 2, 3), seated(1, 2, 3, 5))[0] == (2, 3, 5)


def test_the_small_blind_is_dead_when_the_last_big_blind_leaves():
    assert after((1, 2, 3), seated(1, 2, 4)) == ((2, 3, 4), {4: (0, 2), 1: (0, 0), 2: (0, 0)})


def test_the_button_is_dead_when_the_last_small_blind_leaves():
    assert after((1, 2, 3), seated(1, 3, 4)) == ((2, 3, 4), {3: (0, 1), 4: (0, 2), 1: (0, 0)})


def test_heads_up_the_button_posts_the_small_blind():
    assert after((1, 1, 2), seated(1, 2)) == ((2, 2, 1), {1: (0, 2), 2: (0, 1)})


def test_going_heads_up_nobody_takes_the_big_blind_twice():
    assert after((1, 2, 3), seated(2, 3))[0] == (3, 3, 2)
    assert after((1, 2, 3), seated(1, 3))[0] == (3, 3, 1)
    assert after((1, 2, 3), seated(1, 2))[0] == (2, 2, 1)


def test_a_newcomer_posts_a_big_blind_or_waits_for_it():
    newcomer = Sitter(5, ready=True, owes_big=True)
    assert after((1, 2, 3), [*seated(1, 2, 3, 4), newcomer])[1][5] == (0, 2)
    waiting = replace(newcomer, waits_for_big_blind=True)
    assert 5 not in after((1, 2, 3), [*seated(1, 2, 3, 4), waiting])[1]
    assert after((2, 3, 4), [*seated(1, 2, 3, 4), waiting])[1][5] == (0, 2)


def test_nobody_comes_in_between_the_button_and_the_small_blind():
    assert 3 not in after((1, 2, 4), [*seated(1, 2, 4, 5), Sitter(3, True, owes_big=True)])[1]


def test_who_misses_both_blinds_posts_both_the_small_one_dead():
    sitters, last = [*seated(1, 2, 3, 5, 6), Sitter(4, ready=False)], Positions(1, 2, 3)
    debts = []
    for _ in range(3):
        lineup = move_button(sitters, last, blinds=True)
        last, sitters[-1] = lineup.positions, lineup.absent[0]
        debts.append((sitters[-1].owes_small, sitters[-1].owes_big))
    assert debts == [(False, True), (True, True), (True, True)]
    assert after(astuple(last), [*sitters[:-1], replace(sitters[-1], ready=True)])[1][4] == (1, 2)


def test_without_blinds_the_button_moves_to_the_next_player():
    lineup = move_button([*seated(2, 7), Sitter(4, ready=False)], Positions(2), blinds=False)
    assert (lineup.positions.button, [player.seat for player in lineup.players]) == (7, [2, 7])


def test_as_players_come_and_go_the_big_blind_always_moves_on_one_player():
    for seed in range(150):
        chance = random.Random(seed)
        sitters = {sitter.seat: sitter for sitter in seated(1, 4, 6)}
        last = line_up(list(sitters.values()), 4, blinds=True).positions
        for _ in range(40):
            for seat in chance.choices(range(1, 8), k=chance.randint(0, 3)):
                if seat not in sitters:
                    sitters[seat] = Sitter(seat, True, False, True, chance.random() < 0.3)
                elif chance.random() < 0.5:
                    del sitters[seat]
                else:
                    sitters[seat] = replace(sitters[seat], ready=not sitters[seat].ready)
            ready = [seat for seat in sitters if sitters[seat].ready]
            if len(ready) < 2:
                continue
            lineup = move_button(list(sitters.values()), last, blinds=True)
            button, small, big = astuple(lineup.positions)
            order = [player.seat for player in lineup.players]
            assert big == clockwise(ready, last.big_blind)[0] != last.big_blind, seed
            if len(order) == 2:
                assert order == [big, small] == [big, button], seed
            else:
                assert order[: 1 + (small in order)] == [small, big][small not in order :], seed
            engine.start(terms_for(GAMES["NT"], STAKES, {}, lineup, [100] * len(order)))
            sitters |= {sitter.seat: sitter for sitter in (*seated(*order), *lineup.absent)}
            last = lineup.positions
