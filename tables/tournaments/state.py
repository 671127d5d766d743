"""A tournament with its entries and tables, loaded to be changed by one command."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django.db.models import Model

from audit.actors import Actor
from audit.db import clock
from audit.db.lookups import find
from audit.log.journal import Journal, tournament_chain
from audit.log.kinds import EntryKind
from audit.problems import NOT_FOUND
from payouts import books
from payouts.models import PostingKind

from ..gameplay.advance import advance
from ..models import Entrant, Seat, Tournament
from ..problems import TOURNAMENT_STAGE
from ..state.table_state import TableState, lock_table
from .floor_plan import FloorPlan

Status = Entrant.Status


def find_tournament(number: int, *, lock: bool = False) -> Tournament:
    return find(Tournament.objects.all(), number, "tournament", lock=lock)


class TournamentState:
    """A locked tournament. The services change the objects here, and ``save`` writes the changes.

    A table is locked only once it is asked for, so that play goes on at the others.
    """

    def __init__(self, tournament: Tournament, actor: Actor) -> None:
        self.tournament = tournament
        self.terms = tournament.terms
        self.actor = actor
        self.now = clock.now()
        self.journal = Journal(tournament_chain(tournament.pk), actor)
        self.entrants = {
            entrant.number: entrant
            for entrant in Entrant.objects.filter(tournament=tournament).order_by("number")
        }
        self.locked: dict[int, TableState] = {}  # By the table's id.
        self.has_new_results = False
        self._stored = {row: _columns(row) for row in (tournament, *self.entrants.values())}

    @cached_property
    def plan(self) -> FloorPlan:
        return FloorPlan(self.tournament.pk, self.locked)

    def act_as(self, actor: Actor) -> None:
        """Make the rest of the command this actor's, in its checks and in the log."""
        self.actor = self.journal.actor = actor
        for table in self.locked.values():
            table.act_as(actor)

    def entrant(self, number: int) -> Entrant:
        if number not in self.entrants:
            raise NOT_FOUND(f"{self.tournament} has no entry {number}.")
        return self.entrants[number]

    def include(self, entrant: Entrant) -> None:
        """Add an entry whose row has just been created."""
        self.entrants[entrant.number] = entrant
        self._stored[entrant] = _columns(entrant)

    def having(self, *statuses: Status) -> list[Entrant]:
        """List the entries that have any of these statuses, in the order of their numbers."""
        return [each for each in self.entrants.values() if each.status in statuses]

    @property
    def playing(self) -> list[Entrant]:
        return self.having(Status.PLAYING)

    def entrant_with(self, account: str) -> Entrant:
        """Return the entry whose chips an account holds."""
        return self.entrants[int(account.rpartition("-")[2])]

    def table(self, number: int) -> TableState:
        """Lock and return a table, by its number within the tournament."""
        table_id = self.plan.tables[number].pk
        if table_id not in self.locked:
            self.locked[table_id] = lock_table(table_id, self.actor)
        return self.locked[table_id]

    def seat_of(self, entrant: Entrant) -> tuple[TableState, Seat]:
        """Lock the table at which an entry plays, and return it with the seat."""
        place = self.plan.place_of(entrant.account)
        if place is None:
            raise TOURNAMENT_STAGE(f"{entrant.player.name} has no seat in {self.tournament}.")
        table = self.table(place.table)
        return table, table.seats[place.seat]

    def require_status(self, *allowed: Tournament.Status) -> None:
        if self.tournament.status not in allowed:
            raise TOURNAMENT_STAGE(f"{self.tournament} {_STAGES[self.tournament.status]}.")

    def note_involved(self) -> None:
        """Record that the actor has had a say in the results, and so may not sign for a prize."""
        involved = {*self.tournament.involved, self.actor.staff} - {None}
        self.tournament.involved = sorted(involved)

    def log(self, kind: EntryKind, entrant: Entrant | None = None, **data: Any) -> None:
        self.journal.write(kind, self.about(entrant) | data)

    def about(self, entrant: Entrant | None = None) -> dict[str, int]:
        """Return the fields by which the log names the tournament, and any one entry."""
        own = {"entry": entrant.number, "player": entrant.player_id} if entrant else {}
        return {"tournament": self.tournament.pk} | own

    def post(
        self, kind: PostingKind, legs: Mapping[str, int], entrant: Entrant | None = None
    ) -> int:
        """Post to the books, bring any locked seat's balance up to date, and return the number."""
        posted = books.write_posting(self.journal, kind, legs, self.about(entrant))
        for table in self.locked.values():
            for seat in table.seats.values():
                seat.account.balance = posted.balances.get(seat.account_id, seat.account.balance)
        return posted.number

    def save(self) -> None:
        """Write whatever changed, and then let each locked table carry on."""
        for row, stored in self._stored.items():
            if changed := [name for name, now in _columns(row).items() if now != stored[name]]:
                row.save(update_fields=changed)
        self.journal.flush()  # First, so that the log has any new chips before they are played.
        for table in self.locked.values():
            advance(table)


_STAGES: dict[str, str] = {
    Tournament.Status.UNSIGNED: "waits for a second supervisor to sign for its guarantee",
    Tournament.Status.REGISTERING: "has not begun",
    Tournament.Status.RUNNING: "has begun",
    Tournament.Status.FINISHED: "is over",
    Tournament.Status.CANCELLED: "was cancelled",
}


def _columns(row: Model) -> dict[str, Any]:
    """Return a row's values. A JSON value is always replaced, and never changed in place."""
    return {field.name: getattr(row, field.attname) for field in row._meta.concrete_fields}
