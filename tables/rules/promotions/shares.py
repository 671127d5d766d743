"""What a hit takes from its pool and from the reserve, and who gets it.

Equal parts get equal amounts, so the odd units stay in the pool.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .qualifying import Part
from .terms import WHOLE, BadBeat, FundTerms, HighHand, Promotion


class Payment(NamedTuple):
    """An amount for each part, in order, and what the reserve gives the pool."""

    amounts: list[int]
    from_reserve: int


def on_offer(promotion: Promotion, pool: int, reserve: int) -> int:
    """Return what a promotion would pay in all. The reserve makes up a high hand's prize."""
    if isinstance(promotion, HighHand):
        return min(promotion.prize, max(0, pool) + max(0, reserve))
    return max(0, pool)


def kept_back(terms: FundTerms) -> int:
    """Return what the reserve keeps from a bad beat's new seed: a prize for each high hand."""
    return sum(each.prize for each in terms.promotions if isinstance(each, HighHand))


def payment(
    promotion: Promotion, parts: Sequence[str], pool: int, reserve: int, kept: int = 0
) -> Payment:
    """Share out what is on offer, given what the ``pool`` and the ``reserve`` hold.

    A new seed leaves ``kept`` in the reserve.
    """
    total = on_offer(promotion, pool, reserve)
    if not isinstance(promotion, BadBeat):
        amounts = [total // len(parts)] * len(parts)
        return Payment(amounts, max(0, sum(amounts) - max(0, pool)))
    shares: dict[str, int] = {
        Part.LOSER: promotion.loser_share,
        Part.WINNER: promotion.winner_share,
        Part.TABLE: promotion.table_share,
    }
    sharers = Counter(parts)
    amounts = [total * shares[part] // WHOLE // sharers[part] for part in parts]
    return Payment(amounts, min(promotion.reseed, max(0, reserve - kept)) if any(amounts) else 0)
