"""Who sits where in a tournament, read without locking a table.

Only the tournament changes that, so it holds for as long as the tournament is locked.
"""

from collections.abc import Mapping

from ..models import Seat, Table
from ..rules.button import clockwise
from ..rules.tournaments.seating import Layout, Place
from ..state.steering import Steering
from ..state.table_state import TableState

_COLUMNS = ("name", "status", "steering", "positions", "next_button", "hand", "dealer")


class FloorPlan:
    """A tournament's tables by number, and each seat's place by its account."""

    def __init__(self, tournament: int, locked: Mapping[int, TableState] | None = None) -> None:
        self._locked = {} if locked is None else locked
        rows = Table.objects.filter(tournament=tournament).only(*_COLUMNS).order_by("pk")
        self.tables = dict(enumerate(rows, start=1))
        numbers = {table.pk: number for number, table in self.tables.items()}
        seats = Seat.objects.filter(table__in=numbers)
        self.places: dict[str, Place] = {}
        self.with_knockouts: set[int] = set()
        for table, seat, account, knockout in seats.values_list(
            "table", "number", "account", "knockout"
        ):
            self.places[account] = Place(numbers[table], seat)
            if knockout:
                self.with_knockouts.add(numbers[table])

    def row(self, number: int) -> Table:
        """Return a table's row: as the command has changed it, if it has locked it."""
        table = self.tables[number]
        return self._locked[table.pk].table if table.pk in self._locked else table

    def steering(self, number: int) -> Steering:
        return Steering(**self.row(number).steering or {})

    @property
    def in_use(self) -> list[int]:
        """The numbers of the tables that are open."""
        return [each for each in self.tables if self.row(each).status == Table.Status.OPEN]

    def place_of(self, account: str) -> Place | None:
        return self.places.get(account)

    def accounts_at(self, number: int) -> dict[int, str]:
        """Return the accounts of a table's players, by seat."""
        seated = {place.seat: name for name, place in self.places.items() if place.table == number}
        return dict(sorted(seated.items()))

    def layouts(self) -> dict[int, Layout]:
        """Return each open table as the rules of seating see it."""
        layouts = {number: Layout(number) for number in self.in_use}
        for place in self.places.values():
            layouts[place.table].taken.add(place.seat)
        for layout in layouts.values():
            layout.small_blind = self._next_small_blind(layout)
        return layouts

    def knows_the_button(self, number: int) -> bool:
        """Say whether a table's button has been placed. A dealer who taps no hands need not."""
        table = self.row(number)
        return bool(table.positions or table.next_button)

    def _next_small_blind(self, layout: Layout) -> int:
        table = self.row(layout.number)
        state = self._locked.get(table.pk)
        last = state.in_play.positions if state and state.in_play else table.positions
        if table.next_button and layout.taken and not table.hand:
            return clockwise(layout.taken, table.next_button)[0]
        seat: int = (last and (last["big_blind"] or last["button"])) or 0
        return seat
