"""Hands to test with: the worked ones, the public ones, and random ones."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from tables.rules import croupier, engine
from tables.rules.games import GAMES
from tables.rules.limits import FIXED_LIMIT, LIMITS, SPREAD_LIMIT
from tables.rules.moves import Move, Verb
from tables.rules.notation.reading import read_hands
from tables.rules.terms import Terms

WORKED = sorted((Path(__file__).parents[1] / "hands").glob("*.toml"))
_PUBLIC = Path(__file__).parents[3] / "shared" / "data" / "phh"


def public_file(name):
    if not (_PUBLIC / name).exists():
        pytest.skip(f"The public data set {name} is not beside this checkout.")
    return _PUBLIC / name


def records(path):
    return list(read_hands(path.read_bytes(), path.stem))


def random_terms(code, chance):
    """Any structure, any number of seats, and stacks that are often short."""
    game = GAMES[code]
    count = chance.choice([game.seats[0], game.seats[-1], chance.choice(game.seats)])
    if game.banked:
        antes = tuple(chance.randint(1, 50) for _ in range(count))
        stacks = tuple(3 * ante + chance.choice([0, 500]) for ante in antes)
        return Terms(code, stacks, antes, house={"max_payout": chance.choice([None, 60])})
    limit = chance.choice(LIMITS)
    house = {"limit": limit, "rulebook": chance.choice(["classic", "modern"])}
    if limit == SPREAD_LIMIT:
        house["max_bet"] = 20
    blinds = [2, 4, *(chance.choice([0, 0, 0, 0, 8, -4]) for _ in range(count - 2))]
    return Terms(
        code,
        stacks=tuple(chance.randint(1, chance.choice([8, 40, 300])) for _ in range(count)),
        antes=(chance.choice([0, 1, 3]),) * count,
        blinds=tuple(blinds[::-1] if count == 2 else blinds),
        trim_antes=chance.random() < 0.5,
        house=house,
        **({"small_bet": 4, "big_bet": 8} if limit == FIXED_LIMIT else {"min_bet": 4}),
    )


def random_move(hand, chance):
    who = chance.choice(engine.waiting(hand))
    if chance.random() < 0.05:
        return Move(Verb.TIMEOUT, who)
    offers = engine.offers(hand, who)
    offer = chance.choices(offers, [1 if each.verb == Verb.FOLD else 4 for each in offers])[0]
    if offer.verb != Verb.BET_OR_RAISE:
        return Move(offer.verb, who)
    amounts = [offer.least, offer.least, offer.most, chance.randint(offer.least, offer.most)]
    return Move(offer.verb, who, chance.choice(amounts))


def random_hand(code, seed):
    """Each ``(hand before, move, hand after, events)`` of one hand at an electronic table."""
    chance = random.Random(f"{code} {seed}")
    terms = random_terms(code, chance)
    hand = engine.start(replace(terms, seats=tuple(range(1, len(terms.stacks) + 1))))
    pack = croupier.Pack.shuffled(hand.game, chance.randbytes(32))
    for _ in range(2000):
        if hand.result:
            return
        moves, pack = croupier.next_moves(hand, pack)
        for move in moves or [random_move(hand, chance)]:
            before, (hand, events) = hand, engine.apply(hand, move)
            yield before, move, hand, events
    raise AssertionError(f"{code} hand {seed} did not end.")
