"""Finding a fund and its terms, and locking it."""

from collections.abc import Iterable

from audit.db.lookups import find
from audit.problems import NOT_FOUND
from payouts.problems import WRONG_STAGE

from ..models import Fund, FundVersion, Pool
from ..rules.promotions.terms import FundTerms, Promotion


def lock(funds: Iterable[int]) -> None:
    """Lock funds, in order. Do it after locking any table, and before any player."""
    for fund in sorted(set(funds)):
        find(Fund.objects.all(), fund, "fund", lock=True)


def find_pool(number: int) -> Pool:
    return find(Pool.objects.all(), number, "pool")


def terms_of(version: int | None) -> FundTerms:
    """Return the terms that a hand was dealt under."""
    return FundVersion.objects.get(pk=version or 0).terms


def present_terms(fund: int) -> FundTerms:
    """Return a fund's latest terms, or refuse if there is no such fund."""
    version = find(Fund.objects.all(), fund, "fund").versions.latest("pk")
    return version.terms


def all_present_terms() -> list[FundTerms]:
    """Return every fund's latest terms, the oldest fund first."""
    latest = FundVersion.objects.order_by("fund", "-pk").distinct("fund")
    return [version.terms for version in latest]


def running_promotion(pool: int) -> tuple[FundTerms, Promotion]:
    """Return a promotion with its fund's terms, or refuse unless it is running."""
    found = find_pool(pool)
    terms = present_terms(found.fund_id)
    if promotion := terms.promotion(pool):
        return terms, promotion
    if pool == terms.reserve:
        raise NOT_FOUND(f"{found} is a reserve, and not a promotion.")
    raise WRONG_STAGE(f"{found} has ended.")


def promotion_in(terms: FundTerms, pool: int) -> Promotion:
    """Return the promotion that a hit was judged by, from the terms of its hand."""
    return next(each for each in terms.promotions if each.pool == pool)
