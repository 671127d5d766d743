"""What an account is counted in: money, or the chips of one tournament. No posting mixes two."""

from .books import Account

CHIP_KINDS = (Account.Kind.STACK, Account.Kind.ISSUE)


def tournament_of(account: str) -> int | None:
    """Return the tournament whose chips an account holds, or ``None`` if it holds money.

    PostgreSQL's ``payouts_unit`` says the same.
    """
    kind, _, owner = account.partition(":")
    return int(owner.partition("-")[0]) if kind in CHIP_KINDS else None
