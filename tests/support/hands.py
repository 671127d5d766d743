"""Hands to test with: the worked ones, the public ones, and random ones."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from tables.rules import RULES_VERSION, croupier, engine
from tables.rules.games import GAMES
from tables.rules.house import Choice, Flag
from tables.rules.limits import FIXED_LIMIT, SPREAD_LIMIT
from tables.rules.moves import BOARD, Move, Verb
from tables.rules.notation.reading import read_hands
from tables.rules.steps.running_twice import may_run_twice
from tables.rules.terms import Terms

WORKED = sorted((Path(__file__).parents[1] / "hands").glob("*.toml"))
_PUBLIC = Path(__file__).parents[3] / "shared" / "data" / "phh"


def public_file(name):
    if not (_PUBLIC / name).exists():
        pytest.skip(f"The public data set {name} is not beside this checkout.")
    return _PUBLIC / name


def records(path):
    return list(read_hands(path.read_bytes(), path.stem))


def random_house(game, chance):
    house = {}
    for option in game.options:
        if isinstance(option, Flag):
            house[option.name] = chance.random() < 0.3
        elif isinstance(option, Choice):
            house[option.name] = chance.choice(option.choices)
        elif option.name in ("max_payout", "match_cap", "rake_cap"):
            house[option.name] = chance.choice([None, 20])
        elif option.name == "rake_basis_points":
            house[option.name] = chance.choice([0, 0, 750])
        elif option.name in ("hole_cards", "call_antes"):
            house[option.name] = chance.randint(option.least, option.most)
    if house.get("limit") != FIXED_LIMIT:
        for name in ("uncapped_heads_up", "open_pair", "kill"):
            house.pop(name, None)
    if house.get("bomb"):
        house["bomb"] = chance.random() < 0.5
    needed = {"point": 3} if game.has_option("point") else {}
    return house | needed | ({"max_bet": 20} if house.get("limit") == SPREAD_LIMIT else {})


def in_chips(terms, chip, odd_stacks, chance):
    """The same terms, with every amount so many times greater, and that as the smallest chip."""
    sizes = ("min_bet", "small_bet", "big_bet", "bring_in", "carried")
    staked = ("max_bet", "match_cap", "point")
    odd = [chance.randrange(chip) if odd_stacks else 0 for _ in terms.stacks]
    return replace(
        terms,
        stacks=tuple(chip * stack + more for stack, more in zip(terms.stacks, odd, strict=True)),
        antes=tuple(chip * ante for ante in terms.antes),
        blinds=tuple(chip * blind for blind in terms.blinds),
        side_bets={
            name: tuple(chip * stake for stake in stakes)
            for name, stakes in terms.side_bets.items()
        },
        house=terms.house
        | {name: chip * terms.house[name] for name in staked if terms.house.get(name)}
        | {"chip": chip},
        **{name: chip * getattr(terms, name) for name in sizes if getattr(terms, name)},
    )


def random_terms(code, chance):
    """Any options, the fewest or the most seats or any between, and stacks that are often short."""
    house = random_house(GAMES[code], chance)
    game = GAMES[code].under(house)
    count = chance.choice([game.seats[0], game.seats[-1], chance.choice(game.seats)])
    if game.banked:
        antes = tuple(chance.randint(1, 50) for _ in range(count))
        side_bets = {
            bet.name: tuple(chance.choice([0, ante]) for ante in antes)
            for bet in game.bank.side_bets
        }
        stacks = tuple(3 * ante + chance.choice([0, 500]) for ante in antes)
        return Terms(code, stacks, antes, house=house, side_bets=side_bets)
    blinds, sizes = [], {}
    if game.has_blinds:
        blinds = [2, 4, *(chance.choice([0, 0, 0, 0, 8, -4]) for _ in range(count - 2))]
        blinds = blinds[::-1] if count == 2 else blinds
    elif "blind" in game.stakes:
        blinds = [*[1, 2, 4][: chance.randint(1, 3)], *[0] * count][:count]
    if "limit" in house:
        sizes = {"small_bet": 4, "big_bet": 8} if house["limit"] == FIXED_LIMIT else {"min_bet": 4}
    return Terms(
        code,
        stacks=tuple(chance.randint(1, chance.choice([8, 40, 300])) for _ in range(count)),
        antes=(chance.choice([0, 1, 3]),) * count if "ante" in game.stakes else (),
        blinds=tuple(blinds),
        trim_antes=chance.random() < 0.5,
        bring_in=2 if "bring_in" in game.stakes else None,
        carried=chance.choice([0, 7]) if game.carries else 0,
        house=house,
        **sizes,
    )


def random_cards(hand, offer, chance):
    """Draws are large, so that packs run out."""
    count = offer.cards or 0
    if count and offer.verb == Verb.DISCARD and offer.player in hand.queue:
        count = chance.choice([count, chance.randint(1, count)])
    return tuple(chance.sample(hand.players[offer.player].down, count))


def random_move(hand, chance, folding):
    who = chance.choice([who for who in engine.waiting(hand) if who >= 0])
    if chance.random() < 0.2 * folding:
        return Move(Verb.TIMEOUT, who)
    offers = engine.offers(hand, who)
    rare = {"fold": folding, "drop": folding, "borrow": 0.1, "stand_pat": 0.2, "raise": 2 * folding}
    offer = chance.choices(offers, [rare.get(each.action, 1) for each in offers])[0]
    chip = hand.terms.chip
    if offer.verb == Verb.BORROW:
        return Move(offer.verb, who, chip * chance.randint(1, 30))
    if offer.verb != Verb.BET_OR_RAISE:
        return Move(offer.verb, who, cards=random_cards(hand, offer, chance))
    between = max(offer.least, chance.randint(offer.least, offer.most) // chip * chip)
    amounts = [offer.least, offer.least, offer.most, between]
    return Move(offer.verb, who, chance.choice(amounts))


def random_hand(code, seed, rules=RULES_VERSION):
    """Each ``(hand before, move, hand after, events)`` of one hand at an electronic table."""
    chance = random.Random(f"{code} {seed}")
    terms = random_terms(code, chance)
    if chance.random() < 0.5:
        terms = in_chips(terms, chance.choice([5, 25]), chance.random() < 0.4, chance)
    seats = tuple(range(1, len(terms.stacks) + 1))
    hand = engine.start(replace(terms, seats=seats, rules=rules))
    pack = croupier.Pack.shuffled(hand.game, chance.randbytes(32))
    folding = chance.choice([0.001, 0.25, 0.25])
    for _ in range(2000):
        if hand.result:
            return
        if may_run_twice(hand) and chance.random() < 0.7:
            moves = [Move(Verb.RUN_TWICE, BOARD)]
        else:
            moves, pack = croupier.next_moves(hand, pack)
        for move in moves or [random_move(hand, chance, folding)]:
            before, (hand, events) = hand, engine.apply(hand, move)
            yield before, move, hand, events
    raise AssertionError(f"{code} hand {seed} did not end.")
