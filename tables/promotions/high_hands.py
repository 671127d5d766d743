"""The high hand of each period: who leads, and the prize once the period is over."""

from collections.abc import Iterable
from datetime import datetime

from audit.actors import SYSTEM
from audit.db import clock
from audit.log.journal import CAGE, journal_of

from ..models import PoolHit
from . import claims, funds, periods


def best_of(hits: Iterable[PoolHit]) -> list[PoolHit]:
    """Return the best of some high hands, with all that tie, oldest first."""
    ordered = sorted(hits, key=lambda hit: hit.pk)
    best = max((hit.strength for hit in ordered), default=None)
    return [hit for hit in ordered if hit.strength == best]


def leaders(pool: int, period_end: datetime) -> list[PoolHit]:
    """Return the hands that would win a period if it ended now."""
    rivals = PoolHit.objects.filter(pool=pool, period_end=period_end)
    return best_of(rivals.filter(status=PoolHit.Status.STANDING))


def periods_due() -> list[tuple[int, datetime]]:
    """List the pool and the end of each period that is over, and has hands still to be decided."""
    over = PoolHit.objects.filter(
        status=PoolHit.Status.STANDING, period_end__lte=clock.now() - periods.GRACE
    )
    due = over.values_list("pool", "period_end").distinct().order_by("period_end", "pool")
    return [(pool, period_end) for pool, period_end in due if period_end]


def decide(pool: int, period_end: datetime) -> None:
    """Claim the prize of a period that is over, unless the floor has a hand in it to confirm.

    Being called twice does no harm.
    """
    with journal_of(CAGE, SYSTEM) as journal:
        funds.lock([funds.find_pool(pool).fund_id])
        rivals = PoolHit.objects.filter(pool=pool, period_end=period_end)
        if rivals.filter(status=PoolHit.Status.ENTERED).exists():
            return
        winners = leaders(pool, period_end)
        if winners and not rivals.filter(status=PoolHit.Status.WON).exists():
            claims.make_claim(journal, winners)
        rivals.filter(status=PoolHit.Status.STANDING).update(status=PoolHit.Status.BEATEN)
