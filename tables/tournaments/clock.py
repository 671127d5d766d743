"""The tournament's clock. While it runs it is a deadline, and while it is stopped, what is left."""

import math
from datetime import timedelta

from audit.log.journal import timestamp
from audit.log.kinds import EntryKind
from audit.policy import bounds
from audit.policy.permissions import Permission, require

from ..models import Entrant, Tournament
from ..monitoring import heartbeat
from ..problems import TOURNAMENT_STAGE
from ..rules.tournaments.levels import level_at
from . import seats
from .state import TournamentState

Status = Tournament.Status


def draw_seats(state: TournamentState) -> None:
    """Open the tables and seat the field, with the clock yet to start."""
    require(state.actor, Permission.DIRECT_TOURNAMENTS)
    state.require_status(Status.REGISTERING)
    require_enough_players(state)
    draw(state)


def start(state: TournamentState) -> None:
    """Start the clock, or start it again. Seats are drawn first, if they have not been."""
    require(state.actor, Permission.DIRECT_TOURNAMENTS)
    state.require_status(Status.REGISTERING, Status.RUNNING)
    if state.tournament.deal:
        raise TOURNAMENT_STAGE("A deal has been proposed. Withdraw it first.")
    if state.tournament.started_at is None:
        require_enough_players(state)
        begin(state)
    elif state.tournament.level_ends is None:
        _run(state, "started")


def stop(state: TournamentState) -> None:
    """Stop the clock. The hands in play are finished, and no other is dealt."""
    require(state.actor, Permission.DIRECT_TOURNAMENTS)
    state.require_status(Status.RUNNING)
    halt(state)


def adjust(state: TournamentState, step: int | None, seconds_left: int | None) -> None:
    """Go to another level or break, or change what is left of this one."""
    require(state.actor, Permission.DIRECT_TOURNAMENTS)
    state.require_status(Status.RUNNING)
    tournament = state.tournament
    if step is not None:
        bounds.Range(0, max(len(state.terms.levels), tournament.step + 1)).check(step, "The step")
        tournament.step = step
    if seconds_left is None:
        seconds_left = level_at(state.terms.levels, tournament.step).seconds
    bounds.LEVEL_SECONDS.check(seconds_left, "The seconds that are left")
    if tournament.level_ends:
        tournament.level_ends = state.now + timedelta(seconds=seconds_left)
    else:
        tournament.seconds_left = seconds_left
    _log(state, "adjusted")


def has_enough_players(state: TournamentState) -> bool:
    entrants = state.having(Entrant.Status.WAITING, Entrant.Status.PLAYING)
    return len(entrants) >= state.terms.least_players


def require_enough_players(state: TournamentState) -> None:
    if not has_enough_players(state):
        raise TOURNAMENT_STAGE(f"It needs {state.terms.least_players} players to start.")


def draw(state: TournamentState) -> None:
    state.tournament.status = Status.RUNNING
    state.tournament.seconds_left = state.terms.levels[0].seconds
    state.log(EntryKind.TOURNAMENT_DRAWN)
    seats.seat_newcomers(state, state.having(Entrant.Status.WAITING)[: state.terms.most_players])


def begin(state: TournamentState) -> None:
    if state.tournament.status == Status.REGISTERING:
        draw(state)
    state.tournament.started_at = state.now
    state.log(EntryKind.TOURNAMENT_STARTED)
    _run(state, "started")


def halt(state: TournamentState) -> None:
    tournament = state.tournament
    if tournament.level_ends:
        left = (tournament.level_ends - state.now).total_seconds()
        tournament.seconds_left = max(1, math.ceil(left))
        tournament.level_ends = None
        _log(state, "stopped")


def keep_time(state: TournamentState) -> None:
    """Go on to each level whose time has come.

    Live play goes on through an outage, and so does its clock. Electronic play cannot, so its
    level is given that time back.
    """
    tournament = state.tournament
    if tournament.level_ends is None:
        return
    if not state.terms.is_live and not _allow_for_outage(state):
        return
    while tournament.level_ends <= state.now:
        tournament.step += 1
        seconds = level_at(state.terms.levels, tournament.step).seconds
        tournament.level_ends += timedelta(seconds=seconds)
        _log(state, "next_level")


def _allow_for_outage(state: TournamentState) -> bool:
    """Give back the time of any outage that has ended, and say whether the service is up."""
    tournament = state.tournament
    since = heartbeat.running_since(state.now)
    if since is None or tournament.level_ends is None:
        return False
    served_until = tournament.served_until or state.now
    if since > served_until or state.now < served_until - heartbeat.GAP:
        tournament.level_ends += min(since, state.now) - served_until
        _log(state, "outage")
    tournament.served_until = state.now
    return True


def _run(state: TournamentState, cause: str) -> None:
    tournament = state.tournament
    tournament.level_ends = state.now + timedelta(seconds=tournament.seconds_left or 0)
    tournament.seconds_left = None
    tournament.served_until = state.now
    _log(state, cause)


def _log(state: TournamentState, cause: str) -> None:
    tournament = state.tournament
    state.log(
        EntryKind.TOURNAMENT_CLOCK,
        cause=cause,
        step=tournament.step,
        level=tournament.level,
        until=timestamp(tournament.level_ends) if tournament.level_ends else None,
        seconds_left=tournament.seconds_left,
    )
