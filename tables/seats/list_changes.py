"""What becomes of a waiting list when its table's games, stakes or seats change."""

from django.db.models import Q, QuerySet

from audit.log.kinds import EntryKind

from ..models import Interest, Table, Wait
from ..models.waits import Games, games_of
from ..state.table_state import TableState
from . import interest_lists, places


def follow_table(state: TableState, before: Games) -> None:
    """Keep a table's list in step with a change of its set-up. ``before`` is what it played.

    Whoever waits for this table alone follows it. So does the whole list when the stakes change,
    unless another table runs the old ones. If the games change, it becomes a list of interest.
    """
    table = state.table
    held_here = Wait.objects.filter(held_at=table)
    _release(held_here.filter(held_seat__gt=table.seat_count))
    if games_of(table) == before:
        return
    old_list = Wait.objects.filter(kind=table.kind, games=before, must_move=False)
    following = Q(table=table)
    if _is_left_without_a_table(table, before):
        if _codes(games_of(table)) == _codes(before):
            following |= Q(table=None)
        elif old_list.filter(table=None).exists():
            interest_lists.ensure_open(state.journal, table.kind, before)
    _release(held_here.exclude(following))
    for wait in old_list.select_for_update().filter(following):
        _move_to_new_list(state, wait)


def _is_left_without_a_table(table: Table, games: Games) -> bool:
    """Say whether a list has no other table, and is not a list of interest either."""
    if interest_lists.running_table(table.kind, games, other_than=table.pk):
        return False
    return not Interest.objects.filter(kind=table.kind, games=games).exists()


def _codes(games: Games) -> list[str]:
    return [code for code, _ in games]


def _move_to_new_list(state: TableState, wait: Wait) -> None:
    """Move a place to the table's new list. Somebody who is on both keeps the better place."""
    new_list = places.list_of(state.table, places.standing()).filter(must_move=False)
    other = new_list.filter(player=wait.player_id).first() if wait.player_id else None
    if other:
        worse = max(wait, other, key=lambda place: (place.held_at_id is None, place.pk))
        places.log(state, EntryKind.WAIT_LEFT, worse)
        places.give_up(Wait.objects.filter(pk=worse.pk))
    Wait.objects.filter(pk=wait.pk).update(games=games_of(state.table))


def _release(holds: QuerySet[Wait]) -> None:
    """Free held seats. Whoever they were held for keeps their place on the list."""
    holds.filter(must_move=True).delete()
    holds.update(held_at=None, held_seat=None, held_until=None)
