"""Proposing and approving a pay table, and its exact odds.

Each process counts the deals once, when first asked.
"""

from __future__ import annotations

import threading
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from audit.actors import Actor
from audit.policy.permissions import Permission, require
from audit.problems import INVALID
from payouts import pay_tables
from payouts.models import PayTable

from ..problems import FAVOURS_PLAYER
from ..rules.bank import Pays
from ..rules.games import GAMES
from ..rules.games.caribbean import CARIBBEAN

if TYPE_CHECKING:
    from ..rules.odds.counting import Counts
    from ..rules.odds.pricing import Odds

# The games whose deals ``rules.odds`` counts. Any other has no exact odds, or theoretical win.
PRICED_GAMES = (CARIBBEAN.code,)

_counting = threading.Lock()


def odds_of(
    pays: Sequence[int], max_payout: int | None = None, ante: int = 1, call_antes: int | None = None
) -> Odds:
    """Return a pay table's exact odds, for this ante under a maximum payout if there is one."""
    cap = Fraction(max_payout, ante) if max_payout else None
    return _priced(tuple(pays), cap, call_antes or CARIBBEAN.the_bank.call_antes)


def declared_pays(code: str) -> Pays:
    """Return the lines of a game's pay table, or refuse a game that has none."""
    game = GAMES.get(code.lower())
    if not (game and game.bank and game.bank.pay_table):
        raise INVALID(f"There is no game {code!r} with a pay table.")
    return game.bank.pay_table


def propose(actor: Actor, name: str, pays: Sequence[int], game: str = CARIBBEAN.code) -> PayTable:
    """Add the next version of one of a game's pay tables, for another supervisor to approve."""
    require(actor, Permission.SET_UP_PAY_TABLES)
    option = declared_pays(game).as_option()
    if not option.accepts(pays):
        raise INVALID(f"pays must be {option.takes}.")
    return pay_tables.add_version(actor, name, pays, game.lower())


def approve(actor: Actor, number: int, *, favours_player: bool = False) -> PayTable:
    """Approve a pay table, recording its house edge if the game is priced.

    A pay table that favours the player is approved only by one who says that they know.
    """
    require(actor, Permission.SET_UP_PAY_TABLES)
    pay_table = pay_tables.find_pay_table(number)
    if pay_table.game not in PRICED_GAMES:
        return pay_tables.approve(actor, number, house_edge=None)
    edge = odds_of(pay_table.pays).house_edge
    if edge <= 0 and not favours_player:
        raise FAVOURS_PLAYER(f"With this pay table the player has an edge of {float(-edge):.3%}.")
    return pay_tables.approve(actor, number, f"{float(edge):.6%}")


@lru_cache(maxsize=1024)
def _priced(pays: tuple[int, ...], cap: Fraction | None, call: int) -> Odds:
    """Price a pay table whose payout is capped at ``cap`` antes."""
    from ..rules.odds.pricing import price  # NumPy is loaded only where it is needed.

    with _counting:
        return price(_deal_counts(), pays, cap, call=call)


@cache
def _deal_counts() -> Counts:
    from ..rules.odds.counting import count_deals

    return count_deals()
