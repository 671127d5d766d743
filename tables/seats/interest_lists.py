"""Lists of interest, for a game and stakes that no table runs yet.

Their places are ordinary waits, so a table that opens with that game calls them in order.
"""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from audit.actors import SYSTEM, Actor
from audit.db.lookups import find
from audit.log.journal import CAGE, Journal, journal_of
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from audit.problems import INVALID

from ..models import Interest, Table, Wait
from ..models.waits import Games, games_of
from ..problems import by_the_rules
from ..rules.games import find_game
from ..rules.stakes import complete_stakes

RUNNING = (Table.Status.OPEN, Table.Status.PAUSED)


def open_list(
    actor: Actor,
    kind: str,
    game: str,
    stakes: Mapping[str, int],
    house: Mapping[str, Any] | None = None,
) -> Interest:
    """Open a list of interest, or return the one that is open for this game and stakes.

    ``house`` matters only where it decides the sizes of bets, as a fixed limit does.
    """
    require(actor, Permission.ARRANGE_GAMES)
    with by_the_rules():
        found = find_game(game)
        games: Games = [[found.code, complete_stakes(found, stakes, house or {})]]
    if table := running_table(kind, games):
        raise INVALID(f"{table.name} runs that game now. Use its waiting list.")
    with journal_of(CAGE, actor) as journal:
        return ensure_open(journal, kind, games)


def ensure_open(journal: Journal, kind: str, games: Games) -> Interest:
    """Return the list of interest for some games, opening it if need be."""
    interest, is_new = Interest.objects.get_or_create(
        kind=kind, games=games, defaults={"opened_at": timezone.now()}
    )
    if is_new:
        data = {"interest": interest.pk, "kind": kind, "games": games}
        journal.write(EntryKind.INTEREST_OPENED, data)
    return interest


def close_list(actor: Actor, number: int) -> None:
    """Close a list of interest. Its places go too, unless a table has opened for them."""
    require(actor, Permission.ARRANGE_GAMES)
    with journal_of(CAGE, actor) as journal:
        interest = find(Interest.objects.all(), number, "list of interest", lock=True)
        table = running_table(interest.kind, interest.games)
        if table is None:
            for wait in places_on(interest).select_for_update().filter(held_at=None):
                journal.write(EntryKind.WAIT_LEFT, {"wait": wait.pk, "player": wait.player_id})
                wait.delete()
        _close(journal, interest, table)


def close_those_running() -> None:
    """Close each list of interest whose game now has a table. It is that table's list already."""
    for number, kind, games in Interest.objects.values_list("pk", "kind", "games"):
        if table := running_table(kind, games):
            with journal_of(CAGE, SYSTEM) as journal:
                for interest in Interest.objects.select_for_update().filter(pk=number):
                    _close(journal, interest, table)


def still_open() -> list[Interest]:
    """List the lists of interest whose games have no table, oldest first."""
    running = [(table.kind, games_of(table)) for table in _running_tables()]
    found = Interest.objects.order_by("pk")
    return [each for each in found if (each.kind, each.games) not in running]


def places_on(interest: Interest) -> QuerySet[Wait]:
    return Wait.objects.filter(kind=interest.kind, games=interest.games).order_by("pk")


def running_table(kind: str, games: Games, *, other_than: int = 0) -> Table | None:
    """Return a table that is open or paused with these games and stakes, if there is one."""
    tables = _running_tables().filter(kind=kind).exclude(pk=other_than)
    return next((table for table in tables if games_of(table) == games), None)


def _running_tables() -> QuerySet[Table]:
    cash_games = Table.objects.filter(status__in=RUNNING, tournament=None)
    return cash_games.only("name", "kind", "games").order_by("pk")


def _close(journal: Journal, interest: Interest, table: Table | None) -> None:
    data = {"interest": interest.pk, "table": table.pk if table else None}
    journal.write(EntryKind.INTEREST_CLOSED, data)
    interest.delete()
