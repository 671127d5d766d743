"""The exact odds of a pay table. Each process counts the deals once, when first asked."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from audit.actors import Actor
from audit.policy.permissions import Permission, require
from payouts import pay_tables
from payouts.models import PayTable

from ..problems import FAVOURS_PLAYER

if TYPE_CHECKING:
    from ..rules.odds.counting import Counts
    from ..rules.odds.pricing import Odds

_counting = threading.Lock()


def odds_of(pays: Sequence[int], max_payout: int | None = None, ante: int = 1) -> Odds:
    return _priced(tuple(pays), Fraction(max_payout, ante) if max_payout else None)


def approve(actor: Actor, number: int, *, favours_player: bool = False) -> PayTable:
    """A pay table that favours the player is approved only by one who says that they know."""
    require(actor, Permission.SET_UP_PAY_TABLES)
    edge = odds_of(pay_tables.find_pay_table(number).pays).house_edge
    if edge <= 0 and not favours_player:
        raise FAVOURS_PLAYER(f"With this pay table the player has an edge of {float(-edge):.3%}.")
    return pay_tables.approve(actor, number, f"{float(edge):.6%}")


@lru_cache(maxsize=1024)
def _priced(pays: tuple[int, ...], cap: Fraction | None) -> Odds:
    from ..rules.odds.pricing import price  # NumPy is loaded only where it is needed.

    with _counting:
        return price(_counts(), pays, cap)


@cache
def _counts() -> Counts:
    from ..rules.odds.counting import count_deals

    return count_deals()
