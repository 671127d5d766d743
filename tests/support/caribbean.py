"""Rounds of Caribbean Poker through the engine, each checked by independent code."""

from collections import Counter

from tables.rules import croupier, engine
from tables.rules.moves import Move, Verb
from tables.rules.terms import Terms

ORDER = "23456789TJQKA"
PAYS = (1, 1, 2, 3, 4, 5, 7, 20, 50)
SHAPES = {(2, 1, 1, 1): 1, (2, 2, 1): 2, (3, 1, 1): 3, (3, 2): 6, (4, 1): 7}
ACE, KING, QUEEN, JACK = 12, 11, 10, 9


def strength(cards):
    ranks = [ORDER.index(card[0]) for card in cards]
    groups = sorted(((ranks.count(rank), rank) for rank in set(ranks)), reverse=True)
    shape, ranks = (tuple(each) for each in zip(*groups, strict=True))
    if shape in SHAPES:
        return SHAPES[shape], ranks
    ranks = (3, 2, 1, 0, -1) if ranks == (ACE, 3, 2, 1, 0) else ranks
    straight, flush = ranks[0] - ranks[4] == 4, len({card[1] for card in cards}) == 1
    return (8 if straight and flush else 5 if flush else 4 if straight else 0), ranks


def calls(cards, up):
    """The usual three rules for ace-king. They give away a thousandth of a percent to best play."""
    (kind, ranks), up = strength(cards), ORDER.index(up[0])
    if kind or ranks[:2] != (ACE, KING):
        return kind > 0
    if up >= KING:
        return ranks[2] >= JACK
    return up in ranks or (ranks[2] == QUEEN and up < ranks[3])


def due(cards, bank):
    ours, theirs = strength(cards), strength(bank)
    if not calls(cards, bank[0]):
        return -1
    if theirs < (0, (ACE, KING)):
        return 1
    if ours <= theirs:
        return 0 if ours == theirs else -3
    return 1 + 2 * (100 if (ours[0], ours[1][0]) == (8, ACE) else PAYS[ours[0]])


def play_rounds(count, chance):
    """How often each net result came, in antes."""
    start, nets = engine.start(Terms("caribbean", stacks=(3,), antes=(1,))), Counter()
    for _ in range(count):
        hand, pack = start.copy(), croupier.Pack.shuffled(start.game, chance.randbytes(32))
        cards, bank = pack.stub[0:10:2], pack.stub[1:10:2]
        while not hand.result:
            moves, pack = croupier.next_moves(hand, pack)
            for move in moves or [
                Move(Verb.CHECK_OR_CALL if calls(cards, bank[0]) else Verb.FOLD, 0)
            ]:
                engine.play(hand, move)
        net = hand.result.stacks[0] - 3
        assert (net, -net) == (due(cards, bank), hand.result.bank), (cards, bank)
        nets[net] += 1
    return nets
