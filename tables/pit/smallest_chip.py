"""A table's smallest chip: proposing one from its stakes, and holding its set-up to it."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.conf import settings

from payouts.currency import money_refusal

from ..models import Table
from ..problems import INVALID_SETUP
from ..rules.chips import STAKED_OPTIONS
from ..rules.games import GAMES

_SIDE_BET_LIMITS = [
    limit.name
    for game in GAMES.values()
    if game.bank
    for bet in game.bank.side_bets
    for limit in bet.limits
]


def propose(games: Iterable[Mapping[str, Any]], others: Iterable[int | None] = ()) -> int:
    """Return the greatest of the room's chips from which every stake of these games can be made.

    ``others`` are further amounts that are paid in chips, such as a time charge.
    """
    amounts = list(others)
    for game in games:
        stakes = game["stakes"]
        house = game["house"]
        amounts += stakes.values()
        amounts += [house.get(name) for name in (*STAKED_OPTIONS, *_SIDE_BET_LIMITS, "rake_cap")]
        if house.get("kill") == "half":
            amounts.append((stakes.get("small_bet") or stakes.get("big_blind", 0)) // 2)
    staked = [amount for amount in amounts if amount]
    fitting = [chip for chip in settings.CHIPS if not any(amount % chip for amount in staked)]
    return max(fitting, default=1) if staked else 1


def check(table: Table) -> None:
    """Refuse a time charge, a buy-in limit or a side bet that a game's chips cannot make up."""
    amounts = {
        "time charge": table.time_charge,
        "least buy-in": table.min_buy_in,
        "greatest buy-in": table.max_buy_in,
        "side bet": table.jackpot.stake if table.jackpot else None,
    }
    for game in table.games:
        chip = game["house"].get("chip") or 1
        for what, amount in amounts.items():
            if amount and amount % chip:
                reason = (
                    f"The {what} must be a multiple of the smallest chip, {{chip}}, not {{given}}."
                )
                raise money_refusal(INVALID_SETUP, reason, chip=chip, given=amount)
