"""The cashier's window: cash into and out of accounts, and cash for chips."""

from audit.actors import Actor
from audit.log.journal import CAGE, journal_of
from audit.policy import bounds
from audit.policy.permissions import Permission, require

from . import books, protection
from .cash import large_cash
from .currency import money_refusal
from .models import PostingKind
from .players import account_of, find_player
from .problems import INSUFFICIENT_FUNDS

CASH = books.account_name(books.Kind.CASH, books.CAGE)
CHIPS = books.account_name(books.Kind.CHIPS, books.CAGE)


def deposit(actor: Actor, player_id: int, amount: int, *, in_chips: bool = False) -> None:
    """Take cash or chips into a player's account, unless the player is self-excluded."""
    require(actor, Permission.HANDLE_CASH)
    bounds.MONEY.check(amount, "An amount")
    account = account_of(player_id)
    with journal_of(CAGE, actor) as journal:
        protection.require_admitted(find_player(player_id, lock=True), "deposit")
        legs = {CHIPS if in_chips else CASH: -amount, account: amount}
        balances = books.post(journal, PostingKind.DEPOSIT, legs, player=player_id)
        books.check_ceiling(balances[account])
        large_cash.count_cash(journal, player_id, cash_in=0 if in_chips else amount)


def withdraw(actor: Actor, player_id: int, amount: int) -> None:
    """Pay cash out of a player's account."""
    require(actor, Permission.HANDLE_CASH)
    bounds.MONEY.check(amount, "An amount")
    account = account_of(find_player(player_id).pk)
    with journal_of(CAGE, actor) as journal:
        books.post(
            journal, PostingKind.WITHDRAWAL, {account: -amount, CASH: amount}, player=player_id
        )
        large_cash.count_cash(journal, player_id, cash_out=amount)


def redeem_chips(actor: Actor, amount: int, player_id: int | None = None) -> None:
    """Pay cash for chips.

    Name the player, if it is known who they are, so that the cash counts towards their day.
    """
    require(actor, Permission.HANDLE_CASH)
    bounds.MONEY.check(amount, "An amount")
    player = find_player(player_id).pk if player_id else None
    with journal_of(CAGE, actor) as journal:
        books.post(journal, PostingKind.REDEMPTION, {CHIPS: -amount, CASH: amount}, player=player)
        large_cash.count_cash(journal, player, cash_out=amount)


def pay_unclaimed(actor: Actor, table: int, amount: int) -> None:
    """Pay a guest who had left the table their share of a carried pot, in cash."""
    require(actor, Permission.HANDLE_CASH)
    bounds.MONEY.check(amount, "An amount")
    account = books.account_name(books.Kind.UNCLAIMED, table)
    with journal_of(CAGE, actor) as journal:
        if sum(each.balance for each in books.lock_accounts([account])) < amount:
            raise money_refusal(
                INSUFFICIENT_FUNDS,
                f"Table {table} has less than {{given}} unclaimed.",
                given=amount,
            )
        books.post(journal, PostingKind.UNCLAIMED_PAID, {account: -amount, CASH: amount})
