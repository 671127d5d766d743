"""Waiting lists, by game and stakes. A seat that comes free is held for whoever is first."""

from datetime import timedelta

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from audit.actors import SYSTEM, Actor, Role
from audit.log.journal import CAGE, journal_of, timestamp
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from audit.problems import FORBIDDEN, INVALID, NOT_FOUND
from payouts import protection
from payouts.players import find_player

from ..models import Table, Wait
from ..problems import ALREADY_WAITING
from ..state.table_state import TableState, find_table


def join(
    actor: Actor, table_id: int, player_id: int | None, guest: str = "", *, this_table: bool = False
) -> Wait:
    """Put a player or a guest on the list for any table like this one.

    With ``this_table``, as for a change of table, they wait for this one alone.
    """
    require(actor, Permission.KEEP_WAITING_LISTS)
    table = find_table(table_id)
    if actor.role == Role.PLAYER and (guest or player_id not in (None, actor.player)):
        raise FORBIDDEN("A kiosk puts only its own player on a list.")
    player_id = player_id or actor.player
    if bool(player_id) == bool(guest) or (guest and not table.is_live):
        raise INVALID("Name a player or, for a live table, what to call a guest.")
    with journal_of(CAGE, actor) as journal:
        player = find_player(player_id, lock=True) if player_id else None
        if player:
            protection.require_admitted(player, "place on a list")
            if _list_of(table).filter(player=player).exists():
                raise ALREADY_WAITING("That player is on this list already.")
        journal.lock()  # First, so that the order of ids is the order of joining.
        wait = Wait.objects.create(
            kind=table.kind,
            games=_games(table),
            table=table if this_table else None,
            player=player,
            guest=guest,
            joined_at=timezone.now(),
        )
        journal.write(
            EntryKind.WAIT_JOINED, {"wait": wait.pk, "player": player_id, "table": table_id}
        )
    return wait


def withdraw(actor: Actor, number: int) -> None:
    """Give up a place on a waiting list."""
    require(actor, Permission.KEEP_WAITING_LISTS)
    with journal_of(CAGE, actor) as journal:
        wait = Wait.objects.select_for_update().filter(pk=number).first()
        if wait is None:
            raise NOT_FOUND(f"Nobody is waiting as number {number}.")
        if actor.role == Role.PLAYER and wait.player_id != actor.player:
            raise FORBIDDEN("That place on the list is somebody else's.")
        journal.write(EntryKind.WAIT_LEFT, {"wait": number, "player": wait.player_id})
        wait.delete()


def tables_to_call() -> list[int]:
    """List the tables with a hold that has run out, or with a free seat that somebody waits for."""
    waits = list(Wait.objects.all())
    due = {
        wait.held_at_id for wait in waits if wait.held_until and wait.held_until <= timezone.now()
    }
    if waiting := [wait for wait in waits if wait.held_at_id is None]:
        for table in Table.objects.filter(status=Table.Status.OPEN).prefetch_related("seats"):
            held = sum(wait.held_at_id == table.pk for wait in waits)
            wanted = any((wait.kind, wait.games) == (table.kind, _games(table)) for wait in waiting)
            if wanted and table.seats.count() + held < table.seat_count:
                due.add(table.pk)
    return sorted(filter(None, due))


def hold_free_seats(state: TableState) -> dict[int, Wait]:
    """End the holds that have run out, and hold each free seat. Return the holds, by seat."""
    table = state.table
    holds = {}
    waits = Wait.objects.select_for_update(skip_locked=True)
    for wait in Wait.objects.select_for_update().filter(held_at=table):
        if wait.held_until and wait.held_seat and wait.held_until > state.now:
            holds[wait.held_seat] = wait
        else:
            _log(state, EntryKind.WAIT_LAPSED, wait)
            wait.delete()
    free = [n for n in range(1, table.seat_count + 1) if n not in state.seats and n not in holds]
    if not free or table.status != Table.Status.OPEN:
        return holds
    seated = [seat.player_id for seat in state.seats.values() if seat.player_id]
    queue = _list_of(table, waits).filter(Q(table=None) | Q(table=table), held_at=None)
    # A change of table comes before a newcomer.
    queue = queue.exclude(player__in=seated).order_by(F("table").desc(nulls_last=True), "pk")
    for number, wait in zip(free, queue[: len(free)], strict=False):
        wait.held_at = table
        wait.held_seat = number
        wait.held_until = state.now + timedelta(seconds=settings.SEAT_HOLD_SECONDS)
        wait.save()
        holds[number] = wait
        _log(state, EntryKind.WAIT_CALLED, wait, seat=number, until=timestamp(wait.held_until))
    return holds


def note_seated(state: TableState, player: int | None, hold: Wait | None) -> None:
    """Take somebody who has just sat down off the list for this table."""
    own = _list_of(state.table).filter(Q(table=None) | Q(table=state.table), player=player or 0)
    ended = [hold] if hold else own
    for wait in ended:
        _log(state, EntryKind.WAIT_SEATED, wait)
        wait.delete()


def _games(table: Table) -> list[list[object]]:
    """Return the games and stakes that decide which list a table belongs to."""
    return [[entry["game"], entry["stakes"]] for entry in table.games]


def _list_of(table: Table, waits: QuerySet[Wait] | None = None) -> QuerySet[Wait]:
    """Return the places on the list for tables like this one."""
    among = Wait.objects.all() if waits is None else waits
    return among.filter(kind=table.kind, games=_games(table))


def _log(state: TableState, kind: EntryKind, wait: Wait, **more: object) -> None:
    state.journal.write(kind, {"wait": wait.pk, "player": wait.player_id} | more, actor=SYSTEM)
