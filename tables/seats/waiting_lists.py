"""Joining and leaving the waiting lists, of which there is one for each game and stakes."""

from django.utils import timezone

from audit.actors import Actor, Role
from audit.db.lookups import find
from audit.log.journal import CAGE, Journal, journal_of
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from audit.problems import FORBIDDEN, INVALID, NOT_FOUND
from payouts import protection
from payouts.players import find_player

from ..models import Interest, Seat, Table, Wait
from ..models.waits import games_of
from ..problems import ALREADY_WAITING
from ..state.table_state import find_table, lock_table, require_cash_game
from . import holds, must_move, places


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
    require_cash_game(table, "A waiting list")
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
    on_list = places.standing().filter(kind=wait.kind, games=wait.games, must_move=False)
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
            holds.hold_free_seats(state)
            state.save()
        else:
            places.give_up(Wait.objects.filter(pk=number))


def strike_off(player_id: int) -> None:
    """Take a player off every list. It locks no table, so the player may be locked already."""
    places.give_up(Wait.objects.filter(player=player_id))
