"""Waiting lists, by game and stakes. A seat that comes free is held for whoever is first."""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from audit.actors import SYSTEM, Actor, Role
from audit.db.lookups import find
from audit.log.journal import CAGE, Journal, journal_of, timestamp
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from audit.problems import FORBIDDEN, INVALID, NOT_FOUND
from payouts import protection
from payouts.players import find_player

from ..models import Interest, MustMove, Seat, Table, Wait
from ..models.waits import Games, games_of
from ..problems import ALREADY_WAITING
from ..state.table_state import TableState, find_table, lock_table
from . import interest_lists, must_move


def join(
    actor: Actor,
    table_id: int,
    player_id: int | None,
    guest: str = "",
    *,
    this_table: bool = False,
    sits_at: Seat | None = None,
) -> Wait:
    """Put a player or a guest on the list for any table like this one.

    With ``this_table``, as for a change of table, they wait for this one alone. ``sits_at`` is the
    seat of a guest who plays meanwhile, by which a change of table knows them.
    """
    require(actor, Permission.KEEP_WAITING_LISTS)
    table = find_table(table_id)
    if sits_at and sits_at.table_id == table.pk and this_table:
        raise INVALID("That guest sits at that table already.")
    wait = Wait(kind=table.kind, games=games_of(table), table=table if this_table else None)
    with journal_of(CAGE, actor) as journal:
        _add(journal, wait, player_id, guest, sits_at, {"table": table_id})
    return wait


def join_interest(
    actor: Actor, number: int, player_id: int | None, guest: str = "", sits_at: Seat | None = None
) -> Wait:
    """Put a player or a guest on a list of interest."""
    require(actor, Permission.KEEP_WAITING_LISTS)
    with journal_of(CAGE, actor) as journal:
        interest = find(Interest.objects.all(), number, "list of interest", lock=True)
        wait = Wait(kind=interest.kind, games=interest.games)
        _add(journal, wait, player_id, guest, sits_at, {"table": None, "interest": number})
    return wait


def _add(
    journal: Journal,
    wait: Wait,
    player_id: int | None,
    guest: str,
    sits_at: Seat | None,
    where: dict[str, int | None],
) -> None:
    """Check who a new place is for, and save it at the end of its list."""
    actor = journal.actor
    if actor.role == Role.PLAYER and (guest or player_id not in (None, actor.player)):
        raise FORBIDDEN("A kiosk puts only its own player on a list.")
    player_id = player_id or actor.player
    if bool(player_id) == bool(guest) or (guest and wait.kind != Table.Kind.LIVE):
        raise INVALID("Name a player or, for a live table, what to call a guest.")
    if sits_at and (player_id or sits_at.player_id):
        raise INVALID("Name a seat only for a guest, and only a guest's seat.")
    on_list = standing().filter(kind=wait.kind, games=wait.games, must_move=False)
    if player_id:
        wait.player = find_player(player_id, lock=True)
        protection.require_admitted(wait.player, "place on a list")
        if on_list.filter(player=player_id).exists():
            raise ALREADY_WAITING("That player is on this list already.")
    journal.lock()  # First, so that the order of ids is the order of joining.
    if sits_at and on_list.filter(sitting=sits_at.account_id).exists():
        raise ALREADY_WAITING("The guest in that seat is on this list already.")
    wait.guest = guest
    wait.sitting = sits_at.account_id if sits_at else ""
    wait.joined_at = timezone.now()
    wait.save()
    journal.write(EntryKind.WAIT_JOINED, {"wait": wait.pk, "player": player_id} | where)


def withdraw(actor: Actor, number: int) -> None:
    """Give up a place on a waiting list. Somebody who must move goes to the back of the order."""
    require(actor, Permission.KEEP_WAITING_LISTS)
    with journal_of(CAGE, actor) as journal:
        held_at = Wait.objects.filter(pk=number).values_list("held_at", flat=True).first()
        state = lock_table(held_at, actor) if held_at else None
        wait = Wait.objects.select_for_update().filter(pk=number).first()
        if wait is None:
            raise NOT_FOUND(f"Nobody is waiting as number {number}.")
        if actor.role == Role.PLAYER and wait.player_id != actor.player:
            raise FORBIDDEN("That place on the list is somebody else's.")
        if wait.must_move:
            if actor.role == Role.PLAYER:
                raise FORBIDDEN("Only staff can pass over a player who must move.")
            must_move.pass_over(wait.table_id or 0, wait.sitting)
        journal.write(EntryKind.WAIT_LEFT, {"wait": number, "player": wait.player_id})
        if state and wait.held_at_id == held_at:
            wait.delete()
            hold_free_seats(state)
            state.save()
        else:
            _give_up(Wait.objects.filter(pk=number))


def strike_off(player_id: int) -> None:
    """Take a player off every list. It locks no table, so the player may be locked already."""
    _give_up(Wait.objects.filter(player=player_id))


def _give_up(waits: QuerySet[Wait]) -> None:
    """End places whose tables are not locked.

    A hold is left to lapse at the next call of the lists, which tells its table's screens.
    """
    waits.filter(held_at=None).delete()
    waits.update(held_until=timezone.now(), must_move=False)


def standing() -> QuerySet[Wait]:
    """Return every place but those whose hold has run out."""
    return Wait.objects.filter(
        Q(held_until=None) | Q(held_until__gt=timezone.now()) | Q(must_move=True)
    )


def tables_to_call() -> list[int]:
    """List the tables with a hold that is over, or with a free seat that somebody can take."""
    waits = list(Wait.objects.all())
    links = MustMove.objects.select_related("table", "main")
    movers = {link.main_id: must_move.in_order(link) for link in links}
    due = {
        wait.held_at_id
        for wait in waits
        if wait.held_until
        and (wait.held_until <= timezone.now() or _is_void(wait, movers.get(wait.held_at_id or 0)))
    }
    waiting = [wait for wait in waits if wait.held_at_id is None]
    if waiting or any(movers.values()):
        for table in Table.objects.filter(status=Table.Status.OPEN).prefetch_related("seats"):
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
    queue = _list_of(table, Wait.objects.select_for_update(skip_locked=True))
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
            _log(state, EntryKind.WAIT_LAPSED, wait)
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
        guest="" if seat.player else f"Guest from seat {seat.number}",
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
    _log(state, EntryKind.WAIT_CALLED, wait, seat=number, until=until, **reason)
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
            _log(state, EntryKind.WAIT_SEATED, wait)
            wait.delete()
        else:
            _give_up(Wait.objects.filter(pk=wait.pk))


def follow_table(state: TableState, before: Games) -> None:
    """Keep a table's list in step with a change of its set-up. ``before`` is what it played.

    Whoever waits for this table alone follows it. So does the whole list when the stakes change,
    unless another table runs the old ones. If the games change, it becomes a list of interest.
    """
    table = state.table
    after = games_of(table)
    holds = Wait.objects.filter(held_at=table)
    _release(holds.filter(held_seat__gt=table.seat_count))
    if after == before:
        return
    old_list = Wait.objects.filter(kind=table.kind, games=before, must_move=False)
    following = Q(table=table)
    if not interest_lists.running_table(table.kind, before, other_than=table.pk):
        if [code for code, _ in after] == [code for code, _ in before]:
            is_of_interest = Interest.objects.filter(kind=table.kind, games=before).exists()
            following |= Q(table=None) if not is_of_interest else Q()
        elif old_list.filter(table=None).exists():
            interest_lists.ensure_open(state.journal, table.kind, before)
    _release(holds.exclude(following))
    for wait in old_list.select_for_update().filter(following):
        twice = _list_of(table).filter(player=wait.player_id or 0, must_move=False).first()
        if twice and wait.held_at_id is None and twice.pk < wait.pk:
            _log(state, EntryKind.WAIT_LEFT, wait)
            wait.delete()
            continue
        if twice:
            _log(state, EntryKind.WAIT_LEFT, twice)
            _give_up(Wait.objects.filter(pk=twice.pk))
        wait.games = after
        wait.save(update_fields=["games"])


def _release(holds: QuerySet[Wait]) -> None:
    """Free held seats. Whoever they were held for keeps their place on the list."""
    holds.filter(must_move=True).delete()
    holds.update(held_at=None, held_seat=None, held_until=None)


def _list_of(table: Table, waits: QuerySet[Wait] | None = None) -> QuerySet[Wait]:
    """Return the places on the list for tables like this one."""
    among = Wait.objects.all() if waits is None else waits
    return among.filter(kind=table.kind, games=games_of(table))


def _log(state: TableState, kind: EntryKind, wait: Wait, **more: object) -> None:
    state.journal.write(kind, {"wait": wait.pk, "player": wait.player_id} | more, actor=SYSTEM)
