import hashlib
import hmac
from collections import Counter
from itertools import count, pairwise

from tables.rules import croupier, engine
from tables.rules.cards import PACK
from tables.rules.moves import Move, Verb
from tables.rules.shuffle import shuffle
from tables.rules.terms import Terms


def test_the_shuffle_is_the_one_that_the_docs_specify():
    secret = bytes(range(32))
    blocks = (hmac.new(secret, f"pack:{n}".encode(), hashlib.sha256).digest() for n in count())
    stream = (byte for block in blocks for byte in block)
    pack = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
    for i in range(51, 0, -1):
        j = next(byte for byte in stream if byte < 256 // (i + 1) * (i + 1)) % (i + 1)
        pack[i], pack[j] = pack[j], pack[i]
    assert shuffle(PACK, secret) == tuple(pack)


def test_every_order_of_a_small_pack_is_equally_likely():
    orders = Counter(shuffle(PACK[:4], seed.to_bytes(32)) for seed in range(24_000))
    chi_square = sum((seen - 1000) ** 2 / 1000 for seen in orders.values())
    assert len(orders) == 24
    assert chi_square < 49.7  # The 99.9th percentile, with 23 degrees of freedom.


def test_each_card_is_as_likely_in_each_place_and_after_each_other_card():
    packs = [shuffle(PACK, seed.to_bytes(32)) for seed in range(20_000)]
    places = Counter(cell for pack in packs for cell in enumerate(pack))
    neighbours = Counter(pair for pack in packs for pair in pairwise(pack))
    expected = len(packs) / 52
    for cells, size in ((places, 52 * 52), (neighbours, 52 * 51)):
        chi_square = sum((seen - expected) ** 2 / expected for seen in cells.values())
        # Each cell is binomial, and so adds 51/52 on average. Too even a spread fails too.
        mean = size * 51 / 52
        assert len(cells) == size
        assert abs(chi_square - mean) < 3.3 * (2 * mean) ** 0.5


def test_cards_go_round_one_at_a_time_and_the_flop_follows_a_burn():
    hand = engine.start(Terms("NT", (50, 50, 50), blinds=(1, 2, 0), min_bet=2))
    holes, pack = croupier.next_moves(hand, croupier.Pack(b"", PACK))
    assert [move.cards for move in holes] == [PACK[0:6:3], PACK[1:6:3], PACK[2:6:3]]
    hand = engine.run(hand.terms, [*holes, *(Move(Verb.CHECK_OR_CALL, who) for who in (2, 0, 1))])
    (flop,), pack = croupier.next_moves(hand, pack)
    assert (flop.cards, pack.stub) == (PACK[7:10], PACK[10:])
