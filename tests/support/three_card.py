"""Rounds of Three Card Poker through the engine, each checked by independent code."""

from tables.rules import croupier, engine
from tables.rules.moves import Move, Verb
from tables.rules.terms import Terms

ORDER = "23456789TJQKA"
RUNS = ["32A", *(ORDER[low : low + 3][::-1] for low in range(11))]
HIGH_CARD, PAIR, FLUSH, STRAIGHT, TRIPS, STRAIGHT_FLUSH = range(6)
BONUS = {STRAIGHT: 1, TRIPS: 4, STRAIGHT_FLUSH: 5}
PAIR_PLUS = {PAIR: 1, FLUSH: 4, STRAIGHT: 6, TRIPS: 30, STRAIGHT_FLUSH: 40}
QUEEN_HIGH = (HIGH_CARD, ORDER.index("Q"))
QUEEN_SIX_FOUR = (*QUEEN_HIGH, ORDER.index("6"), ORDER.index("4"))


def strength(cards):
    high, middle, low = sorted((ORDER.index(card[0]) for card in cards), reverse=True)
    suited = cards[0][1] == cards[1][1] == cards[2][1]
    for place, run in enumerate(RUNS):
        if set(run) == {card[0] for card in cards}:
            return (STRAIGHT_FLUSH if suited else STRAIGHT, place)
    if high == low:
        return (TRIPS, high)
    if middle in (high, low):
        return (PAIR, middle, high + low - middle)
    return (FLUSH if suited else HIGH_CARD, high, middle, low)


def due(cards, bank, ante, pair_plus, *, plays):
    """What a seat wins in all."""
    if not plays:
        return -ante - pair_plus
    ours, theirs = strength(cards), strength(bank)
    antes = 1 if theirs < QUEEN_HIGH else 2 * ((ours > theirs) - (ours < theirs))
    return ante * (antes + BONUS.get(ours[0], 0)) + pair_plus * PAIR_PLUS.get(ours[0], -1)


def play_round(antes, pair_plus, chance, wants_to_play):
    """Play one round from a shuffled pack, check every seat's result, and return their nets."""
    stacks = tuple(2 * ante + side for ante, side in zip(antes, pair_plus, strict=True))
    hand = engine.start(Terms("three-card", stacks, antes, side_bets={"pair_plus": pair_plus}))
    pack = croupier.Pack.shuffled(hand.game, chance.randbytes(32))
    holders = len(antes) + 1
    *held, bank = (pack.stub[place : 3 * holders : holders] for place in range(holders))
    plays = [wants_to_play(cards) for cards in held]
    while not hand.result:
        moves, pack = croupier.next_moves(hand, pack)
        who = engine.waiting(hand)[0]
        for move in moves or [Move(Verb.CHECK_OR_CALL if plays[who] else Verb.FOLD, who)]:
            engine.play(hand, move)
    nets = [after - before for before, after in zip(stacks, hand.result.stacks, strict=True)]
    seats = zip(held, antes, pair_plus, plays, strict=True)
    expected = [due(cards, bank, ante, side, plays=does) for cards, ante, side, does in seats]
    assert (nets, hand.result.bank) == (expected, -sum(expected)), (held, bank)
    return nets
