"""Making a table must-move, so that it feeds a main game."""

from audit.actors import Actor
from audit.log.journal import SETUP, journal_of
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from audit.problems import INVALID

from ..models import MustMove, Table
from ..models.waits import games_of
from ..problems import WRONG_KIND
from ..state.table_state import find_table, require_cash_game


def set_must_move(actor: Actor, table: int, main: int | None) -> None:
    """Make a live table feed a main game, or with no ``main`` end that.

    A must-move table can be fed by a third, and so on. Its holds follow at the next call of the
    lists.
    """
    require(actor, Permission.ARRANGE_GAMES)
    feeder = find_table(table)
    with journal_of(SETUP, actor) as journal:
        journal.lock()
        mains = dict(MustMove.objects.values_list("table", "main"))
        if mains.get(table) == main:
            return
        if main:
            _check(feeder, find_table(main), mains)
        MustMove.objects.filter(table=table).delete()
        if main:
            MustMove.objects.create(table_id=table, main_id=main)
        change = {"table": table, "before": mains.get(table), "after": main}
        journal.write(EntryKind.MUST_MOVE_SET, change)


def _check(feeder: Table, main: Table, mains: dict[int, int]) -> None:
    """Refuse unlike tables, a main game that is fed already, and a circle."""
    for table in (feeder, main):
        require_cash_game(table, "A must-move table")
    if not (feeder.is_live and main.is_live):
        raise WRONG_KIND("A must-move table and its main game are both live tables.")
    if games_of(feeder) != games_of(main):
        raise INVALID(f"{feeder.name} and {main.name} must play the same games and stakes.")
    for other, fed in mains.items():
        if fed == main.pk:
            name = find_table(other).name
            raise INVALID(f"{name} feeds {main.name} already. Make this table feed {name}.")
    onward: int | None = main.pk
    while onward:
        if onward == feeder.pk:
            raise INVALID("A table cannot feed itself, or a table that feeds it.")
        onward = mains.get(onward)
