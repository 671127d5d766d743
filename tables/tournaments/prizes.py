"""Fixing the pool, giving each entry its place, and paying what that comes to, once."""

from audit import signatures
from audit.log.kinds import EntryKind
from audit.policy import controls
from audit.policy.permissions import Permission, require
from audit.problems import NOT_INDEPENDENT
from payouts import cage, players
from payouts.cash import tax_forms
from payouts.cash.transactions import transact
from payouts.identity import checks
from payouts.identity.checks import Identity
from payouts.models import PostingKind
from payouts.problems import IDENTITY_NEEDED

from ..models import Entrant, Tournament
from ..problems import TOURNAMENT_STAGE
from ..rules.tournaments import results
from ..rules.tournaments.results import Cause, Exit, Finish
from . import accounts, clock, knockouts, refunds, seats, stages
from .entries import Paying
from .state import TournamentState

Payment = Entrant.Payment


def fix_pool(state: TournamentState) -> None:
    """Close the sales, refund any alternates, and have the house make up its guarantee."""
    tournament = state.tournament
    for entrant in state.having(Entrant.Status.WAITING):
        refunds.refund(state, entrant, "not_seated")
    entrants = stages.counted(state.entrants.values())
    pool = stages.pool_of(tournament, entrants)
    if short := stages.made_up(tournament, entrants):
        legs = {accounts.of_fees(tournament.pk): -short, accounts.of_prizes(tournament.pk): short}
        state.post(PostingKind.GUARANTEE, legs)
    tournament.field_size = len(entrants)
    tournament.pool = pool
    state.has_new_results = True
    state.log(EntryKind.TOURNAMENT_CLOSED, entries=len(entrants), prize_pool=pool)


def reopen_sales_if_due(state: TournamentState) -> None:
    """Undo ``fix_pool`` where only a wrong finish closed the sales, and no prize has been paid."""
    tournament = state.tournament
    entrants = stages.counted(state.entrants.values())
    is_paid = any(each.payment == Payment.PAID for each in entrants)
    if is_paid or tournament.level > state.terms.sells_until:
        return
    if made_up := stages.made_up(tournament, entrants):
        refunds.return_guarantee(state, made_up)
    for entrant in entrants:
        take_back_claim(state, entrant, "Entry has opened again.")
        entrant.place, entrant.prize, entrant.bounties = None, 0, 0
    tournament.field_size = tournament.pool = None
    state.log(EntryKind.TOURNAMENT_REOPENED)


def crown(state: TournamentState) -> None:
    """Finish the tournament, with the one player who is left as its winner."""
    (winner,) = state.playing
    state.tournament.round = 0  # So that the winner ties with nobody.
    won = knockouts.ending(state, winner, Cause.WON, knockouts.next_order(state))
    knockouts.put_out(state, winner, won)
    finish(state)


def finish(state: TournamentState) -> None:
    """Stop the clock and close the tables, now that every entry has ended."""
    clock.halt(state)
    for number in state.plan.in_use:
        seats.close_table(state, number)
    state.tournament.status = Tournament.Status.FINISHED
    state.tournament.ended_at = state.now
    places = [
        {"entry": number, "player": state.entrants[number].player_id} | finish._asdict()
        for number, finish in finishes(state).items()
    ]
    state.log(EntryKind.TOURNAMENT_FINISHED, results=places)


def finishes(state: TournamentState) -> dict[int, Finish]:
    """Work out what each entry that is out comes to. None does until the pool is fixed."""
    tournament = state.tournament
    if tournament.field_size is None or tournament.pool is None:
        return {}
    exits = {
        each.number: Exit.from_data(each.exit)
        for each in state.having(Entrant.Status.OUT)
        if each.exit
    }
    shares = tournament.deal["shares"] if tournament.deal and not state.playing else ()
    dealt = {share["entry"]: share["amount"] for share in shares}
    return results.finishes(state.terms, tournament.field_size, tournament.pool, exits, dealt)


def settle(state: TournamentState) -> list[Entrant]:
    """Give each entry that is out its place and its prize. Return those that have money to come.

    Whoever went out in the open round of hand-for-hand play waits, as they may yet tie.
    """
    owed = []
    for number, finish in finishes(state).items():
        entrant = state.entrants[number]
        if entrant.exit and entrant.exit["order"] == state.tournament.round:
            continue
        if finish.due != entrant.due:
            take_back_claim(state, entrant, "The places have changed.")
        entrant.place, entrant.prize, entrant.bounties = finish
        if entrant.due and not entrant.payment:
            owed.append(entrant)
    return owed


def take_back_claim(state: TournamentState, entrant: Entrant, reason: str) -> None:
    """Have a prize that is not paid yet start again, with any signature that it needs."""
    if entrant.payment == Payment.PAID:
        raise TOURNAMENT_STAGE(
            f"That would change the prize of {entrant.player.name}, which has been paid."
        )
    if entrant.payment == Payment.TO_SIGN and entrant.request:
        signatures.call_off(state.journal, entrant.request, reason)
    entrant.payment = Payment.NONE
    entrant.request = None


def release(state: TournamentState, entrant: Entrant) -> None:
    """Pay a prize into the account or, if its entry was paid for in cash, send it to the cage."""
    if entrant.in_cash:
        entrant.payment = Payment.AT_CAGE
    else:
        _pay_account(state, entrant)


def pay_at_the_cage(state: TournamentState, number: int, paying: Paying) -> None:
    """Pay a prize that waits at the cage: in cash for the player's PIN, or into the account."""
    require(state.actor, Permission.HANDLE_CASH)
    entrant = state.entrant(number)
    if entrant.payment != Payment.AT_CAGE:
        is_paid = entrant.payment == Payment.PAID
        raise TOURNAMENT_STAGE(
            f"That prize {'has been paid' if is_paid else 'is not at the cage'}."
        )
    if not paying.in_cash:
        _pay_account(state, entrant)
        return
    if paying.pin is None:
        raise IDENTITY_NEEDED("Cash takes the player's PIN. Without it, pay into the account.")
    player = players.find_player(entrant.player_id, lock=True)
    players.confirm_pin(state.actor, player, paying.pin, paying.attempt)
    if state.actor.staff in players.who_could_pose_as(player.pk):
        raise NOT_INDEPENDENT(
            "You set this player's PIN or document today or yesterday. Another cashier must pay "
            "the cash, or you can pay into the account."
        )
    state.act_as(controls.strictly(state.actor))
    made = transact(
        state.journal,
        PostingKind.TOURNAMENT_PRIZE,
        {accounts.of_prizes(state.tournament.pk): -entrant.due, cage.CASH: entrant.due},
        player=player.pk,
        identity=checks.record(state.actor, player.pk, Identity(document=paying.document)),
        proof="pin",
        tournament=state.tournament.pk,
        entry=entrant.number,
    )
    _note_paid(state, entrant, made.pk)


def _pay_account(state: TournamentState, entrant: Entrant) -> None:
    legs = {
        accounts.of_prizes(state.tournament.pk): -entrant.due,
        players.payee_account(entrant.player_id): entrant.due,
    }
    _note_paid(state, entrant, state.post(PostingKind.TOURNAMENT_PRIZE, legs, entrant))


def _note_paid(state: TournamentState, entrant: Entrant, posting: int) -> None:
    entrant.payment = Payment.PAID
    paid = accounts.paid_for(entrant)
    accounts.note_money(entrant, PostingKind.TOURNAMENT_PRIZE, entrant.due, posting)
    tax_forms.flag_tournament_prize(
        state.journal, state.tournament.pk, entrant.player_id, paid=paid, prize=entrant.due
    )
