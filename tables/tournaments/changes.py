"""Keeping the tables few and even: by itself at electronic tables, by the director at live ones."""

import secrets
from collections.abc import Iterable

from audit.policy.permissions import Permission, require

from ..models import Entrant, Tournament
from ..problems import HAND_IN_PLAY, SEAT_TAKEN, TOURNAMENT_STAGE
from ..rules.tournaments import seating
from ..rules.tournaments.seating import Break, Change, FinalTable, Layout, Move, Place
from . import hand_for_hand, seats
from .floor_plan import FloorPlan
from .state import TournamentState


def due(tournament: Tournament, plan: FloorPlan) -> list[Change]:
    """List the changes that the tables need now."""
    return seating.changes_due(list(plan.layouts().values()), tournament.terms.seats)


def make_those_possible(state: TournamentState) -> set[int]:
    """Make each change whose tables are between hands. Return the tables that are awaited."""
    while True:
        changes = due(state.tournament, state.plan)
        possible = next((each for each in changes if not _obstacle(state, each)), None)
        if possible is None:
            return {number for each in changes for number in seating.tables_giving(each)}
        _make(state, _by_the_blinds(state, possible))


def confirm(
    state: TournamentState,
    table: int,
    to_table: int | None = None,
    seat: int | None = None,
    to_seat: int | None = None,
) -> None:
    """Confirm that a live table breaks or, with ``to_table``, that one of its players moves.

    The seats of a move are those that the blinds call for, unless others are named.
    """
    require(state.actor, Permission.DIRECT_TOURNAMENTS)
    state.require_status(Tournament.Status.RUNNING)
    if not state.terms.is_live:
        raise TOURNAMENT_STAGE("Electronic tables balance and break by themselves.")
    if is_awaiting_round(state.tournament, state.entrants.values()):
        raise TOURNAMENT_STAGE("Somebody is out in this round of hand-for-hand. End it first.")
    wanted = (
        each for each in due(state.tournament, state.plan) if ends_of(each) == (table, to_table)
    )
    change = next(wanted, None)
    if change is None:
        raise TOURNAMENT_STAGE("That change is not due. Look at the tournament again.")
    if obstacle := _obstacle(state, change):
        raise HAND_IN_PLAY(obstacle)
    change = _by_the_blinds(state, change)
    if isinstance(change, Move):
        change = _with_seats(state, change, seat, to_seat)
    _make(state, change)
    if state.tournament.round and len(state.plan.in_use) == 1:
        hand_for_hand.close_round(state)


def ends_of(change: Change) -> tuple[int, int | None]:
    """Return the table that a change takes from, and for a move the one that it gives to."""
    match change:
        case Move(source, target):
            return source.table, target.table
        case FinalTable(closing=closing):
            return closing, None
    return change.table, None


def is_awaiting_round(tournament: Tournament, entrants: Iterable[Entrant]) -> bool:
    """Say whether somebody is out in the open round, and may yet tie with another."""
    return any(each.exit and each.exit["order"] == tournament.round for each in entrants)


def _obstacle(state: TournamentState, change: Change) -> str | None:
    """Lock the tables that a change takes from, and say why it must wait, if it must."""
    for number in seating.tables_giving(change):
        table = state.table(number)
        if table.in_play or any(seat.knockout for seat in table.seats.values()):
            return f"Table {number} is in a hand. Wait until it has been paid."
        if table.table.floor_call:
            return f"Table {number} has called the floor. Answer that first."
    return None


def _by_the_blinds(state: TournamentState, change: Change) -> Change:
    """Work out a move's seats again, by where the blinds are now that its tables are locked."""
    if not isinstance(change, Move):
        return change
    source, target = change.source.table, change.target.table
    state.table(target)
    layouts = state.plan.layouts()
    return Move(
        Place(source, seating.due_the_big_blind(layouts[source])),
        Place(target, seating.worst_seat(layouts[target], state.terms.seats)),
    )


def _with_seats(state: TournamentState, move: Move, seat: int | None, to_seat: int | None) -> Move:
    source = Place(move.source.table, seat or move.source.seat)
    target = Place(move.target.table, to_seat or move.target.seat)
    state.table(source.table).seat(source.seat)
    if target.seat not in state.plan.layouts()[target.table].free(state.terms.seats):
        raise SEAT_TAKEN(f"Table {target.table} has no free seat {target.seat}.")
    return Move(source, target)


def _make(state: TournamentState, change: Change) -> None:
    match change:
        case Move(source, target):
            entrant = state.entrant_with(state.plan.accounts_at(source.table)[source.seat])
            seats.sit(state, entrant, target, seats.stand_up(state, entrant, "moved"))
        case Break(table):
            breaking = {ends_of(each)[0] for each in due(state.tournament, state.plan)}
            layouts = state.plan.layouts()
            _redraw(state, [table], [layouts[each] for each in layouts.keys() - breaking])
            seats.close_table(state, table)
        case FinalTable(table, closing):
            _redraw(state, [table, closing], [Layout(table)])
            seats.close_table(state, closing)


def _redraw(state: TournamentState, tables: list[int], into: list[Layout]) -> None:
    """Empty some tables, and have their players draw for seats."""
    names = [name for table in tables for name in state.plan.accounts_at(table).values()]
    entrants = seating.shuffled(list(map(state.entrant_with, names)), secrets.randbelow)
    left = [seats.stand_up(state, entrant, "moved") for entrant in entrants]
    for entrant, earlier in zip(entrants, left, strict=True):
        seats.sit(state, entrant, seats.draw(state, into), earlier)
