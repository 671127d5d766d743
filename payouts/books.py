"""Double-entry books in whole minor units. Every posting is also an entry in the log."""

from collections.abc import Iterable, Mapping

from django.utils import timezone

from audit import sql
from audit.actors import Actor
from audit.journal import Journal

from .currency import show
from .models import Account
from .problems import BALANCE_LIMIT, INSUFFICIENT_FUNDS

Kind = Account.Kind
POSTING = "posting"
# The most that one request may move, and that a deposit or a buy-in may bring a balance to.
MAX_AMOUNT = 10**12
CAGE = "cage"

_ACCOUNT = sql.Columns(Account)
_LOCK = """
    SELECT name, kind, balance FROM payouts_account WHERE name = ANY(%s)
    ORDER BY name FOR NO KEY UPDATE
"""
_POST = """
    WITH posting AS (
        INSERT INTO payouts_posting (kind, at, hand, leg_count) VALUES (%s, %s, %s, %s) RETURNING id
    )
    INSERT INTO payouts_leg (posting_id, account_id, amount)
    SELECT id, leg.* FROM posting, unnest(%s::text[], %s::bigint[]) leg
    RETURNING posting_id
"""


def account_name(kind: Kind, owner: int | str) -> str:
    return f"{kind}:{owner}"


def open_accounts(kinds: Iterable[Kind], owner: int | str) -> None:
    Account.objects.bulk_create(Account(name=account_name(k, owner), kind=k) for k in kinds)


def balance_of(name: str) -> int:
    return Account.objects.values_list("balance", flat=True).get(name=name)


def lock_accounts(names: Iterable[str]) -> list[Account]:
    return [_ACCOUNT.load(row) for row in sql.run(_LOCK, [list(names)])]


def post(
    journal: Journal,
    kind: str,
    legs: Mapping[str, int],
    *,
    hand: int | None = None,
    actor: Actor | None = None,
) -> dict[str, int]:
    """Move money between accounts, and give the new balance of each that changed.

    The checks here are for a clear refusal. The database makes them again, for safety.
    """
    legs = {name: amount for name, amount in sorted(legs.items()) if amount}
    if not legs:
        return {}
    balances = {}
    for account in lock_accounts(legs):
        balances[account.name] = account.balance + legs[account.name]
        if account.kind in (Kind.PLAYER, Kind.SEAT) and balances[account.name] < 0:
            # A dealer may ask for a buy-in, but is not told what the player has.
            holder = "account" if account.kind == Kind.PLAYER else "stack"
            raise INSUFFICIENT_FUNDS(f"The {holder} does not cover {show(-legs[account.name])}.")
    added = sql.run(_POST, [kind, timezone.now(), hand, len(legs), [*legs], [*legs.values()]])
    data = {"posting": added[0][0], "kind": kind, "legs": legs}
    journal.write(POSTING, data, hand=hand, actor=actor)
    return balances


def check_ceiling(balance: int) -> None:
    if balance > MAX_AMOUNT:
        raise BALANCE_LIMIT(f"That would bring the balance above {show(MAX_AMOUNT)}.")
