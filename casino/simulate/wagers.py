"""How a bot chooses. It knows no poker: it picks among the actions listed."""

import random
from collections.abc import Callable

from tables.rules.chips import round_down, round_up

from .client import Json

TOP_UP_BELOW = 1000
MOST_ERRORS = 20
_WEIGHTS = {"fold": 2, "surrender": 3, "skip": 1, "drop": 3, "stand_pat": 2, "bet": 2, "raise": 1}
_USUAL_WEIGHT = 7
_SIDE_BET_CHANCE = 0.5


def buy_in(chance: random.Random, chip: int = 1) -> int:
    """Pick an amount for a bot to buy in with."""
    return round_up(chance.randrange(5_000, 40_000), chip)


def side_stakes(view: Json, ante: int, chance: random.Random) -> dict[str, int]:
    """Pick some of a table's side bets at fixed odds, each for as near to the ante as it allows."""
    return {
        bet["name"]: min(max(ante, bet["least"]), bet["most"])
        for bet in view["side_bet_offers"]
        if chance.random() < _SIDE_BET_CHANCE
    }


def choose(
    actions: list[Json], own_cards: Callable[[int], str], chance: random.Random, chip: int = 1
) -> Json:
    """Pick one of the offered actions at random, and return the body that asks for it.

    ``own_cards`` is given a count, and names that many of the bot's cards.
    """
    weights = [_WEIGHTS.get(each["action"], _USUAL_WEIGHT) for each in actions]
    chosen = chance.choices(actions, weights)[0]
    body = {"action": chosen["action"]}
    if chosen["game"]:
        return body | {"game": chosen["game"]}
    if count := chosen["cards"]:
        any_number = any(each["action"] == "stand_pat" for each in actions)
        return body | {"cards": own_cards(chance.randint(1, count) if any_number else count)}
    if chosen["least"] is None:
        return body
    least = chosen["least"]
    most = chosen["most"]
    modest = max(least, round_down(chance.randint(least, min(most, 2 * least)), chip))
    return body | {"amount": most if chance.random() < 0.05 else modest}
