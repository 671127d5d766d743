"""Places on the lists: finding them, ending them, and logging what becomes of them."""

from django.db.models import Q, QuerySet

from audit.actors import SYSTEM
from audit.db import clock
from audit.log.kinds import EntryKind

from ..models import Table, Wait
from ..models.waits import games_of
from ..state.table_state import TableState


def standing() -> QuerySet[Wait]:
    """Return every place but those whose hold has run out."""
    return Wait.objects.filter(
        Q(held_until=None) | Q(held_until__gt=clock.estimate()) | Q(must_move=True)
    )


def list_of(table: Table, waits: QuerySet[Wait] | None = None) -> QuerySet[Wait]:
    """Return the places on the list for tables like this one."""
    among = Wait.objects.all() if waits is None else waits
    return among.filter(kind=table.kind, games=games_of(table))


def give_up(waits: QuerySet[Wait]) -> None:
    """End places whose tables are not locked.

    A hold is left to lapse at the next call of the lists, which tells its table's screens.
    """
    waits.filter(held_at=None).delete()
    waits.update(held_until=clock.estimate(), must_move=False)


def log(state: TableState, kind: EntryKind, wait: Wait, **more: object) -> None:
    """Log what became of a place, in the table's chain and as the service's own act."""
    state.journal.write(kind, {"wait": wait.pk, "player": wait.player_id} | more, actor=SYSTEM)
