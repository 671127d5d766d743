"""Setting up a rated table: a live one with a game that the engine does not deal."""

from dataclasses import dataclass
from typing import Any

from audit.actors import Actor
from audit.db.lookups import require_free_name
from audit.log.journal import SETUP, Journal, journal_of
from audit.log.kinds import EntryKind
from audit.policy import bounds
from audit.policy.permissions import Permission, require
from payouts import books
from payouts.currency import money_refusal

from ..models import Seat, Table
from ..models.waits import games_of
from ..problems import INVALID_SETUP, OCCUPIED, WRONG_LEVEL
from ..rules import rated
from ..rules.games import GAMES
from ..seats import agreement, list_changes
from ..state.table_state import TableState
from . import table_setup

USUAL_SEATS = 7


@dataclass(frozen=True, slots=True)
class RatedSetup:
    """What a supervisor states of a rated table. ``edge`` is in hundredths of a percent."""

    name: str
    game: str
    min_bet: int
    max_bet: int
    edge: int
    rounds_per_hour: int
    seat_count: int = USUAL_SEATS


def create(actor: Actor, setup: RatedSetup) -> Table:
    """Create a rated table, closed."""
    require(actor, Permission.SET_UP_TABLES)
    table = Table(kind=Table.Kind.LIVE, tracking=Table.Tracking.SEATS, min_buy_in=0)
    _apply(table, setup)
    with journal_of(SETUP, actor) as journal:
        journal.lock()  # First, so that tables commit in the order of their ids.
        require_free_name(Table.objects.all(), table.name, "table")
        table.save()
        books.open_accounts(table_setup.ACCOUNTS, table.pk)
        journal.write(EntryKind.TABLE_CREATED, {"table": table.pk} | _as_logged(table))
    return table


def change(state: TableState, setup: RatedSetup) -> None:
    """Replace a rated table's set-up. Time that has been played keeps the edge that it had.

    If the limits change, everybody sits out until they agree.
    """
    require(state.actor, Permission.SET_UP_TABLES)
    table = state.table
    if not table.is_rated:
        raise WRONG_LEVEL(f"{table.name} is not a rated table.")
    if state.seats and setup.game.strip() != table.game:
        raise OCCUPIED("The game can be changed only at an empty table.")
    if max(state.seats, default=0) > setup.seat_count:
        raise OCCUPIED(f"Seat {max(state.seats)} is taken, so the table cannot have fewer.")
    if setup.name != table.name:
        Journal(SETUP, state.actor).lock()
        require_free_name(Table.objects.exclude(pk=table.pk), setup.name, "table")
    before = _as_logged(table)
    games = games_of(table)
    _apply(table, setup)
    after = {name: value for name, value in _as_logged(table).items() if value != before[name]}
    if after:
        data = {"before": {name: before[name] for name in after}, "after": after}
        state.journal.write(EntryKind.TABLE_CHANGED, data)
    if "stakes" in after:
        for seat in state.seats.values():
            agreement.ask_again(state, seat, Seat.Change.STAKES_CHANGED)
    list_changes.follow_table(state, games)


def _apply(table: Table, setup: RatedSetup) -> None:
    """Check a set-up, and copy it to the table."""
    game = setup.game.strip()
    if not 0 < len(game) <= bounds.GAME_NAME_LENGTH:
        raise INVALID_SETUP(f"Name the game in 1 to {bounds.GAME_NAME_LENGTH} characters.")
    # Reports and lists go by the game's name, so it must not pass for one that the engine deals.
    if game.lower() in (code.lower() for code in GAMES):
        raise INVALID_SETUP(
            f"{game} is the code of a game that the service deals. Use another name."
        )
    bounds.MONEY.check(setup.min_bet, "The least bet")
    bounds.MONEY.check(setup.max_bet, "The greatest bet")
    bounds.EDGE.check(setup.edge, "The edge, in hundredths of a percent,")
    bounds.ROUNDS_PER_HOUR.check(setup.rounds_per_hour, "The number of rounds an hour")
    if setup.max_bet < setup.min_bet:
        reason = "The greatest bet is below the least, which is {least}."
        raise money_refusal(INVALID_SETUP, reason, least=setup.min_bet)
    if setup.seat_count not in rated.SEATS:
        raise INVALID_SETUP(f"A rated table has {rated.SEATS[0]} to {rated.SEATS[-1]} seats.")
    table.name = setup.name
    table.game = game
    table.stakes = {"min_bet": setup.min_bet, "max_bet": setup.max_bet}
    table.games = [{"game": game, "stakes": table.stakes, "house": {}}]
    table.edge = setup.edge
    table.rounds_per_hour = setup.rounds_per_hour
    table.seat_count = setup.seat_count


def _as_logged(table: Table) -> dict[str, Any]:
    stated = {"edge": table.edge, "rounds_per_hour": table.rounds_per_hour}
    return table_setup.setup_of(table) | stated
