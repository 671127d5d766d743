"""Putting a player back in who was wrongly put out."""

from audit.log.kinds import EntryKind
from audit.policy import bounds
from audit.policy.permissions import Permission, require
from audit.problems import INVALID
from payouts.currency import show_chips
from payouts.models import PostingKind

from ..models import Entrant, Tournament
from ..problems import TOURNAMENT_STAGE
from ..rules.chips import round_up
from ..rules.tournaments import levels
from ..rules.tournaments.results import Cause, Exit
from ..rules.tournaments.seating import Place, tables_needed
from . import accounts, deals, prizes, seats, stages
from .state import TournamentState


def why_not(tournament: Tournament, entrant: Entrant) -> str | None:
    """Return why an entry cannot be put back in, as far as the entry itself tells."""
    if entrant.status != Entrant.Status.OUT or entrant.exit is None:
        return "That entry is not out."
    if entrant.payment == Entrant.Payment.PAID:
        return "Its prize has been paid, so it cannot be put back."
    if entrant.exit["cause"] == Cause.WON:
        return "That is the winner. Put back whoever came second."
    if tournament.deal and tournament.is_over:
        return "The players have made a deal, so nobody can be put back."
    if entrant.exit["cause"] == Cause.HAND and not tournament.terms.is_live:
        return "The service dealt that hand. If it is disputed, open a case."
    return None


def put_back(state: TournamentState, number: int, reason: str, chips: int | None = None) -> None:
    """Undo an elimination, unless that would change a prize that has been paid.

    ``chips`` is the stack that the player should have, where a live hand left them none. If the
    elimination ended the tournament, it goes on, with its clock stopped.
    """
    require(state.actor, Permission.DIRECT_TOURNAMENTS)
    state.require_status(Tournament.Status.RUNNING, Tournament.Status.FINISHED)
    entrant = state.entrant(number)
    if obstacle := why_not(state.tournament, entrant):
        raise TOURNAMENT_STAGE(obstacle)
    own = (each for each in state.entrants.values() if each.player_id == entrant.player_id)
    if any(each.number > number and each.status != Entrant.Status.REFUNDED for each in own):
        raise TOURNAMENT_STAGE("The player has entered again. Have the cage refund that first.")
    if not (entrant.last_chips or chips):
        raise INVALID("Give the chips that the player should have. Then recount the winner's.")
    stack = entrant.last_chips or chips or 0
    bounds.LEVEL_STAKE.check(stack, "A stack")
    issued = stages.chips_bought(state.terms, state.entrants.values())
    if not entrant.last_chips and stack >= issued:
        raise INVALID(f"Only {show_chips(issued)} chips were issued to all the players together.")
    deals.call_off(state, "A player was put back in.")
    if state.tournament.is_over:
        state.tournament.status = Tournament.Status.RUNNING
        state.tournament.ended_at = None
        winner = next(each for each in state.entrants.values() if each.place == 1)
        _restore(state, winner, winner.last_chips, reason)
        prizes.reopen_sales_if_due(state)
    _restore(state, entrant, stack, reason)
    state.note_involved()
    state.has_new_results = True


def _restore(state: TournamentState, entrant: Entrant, stack: int, reason: str) -> None:
    prizes.take_back_claim(state, entrant, "The player was put back in.")
    ended = Exit.from_data(entrant.exit or {})
    entrant.exit = entrant.place = None
    entrant.prize = entrant.bounties = entrant.last_chips = 0
    state.log(EntryKind.TOURNAMENT_UNDONE, entrant, reason=reason)
    if state.terms.counts_chips:
        stack = round_up(stack, levels.chip_at(state.terms, state.tournament.step))
    accounts.move_chips(state, PostingKind.CHIPS_RESTORED, entrant, stack)
    seats.sit(state, entrant, _place_for(state, ended))


def _place_for(state: TournamentState, ended: Exit) -> Place:
    """Return the seat that an entry left if that can be had, and otherwise draw one."""
    plan = state.plan
    number = next(number for number, table in plan.tables.items() if table.pk == ended.table)
    if tables_needed(len(plan.places) + 1, state.terms.seats) > len(plan.in_use):
        seats.reopen_table(state, number)
    if number in plan.in_use and ended.seat not in plan.accounts_at(number):
        return Place(number, ended.seat)
    return seats.draw(state, seats.with_room_for(state, 1))
