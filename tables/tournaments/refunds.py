"""Giving money back: for an entry, a rebuy or an add-on, or for all of a tournament."""

from audit import signatures
from audit.actors import Role
from audit.log.kinds import EntryKind
from payouts import books, cage, players
from payouts.cash.transactions import transact
from payouts.models import CageTransaction, PostingKind

from ..models import Entrant, EntrantMoney, Tournament
from ..problems import SEAT_IN_HAND, TOURNAMENT_STAGE
from . import accounts, clock, seats, stages
from .state import TournamentState

# The kind of posting that buys each, and its name among the terms.
_MORE_CHIPS: dict[str, str] = {
    PostingKind.TOURNAMENT_REBUY: "rebuy",
    PostingKind.TOURNAMENT_ADD_ON: "add_on",
}


def subject_of(tournament: int) -> str:
    """Return the subject of the requests about a tournament."""
    return f"tournament:{tournament}"


def has_played(state: TournamentState, entrant: Entrant) -> bool:
    return entrant.status != Entrant.Status.WAITING and state.tournament.started_at is not None


def needs_signature(state: TournamentState, entrant: Entrant) -> bool:
    """Say whether a refund waits for a supervisor: it is in cash, or its entry has had a seat."""
    by_cashier = state.actor.role == Role.CASHIER
    return has_played(state, entrant) or (by_cashier and entrant.in_cash and state.terms.price > 0)


def require_refundable(state: TournamentState, entrant: Entrant) -> None:
    """Refuse to refund an entry on which anything else has come to depend."""
    name = entrant.player.name
    if not entrant.is_in or entrant.exit:
        raise TOURNAMENT_STAGE(f"{name} is no longer in {state.tournament}.")
    if state.tournament.pool is not None:
        raise TOURNAMENT_STAGE("The prize pool is fixed, so no entry can be refunded.")
    ended = (each.exit for each in state.entrants.values() if each.exit)
    has_bounty = any(entrant.number in dict(each["by"]) for each in ended)
    if has_bounty or entrant.rebuys or entrant.has_add_on:
        raise TOURNAMENT_STAGE(f"{name} has bought more chips, or put a player out.")
    if has_played(state, entrant) and len(state.playing) <= 2:
        raise TOURNAMENT_STAGE("That would leave one player. Cancel the tournament instead.")


def refund(
    state: TournamentState, entrant: Entrant, cause: str, cashier: int | None = None
) -> None:
    """Give back all that was paid for an entry: to the account, or from a ``cashier``'s drawer."""
    if entrant.status == Entrant.Status.PLAYING:
        seats.take_out_of_play(state, entrant, "refunded")
    entrant.status = Entrant.Status.REFUNDED
    entrant.exit = entrant.rebuy_by = entrant.place = None
    entrant.prize = entrant.bounties = 0
    entrant.payment = Entrant.Payment.NONE
    if paid := accounts.paid_for(entrant):
        _pay_back(state, entrant, paid, state.terms.fee, cashier)
    state.log(EntryKind.TOURNAMENT_REFUNDED, entrant, cause=cause)


def last_purchase(entrant: Entrant) -> EntrantMoney | None:
    """Return an entry's latest rebuy or add-on, unless that has been refunded."""
    last = entrant.money.order_by("pk").last()
    return last if last and last.kind in _MORE_CHIPS else None


def was_in_cash(purchase: EntrantMoney) -> bool:
    return CageTransaction.objects.filter(posting=purchase.posting).exists()


def require_returnable(state: TournamentState, entrant: Entrant) -> tuple[EntrantMoney, int]:
    """Return an entry's last purchase and its chips, or refuse if it cannot be taken back."""
    purchase = last_purchase(entrant)
    offer = getattr(state.terms, _MORE_CHIPS[purchase.kind]) if purchase else None
    if purchase is None or offer is None:
        raise TOURNAMENT_STAGE("That entry has no rebuy or add-on to take back.")
    if state.tournament.pool is not None:
        raise TOURNAMENT_STAGE("The prize pool is fixed, so nothing can be refunded.")
    table, seat = state.seat_of(entrant)
    if table.in_hand(seat):
        raise SEAT_IN_HAND(f"{entrant.player.name} is in a hand. Wait until it has been paid.")
    if seat.account.balance <= offer.chips:
        raise TOURNAMENT_STAGE("Without those chips the player would have none.")
    return purchase, offer.chips


def refund_purchase(state: TournamentState, entrant: Entrant, cashier: int | None) -> None:
    """Take back an entry's last rebuy or add-on, and refund it as it was paid."""
    purchase, chips = require_returnable(state, entrant)
    accounts.move_chips(state, PostingKind.CHIPS_WITHDRAWN, entrant, -chips)
    _pay_back(state, entrant, -purchase.amount, 0, cashier if was_in_cash(purchase) else None)
    if purchase.kind == PostingKind.TOURNAMENT_REBUY:
        entrant.rebuys -= 1
    else:
        entrant.has_add_on = False


def _pay_back(
    state: TournamentState, entrant: Entrant, amount: int, fee: int, cashier: int | None
) -> None:
    number = state.tournament.pk
    kind = PostingKind.TOURNAMENT_REFUND
    legs = {accounts.of_prizes(number): fee - amount, accounts.of_fees(number): -fee}
    if cashier:
        posting = transact(
            state.journal,
            kind,
            legs | {cage.CASH: amount},
            player=entrant.player_id,
            cashier=cashier,
            tournament=number,
            entry=entrant.number,
        ).pk
    else:
        posting = state.post(
            kind, legs | {players.payee_account(entrant.player_id): amount}, entrant
        )
    accounts.note_money(entrant, kind, amount, posting)


def require_cancellable(state: TournamentState) -> None:
    if state.tournament.is_over:
        raise TOURNAMENT_STAGE(f"{state.tournament} is over.")
    if any(each.payment == Entrant.Payment.PAID for each in state.entrants.values()):
        raise TOURNAMENT_STAGE("A prize has been paid. Play on, or end it with a deal.")


def cancel(state: TournamentState, reason: str) -> None:
    """Cancel the tournament: void its hands, refund everybody, and close its tables."""
    tournament = state.tournament
    clock.halt(state)
    seats.void_hands(state)
    call_off_requests(state, "The tournament was cancelled.")
    entrants = stages.counted(state.entrants.values())
    books.lock_accounts(players.account_of(each.player_id) for each in entrants)
    for entrant in entrants:
        refund(state, entrant, "cancelled")
    if made_up := books.balance_of(accounts.of_prizes(tournament.pk)):
        return_guarantee(state, made_up)
    for number in state.plan.in_use:
        seats.close_table(state, number)
    tournament.status = Tournament.Status.CANCELLED
    tournament.ended_at = state.now
    tournament.deal = None
    tournament.round = 0
    state.log(EntryKind.TOURNAMENT_CANCELLED, reason=reason)


def return_guarantee(state: TournamentState, made_up: int) -> None:
    """Give the house back what it put into the pool."""
    number = state.tournament.pk
    legs = {accounts.of_prizes(number): -made_up, accounts.of_fees(number): made_up}
    state.post(PostingKind.GUARANTEE, legs)


def call_off_requests(state: TournamentState, reason: str) -> None:
    for request in signatures.waiting(subject_of(state.tournament.pk)):
        signatures.call_off(state.journal, request.pk, reason)
