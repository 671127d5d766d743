"""Creating a table, and changing its set-up."""

from collections.abc import Mapping
from typing import Any

from audit.actors import Actor
from audit.db.lookups import require_free_name
from audit.log.journal import SETUP, Journal, journal_of
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from payouts import books, jackpots
from payouts.books import Kind

from ..gameplay import mixed_games
from ..models import Seat, Table
from ..models.waits import games_of
from ..problems import HAND_IN_PLAY, OCCUPIED, WRONG_LEVEL
from ..seats import agreement, list_changes
from ..state.table_state import TableState
from ..tracking import levels
from . import player_edge
from .setup_checks import complete_table

SETUP_FIELDS = (
    "name",
    "kind",
    "game",
    "seat_count",
    "stakes",
    "house",
    "pay_table_id",
    "jackpot_id",
    "time_charge",
    "time_charge_minutes",
    "games",
    "mix",
    "hands_per_game",
    "min_buy_in",
    "max_buy_in",
    "clock_seconds",
    "time_bank_seconds",
    "pause_seconds",
    "abandon_seconds",
)
ACCOUNTS = (
    Kind.CASH,
    Kind.CHIPS,
    Kind.HOUSE,
    Kind.RAKE,
    Kind.TIPS,
    Kind.TRAY,
    Kind.SHORTAGE,
    Kind.VARIANCE,
    Kind.CARRY,
    Kind.UNCLAIMED,
)
_CALL_OF_ONE_ANTE = (
    "With a call of one ante the player has the edge: 1.431% under the standard pay table."
)


def create_table(actor: Actor, **setup: Any) -> Table:
    """Create a table, closed. Whatever ``setup`` leaves out takes the game's default."""
    require(actor, Permission.SET_UP_TABLES)
    table = complete_table(**setup)
    with journal_of(SETUP, actor) as journal:
        journal.lock()  # First, so that tables commit in the order of their ids.
        require_free_name(Table.objects.all(), table.name, "table")
        table.save()
        books.open_accounts(ACCOUNTS, table.pk)
        _open_feed(table)
        created = {"table": table.pk, "tracking": str(table.tracking)}
        journal.write(EntryKind.TABLE_CREATED, created | setup_of(table))
        player_edge.review(journal, table, has_new_terms=True)
        table.save(update_fields=["setup_request"])
    return table


def change_table(state: TableState, stacks: Mapping[int, int] | None = None, **setup: Any) -> None:
    """Replace a table's whole set-up, between hands. Its kind stays.

    If the stakes change, everybody sits out until they agree, and the waiting list follows.
    ``stacks`` are the counts that a table needs to go to full tracking.
    """
    require(state.actor, Permission.SET_UP_TABLES)
    state.require_cash_game("Changing the set-up")
    table = state.table
    if table.is_rated:
        raise WRONG_LEVEL("A rated table has a set-up of its own.")
    setup.setdefault("tracking", table.tracking)
    wanted = complete_table(kind=table.kind, **setup)
    same_games = mixed_games.codes(wanted) == mixed_games.codes(table) and wanted.mix == table.mix
    _require_changeable(state, wanted, same_games=same_games)
    if wanted.name != table.name:
        Journal(SETUP, state.actor).lock()
        require_free_name(Table.objects.all(), wanted.name, "table")
    if wanted.is_followed:  # While the table has its old game, which may be the only one allowed.
        levels.set_level(state, wanted.tracking, stacks)
    before = setup_of(table)
    played = games_of(table)
    agreed = agreement.terms_of(table)
    _take_setup(table, wanted, same_games=same_games)
    if not wanted.is_followed:
        levels.set_level(state, wanted.tracking, stacks)
    after = {name: value for name, value in setup_of(table).items() if value != before[name]}
    if after:
        change = {"before": {name: before[name] for name in after}, "after": after}
        state.journal.write(EntryKind.TABLE_CHANGED, change)
        _call_off_the_deal(state)
        list_changes.follow_table(state, played)
    has_new_terms = agreement.terms_of(table) != agreed
    if has_new_terms:
        for seat in state.seats.values():
            agreement.ask_again(state, seat, Seat.Change.STAKES_CHANGED)
    player_edge.review(state.journal, table, has_new_terms=has_new_terms)


def _take_setup(table: Table, wanted: Table, *, same_games: bool) -> None:
    """Give a table a new set-up. With the same games, it goes on with the one that it is at."""
    has_new_jackpot = wanted.jackpot_id != table.jackpot_id
    playing = wanted.games[mixed_games.codes(wanted).index(table.game) if same_games else 0]
    wanted.game = playing["game"]
    wanted.stakes = playing["stakes"]
    wanted.house = playing["house"]
    for name in SETUP_FIELDS:
        setattr(table, name, getattr(wanted, name))
    table.derived = wanted.derived
    if has_new_jackpot:
        _open_feed(table)
    if not same_games:
        table.streak = None
        table.positions = None
        table.carryover = {}
        table.hands_of_game = 0
        table.choice_due = wanted.choice_due


def _call_off_the_deal(state: TableState) -> None:
    """End a betting window, a question or a choice of game that began under the old set-up.

    One outlasts a pause only at a frozen table. An ante posts with its hand, so no money moves.
    """
    table = state.table
    table.taking_antes = False
    table.question = None
    table.chooser = None
    table.next_deal_at = None
    state.turns = []
    for seat in state.seats.values():
        seat.ante = None
        seat.side_bet = 0


def _open_feed(table: Table) -> None:
    """Open the account through which the table feeds its jackpot, if it has one."""
    if table.jackpot_id:
        jackpots.open_feed(table.jackpot_id, table.pk)


def setup_of(table: Table) -> dict[str, Any]:
    """Return a table's set-up as it is logged."""
    return {name.removesuffix("_id"): getattr(table, name) for name in SETUP_FIELDS}


def warnings_of(table: Table) -> list[str]:
    """List what a supervisor should know of a set-up that is allowed, and is unusual."""
    warnings = [_CALL_OF_ONE_ANTE] if player_edge.favours_player(table) else []
    if table.setup_request:
        warnings.append(player_edge.UNSIGNED)
    return warnings


def _require_changeable(state: TableState, wanted: Table, *, same_games: bool) -> None:
    """Refuse a change that the hand in play or the seated players would not allow."""
    table = state.table
    if state.in_play or (table.status == Table.Status.OPEN and state.seats and not table.is_live):
        raise HAND_IN_PLAY("Pause the table, and let its hand finish, before changing its set-up.")
    if state.seats and not same_games:
        raise OCCUPIED("The games can be changed only at an empty table.")
    if max(state.seats, default=0) > wanted.seat_count:
        raise OCCUPIED(f"Seat {max(state.seats)} is taken, so the table cannot have fewer.")
