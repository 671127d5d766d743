"""The accounts of promotions.

A pool is its own account plus one for each table that feeds it. An ordinary hand adds only to its
table's, so it takes no shared lock. All else takes the fund's lock, and draws on the first.
"""

from collections.abc import Collection

from django.db.models import Q

from payouts import books
from payouts.books import Kind, account_name
from payouts.models import Account

from ..rules.promotions.terms import FundTerms


def of_pool(pool: int) -> str:
    return account_name(Kind.POOL, pool)


def of_feed(pool: int, table: int | str) -> str:
    """Return the name of the account that holds what one table has dropped into a pool."""
    return account_name(Kind.POOL_DROP, f"{pool}-{table}")


def of_claim(claim: int) -> str:
    return account_name(Kind.CLAIM, claim)


def of_house(fund: int) -> str:
    """Return the name of the account from which the house seeds a fund."""
    return account_name(Kind.HOUSE, f"fund-{fund}")


def pool_of(account: str) -> int | None:
    """Return the pool that an account is a part of, if it is one."""
    kind, _, owner = account.partition(":")
    return int(owner.partition("-")[0]) if kind in (Kind.POOL, Kind.POOL_DROP) else None


def claim_of(account: str) -> int:
    """Return the claim that an account was opened for."""
    return int(account.partition(":")[2])


def open_accounts(terms: FundTerms) -> None:
    """Open every account that a fund needs under these terms."""
    books.open_accounts([Kind.HOUSE], f"fund-{terms.fund}")
    for pool in (terms.reserve, *(each.pool for each in terms.promotions)):
        books.open_accounts([Kind.POOL], pool)
        for table in terms.tables:
            books.open_accounts([Kind.POOL_DROP], f"{pool}-{table}")


def balances(pools: Collection[int]) -> dict[int, int]:
    """Return what each pool holds, all at one moment."""
    parts = Q(name__in=[of_pool(pool) for pool in pools])
    for pool in pools:
        parts |= Q(name__startswith=of_feed(pool, ""))
    held = dict.fromkeys(pools, 0)
    for name, balance in Account.objects.filter(parts).values_list("name", "balance"):
        held[pool_of(name) or 0] += balance
    return held
