"""Hand-for-hand play on the bubble. Each table plays one hand a round, and then waits."""

from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require

from ..models import Tournament
from ..problems import TOURNAMENT_STAGE
from ..rules.tournaments import prizes
from . import knockouts
from .state import TournamentState


def open_round_if_due(state: TournamentState) -> None:
    """Open a round if the next player out is the last to win nothing, and tables are several."""
    tournament = state.tournament
    if tournament.round or not _is_on_the_bubble(state):
        return
    # A hand that ended before this moment is no part of the round.
    knockouts.collect_at(state, [state.table(number) for number in state.plan.in_use])
    if _is_on_the_bubble(state):
        tournament.exits += 1
        tournament.round = tournament.exits
        state.log(EntryKind.TOURNAMENT_HAND_FOR_HAND, status="begun")


def close_round_if_played(state: TournamentState) -> None:
    """Close the round once every table has played its hand, where the service follows them."""
    if not (state.tournament.round and state.terms.counts_chips):
        return
    plan = state.plan
    for number in plan.in_use:
        is_done = plan.steering(number).has_played_its_round or len(plan.accounts_at(number)) < 2
        if plan.row(number).hand or not is_done:
            return
    knockouts.collect_at(state, [state.table(number) for number in plan.in_use])
    close_round(state)


def end_round(state: TournamentState) -> None:
    """End the round on the director's word that every live table has played its hand."""
    require(state.actor, Permission.DIRECT_TOURNAMENTS)
    state.require_status(Tournament.Status.RUNNING)
    if not state.tournament.round:
        raise TOURNAMENT_STAGE("Play is not hand for hand.")
    if state.terms.counts_chips:
        raise TOURNAMENT_STAGE("The round ends by itself, once every table has played its hand.")
    close_round(state)


def close_round(state: TournamentState) -> None:
    state.tournament.round = 0
    state.has_new_results = True
    state.log(EntryKind.TOURNAMENT_HAND_FOR_HAND, status="ended")


def _is_on_the_bubble(state: TournamentState) -> bool:
    tournament = state.tournament
    if not (tournament.pool and tournament.field_size):
        return False
    paid = len(prizes.shares_for(state.terms, tournament.field_size))
    return 1 < len(state.plan.in_use) < len(state.playing) == paid + 1
