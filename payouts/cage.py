"""The cashier's window: cash into and out of accounts, and cash for chips."""

from audit.actors import Actor
from audit.journal import CAGE, journal_of

from . import books
from .players import account_of, find_player

CASH = books.account_name(books.Kind.CASH, books.CAGE)
CHIPS = books.account_name(books.Kind.CHIPS, books.CAGE)


def deposit(actor: Actor, player_id: int, amount: int, *, in_chips: bool = False) -> None:
    account = account_of(find_player(player_id).pk)
    with journal_of(CAGE, actor) as journal:
        legs = {CHIPS if in_chips else CASH: -amount, account: amount}
        books.check_ceiling(books.post(journal, "deposit", legs, player=player_id)[account])


def withdraw(actor: Actor, player_id: int, amount: int) -> None:
    account = account_of(find_player(player_id).pk)
    with journal_of(CAGE, actor) as journal:
        books.post(journal, "withdrawal", {account: -amount, CASH: amount}, player=player_id)


def redeem_chips(actor: Actor, amount: int) -> None:
    with journal_of(CAGE, actor) as journal:
        books.post(journal, "redemption", {CHIPS: -amount, CASH: amount})
