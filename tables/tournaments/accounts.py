"""A tournament's accounts: its money, and its chips, which are a unit of their own."""

from django.db.models import Sum

from audit import days
from payouts import books
from payouts.books import Kind
from payouts.models import Account, PostingKind

from ..models import Entrant, EntrantMoney
from ..state.steering import chips_account
from .state import TournamentState


def of_prizes(tournament: int) -> str:
    """Return the account that holds the prize pool and the bounties."""
    return books.account_name(Kind.PRIZES, tournament)


def of_fees(tournament: int) -> str:
    return books.account_name(Kind.FEES, tournament)


def open_for(tournament: int) -> None:
    books.open_accounts((Kind.PRIZES, Kind.FEES, Kind.ISSUE), tournament)


def open_stack(entrant: Entrant) -> None:
    Account.objects.create(name=entrant.account, kind=Kind.STACK)


def move_chips(state: TournamentState, kind: PostingKind, entrant: Entrant, chips: int) -> None:
    """Add chips to an entry's stack or, below zero, take them out of play."""
    if chips:
        legs = {entrant.account: chips, chips_account(state.tournament.pk): -chips}
        state.post(kind, legs, entrant)


def note_money(entrant: Entrant, kind: PostingKind, amount: int, posting: int) -> None:
    """Record what a posting gave an entry's player or, below zero, took."""
    EntrantMoney.objects.create(
        entrant=entrant, kind=kind, amount=amount, day=days.today(), posting=posting
    )


def paid_for(entrant: Entrant) -> int:
    """Return what a player has paid for an entry, its rebuys and its add-on, less any refunds."""
    money = entrant.money.exclude(kind=PostingKind.TOURNAMENT_PRIZE)
    net: int = money.aggregate(net=Sum("amount", default=0))["net"]
    return -net
