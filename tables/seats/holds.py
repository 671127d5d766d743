"""Holding a table's free seats for those who wait, until they sit down or their time runs out."""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db.models import F, Q

from audit.db import clock
from audit.log.journal import timestamp
from audit.log.kinds import EntryKind

from ..models import MustMove, Seat, Table, Wait
from ..models.waits import games_of
from ..state.table_state import TableState
from . import must_move, places


def tables_to_call() -> list[int]:
    """List the tables with a hold that is over, or with a free seat that somebody can take."""
    waits = list(Wait.objects.all())
    links = MustMove.objects.select_related("table", "main")
    movers = {link.main_id: must_move.in_order(link) for link in links}
    due = {
        wait.held_at_id
        for wait in waits
        if wait.held_until
        and (
            wait.held_until <= clock.estimate() or _is_void(wait, movers.get(wait.held_at_id or 0))
        )
    }
    waiting = [wait for wait in waits if wait.held_at_id is None]
    if waiting or any(movers.values()):
        cash_games = Table.objects.filter(status=Table.Status.OPEN, tournament=None)
        for table in cash_games.prefetch_related("seats"):
            seats = table.seats.all()
            holds = [wait for wait in waits if wait.held_at_id == table.pk]
            wanted = _not_called(movers.get(table.pk, []), holds) or any(
                _could_sit(wait, table, seats, holds) for wait in waiting
            )
            if wanted and len(seats) + len(holds) < table.seat_count:
                due.add(table.pk)
    return sorted(filter(None, due))


def hold_free_seats(state: TableState) -> dict[int, Wait]:
    """End the holds that are over, and hold each free seat. Return the holds, by seat.

    A seat goes first to a must-move table, then to a change of table, and then to a newcomer.
    """
    table = state.table
    movers = must_move.due_at(table)
    holds = _keep_holds(state, movers)
    free = [n for n in range(1, table.seat_count + 1) if n not in state.seats and n not in holds]
    if not free or table.status != Table.Status.OPEN:
        return holds
    for seat in _not_called(movers, holds.values())[: len(free)]:
        number = free.pop(0)
        holds[number] = _hold(state, _place_for_mover(state, seat), number)
    queue = places.list_of(table, Wait.objects.select_for_update(skip_locked=True))
    queue = queue.filter(Q(table=None) | Q(table=table), held_at=None)
    present: list[Seat | Wait] = [*state.seats.values(), *holds.values()]
    queue = queue.exclude(player__in=[each.player_id for each in present if each.player_id])
    sittings = [seat.account_id for seat in state.seats.values()]
    queue = queue.exclude(sitting__in=sittings + [w.sitting for w in holds.values() if w.sitting])
    queue = queue.order_by(F("table").desc(nulls_last=True), "pk")
    for number, wait in zip(free, queue[: len(free)], strict=False):
        holds[number] = _hold(state, wait, number)
    return holds


def _keep_holds(state: TableState, movers: list[Seat]) -> dict[int, Wait]:
    """End a table's holds that are over, and return the rest. One for a must-move is renewed."""
    holds = {}
    for wait in Wait.objects.select_for_update().filter(held_at=state.table):
        has_time = wait.held_until and wait.held_until > state.now
        if wait.held_seat and not _is_void(wait, movers) and (has_time or wait.must_move):
            holds[wait.held_seat] = wait if has_time else _hold(state, wait, wait.held_seat)
        else:
            places.log(state, EntryKind.WAIT_LAPSED, wait)
            wait.delete()
    return holds


def _is_void(hold: Wait, movers: list[Seat] | None) -> bool:
    """Say whether a hold is for somebody who no longer has to move."""
    return hold.must_move and all(seat.account_id != hold.sitting for seat in movers or ())


def _not_called(movers: list[Seat], holds: Collection[Wait]) -> list[Seat]:
    return [seat for seat in movers if not any(hold.is_for(seat) for hold in holds)]


def _could_sit(wait: Wait, table: Table, seats: Collection[Seat], holds: list[Wait]) -> bool:
    """Say whether a free seat at a table would be held for this place."""
    has_hold = any(
        (hold.player_id and hold.player_id == wait.player_id)
        or (hold.sitting and hold.sitting == wait.sitting)
        for hold in holds
    )
    return (
        (wait.kind, wait.games) == (table.kind, games_of(table))
        and wait.table_id in (None, table.pk)
        and not any(wait.is_for(seat) for seat in seats)
        and not has_hold
    )


def _place_for_mover(state: TableState, seat: Seat) -> Wait:
    return Wait(
        kind=state.table.kind,
        games=games_of(state.table),
        table=state.table,
        player=seat.player,
        guest="" if seat.player else f"Guest at {seat.table.name:.22}, seat {seat.number}",
        sitting=seat.account_id,
        must_move=True,
        joined_at=state.now,
    )


def _hold(state: TableState, wait: Wait, number: int) -> Wait:
    wait.held_at = state.table
    wait.held_seat = number
    wait.held_until = state.now + timedelta(seconds=settings.SEAT_HOLD_SECONDS)
    wait.save()
    reason = {"must_move": True} if wait.must_move else {}
    until = timestamp(wait.held_until)
    places.log(state, EntryKind.WAIT_CALLED, wait, seat=number, until=until, **reason)
    return wait


def note_seated(state: TableState, player: int | None, hold: Wait | None) -> None:
    """Take somebody who has just sat down off the list for this table."""
    _end_as_seated(state, Q(player=player or 0) | Q(pk=hold.pk if hold else 0))


def note_moved(state: TableState, old_sitting: str, taken: Seat) -> None:
    """Take a guest who has changed tables off this table's list, and follow them on any other."""
    _end_as_seated(state, Q(sitting=old_sitting))
    Wait.objects.filter(sitting=old_sitting, must_move=False).update(sitting=taken.account_id)


def _end_as_seated(state: TableState, whose: Q) -> None:
    table = state.table
    for_here = Q(kind=table.kind, games=games_of(table)) & (Q(table=None) | Q(table=table))
    for wait in Wait.objects.select_for_update().filter(whose, for_here | Q(held_at=table)):
        if wait.held_at_id in (None, table.pk):
            places.log(state, EntryKind.WAIT_SEATED, wait)
            wait.delete()
        else:
            places.give_up(Wait.objects.filter(pk=wait.pk))
