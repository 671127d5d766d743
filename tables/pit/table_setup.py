"""Setting up a table."""

from collections.abc import Mapping, Sequence
from math import lcm
from typing import Any

from audit.actors import Actor
from audit.db.lookups import require_free_name
from audit.log.journal import SETUP, Journal, journal_of
from audit.log.kinds import EntryKind
from audit.policy import bounds
from audit.policy.permissions import Permission, require
from payouts import books, jackpots, pay_tables
from payouts.books import Kind
from payouts.currency import money_refusal
from payouts.models import PayTable

from ..gameplay import mixed_games
from ..models import Seat, Table
from ..problems import HAND_IN_PLAY, INVALID_SETUP, OCCUPIED, by_the_rules
from ..rules.chips import round_up
from ..rules.game import Game
from ..rules.games import GAMES, find_game
from ..rules.stakes import complete_stakes
from ..seats import agreement
from ..state.table_state import TableState
from . import player_edge, smallest_chip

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
_ACCOUNTS = (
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
_BOUNDS = {
    "hands_per_game": bounds.HANDS_PER_GAME,
    "time_charge": bounds.MONEY,
    "time_charge_minutes": bounds.TIME_CHARGE_MINUTES,
    "min_buy_in": bounds.MONEY_OR_NONE,
    "max_buy_in": bounds.MONEY,
    "clock_seconds": bounds.CLOCK_SECONDS,
    "time_bank_seconds": bounds.TIME_BANK_SECONDS,
    "pause_seconds": bounds.PAUSE_SECONDS,
    "abandon_seconds": bounds.ABANDON_SECONDS,
}
_BETS_TO_BUY_IN = 10
_CALL_OF_ONE_ANTE = (
    "With a call of one ante the player has the edge: 1.431% under the standard pay table."
)


def create_table(actor: Actor, **setup: Any) -> Table:
    """Create a table, closed. Whatever ``setup`` leaves out takes the game's default."""
    require(actor, Permission.SET_UP_TABLES)
    table = _complete_table(**setup)
    with journal_of(SETUP, actor) as journal:
        journal.lock()  # First, so that tables commit in the order of their ids.
        require_free_name(Table.objects.all(), table.name, "table")
        table.save()
        books.open_accounts(_ACCOUNTS, table.pk)
        _open_feed(table)
        journal.write(EntryKind.TABLE_CREATED, {"table": table.pk} | setup_of(table))
        player_edge.review(journal, table, has_new_terms=True)
        table.save(update_fields=["setup_request"])
    return table


def change_table(state: TableState, **setup: Any) -> None:
    """Replace a table's whole set-up, between hands. Its kind stays.

    If the stakes change, everybody sits out until they agree.
    """
    require(state.actor, Permission.SET_UP_TABLES)
    table = state.table
    wanted = _complete_table(kind=state.table.kind, **setup)
    same_games = mixed_games.codes(wanted) == mixed_games.codes(table) and wanted.mix == table.mix
    _require_changeable(state, wanted, same_games=same_games)
    if wanted.name != table.name:
        Journal(SETUP, state.actor).lock()
        require_free_name(Table.objects.all(), wanted.name, "table")
    before = setup_of(table)
    agreed = agreement.terms_of(table)
    playing = wanted.games[mixed_games.codes(wanted).index(table.game) if same_games else 0]
    wanted.game = playing["game"]
    wanted.stakes = playing["stakes"]
    wanted.house = playing["house"]
    for name in SETUP_FIELDS:
        setattr(table, name, getattr(wanted, name))
    if before["jackpot"] != table.jackpot_id:
        _open_feed(table)
    table.question = None  # What was being asked may have changed.
    if not same_games:
        table.streak = None
        table.positions = None
        table.carryover = {}
        table.hands_of_game = 0
        table.choice_due = wanted.choice_due
    after = {name: value for name, value in setup_of(table).items() if value != before[name]}
    if after:
        change = {"before": {name: before[name] for name in after}, "after": after}
        state.journal.write(EntryKind.TABLE_CHANGED, change)
    has_new_terms = agreement.terms_of(table) != agreed
    if has_new_terms:
        for seat in state.seats.values():
            agreement.ask_again(state, seat, Seat.Change.STAKES_CHANGED)
    player_edge.review(state.journal, table, has_new_terms=has_new_terms)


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


def _complete_table(
    pay_table: int | None = None,
    jackpot: int | None = None,
    more_games: Sequence[Mapping[str, Any]] = (),
    **setup: Any,
) -> Table:
    """Check a set-up, fill in its defaults, and return it as an unsaved table."""
    for name, within in _BOUNDS.items():
        if setup.get(name) is not None:
            within.check(setup[name], name)
    table = Table(**setup)
    table.games = [_complete_game(entry) for entry in (setup, *more_games)]
    table.game = table.games[0]["game"]
    table.stakes = table.games[0]["stakes"]
    games = [GAMES[entry["game"]].under(entry["house"]) for entry in table.games]
    _check_mix(table, games, setup)
    table.choice_due = table.mix == Table.Mix.CHOICE
    table.pay_table = _pay_table(table, games[0], pay_table)
    if (jackpot and not games[0].banked) or (table.time_charge and games[0].banked):
        raise INVALID_SETUP("A jackpot is for a banked game, and a time charge for a pot game.")
    if jackpot and not games[0].the_bank.progressive:
        raise INVALID_SETUP(f"{games[0].name} has no progressive side bet.")
    table.jackpot = jackpots.find_jackpot(jackpot) if jackpot else None
    _complete_seating(table, games)
    smallest_chip.check(table)
    return table


def _complete_game(entry: Mapping[str, Any]) -> dict[str, Any]:
    """Check one game's stakes and house options, and fill in its default stakes."""
    with by_the_rules():
        game = find_game(entry["game"])
        house = entry.get("house", {})
        stakes = complete_stakes(game, entry.get("stakes", {}), house)
    return {"game": game.code, "stakes": stakes, "house": house}


def _check_mix(table: Table, games: list[Game], setup: Mapping[str, Any]) -> None:
    """Refuse games that cannot share a table, and mixing options for a single game."""
    if len(games) == 1 and ("mix" in setup or table.hands_per_game):
        raise INVALID_SETUP("mix and hands_per_game are for a table with more_games.")
    if len(games) > 1 and any(game.banked for game in games):
        raise INVALID_SETUP("A banked game needs a table of its own.")
    if len({game.code for game in games}) < len(games):
        raise INVALID_SETUP("The list of games has one of them twice.")


def _pay_table(table: Table, game: Game, chosen: int | None) -> PayTable | None:
    """Return the pay table chosen, or else the game's first approved one, if it takes one."""
    if "pays" in table.house:
        raise INVALID_SETUP("A table takes its odds from a pay_table, not from the option pays.")
    if not (game.bank and game.bank.pay_table):
        if chosen:
            raise INVALID_SETUP(f"{game.name} has no pay table.")
        return None
    if not chosen:
        # A game that has no approved version yet pays the odds that it declares.
        approved = PayTable.objects.filter(game=game.code, approval__isnull=False)
        return approved.order_by("pk").first()
    found = pay_tables.find_pay_table(chosen)
    if found.game != game.code:
        raise INVALID_SETUP(f"{found} is a pay table of another game than {game.name}.")
    if not pay_tables.is_approved(found):
        raise INVALID_SETUP(f"{found} has not been approved by a second supervisor.")
    return found


def _complete_seating(table: Table, games: list[Game]) -> None:
    """Check the number of seats and the buy-in limits, and fill in their defaults."""
    table.seat_count = table.seat_count or min(game.seats[-1] for game in games)
    for game in games:
        if table.seat_count not in game.seats:
            raise INVALID_SETUP(f"{game.name} takes {game.seats[0]} to {game.seats[-1]} seats.")
    if table.min_buy_in is None and games[0].banked:
        antes = games[0].the_bank.antes_to_play(table.house)
        table.min_buy_in = 0 if table.is_live else antes * table.stakes["min_ante"]
    elif table.min_buy_in is None:
        units = []
        for entry in table.games:
            units += entry["stakes"].values()
            units.append(entry["house"].get("point", 0))
        chip = lcm(*(entry["house"].get("chip") or 1 for entry in table.games))
        table.min_buy_in = min(round_up(_BETS_TO_BUY_IN * max(units), chip), books.MAX_AMOUNT)
    if table.max_buy_in is not None and table.max_buy_in < table.min_buy_in:
        raise money_refusal(
            INVALID_SETUP,
            "max_buy_in is below min_buy_in, which is {least}.",
            least=table.min_buy_in,
        )
