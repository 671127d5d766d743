"""The places that a receipt is held to are those from which the croupier deals."""

import pytest

from tables.rules import croupier
from tables.rules.dealing_order import OutOfCards, Place, Serving, burns_cards, places_of
from tables.rules.games import GAMES
from tables.rules.moves import BOARD, Verb
from tests.support.hands import random_hand


@pytest.mark.parametrize("code", GAMES)
def test_every_card_comes_from_the_place_that_the_order_gives(code, monkeypatch):
    packs, next_moves = [], croupier.next_moves

    def watched(hand, pack):
        moves, after = next_moves(hand, pack)
        packs.extend((pack, after))
        return moves, after

    monkeypatch.setattr(croupier, "next_moves", watched)
    for seed in range(8):
        packs.clear()
        servings, cards = [], {}
        for number, (_, move, _, events) in enumerate(random_hand(code, seed), start=1):
            if move.verb == Verb.DEAL:
                is_draw = events[0].kind == "draw"
                servings.append(Serving(number, move.player, len(move.cards), is_draw))
                cards[number] = move.cards
        packets = (packs[0].stub, *packs[-1].packets)
        places = places_of(servings, list(map(len, packets)), burns=burns_cards(GAMES[code]))
        assert cards == {
            move: tuple(packets[packet][depth] for packet, depth in dealt)
            for move, dealt in places.items()
        }


def test_holdem_goes_round_twice_and_burns_before_the_flop():
    servings = [Serving(1, 0, 2, False), Serving(2, 1, 2, False), Serving(3, BOARD, 3, False)]
    places = places_of(servings, [52], burns=True)
    depths = {move: [place.depth for place in dealt] for move, dealt in places.items()}
    assert depths == {1: [0, 2], 2: [1, 3], 3: [5, 6, 7]}


def test_a_draw_leaves_the_last_card_and_needs_a_packet_to_go_on():
    draw = [Serving(1, 0, 3, True)]
    assert places_of(draw, [3, 4], burns=False) == {1: [Place(0, 0), Place(0, 1), Place(1, 0)]}
    with pytest.raises(OutOfCards):
        places_of(draw, [3], burns=False)
