"""The money of a dispute: a new posting that puts a hand right. The hand's own postings stay."""

from dataclasses import dataclass

from audit.log.journal import Journal

from . import books
from .books import Kind, account_name
from .cage import CASH
from .cash.transactions import transact
from .identity import checks
from .identity.checks import NO_IDENTITY, Identity
from .models import PostingKind
from .players import payee_account

# The ways in which a party pays or is paid.
HOUSE = "house"
ACCOUNT = "account"
IN_CASH = "cash"
OWED = "owed"


@dataclass(frozen=True, slots=True)
class Party:
    """The house, or a seat: through its player's account, or outside it at the cashier's window."""

    by: str
    seat: int | None = None
    player: int | None = None


def adjust(
    journal: Journal, case: int, hand: int, amount: int, payee: Party, funder: Party
) -> None:
    """Post a case's award, moving the amount from ``funder`` to ``payee``."""
    legs = {_account(payee, case): amount, _account(funder, case): -amount}
    books.post(journal, PostingKind.ADJUSTMENT, legs, hand=hand, dispute=case)


def outstanding(case: int) -> dict[str, int]:
    """Return what the cashier has yet to pay (``due``) and to collect (``owed``) for a case."""
    found = books.balances_of(account_name(kind, case) for kind in (Kind.DUE, Kind.OWED))
    return {name.partition(":")[0]: abs(balance) for name, balance in found.items()}


def settle_in_cash(
    journal: Journal,
    case: int,
    hand: int,
    kind: Kind,
    player: int | None,
    *,
    identity: Identity = NO_IDENTITY,
) -> int:
    """Empty the case's ``due`` or ``owed`` account at the window, and say how much that was."""
    name = account_name(kind, case)
    balance = books.balance_of(name)
    transact(
        journal,
        PostingKind.DISPUTE_PAID if kind == Kind.DUE else PostingKind.DISPUTE_COLLECTED,
        {name: -balance, CASH: balance},
        player=player,
        identity=checks.record(journal.actor, player, identity),
        hand=hand,
        dispute=case,
    )
    return abs(balance)


def _account(party: Party, case: int) -> str:
    """Return the name of the account that stands for a party, opening it if need be."""
    if party.by == ACCOUNT:
        return payee_account(party.player or 0)
    kind = {HOUSE: Kind.ADJUSTMENTS, IN_CASH: Kind.DUE, OWED: Kind.OWED}[party.by]
    books.open_accounts([kind], case)
    return account_name(kind, case)
