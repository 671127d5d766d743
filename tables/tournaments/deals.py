"""A deal: the director proposes one, and it is made once every player who is left has agreed."""

from collections.abc import Mapping

from audit.actors import Role
from audit.log import entries
from audit.log.journal import tournament_chain
from audit.log.kinds import EntryKind
from audit.policy import bounds
from audit.policy.permissions import Permission, require
from audit.problems import INVALID, NOT_INDEPENDENT
from payouts import players
from payouts.currency import show_chips

from ..models import Entrant, Tournament
from ..problems import HAND_IN_PLAY, TOURNAMENT_STAGE
from ..rules.tournaments import deals
from ..rules.tournaments import prizes as prize_rules
from ..rules.tournaments.results import Cause
from . import clock, knockouts, prizes, stages
from .state import TournamentState

_PERCENT_OF_LEEWAY = 5


def propose(state: TournamentState, method: str, counted: Mapping[int, int] | None = None) -> None:
    """Stop the clock, and propose a deal in place of any other.

    ``counted`` is each entry's chips, by its number, where the service does not know them.
    """
    require(state.actor, Permission.DIRECT_TOURNAMENTS)
    state.require_status(Tournament.Status.RUNNING)
    tournament = state.tournament
    if tournament.pool is None or tournament.field_size is None:
        raise TOURNAMENT_STAGE("A deal waits until nothing more can be bought.")
    if len(state.plan.in_use) > 1:
        raise TOURNAMENT_STAGE("A deal is made at the final table.")
    table = state.table(state.plan.in_use[0])
    if table.in_play or any(seat.knockout for seat in table.seats.values()):
        raise HAND_IN_PLAY("A hand is in play. Stop the clock, and let it finish.")
    stacks = _stacks(state, counted)
    by_place = prize_rules.prizes(state.terms, tournament.field_size, tournament.pool)
    amounts = deals.deal(method, stacks, by_place)
    shares = [
        {"entry": number, "stack": stack, "amount": amounts[number]}
        for number, stack in sorted(stacks.items())
    ]
    call_off(state, "Another was proposed.")
    clock.halt(state)
    tournament.exits += 1  # Which tells this proposal from any other.
    tournament.deal = {"number": tournament.exits, "method": method, "shares": shares, "agreed": []}
    state.log(EntryKind.TOURNAMENT_DEAL_PROPOSED, method=method, shares=shares)


def answer(
    state: TournamentState,
    number: int,
    deal: int,
    *,
    agrees: bool,
    pin: str | None = None,
    attempt: str = "",
) -> None:
    """Take one player's answer to the ``deal`` that they were shown.

    At the director's console, agreeing takes the player's PIN.
    """
    require(state.actor, Permission.ANSWER_DEALS)
    entrant = state.entrant(number)
    players.require_own(state.actor, entrant.player_id)
    state.require_status(Tournament.Status.RUNNING)
    proposed = state.tournament.deal
    if not proposed or proposed["number"] != deal or entrant.status != Entrant.Status.PLAYING:
        raise TOURNAMENT_STAGE("That deal is not on offer to this player. Look again.")
    if not agrees:
        call_off(state, "A player turned it down.")
        return
    if state.actor.role != Role.PLAYER:
        _check_pin(state, entrant, pin, attempt)
    if number not in proposed["agreed"]:
        state.tournament.deal = proposed | {"agreed": [*proposed["agreed"], number]}
        state.log(EntryKind.TOURNAMENT_DEAL_AGREED, entrant)
    if len(state.tournament.deal["agreed"]) == len(proposed["shares"]):
        _make(state, {share["entry"]: share["stack"] for share in proposed["shares"]})


def withdraw(state: TournamentState) -> None:
    """Withdraw the deal that is proposed. The clock stays stopped."""
    require(state.actor, Permission.DIRECT_TOURNAMENTS)
    state.require_status(Tournament.Status.RUNNING)
    if not state.tournament.deal:
        raise TOURNAMENT_STAGE("No deal is proposed.")
    call_off(state, "The director withdrew it.")


def call_off(state: TournamentState, reason: str) -> None:
    if state.tournament.deal:
        state.tournament.deal = None
        state.log(EntryKind.TOURNAMENT_DEAL_OFF, reason=reason)


def why_off(tournament: Tournament) -> str | None:
    """Return why a deal was called off, if the clock has not been touched since."""
    kinds = (EntryKind.TOURNAMENT_DEAL_OFF, EntryKind.TOURNAMENT_CLOCK)
    for last in entries.latest(tournament_chain(tournament.pk), *kinds):
        if last.kind == EntryKind.TOURNAMENT_DEAL_OFF:
            return str(last.data["reason"])
    return None


def call_off_if_outdated(state: TournamentState) -> None:
    """Call off a proposed deal if the players who are left are no longer those in it."""
    deal = state.tournament.deal
    if deal and len(deal["shares"]) != len(state.playing):
        call_off(state, "A player has gone out.")


def _stacks(state: TournamentState, counted: Mapping[int, int] | None) -> dict[int, int]:
    if state.terms.counts_chips:
        if counted:
            raise INVALID("The service knows the stacks. Give none.")
        counted = {each.number: state.seat_of(each)[1].account.balance for each in state.playing}
    else:
        state.note_involved()
    if (counted or {}).keys() != {each.number for each in state.playing}:
        raise INVALID("Count the chips of each player who is left, and of nobody else.")
    for stack in (counted or {}).values():
        bounds.MONEY.check(stack, "A stack")
    if not state.terms.counts_chips:
        _check_total(state, sum((counted or {}).values()))
    return dict(counted or {})


def _check_total(state: TournamentState, total: int) -> None:
    """Refuse a count that is far from the chips in play. Races change those a little.

    Nobody counted the chips of a player who was removed, so any count may then be short.
    """
    issued = stages.chips_bought(state.terms, state.entrants.values())
    causes = {each.exit["cause"] for each in state.entrants.values() if each.exit}
    leeway = issued * _PERCENT_OF_LEEWAY // 100
    if total > issued + leeway or (total < issued - leeway and Cause.REMOVED not in causes):
        raise INVALID(
            f"Those come to {show_chips(total)} chips, and {show_chips(issued)} were issued. "
            "Count them again."
        )


def _check_pin(state: TournamentState, entrant: Entrant, pin: str | None, attempt: str) -> None:
    if pin is None:
        raise INVALID("Agreeing takes the player's PIN.")
    players.confirm_pin(state.actor, entrant.player, pin, attempt)
    if state.actor.staff in players.who_could_pose_as(entrant.player_id):
        raise NOT_INDEPENDENT("You set this player's PIN today or yesterday, so cannot take it.")


def _make(state: TournamentState, stacks: Mapping[int, int]) -> None:
    """End the tournament. Places go by the chips, and each player keeps their own bounty."""
    state.log(EntryKind.TOURNAMENT_DEAL_MADE)
    order = knockouts.next_order(state)
    for entrant in state.playing:
        ended = knockouts.ending(state, entrant, Cause.DEAL, order, stacks[entrant.number])
        knockouts.put_out(state, entrant, ended)
    prizes.finish(state)
